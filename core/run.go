package core

import "time"

// RunStatus is how far a run has come. It follows the run's message.
type RunStatus string

// A run is pending until its host has taken the message.
const (
	RunPending   RunStatus = "pending"
	RunRunning   RunStatus = "running"
	RunCompleted RunStatus = "completed"
	RunFailed    RunStatus = "failed"
	RunCancelled RunStatus = "cancelled"
	RunUnknown   RunStatus = "unknown"
)

// Ended reports whether there is nothing more to wait for.
func (s RunStatus) Ended() bool { return s != RunPending && s != RunRunning }

// Run is one request to an agent by its name: a message to the caller's sticky session of that agent.
type Run struct {
	// ID is a UUID.
	ID     string    `json:"id"`
	Status RunStatus `json:"status"`
	Agent  string    `json:"agent"`
	// Key tells the caller's conversations with the agent apart.
	Key       string    `json:"key"`
	SessionID SessionID `json:"session_id,omitzero"`
	Message   MessageID `json:"message,omitzero"`
	// Reply, Steps and Why are the message's.
	Reply string `json:"reply"`
	Steps []Step `json:"steps,omitempty"`
	Why   string `json:"why,omitempty"`
	// Held says that Why tells what keeps it from starting, and Stopping that it is being cancelled.
	Held     bool      `json:"held,omitempty"`
	Stopping bool      `json:"stopping,omitempty"`
	Started  Stamp     `json:"started"`
	EndedAt  time.Time `json:"ended_at,omitzero"`

	Job      bool     `json:"-"`
	Callback Callback `json:"-"`
	// Owed says that its caller, who retries, has not been given its end.
	Owed bool `json:"-"`
}

// RunStart asks an agent something. The same request while it is in flight gives the same run.
type RunStart struct {
	Agent string `json:"agent"`
	Text  string `json:"text"`
	Key   string `json:"key,omitempty" doc:"names one of several conversations with the agent"`
	// Directory has a conversation of its own. Absent, the key's latest conversation goes on.
	Directory string `json:"directory,omitempty" doc:"absolute"`
	// Here is where a new conversation starts if there is no Directory.
	Here        string       `json:"here,omitempty" doc:"absolute"`
	Attachments []Attachment `json:"attachments,omitempty"`

	// Job says that nobody waits for it, so that each request is a run of its own.
	Job bool `json:"-"`
	// Retried says that the caller repeats a request whose connection broke, and follows the run with Follow.
	Retried bool       `json:"-"`
	ACP     ACPOptions `json:"-"`
}

// ACPOptions is what only the server's own ACP Bridge routes can ask of a job or a pipeline.
type ACPOptions struct {
	// FailLater accepts an agent that cannot be started, and fails its work.
	FailLater bool
	Callback  Callback
}

// RunTally is the newest jobs, and how many of all jobs have each status.
type RunTally struct {
	Newest []Run
	Counts map[RunStatus]int
}

// StickySession ties a caller's name for a conversation to the session that holds it.
type StickySession struct {
	Agent string `json:"agent"`
	Key   string `json:"key"`
	// Directory is as it was asked for, and empty if the bridge chose.
	Directory string    `json:"directory,omitempty"`
	SessionID SessionID `json:"session_id"`
	Session   string    `json:"session"`
	UsedAt    time.Time `json:"used_at"`

	// Scope names the credential that it belongs to.
	Scope string `json:"-"`
}

// StickyRef names the caller's conversations with an agent under one key.
type StickyRef struct {
	Agent string `json:"agent"`
	Key   string `json:"key,omitempty"`
}
