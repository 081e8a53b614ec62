package fakemodel

import (
	"cmp"
	"sync"
)

// A Step is what the model does with one request. A turn's first request gets
// its script's first step, and each command's output moves it on by one.
type Step func(Request) Reply

// Reply is one answer of the model, in no API's terms.
type Reply struct {
	// Status, if set, refuses the request with that HTTP status.
	Status int
	// Reasoning is hidden thought that comes before the text.
	Reasoning string
	// Chunks are the visible text, streamed one by one.
	Chunks []string
	// Gate, if set, holds the stream after its first chunk.
	Gate *Gate
	// Command is a shell command for the agent to run after the text.
	Command string
	// Escalate asks the agent to run Command outside its sandbox.
	Escalate bool
	// Write, in place of Command, has the agent make a file with its own editing tool.
	Write *File
	// Call, in place of Command, has the agent call a tool of an MCP server.
	Call *ToolCall
	// InputTokens is the size of the request that the Chat Completions API reports, if not 100.
	InputTokens int

	offered []string
}

// File is a file to make. Path is absolute.
type File struct{ Path, Content string }

// ToolCall names an MCP tool as its server does, with no agent's prefix.
type ToolCall struct {
	Name      string
	Arguments map[string]any
	// Server is wb if it is empty.
	Server string
}

func (c ToolCall) server() string { return cmp.Or(c.Server, "wb") }

// Step returns the step that always gives r.
func (r Reply) Step() Step {
	return func(Request) Reply { return r }
}

// Say ends the turn with text, streamed in the given chunks.
func Say(chunks ...string) Step { return Reply{Chunks: chunks}.Step() }

// Hold is Say, but waits for gate after the first chunk.
func Hold(gate *Gate, chunks ...string) Step { return Reply{Chunks: chunks, Gate: gate}.Step() }

// Run has the agent run a shell command.
func Run(command string) Step { return Reply{Command: command}.Step() }

// RunWith has the agent run a command made from the outputs of the turn's
// earlier commands.
func RunWith(command func(outputs []string) string) Step {
	return func(r Request) Reply { return Reply{Command: command(r.Outputs)} }
}

// Escalate has the agent ask for permission to run a command outside its sandbox.
func Escalate(command string) Step { return Reply{Command: command, Escalate: true}.Step() }

// Write has the agent make a file with its own editing tool.
func Write(path, content string) Step { return Reply{Write: &File{path, content}}.Step() }

// Call has the agent call a tool of `wb mcp`.
func Call(name string, arguments map[string]any) Step {
	return Reply{Call: &ToolCall{Name: name, Arguments: arguments}}.Step()
}

// Refuse answers with an HTTP error such as 401 or 429.
func Refuse(status int) Step { return Reply{Status: status}.Step() }

// A Gate holds a reply mid-stream, so that a test can act while the agent is busy.
type Gate struct {
	reached, opened chan struct{}
	reach, open     sync.Once
}

// NewGate returns a closed gate.
func NewGate() *Gate {
	return &Gate{reached: make(chan struct{}), opened: make(chan struct{})}
}

// Reached is closed once a reply waits at the gate.
func (g *Gate) Reached() <-chan struct{} { return g.reached }

// Open lets every reply through, now and later.
func (g *Gate) Open() { g.open.Do(func() { close(g.opened) }) }

// pass reports whether the gate opened before the agent hung up.
func (g *Gate) pass(hungUp <-chan struct{}) bool {
	g.reach.Do(func() { close(g.reached) })
	select {
	case <-g.opened:
		return true
	case <-hungUp:
		return false
	}
}
