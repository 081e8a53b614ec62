// Package host is what the bridge needs from an agent program.
package host

import (
	"context"
	"errors"

	"wb/core"
)

// Driver is one kind of agent program.
type Driver struct {
	// Name is the host's name in wb, and its program's name on PATH.
	Name string
	// Install is the command that installs the program.
	Install string
	// Open starts or resumes a conversation, and makes no model call. The
	// conversation outlives ctx, and is stored where a later Open finds it.
	Open func(context.Context, Spec) (Conversation, error)
}

// ErrHeld is wrapped by Open when another process has the conversation open.
var ErrHeld = errors.New("another program has the conversation open; close it there")

// Spec says which conversation to open, and how.
type Spec struct {
	// Session has no NativeID if the conversation is to be created. Its Directory is allowed.
	Session core.OrderSession
	// Command starts the program. Its first word is a path.
	Command []string
	// Env is the program's whole environment.
	Env []string
	// AgentEnv is the part of Env that must reach the agent's shell commands.
	AgentEnv map[string]string
	// Version is wb's.
	Version string
}

// Conversation is a host's conversation with the processes that serve it.
// Run and Recall are called one at a time.
type Conversation interface {
	NativeID() string
	// Run sends the message and returns how its turn ended. If ctx ends first it
	// stops the turn and all its processes, and the outcome is OrderCancelled.
	// Once the host has taken the message, report is called with each change.
	// An error means that the host was lost, and only its history can tell.
	Run(ctx context.Context, message core.OrderMessage, report func(Progress)) (core.OrderResult, error)
	// Recall finds in the host's history how an earlier process's turn for the
	// message ended: OrderCancelled if it was cut short, OrderUnknown if there is no trace.
	Recall(ctx context.Context, messageUUID string) (core.OrderResult, error)
	// Alive reports whether the conversation can still be used.
	Alive() bool
	// Close ends all its processes. It may be called again.
	Close()
}

// Progress is the state of a running turn.
type Progress struct {
	// Text is all the visible text so far: no reasoning, no tool output.
	Text string
	// Problem and Reason say what is in the turn's way, if anything.
	Problem core.Problem
	Reason  string
}
