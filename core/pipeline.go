package core

import "time"

// PipelineID is written P-3.
type PipelineID int64

func (id PipelineID) String() string { return formatID("P", id) }

// MarshalText writes the id with its prefix.
func (id PipelineID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads P-3, p-3 or 3.
func (id *PipelineID) UnmarshalText(text []byte) (err error) {
	*id, err = parsePipelineID(string(text))
	return err
}

func parsePipelineID(text string) (PipelineID, error) {
	return parseID[PipelineID]("pipeline", "P", text)
}

// PipelineMode is how a pipeline's steps relate.
type PipelineMode string

// The modes of a pipeline.
const (
	// PipelineSequence runs its steps in order, and stops at a failure.
	PipelineSequence PipelineMode = "sequence"
	// PipelineParallel runs them all at once, and fails if any does.
	PipelineParallel PipelineMode = "parallel"
	// PipelineRace runs them all at once, and stops the rest at the first success.
	PipelineRace PipelineMode = "race"
	// PipelineRandom runs one of them.
	PipelineRandom PipelineMode = "random"
	// PipelineConversation adds a step for each turn of a talk among its participants.
	PipelineConversation PipelineMode = "conversation"
)

// PipelineStatus is how far a pipeline has come.
type PipelineStatus string

// A pipeline is pending while its scratch folder is made. A paused one starts no further step.
const (
	PipelinePending   PipelineStatus = "pending"
	PipelineRunning   PipelineStatus = "running"
	PipelinePaused    PipelineStatus = "paused"
	PipelineCompleted PipelineStatus = "completed"
	PipelineFailed    PipelineStatus = "failed"
	PipelineCancelled PipelineStatus = "cancelled"
)

// Ended reports whether the status is final.
func (s PipelineStatus) Ended() bool {
	return s == PipelineCompleted || s == PipelineFailed || s == PipelineCancelled
}

// Pipeline is work for several agents, each step of which is a message to a session of its own.
type Pipeline struct {
	ID     PipelineID     `json:"id"`
	Status PipelineStatus `json:"status"`
	// UUID is how ACP Bridge clients know it.
	UUID  string         `json:"uuid"`
	Title string         `json:"title"`
	Mode  PipelineMode   `json:"mode"`
	Steps []PipelineStep `json:"steps"`
	// Context holds the values that were given for {{name}}.
	Context map[string]string `json:"context,omitempty"`
	Talk    *Talk             `json:"conversation,omitempty"`
	// Directory is empty where each bridge chooses. Scratch says that wb makes a new one.
	Directory string `json:"directory,omitempty"`
	Scratch   bool   `json:"scratch,omitempty"`
	// Why is the reason for which it failed or was cancelled.
	Why     string     `json:"why,omitempty"`
	RerunOf PipelineID `json:"rerun_of,omitzero"`
	Started Stamp      `json:"started"`
	EndedAt time.Time  `json:"ended_at,omitzero"`
	// Verbs are those of cancel, pause, resume, inject and rerun that the caller may use now.
	Verbs []string `json:"verbs"`

	Callback Callback `json:"-"`
	// Order is the one that makes its scratch folder, until that is done.
	Order string `json:"-"`

	// saved are the steps as they are stored, so that only those that change are written.
	saved []PipelineStep
}

// Talk is what only a conversation has.
type Talk struct {
	Topic          string    `json:"topic"`
	InitialContext string    `json:"initial_context,omitempty"`
	Participants   []Speaker `json:"participants"`
	MaxTurns       int       `json:"max_turns"`
	StopConditions []Stop    `json:"stop_conditions"`
	// NoProgressThreshold is how many passes in a row make StopNoProgress.
	NoProgressThreshold int  `json:"no_progress_threshold"`
	TurnTimeoutSeconds  int  `json:"turn_timeout_seconds,omitempty"`
	NoRules             bool `json:"no_rules,omitempty"`
	// Turns counts those that agents have completed.
	Turns      int  `json:"turns"`
	StopReason Stop `json:"stop_reason,omitempty"`
}

// Speaker is a participant. Its Name is its agent's, with a number if that takes part twice.
type Speaker struct {
	Name  string `json:"name"`
	Agent string `json:"agent"`
}

// Stop is a reason for a conversation to end.
type Stop string

// StopMaxTurns always applies, and each of the others only if it is listed.
const (
	StopDone       Stop = "DONE"
	StopConsensus  Stop = "CONSENSUS"
	StopNoProgress Stop = "NO_PROGRESS"
	StopMaxTurns   Stop = "MAX_TURNS"
)

// StepStatus is how far a pipeline's step has come.
type StepStatus string

// A skipped step lost a race or was not drawn. Nothing shows what became of an unknown one.
const (
	StepPending   StepStatus = "pending"
	StepRunning   StepStatus = "running"
	StepCompleted StepStatus = "completed"
	StepFailed    StepStatus = "failed"
	StepSkipped   StepStatus = "skipped"
	StepCancelled StepStatus = "cancelled"
	StepUnknown   StepStatus = "unknown"
)

// PipelineStep is one agent's part, or one turn of a conversation.
type PipelineStep struct {
	// Number counts from 1.
	Number int        `json:"number"`
	Status StepStatus `json:"status"`
	// Agent is, in a conversation, the speaker's name, or the author of injected words.
	Agent string `json:"agent"`
	// Prompt is as it was written, and the step's message holds what was sent. A list leaves it out.
	Prompt         string `json:"prompt,omitempty"`
	OutputAs       string `json:"output_as,omitempty"`
	TimeoutSeconds int    `json:"timeout_seconds,omitempty"`
	// Addendum was injected before a sequence's step started, and follows its prompt.
	Addendum string `json:"addendum,omitempty"`
	// Injected says that the turn is no agent's: its Prompt was put into the conversation.
	Injected bool `json:"injected,omitempty"`
	// Reused says that the step ran in an earlier pipeline, of which this is a rerun.
	Reused    bool      `json:"reused,omitempty"`
	SessionID SessionID `json:"session_id,omitzero"`
	Message   MessageID `json:"message,omitzero"`
	// Result is the reply; while the step runs, as much as has come. A list leaves it out.
	Result string `json:"result,omitempty"`
	// Why says what a running step waits for, or why it did not complete.
	Why       string    `json:"why,omitempty"`
	StartedAt time.Time `json:"started_at,omitzero"`
	EndedAt   time.Time `json:"ended_at,omitzero"`

	// DueAt is when its timeout is next looked at, and Heard how much of its reply had come at the last look.
	DueAt time.Time `json:"-"`
	Heard int       `json:"-"`
}

// PipelineRun starts a pipeline. A conversation takes Participants, Topic and the fields after
// them, and every other mode takes Steps.
type PipelineRun struct {
	Mode      string            `json:"mode,omitempty" doc:"sequence (the default), parallel, race, random or conversation"`
	Title     string            `json:"title,omitempty"`
	Directory string            `json:"directory,omitempty" doc:"absolute; the caller's, or else the bridge's first allowed directory"`
	Scratch   bool              `json:"scratch,omitempty" doc:"work in a new, empty folder"`
	Steps     []PlannedStep     `json:"steps,omitempty"`
	Context   map[string]string `json:"context,omitempty" doc:"values for {{name}}"`

	Participants        []string `json:"participants,omitempty"`
	Topic               string   `json:"topic,omitempty"`
	InitialContext      string   `json:"initial_context,omitempty"`
	MaxTurns            *int     `json:"max_turns,omitempty" doc:"10 if absent"`
	StopConditions      []string `json:"stop_conditions,omitempty" doc:"DONE (the default), CONSENSUS, NO_PROGRESS; MAX_TURNS alone for none"`
	NoProgressThreshold *int     `json:"no_progress_threshold,omitempty" doc:"2 if absent"`
	TurnTimeout         string   `json:"turn_timeout,omitempty" doc:"of silence, such as 2m"`
	NoRules             bool     `json:"no_rules,omitempty" doc:"leave the etiquette out of each first prompt"`

	ACP ACPOptions `json:"-"`
}

// PlannedStep is a step as it is asked for.
type PlannedStep struct {
	Agent    string `json:"agent"`
	Prompt   string `json:"prompt"`
	OutputAs string `json:"output_as,omitempty" doc:"in a sequence, later prompts get the result as {{name}}"`
	Timeout  string `json:"timeout,omitempty" doc:"such as 10m"`
}

func openPipelineStatuses() []PipelineStatus {
	return []PipelineStatus{PipelinePending, PipelineRunning, PipelinePaused}
}

// PipelineList chooses pipelines, newest first. With neither Status nor All, those that have not ended.
type PipelineList struct {
	Page
	Status []string `json:"status,omitempty"`
	All    bool     `json:"all,omitempty"`
}

// PipelineInject adds words to a conversation, or to the next step of a sequence.
type PipelineInject struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// PipelineRerun starts a new pipeline from one that has ended, in the same directory.
type PipelineRerun struct {
	ID string `json:"id"`
	// From is the first step to run again. Absent, it is the first that did not complete, or else 1.
	From *int `json:"from,omitempty"`
	// Prompt replaces that step's, or is injected into a conversation there.
	Prompt string `json:"prompt,omitempty"`
}
