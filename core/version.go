package core

import "time"

// VersionStatus is planned or released.
type VersionStatus string

// The statuses of a version.
const (
	VersionPlanned  VersionStatus = "planned"
	VersionReleased VersionStatus = "released"
)

// Version is an explicit, ordered delivery. It is not Git history.
type Version struct {
	// ID is the version's name, such as v1.2.
	ID     string        `json:"id"`
	Status VersionStatus `json:"status"`
	Goal   string        `json:"goal"`
	// Due is a calendar day, written 2026-12-30.
	Due      string     `json:"due,omitempty"`
	Progress TaskCounts `json:"progress"`
	// CriticalPath is the longest chain of open tasks that the version waits for, first to last.
	// It holds the first 20 of CriticalPathLength.
	CriticalPath       []TaskID `json:"critical_path"`
	CriticalPathLength int      `json:"critical_path_length"`
	// ETA is known only when every task on the critical path has one.
	ETA time.Time `json:"eta,omitzero"`
	// Late says that the due day has passed, or that ETA falls after it.
	Late      bool      `json:"late"`
	CreatedAt time.Time `json:"created_at,omitzero"`
	Release   *Stamp    `json:"release,omitempty"`
	// Notes are its release notes in Markdown. They are filled in where one version with accepted work is shown.
	Notes string `json:"notes,omitempty"`
	// Verbs lists what the caller could do now, of: edit, release and land. It is filled in where
	// versions are listed or shown, and not in the graph or the overview.
	Verbs []string `json:"verbs,omitempty"`
}

// TaskCounts counts tasks by status. Ready is a part of Todo, and Total leaves out Cancelled.
type TaskCounts struct {
	Total     int `json:"total"`
	Todo      int `json:"todo"`
	Ready     int `json:"ready"`
	Doing     int `json:"doing"`
	Blocked   int `json:"blocked"`
	Done      int `json:"done"`
	Accepted  int `json:"accepted"`
	Cancelled int `json:"cancelled"`
}

// VersionAdd describes a new version, which goes last unless Before names a planned one.
type VersionAdd struct {
	Name   string `json:"name"`
	Goal   string `json:"goal,omitempty"`
	Due    string `json:"due,omitempty"`
	Before string `json:"before,omitempty"`
}

// VersionEdit changes the fields that are present. An empty value clears its field.
type VersionEdit struct {
	ID   string  `json:"id"`
	Goal *string `json:"goal,omitempty"`
	Due  *string `json:"due,omitempty"`
}
