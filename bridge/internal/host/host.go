// Package host is what the bridge needs from an agent program.
//
// A driver translates and nothing else. The bridge journals, times out, masks
// secrets, checks directories and talks to the server.
package host

import (
	"context"
	"errors"
	"time"

	"wb/core"
	"wb/internal/config"
)

// Driver is one kind of agent program. Name and Open are required; any other
// function is nil if the host cannot do that. None of them calls a model.
type Driver struct {
	// Name is the host's name in wb.
	Name string
	// Program is its program's name on PATH, if that is not Name.
	Program string
	// Install is the command that installs the program.
	Install string
	// LoginFile names the file, if any, that changes when the person logs in or out. Its Spec has only Env.
	LoginFile func(Spec) string
	// Open starts or resumes a managed conversation. The conversation outlives
	// ctx, and is stored where a later Open finds it. If another process is known
	// to have it open, the error wraps ErrHeld.
	Open func(context.Context, Spec) (Conversation, error)
	// Probe asks the installed program what it is and can do. Its Spec has no
	// session. An error means that the program is unusable, and says how to fix that.
	Probe func(context.Context, Spec) (Probed, error)
	// Attach joins, and never resumes, a conversation that is the person's own.
	// It outlives ctx. Several may be open on one conversation.
	Attach func(context.Context, Spec) (Attached, error)
	// Discover lists the host's own conversations, newest first: those in the
	// session's Directory, or all that it can see if that is empty.
	Discover func(context.Context, Spec) ([]Native, error)
	// Locate describes the conversation Session.NativeID without resuming it, or
	// wraps ErrNoConversation. The bridge calls it before each resume.
	Locate func(context.Context, Spec) (Native, error)
	// Models lists what Spec.Model and Spec.Effort may be. Its Spec has only a directory.
	Models func(context.Context, Spec) ([]Model, error)
	// Archive and Delete act on a conversation that the bridge has closed.
	// Doing either twice is no error.
	Archive func(context.Context, Spec) error
	Delete  func(context.Context, Spec) error
	// OpenCommand is the command that opens the conversation in the host's own UI.
	OpenCommand func(Spec) []string
}

// What a driver's errors may wrap.
var (
	ErrHeld           = errors.New("another program has the conversation open; close it there")
	ErrNoConversation = errors.New("the host has no such conversation")
	// ErrUnsupported is for what turns out, when tried, to be beyond the installed version.
	ErrUnsupported = errors.ErrUnsupported
	// ErrNotSent says that a message surely did not reach the host.
	ErrNotSent = errors.New("the message was not sent")
	// ErrLoggedOut says that the host will do nothing until the person logs in to it.
	ErrLoggedOut = errors.New("the host is not logged in")
)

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
	// StateDir is a private folder, which exists, for the driver's own files on this session.
	StateDir string
	// Permission is what the agent may do unasked. Empty means PermissionEdit.
	Permission Permission
	// Writable lists folders outside the session's Directory that PermissionEdit must let the agent's commands write.
	Writable []string
	// Model and Effort are empty for the host's default. The bridge reopens a conversation to change them.
	Model, Effort string
	// MCP starts `wb mcp`, which needs AgentEnv. Its first word is a path. It may be empty.
	MCP []string
	// Servers are the MCP servers of the session's definition. Their tools need permission as any other does.
	Servers config.MCPServers
	// Ask puts a host's request for permission to the person, and may take hours.
	// Cancel ctx when the host stops waiting. Whatever goes wrong, the answer is a
	// refusal, whose Reason the driver passes on to the agent. It may be called
	// from many goroutines, and is never nil in a Spec given to Open.
	Ask func(ctx context.Context, prompt Prompt) Answer
}

// Permission is a managed agent's freedom. In every mode it may use wb's agent verbs unasked.
type Permission string

// The permission modes.
const (
	// PermissionReadOnly lets it read. Anything else is refused, with no prompt.
	PermissionReadOnly Permission = "read-only"
	// PermissionAsk lets it read, and asks before it changes anything.
	PermissionAsk Permission = "ask"
	// PermissionEdit also lets it edit inside its directory.
	PermissionEdit Permission = "edit"
	// PermissionFull asks nothing.
	PermissionFull Permission = "full"
)

// Prompt is a host's request for permission.
type Prompt struct {
	// Title is one line. Operation is the whole command or change, uncut. Reason is the agent's.
	Title, Operation, Reason string
	// ForSession says that the host can remember a yes.
	ForSession bool
}

// Answer settles a Prompt. Its zero value refuses.
type Answer struct {
	Allow bool
	// ForSession comes only with Allow, and only if the prompt offered it.
	ForSession bool
	Reason     string
}

// Native is a conversation as its host knows it. What the host does not say is left zero.
type Native struct {
	ID, Title, Directory string
	UpdatedAt            time.Time
	// Held says that some process is known to have it open.
	Held bool
}

// Model is a model that a host offers.
type Model struct {
	ID, Name string
	Default  bool
	Efforts  []string
}
