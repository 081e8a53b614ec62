package core

import "time"

const exportFormat = 1

// TransferRow is one line of an export or an import. It holds a version, a task, a decision or a
// row of another tracker.
type TransferRow struct {
	// Export is on an export's first line.
	Export   *ExportInfo       `json:"export,omitempty"`
	Version  *ExportedVersion  `json:"version,omitempty"`
	Task     *ExportedTask     `json:"task,omitempty"`
	Decision *ExportedDecision `json:"decision,omitempty"`
	Foreign  *ForeignRow       `json:"foreign,omitempty"`
}

// ExportInfo lets an import tell an export that is newer than it, or cut short.
type ExportInfo struct {
	Format int `json:"format"`
	Rows   int `json:"rows"`
}

// ExportedVersion is a version without what derives from its tasks.
type ExportedVersion struct {
	ID        string        `json:"id"`
	Status    VersionStatus `json:"status"`
	Goal      string        `json:"goal"`
	Due       string        `json:"due,omitempty"`
	CreatedAt time.Time     `json:"created_at,omitzero"`
	Release   *Stamp        `json:"release,omitempty"`
}

// ExportedTask is a task with its history, and without what ties it to a session, a bridge or a cluster.
type ExportedTask struct {
	Task
	History []TaskRecord `json:"history"`
}

// ExportedDecision is a decision with its past, and without what ties it to a session or a spec.
type ExportedDecision struct {
	Decision
	Revisions []Revision       `json:"revisions"`
	History   []DecisionRecord `json:"history"`
}

// ForeignKind is what a row of another tracker stands for.
type ForeignKind string

// The kinds of foreign row. The last three are skipped, under a reason of the same name.
const (
	ForeignTask      ForeignKind = "task"
	ForeignVersion   ForeignKind = "version"
	ForeignDecision  ForeignKind = "decision"
	ForeignTombstone ForeignKind = "tombstone"
	ForeignArchived  ForeignKind = "archived"
	ForeignNotWork   ForeignKind = "not_work"
)

// ForeignState is how a row stood in its tracker.
type ForeignState string

// A closed task was finished and a closed decision made. What is dropped was given up.
const (
	ForeignOpen    ForeignState = "open"
	ForeignClosed  ForeignState = "closed"
	ForeignDropped ForeignState = "dropped"
)

// ForeignRow is a row of another tracker. Its times are as they were written, and in UTC unless they say otherwise.
type ForeignRow struct {
	Origin Origin `json:"origin"`
	// Where names its line or file, for messages.
	Where    string       `json:"where"`
	Kind     ForeignKind  `json:"kind" enum:"task,version,decision,tombstone,archived,not_work"`
	State    ForeignState `json:"state,omitempty" enum:"open,closed,dropped"`
	Title    string       `json:"title,omitempty"`
	Body     string       `json:"body,omitempty"`
	Criteria string       `json:"criteria,omitempty"`
	Priority *int         `json:"priority,omitempty"`
	Labels   []string     `json:"labels,omitempty"`
	// Version is a version's title. Needs and Parents are ids of the same source and scope.
	Version string   `json:"version,omitempty"`
	Needs   []string `json:"needs,omitempty"`
	Parents []string `json:"parents,omitempty"`
	// Outcome is why a task was closed or a decision dropped, or what was decided.
	Outcome string `json:"outcome,omitempty"`
	// Remarks keep, a line each, the fields that have no place in wb. Of a skipped row they say what it is.
	Remarks   []string         `json:"remarks,omitempty"`
	Comments  []ForeignComment `json:"comments,omitempty"`
	CreatedBy string           `json:"created_by,omitempty"`
	CreatedAt string           `json:"created_at,omitempty"`
	UpdatedAt string           `json:"updated_at,omitempty"`
	ClosedAt  string           `json:"closed_at,omitempty"`
	// Due is a version's due day.
	Due string `json:"due,omitempty"`
}

// ForeignComment is a comment on a foreign task.
type ForeignComment struct {
	By   string `json:"by,omitempty"`
	At   string `json:"at,omitempty"`
	Text string `json:"text"`
}

// ImportResult accounts for every row: Imported and Skipped add up to Rows.
type ImportResult struct {
	Status   string `json:"status" enum:"imported,dry_run"`
	Rows     int    `json:"rows"`
	Imported int    `json:"imported"`
	Skipped  int    `json:"skipped"`
	// Versions, Tasks and Decisions add up to Imported. The tasks are numbered from FirstTask on, in the order of their rows.
	Versions        int            `json:"versions"`
	Tasks           int            `json:"tasks"`
	Decisions       int            `json:"decisions"`
	FirstTask       TaskID         `json:"first_task,omitzero"`
	SkippedByReason map[string]int `json:"skipped_by_reason"`
	SkippedRows     []SkippedRow   `json:"skipped_rows"`
	// DroppedLinks are the links of imported rows that were left out.
	DroppedLinks []DroppedLink `json:"dropped_links"`
}

// SkippedRow is a row that added nothing.
type SkippedRow struct {
	ID     string `json:"id"`
	Where  string `json:"where"`
	Reason string `json:"reason" enum:"tombstone,archived,not_work,duplicate,already_imported"`
	Detail string `json:"detail,omitempty"`
}

// DroppedLink is a link that was left out. From and To are as the source wrote them.
type DroppedLink struct {
	From   string `json:"from"`
	To     string `json:"to"`
	Kind   string `json:"kind" enum:"needs,parent,version,task,key"`
	Reason string `json:"reason" enum:"dangling,cycle,second_parent,released,taken"`
}
