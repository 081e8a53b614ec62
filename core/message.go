package core

import "time"

// MessageStatus is how far a message has come.
type MessageStatus string

// The statuses of a message. Unknown means that nothing shows whether the model saw it.
const (
	MessageQueued    MessageStatus = "queued"
	MessageSending   MessageStatus = "sending"
	MessageDelivered MessageStatus = "delivered"
	MessageAnswered  MessageStatus = "answered"
	MessageFailed    MessageStatus = "failed"
	MessageCancelled MessageStatus = "cancelled"
	MessageUnknown   MessageStatus = "unknown"
)

// Pending reports whether the message will move on without anyone's help.
func (s MessageStatus) Pending() bool { return s == MessageQueued || s.inFlight() }

func (s MessageStatus) inFlight() bool { return s == MessageSending || s == MessageDelivered }

// Wait is why a message is held up, for programs and translations.
type Wait string

// What a message can wait for.
const (
	WaitBridgeOffline Wait = "bridge_offline"
	WaitBusy          Wait = "busy"
	WaitUnknownAhead  Wait = "unknown_ahead"
	WaitRetry         Wait = "retry"
	WaitInbox         Wait = "inbox"
	WaitPaused        Wait = "paused"
	// WaitLimit is a usage limit, and WaitCapacity the bridge's cap on turns at once.
	WaitLimit    Wait = "usage_limit"
	WaitCapacity Wait = "capacity"
	// The rest are an attached conversation's: a turn of its own is running; it waits on a prompt
	// of its own; another process holds it, and will look at its queue; no program has it open; or
	// an interrupt has paused its queue.
	WaitHostBusy    Wait = "host_busy"
	WaitOwnPrompt   Wait = "own_prompt"
	WaitHeld        Wait = "held"
	WaitNotOpen     Wait = "not_open"
	WaitQueuePaused Wait = "queue_paused"
)

// Message is one turn of a conversation: what was said to a session, and its reply.
type Message struct {
	ID     MessageID     `json:"id"`
	Status MessageStatus `json:"status"`
	// UUID is how hosts and journals know the message.
	UUID      string    `json:"uuid"`
	Session   string    `json:"session"`
	SessionID SessionID `json:"session_id"`
	// From is a session's name, "owner" for the person, or "wb" for a wake-up.
	From   string    `json:"from"`
	FromID SessionID `json:"from_id,omitzero"`
	Text   string    `json:"text"`
	// WakeUp says that wb composed the text from notices.
	WakeUp bool `json:"wake_up,omitempty"`
	// Awaited says that wb takes the reply back to the session that it is from.
	Awaited bool `json:"awaited,omitempty"`
	// Mirrored says that the person typed it in the host's own interface.
	Mirrored bool `json:"mirrored,omitempty"`
	// Into is the message whose turn it was steered into.
	Into MessageID `json:"into,omitzero"`
	// Dropped is rewound or deleted for a message that is no longer in its session's history.
	Dropped     string       `json:"dropped,omitempty"`
	Attachments []Attachment `json:"attachments,omitempty"`
	Steps       []Step       `json:"steps,omitempty"`
	Usage       *TurnUsage   `json:"usage,omitempty"`
	// Reply is the agent's visible text; while the turn runs, as much as has come.
	Reply string `json:"reply"`
	Wait  Wait   `json:"wait,omitempty"`
	// Why says in English why the message waits, failed, was cancelled or is unknown.
	Why         string    `json:"why,omitempty"`
	CreatedAt   time.Time `json:"created_at"`
	DeliveredAt time.Time `json:"delivered_at,omitzero"`
	SettledAt   time.Time `json:"settled_at,omitzero"`
	// Verbs lists what the caller could do now, of cancel, resolve and rewind, where messages are listed or
	// shown. Rewind marks a turn that its session can go back to, if the session's own verbs have it too.
	Verbs []string `json:"verbs,omitempty"`

	// Tries counts the deliveries that surely did not reach the host; RetryAt is the next.
	Tries   int       `json:"-"`
	RetryAt time.Time `json:"-"`
	// TimeoutAt is when a message that its host has not taken becomes a queue timeout.
	TimeoutAt time.Time `json:"-"`
	// HoldsQueue is set while the message is in flight, or unknown with its host not yet seen idle.
	HoldsQueue bool `json:"-"`
	// MirrorKey is the host's own name for a mirrored turn.
	MirrorKey string `json:"-"`
	// Order is the UUID of the latest order to deliver it.
	Order string `json:"-"`
}

// needsPerson reports whether only the person can settle the message. The notices of a lost
// wake-up go in the next, so it needs nobody unless it holds up the queue.
func (m *Message) needsPerson() bool {
	return m.Status == MessageUnknown && (!m.WakeUp || m.HoldsQueue)
}

// MessageSend queues text for a session, or with no Session for the controller.
type MessageSend struct {
	Session string `json:"session,omitempty"`
	Text    string `json:"text"`
	// Wait says that the caller will wait for the reply, which a session may not do.
	Wait bool `json:"wait,omitempty"`
	// Now steers the turn that is running, which only the person may do.
	Now         bool         `json:"now,omitempty"`
	Attachments []Attachment `json:"attachments,omitempty"`
}

// MessageList chooses messages, newest first.
type MessageList struct {
	Page
	Session string   `json:"session,omitempty"`
	Status  []string `json:"status,omitempty"`
	Search  string   `json:"search,omitempty"`
	// Kept leaves out what was rewound or deleted.
	Kept bool `json:"kept,omitempty"`
}

// MessageResolve settles an unknown message.
type MessageResolve struct {
	ID string `json:"id"`
	As string `json:"as" enum:"answered,drop,resend"`
}
