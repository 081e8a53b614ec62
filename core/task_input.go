package core

// TaskAdd describes a new task.
type TaskAdd struct {
	Title    string   `json:"title"`
	Body     string   `json:"body,omitempty"`
	Criteria string   `json:"criteria,omitempty"`
	Version  string   `json:"version,omitempty"`
	Needs    []string `json:"needs,omitempty"`
	Assignee string   `json:"assignee,omitempty"`
	Parent   string   `json:"parent,omitempty"`
	Labels   []string `json:"labels,omitempty"`
	Priority *int     `json:"priority,omitempty" doc:"0 (first) to 4; 2 if absent"`
	Repo     string   `json:"repo,omitempty"`
	Paths    []string `json:"paths,omitempty"`
	ETA      string   `json:"eta,omitempty" doc:"a duration (2h, 1d), a time (17:30) or a date"`
	Check    string   `json:"check,omitempty"`
}

// TaskEdit changes the fields that are present. An empty value clears its field.
type TaskEdit struct {
	ID          string    `json:"id"`
	Title       *string   `json:"title,omitempty"`
	Body        *string   `json:"body,omitempty"`
	Criteria    *string   `json:"criteria,omitempty"`
	Version     *string   `json:"version,omitempty"`
	Needs       *[]string `json:"needs,omitempty"`
	AddNeeds    []string  `json:"add_needs,omitempty"`
	RemoveNeeds []string  `json:"remove_needs,omitempty"`
	// RemoveDecisions names decisions that the task is to wait for no longer.
	RemoveDecisions []string  `json:"remove_decisions,omitempty"`
	Assignee        *string   `json:"assignee,omitempty"`
	Parent          *string   `json:"parent,omitempty"`
	Labels          *[]string `json:"labels,omitempty"`
	Priority        *int      `json:"priority,omitempty"`
	Repo            *string   `json:"repo,omitempty"`
	Paths           *[]string `json:"paths,omitempty"`
	ETA             *string   `json:"eta,omitempty"`
	Check           *string   `json:"check,omitempty"`
}

// TaskList chooses tasks: the open ones, unless All or Status says otherwise. They come by id,
// or with Ready in the order in which they should be taken.
type TaskList struct {
	Page
	Status   []string `json:"status,omitempty"`
	All      bool     `json:"all,omitempty"`
	Ready    bool     `json:"ready,omitempty"`
	Version  string   `json:"version,omitempty"`
	Assignee string   `json:"assignee,omitempty"`
	Label    string   `json:"label,omitempty"`
	Search   string   `json:"search,omitempty"`
}

// TaskNote adds text to a task's history.
type TaskNote struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// TaskProgress is the holder's word on how the work goes.
type TaskProgress struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	ETA  string `json:"eta,omitempty"`
}

// TaskHandoff records what passed to another session.
type TaskHandoff struct {
	ID   string `json:"id"`
	To   string `json:"to"`
	Text string `json:"text,omitempty"`
}

// TaskReason is the input of a verb that takes a reason. Block and reject require one.
type TaskReason struct {
	ID  string `json:"id"`
	Why string `json:"why,omitempty"`
}

// TaskReport says that the work is done.
type TaskReport struct {
	ID          string       `json:"id"`
	Summary     string       `json:"summary"`
	Commit      string       `json:"commit,omitempty"`
	Attempt     int          `json:"attempt,omitempty" doc:"the attempt reported on; the caller's latest if absent"`
	Attachments []Attachment `json:"attachments,omitempty" doc:"uploaded files, such as plots and logs"`
}

// AcceptTerms is what an acceptance rests on, and where the work goes.
type AcceptTerms struct {
	Evidence string `json:"evidence"`
	Into     string `json:"into,omitempty" doc:"the version to integrate into, if not the task's own"`
	NoMerge  bool   `json:"no_merge,omitempty"`
	Override bool   `json:"override,omitempty" doc:"accept without the task's check, even if it failed; only the person may"`
}

// TaskAccept accepts one task.
type TaskAccept struct {
	ID string `json:"id"`
	AcceptTerms
}

// TaskAcceptMany accepts several tasks, or none if one is refused.
type TaskAcceptMany struct {
	IDs []string `json:"ids"`
	AcceptTerms
}

// Plan is a set of versions and tasks to create together.
type Plan struct {
	Versions []VersionAdd `json:"versions,omitempty"`
	Tasks    []PlanTask   `json:"tasks,omitempty"`
}

// PlanTask is a task in a plan. Its Needs and Parent are keys, or the ids of existing tasks.
type PlanTask struct {
	Key string `json:"key,omitempty" doc:"unique in the workbench; the title if absent"`
	TaskAdd
}

// PlanResult says what applying a plan added. What already existed is left as it is.
type PlanResult struct {
	Added    int           `json:"added"`
	Existing int           `json:"existing"`
	Versions []PlanOutcome `json:"versions"`
	Tasks    []PlanOutcome `json:"tasks"`
}

// PlanOutcome is what became of one entry of a plan.
type PlanOutcome struct {
	Key   string `json:"key"`
	ID    string `json:"id"`
	Added bool   `json:"added"`
	// Differs names the fields in which an existing entry is not as the plan says.
	Differs []string `json:"differs,omitempty"`
}
