package host

import (
	"context"
	"time"

	"wb/core"
	"wb/internal/eval"
)

// Conversation is a managed conversation with the processes that serve it. Its
// methods, and those of the optional interfaces below, are called one at a time,
// except that NativeID, Alive, Steer and Inspect may be called during Run.
type Conversation interface {
	// NativeID is read again after each call, since some hosts change it.
	NativeID() string
	// Run sends the message and returns how its turn ended. If ctx ends first it
	// stops the turn and all its processes, and the outcome is OrderCancelled.
	// Once the host has taken the message, report is called with each change, the
	// last included. An error means that the host was lost, and only its history
	// can tell, unless it wraps ErrNotSent.
	Run(ctx context.Context, message core.OrderMessage, report func(Progress)) (core.OrderResult, error)
	// Recall finds in the host's history how an earlier process's turn for the
	// message ended: OrderCancelled if it was cut short, OrderUnknown if there is no trace.
	Recall(ctx context.Context, messageUUID string) (core.OrderResult, error)
	// Alive reports whether the conversation can still be used.
	Alive() bool
	// Close ends all its processes. It may be called again.
	Close()
}

// Progress is the whole state of a turn so far. The receiver keeps its slices and pointers.
type Progress struct {
	// Text is all the visible text so far: no reasoning, no tool output.
	Text string
	// Problem and Reason say what is in the turn's way, if anything.
	Problem core.Problem
	Reason  string
	// ResetsAt, with ProblemRateLimited, is when the limit ends; zero if the host does not say.
	ResetsAt time.Time
	Steps    []Step
	Usage    Usage
	// ModelCalls counts the agent's own requests to its model; 0 if the host does not tell.
	ModelCalls int
}

// Step is a tool call or a subagent, without its output.
type Step struct {
	ID string
	// Title is one line.
	Title    string
	Subagent bool
	Failed   bool
	// Tool is the host's name for the tool, and Input its arguments as JSON. Each is empty if the host does not tell.
	Tool, Input string
	Kind        eval.ToolKind
	// EndedAt is zero while it runs.
	StartedAt, EndedAt time.Time
}

// Usage is what one turn used, and how full the context then is. Nil is unknown.
type Usage struct {
	InputTokens, OutputTokens  *int64
	ContextUsed, ContextWindow *int64
	CostUSD                    *float64
}

// Volatile is a Conversation that its host may be unable to resume.
type Volatile interface {
	// Volatile reports whether Close would lose it. The bridge then keeps it open while it idles.
	Volatile() bool
}

// FileRunner is a Conversation that takes attachments.
type FileRunner interface {
	// RunWithFiles is Run for a message with files.
	RunWithFiles(ctx context.Context, message core.OrderMessage, files []File, report func(Progress)) (core.OrderResult, error)
}

// File is an attachment, stored under Spec.StateDir.
type File struct{ Name, MediaType, Path string }

// Steerer is a Conversation whose running turn can take another message.
type Steerer interface {
	// Steer returns once the host has taken the message, whose answer is part of
	// the running turn's. It wraps ErrNotSent if no turn runs.
	Steer(ctx context.Context, message core.OrderMessage) error
}

// Forker is a Conversation that can be copied.
type Forker interface {
	// Fork returns the id of a stored copy, which another process can then Open.
	Fork(ctx context.Context) (nativeID string, err error)
}

// Rewinder is a Conversation that can forget its latest turns. It undoes no edit to a file.
type Rewinder interface {
	// Rewind drops the turn of the message and all later ones.
	Rewind(ctx context.Context, messageUUID string) error
}

// Compacter is a Conversation that can summarise its context.
type Compacter interface {
	// Compact returns when that is over.
	Compact(ctx context.Context) error
}

// Renamer is a Conversation or an Attached whose title on the host can be set.
type Renamer interface {
	Rename(ctx context.Context, name string) error
}

// Inspector is a Conversation or an Attached that shows its inner state.
type Inspector interface {
	Inspect(ctx context.Context) (Inspection, error)
}

// Inspection is a conversation's inner state. Nil is unknown, and an empty slice is none.
type Inspection struct {
	Model     string
	Todos     []Todo
	Subagents []Step
	// Queue has the text of each message in the host's own queue.
	Queue                      []string
	ContextUsed, ContextWindow *int64
}

// Todo is an item of the agent's own list.
type Todo struct {
	Text string
	// Status is pending, in_progress or completed.
	Status string
}
