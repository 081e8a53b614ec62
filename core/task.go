package core

import "time"

// TaskStatus is where a task stands. Only the verbs change it.
type TaskStatus string

// The statuses of a task. Done is a claim by its author; only Accepted satisfies a prerequisite.
const (
	TaskTodo      TaskStatus = "todo"
	TaskDoing     TaskStatus = "doing"
	TaskBlocked   TaskStatus = "blocked"
	TaskDone      TaskStatus = "done"
	TaskAccepted  TaskStatus = "accepted"
	TaskCancelled TaskStatus = "cancelled"
)

// Open reports whether the task still needs work or acceptance.
func (s TaskStatus) Open() bool { return s != TaskAccepted && s != TaskCancelled }

func (s TaskStatus) claimed() bool { return s == TaskDoing || s == TaskBlocked }

// TaskFlag is a warning on a task. A flag changes no status.
type TaskFlag string

// The flags of a task.
const (
	// FlagStale marks a claim whose holder has been silent for two hours.
	FlagStale TaskFlag = "stale"
	// FlagPrerequisiteCancelled marks an open task that is held up until that link is removed.
	FlagPrerequisiteCancelled TaskFlag = "prerequisite_cancelled"
	// FlagPrerequisiteReopened marks started work that rests on a task which is open again.
	FlagPrerequisiteReopened TaskFlag = "prerequisite_reopened"
	// FlagDecisionDropped marks an open task whose decision was withdrawn or expired. It is held up
	// until that link is removed.
	FlagDecisionDropped TaskFlag = "decision_dropped"
)

// Task is one piece of work.
type Task struct {
	TaskBrief
	Body     string   `json:"body"`
	Criteria string   `json:"criteria"`
	Needs    []TaskID `json:"needs"`
	Parent   TaskID   `json:"parent,omitzero"`
	Labels   []string `json:"labels"`
	Repo     string   `json:"repo,omitempty"`
	Paths    []string `json:"paths"`
	Check    string   `json:"check,omitempty"`
	// Key is the task's name in the plan that created it.
	Key string `json:"key,omitempty"`
	// Origin is what the task was called where it was imported from.
	Origin *Origin `json:"origin,omitempty"`
	// Attempt counts claims and rejections.
	Attempt int `json:"attempt"`
	// Blocker is why the task is blocked.
	Blocker     string       `json:"blocker,omitempty"`
	Report      *Report      `json:"report,omitempty"`
	Acceptance  *Acceptance  `json:"acceptance,omitempty"`
	Integration *Integration `json:"integration,omitempty"`
	Worktree    *Worktree    `json:"worktree,omitempty"`
	Intent      *Intent      `json:"intent,omitempty"`
	CreatedBy   string       `json:"created_by"`
	CreatedAt   time.Time    `json:"created_at,omitzero"`
	UpdatedAt   time.Time    `json:"updated_at,omitzero"`

	// SentBack is the last report, if wb rejected it, and Failures counts such reports in a row.
	SentBack *Report `json:"-"`
	Failures int     `json:"-"`
	// Links is what storage knows of the prerequisites and open children; derive reads it.
	Links []TaskLink `json:"-"`
	// Decisions is the status of each decision that the task is linked to.
	Decisions map[DecisionID]DecisionStatus `json:"-"`
	// OverdueAt is the ETA until its passing has been told.
	OverdueAt time.Time `json:"-"`
	// StaleAt is when a silent claim is flagged; zero unless the task is claimed and not yet flagged.
	StaleAt time.Time `json:"-"`
	Stale   bool      `json:"-"`
}

// TaskLink is a prerequisite of a task, or an open child.
type TaskLink struct {
	ID     TaskID
	Status TaskStatus
	Child  bool
}

// TaskBrief is what one row of a list or graph says of a task.
type TaskBrief struct {
	ID       TaskID     `json:"id"`
	Status   TaskStatus `json:"status"`
	Title    string     `json:"title"`
	Version  string     `json:"version"`
	Priority int        `json:"priority"`
	// Assignee is a session's name, "owner" for the person, or empty.
	Assignee   string    `json:"assignee"`
	AssigneeID SessionID `json:"assignee_id,omitzero"`
	Ready      bool      `json:"ready"`
	// WaitsFor lists the prerequisites that are not accepted, then the open children.
	WaitsFor []TaskID `json:"waits_for"`
	// WaitsForDecisions lists its decisions that are not accepted.
	WaitsForDecisions []DecisionID `json:"waits_for_decisions,omitempty"`
	Flags             []TaskFlag   `json:"flags"`
	// Jobs holds up to five: the live ones, then the latest if that has ended.
	Jobs []JobBrief `json:"jobs,omitempty"`
	// Merged says that the task is accepted and integrated into Version.
	Merged bool      `json:"merged"`
	Proof  Proof     `json:"proof,omitempty" enum:"checking,check_passed,not_checked,integration_pending,not_integrated,sent_back,checked,stated,overridden"`
	ETA    time.Time `json:"eta,omitzero"`
	// StatusAt is when the task took its status; zero if that was not recorded.
	StatusAt time.Time `json:"status_at,omitzero"`
}

// Stamp says who made a record, and when.
type Stamp struct {
	By   string    `json:"by"`
	ByID SessionID `json:"by_id,omitzero"`
	At   time.Time `json:"at,omitzero"`
}

// Report is the author's word that the work is done.
type Report struct {
	Stamp
	Summary     string       `json:"summary"`
	Commit      string       `json:"commit,omitempty"`
	Attachments []Attachment `json:"attachments,omitempty"`
}

// Acceptance is someone else's word that it is.
type Acceptance struct {
	Stamp
	Evidence string `json:"evidence"`
	// Basis says whether it rests on a check that wb ran. Check is the task's, whether run or overridden.
	Basis Proof  `json:"basis,omitempty" enum:"checked,stated,overridden"`
	Check string `json:"check,omitempty"`
	// Imported says that the work was closed in another tracker, and that nobody here has verified it.
	Imported bool `json:"imported,omitempty"`
}

// Integration says that accepted work went into a version. Only this draws a merge.
type Integration struct {
	Stamp
	Version string `json:"version"`
	// Branch and Commit are where wb merged it, if it did so in git.
	Branch string `json:"branch,omitempty"`
	Commit string `json:"commit,omitempty"`
}

// TaskRecord is one entry in a task's history.
type TaskRecord struct {
	Stamp
	// Kind is added, edited, claimed, unclaimed, progress, note, handoff, job, blocked, unblocked, reported,
	// rejected, accepted, integrated, cancelled, reopened, stale, flagged, starting, worktree, checked, run, accepting or imported.
	Kind    string `json:"kind"`
	Attempt int    `json:"attempt"`
	Text    string `json:"text"`
}

// TaskDetail is a task with its history, oldest first, and its neighbours.
type TaskDetail struct {
	Task
	History       []TaskRecord `json:"history"`
	Prerequisites []TaskBrief  `json:"prerequisites"`
	Dependants    []TaskBrief  `json:"dependants"`
	Children      []TaskBrief  `json:"children"`
	// Verbs lists the changes of status that the caller could make now, then start, verify, override and review.
	Verbs []string `json:"verbs"`
	// Relay is an acceptance that waits for the person to confirm it.
	Relay *Relay `json:"relay,omitempty"`
}

// TaskChange is a task after a verb.
type TaskChange struct {
	Task
	BecameReady []TaskBrief `json:"became_ready,omitempty"`
	// KeptAsNote says that a report came from an older attempt, and changed no status.
	KeptAsNote bool `json:"kept_as_note,omitempty"`
}
