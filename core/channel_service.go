package core

// ChannelService holds the use cases of channels.
type ChannelService struct{ engine *engine }

// ChannelTable stores channels.
type ChannelTable interface{}

func (tx *tx) advanceChannels(Event) error { return nil }

func dueChannels() []dueWork { return nil }

// PostOrder is a notification that a bridge is asked to send.
type PostOrder struct{}

// PostResult answers a PostOrder.
type PostResult struct{}

// ChannelOptions are the ways to reach the person that the server's config turns on.
type ChannelOptions struct{}

func (tx *tx) learnOfPost(*StoredOrder, OrderResult) error { return nil }

// tellChannels passes on a notice that was routed to the person.
func (tx *tx) tellChannels(*Notice) error { return nil }
