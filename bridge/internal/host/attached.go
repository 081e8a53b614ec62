package host

import (
	"context"
	"time"

	"wb/core"
)

// Attached is wb's view of a conversation in the person's own terminal or app.
// It keeps nothing that a new one could not find out, and never answers the
// host's prompts. Its methods are called one at a time. After any error the
// bridge closes it and attaches again.
type Attached interface {
	// Send puts the message in the host's queue or inbox, once. An error wraps
	// ErrNotSent if that surely did not happen; the bridge then shows the error as
	// the reason for waiting, and tries again.
	Send(ctx context.Context, message core.OrderMessage) error
	// Track finds, in the host's queue and history, a message that this process or
	// an earlier one may have sent. It is called about once a second.
	Track(ctx context.Context, messageUUID string) (Delivery, error)
	// Read returns what is visible after cursor, oldest first; "" is the start.
	// It is called about once a second. An entry may be returned again.
	Read(ctx context.Context, cursor string) (Page, error)
	// Changed signals that Track or Read may have news. It is nil if the host gives no sign.
	Changed() <-chan struct{}
	// Close lets go, and leaves the conversation as it is.
	Close()
}

// Delivery is how far a message to an attached conversation has come.
type Delivery struct {
	Stage Stage
	// Why is the true reason that an absent or queued message waits, and what would end the wait.
	Why string
	// Wait is the kind of that reason.
	Wait core.Wait
	// Idle says that the conversation surely runs no turn.
	Idle bool
	// Progress is set from StageRunning on, and Result at StageEnded.
	Progress Progress
	Result   core.OrderResult
}

// Stage is where a message is.
type Stage int

// The stages. A host that hides its queue goes from absent to running.
const (
	StageAbsent Stage = iota
	StageQueued
	StageRunning
	StageEnded
)

// Page is a stretch of a conversation, and the conversation's present state.
type Page struct {
	Entries []Entry
	// Cursor is where to read on, in this process or a later one.
	Cursor string
	// Activity is ActivityNeedsYou while the host waits on a prompt of its own,
	// and Detail then says where to answer. Empty is unknown.
	Activity core.Activity
	Detail   string
	// Wait is what would keep a message from starting now, and Detail then says why.
	Wait core.Wait
	// Steps are those of the running turn.
	Steps []Step
}

// Entry is a finished piece of visible text: no system text, reasoning or tool output.
type Entry struct {
	// ID is unique in the conversation, and the same at every reading.
	ID string
	// Person is true for what the person typed, and false for the agent's text.
	Person bool
	Text   string
	// At is when the host recorded it. The mirror starts from a time, so it is required.
	At time.Time
	// MessageUUID marks a message of wb's and the agent's answer to it, which wb has already.
	MessageUUID string
	// Ends is OrderDone, OrderFailed or OrderCancelled on the last entry of a turn, which
	// may have no text, and Why explains the last two. Without it a turn is taken to be
	// over at the person's next message, or once the conversation stays idle.
	Ends core.OrderOutcome
	Why  string
}

// Withdrawer is an Attached that can take a message back.
type Withdrawer interface {
	// Withdraw removes the message from the queue, or interrupts its turn, and reports whether it did.
	Withdraw(ctx context.Context, messageUUID string) (bool, error)
}

// QueueRestarter is an Attached whose queue can be stuck.
type QueueRestarter interface {
	// RestartQueue sets the queue going, or says why it cannot.
	RestartQueue(ctx context.Context) error
}
