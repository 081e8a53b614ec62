package core

// Source is a program that work is imported from.
type Source string

// The sources of an import.
const (
	SourceBeads   Source = "beads"
	SourceBacklog Source = "backlog"
	SourceWB      Source = "wb"
)

// Origin is what something was called before it was imported.
type Origin struct {
	Source Source `json:"source" enum:"beads,backlog,wb"`
	// Project tells apart the sources whose ids all start at 1.
	Project string `json:"project,omitempty"`
	ID      string `json:"id"`
}

// String names the origin for a person, and is empty for nil.
func (o *Origin) String() string {
	if o == nil {
		return ""
	}
	return o.ID + " in " + o.Source.name()
}

func (s Source) name() string {
	switch s {
	case SourceBeads:
		return "Beads"
	case SourceBacklog:
		return "Backlog.md"
	default:
		return "another workbench"
	}
}

// FlagImported marks work that was closed in another tracker. Nobody here has verified it.
const FlagImported TaskFlag = "imported_unverified"
