package core

import "time"

// TurnUsage is what a host reported of a turn, or a session's sum of that. What is absent is unknown.
type TurnUsage struct {
	InputTokens  *int64 `json:"input_tokens,omitempty"`
	OutputTokens *int64 `json:"output_tokens,omitempty"`
	// Cost is in US dollars.
	Cost *float64 `json:"cost,omitempty"`
	// ContextUsed of ContextSize tokens were taken after the turn.
	ContextUsed *int64 `json:"context_used,omitempty"`
	ContextSize *int64 `json:"context_size,omitempty"`
}

// Step is one use of a tool, or one subagent, in a turn. It has no output.
type Step struct {
	Title     string    `json:"title"`
	Subagent  bool      `json:"subagent,omitempty"`
	Failed    bool      `json:"failed,omitempty"`
	StartedAt time.Time `json:"started_at"`
	EndedAt   time.Time `json:"ended_at,omitzero"`
}

// Attachment is an uploaded file in a message. A sender gives only ID and Name.
type Attachment struct {
	// ID is the SHA-256 of its bytes.
	ID string `json:"id"`
	// Name has no folder in it.
	Name      string `json:"name"`
	Size      int64  `json:"size,omitempty"`
	MediaType string `json:"media_type,omitempty"`
}

// SessionFork copies a conversation into a new executor.
type SessionFork struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
}

// SessionRewind drops a conversation's last turns, on its host too. Files are not changed back.
// Give one of Keep, Before and Regenerate, or only Text to replace the last turn.
type SessionRewind struct {
	ID string `json:"id"`
	// Keep is how many turns stay. Before is the first message to go.
	Keep   *int   `json:"keep,omitempty"`
	Before string `json:"before,omitempty"`
	// Regenerate sends the first dropped message again; by itself it drops the last turn.
	Regenerate bool `json:"regenerate,omitempty"`
	// Text is sent in place of the first dropped message.
	Text string `json:"text,omitempty"`
}

// Opened says how to carry on with a conversation in its host's own interface, on Machine.
type Opened struct {
	Session
	Command []string `json:"command"`
}

// HostQuery names a host, and its bridge if several have it.
type HostQuery struct {
	Host   string `json:"host"`
	Bridge string `json:"bridge,omitempty"`
}

// Model is one that a host offers.
type Model struct {
	ID      string   `json:"id"`
	Name    string   `json:"name,omitempty"`
	Default bool     `json:"default,omitempty"`
	Efforts []string `json:"efforts,omitempty"`
}

// Discovered is one of a host's own conversations.
type Discovered struct {
	// ID is the host's id for it.
	ID        string    `json:"id"`
	Title     string    `json:"title"`
	Directory string    `json:"directory"`
	UpdatedAt time.Time `json:"updated_at,omitzero"`
	// Open says that some program has it open; absent if the host does not tell.
	Open *bool `json:"open,omitempty"`
	// Session is the name that it has in wb, if any.
	Session string `json:"session,omitempty"`
}

// SessionAdopt makes a session of a discovered conversation: an attached one, unless Managed is set.
type SessionAdopt struct {
	HostQuery
	NativeID string `json:"native_id"`
	Managed  bool   `json:"managed,omitempty"`
	SessionAttach
}

// Inspection is a look inside a conversation. A part that is null is unknown, not empty.
type Inspection struct {
	Todos     []Todo `json:"todos"`
	Subagents []Step `json:"subagents"`
	// Queue holds the starts of the messages in the host's own queue.
	Queue []string  `json:"queue"`
	Usage TurnUsage `json:"usage"`
}

// Todo is one line of an agent's own to-do list.
type Todo struct {
	Text   string `json:"text"`
	Status string `json:"status" enum:"pending,in_progress,completed"`
}

// LinkTest is how far a nonce has come on its way to a session and back.
type LinkTest struct {
	// ID is the message that carries the nonce.
	ID      MessageID `json:"id"`
	Status  string    `json:"status" enum:"running,passed,failed"`
	Session string    `json:"session"`
	// Steps are queued, delivered, answered and mirrored.
	Steps []LinkStep `json:"steps"`
}

// LinkStep is one step of a LinkTest. The first that has not passed says why, and what to do.
type LinkStep struct {
	Name   string `json:"name"`
	Status string `json:"status" enum:"passed,waiting,failed,not_reached"`
	Why    string `json:"why,omitempty"`
	Fix    string `json:"fix,omitempty"`
}
