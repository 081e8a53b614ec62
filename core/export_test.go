package core

// The tests read these as an agent or a chat would.
func (n *Notice) Line() string  { return n.line() }
func (s Schedule) Line() string { return s.line() }
