package core

import "time"

// DispatchID is written X-3.
type DispatchID int64

func (id DispatchID) String() string { return formatID("X", id) }

// MarshalText writes the id with its prefix.
func (id DispatchID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads X-3, x-3 or 3.
func (id *DispatchID) UnmarshalText(text []byte) (err error) {
	*id, err = parseID[DispatchID]("dispatch", "X", string(text))
	return err
}

// DispatchStatus is how a dispatch stands.
type DispatchStatus string

// A dispatch is running while its message waits or is worked on, and unknown while that message is.
const (
	DispatchRunning   DispatchStatus = "running"
	DispatchAnswered  DispatchStatus = "answered"
	DispatchFailed    DispatchStatus = "failed"
	DispatchCancelled DispatchStatus = "cancelled"
	DispatchUnknown   DispatchStatus = "unknown"
)

func (s DispatchStatus) open() bool { return s == DispatchRunning || s == DispatchUnknown }

// Dispatch is work handed to an agent in one message, whose answer returns to the sender as a notice.
type Dispatch struct {
	ID     DispatchID     `json:"id"`
	Status DispatchStatus `json:"status" enum:"running,answered,failed,cancelled,unknown"`
	From   string         `json:"from"`
	FromID SessionID      `json:"from_id,omitzero"`
	To     string         `json:"to"`
	ToID   SessionID      `json:"to_id"`
	// Requester is whose wish it serves, and Request the message in which they made it, if wb saw one.
	Requester string    `json:"requester"`
	Request   MessageID `json:"request,omitzero"`
	Objective string    `json:"objective"`
	Text      string    `json:"text"`
	Expect    string    `json:"expect,omitempty"`
	Directory string    `json:"directory,omitempty"`
	// Round is 1, or one more than that of the dispatch which led to it. Rounds is the limit.
	Round  int `json:"round"`
	Rounds int `json:"rounds"`
	// NeedsSpec says that only a spec answers it, and Reminded that the agent was asked a second time.
	NeedsSpec bool   `json:"needs_spec,omitempty"`
	Reminded  bool   `json:"reminded,omitempty"`
	Spec      string `json:"spec,omitempty"`
	// Message is the one that carries it now.
	Message MessageID `json:"message"`
	Result  string    `json:"result"`
	// Why says why it waits, failed, was cancelled or is unknown.
	Why string `json:"why,omitempty"`
	// Repeat says that it had been sent already, and was not sent again.
	Repeat    bool      `json:"repeat,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	EndedAt   time.Time `json:"ended_at,omitzero"`

	// Agent is the name by which the sender called its target, in lower case.
	Agent string `json:"-"`
	// Turn is the message that the sender was answering, if any.
	Turn MessageID `json:"-"`
	// FirstMessage is the one that carried it before the agent was reminded.
	FirstMessage MessageID `json:"-"`
}

// DispatchAdd hands work to a session, or to a session of an agent, which is started if need be.
type DispatchAdd struct {
	Agent     string `json:"agent" doc:"a session, a defined agent or a host"`
	Text      string `json:"text"`
	Objective string `json:"objective,omitempty" doc:"one line; the start of the text if absent"`
	Expect    string `json:"expect,omitempty" doc:"what the answer should hold"`
	Directory string `json:"directory,omitempty" doc:"absolute; the sender's if absent"`
	NeedsSpec bool   `json:"needs_spec,omitempty"`
	// Rounds limits the chain that this dispatch starts. Within a chain it can only be lowered.
	Rounds *int `json:"rounds,omitempty" doc:"1 to 32; 16 if absent"`
}

// DispatchList chooses dispatches, newest first. With neither Status nor All, the running and the unknown.
type DispatchList struct {
	Page
	Session string   `json:"session,omitempty" doc:"those from it or to it"`
	Status  []string `json:"status,omitempty"`
	All     bool     `json:"all,omitempty"`
}

// DispatchTable stores dispatches.
type DispatchTable interface {
	Get(DispatchID) (*Dispatch, error)
	// List gives the newest first.
	List(DispatchFilter, Window) (List[Dispatch], error)
	// Insert gives the dispatch its id.
	Insert(*Dispatch) error
	Update(*Dispatch) error
}

// DispatchFilter keeps the dispatches that match every field that is set.
type DispatchFilter struct {
	// Party is the sender or the target.
	Party    SessionID
	From     *SessionID
	Statuses []DispatchStatus
	Message  MessageID
	Agent    string
	Spec     string
}
