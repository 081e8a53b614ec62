package core

import "time"

// Tracker is a program that work is imported from.
type Tracker string

// The sources of an import.
const (
	TrackerBeads   Tracker = "beads"
	TrackerBacklog Tracker = "backlog"
	TrackerWB      Tracker = "wb"
)

// Origin is what something was called before it was imported. Nothing is imported twice under one origin.
type Origin struct {
	Source Tracker `json:"source" enum:"beads,backlog,wb"`
	// Scope tells apart equal ids of one source. It is a project's name or, for what a workbench
	// made, the time when it did: a restore can give an id out again.
	Scope string `json:"scope,omitempty"`
	ID    string `json:"id"`
}

// FlagImported marks work that was closed in another tracker. Nobody here has verified it.
const FlagImported TaskFlag = "imported_unverified"

// String names the origin for a person, and is empty for nil.
func (o *Origin) String() string {
	if o == nil {
		return ""
	}
	return o.ID + " in " + o.Source.name()
}

func (s Tracker) name() string {
	switch s {
	case TrackerBeads:
		return "Beads"
	case TrackerBacklog:
		return "Backlog.md"
	default:
		return "another workbench"
	}
}

// originOf gives the origin under which something travels: the one that it came with, or else its own id.
func originOf(imported *Origin, id string, created time.Time) Origin {
	if imported != nil {
		return *imported
	}
	return Origin{Source: TrackerWB, Scope: created.UTC().Format(time.RFC3339Nano), ID: id}
}
