package graph

// RowKind says what a row shows beside its lanes.
type RowKind string

// The kinds of row.
const (
	RowVersion   RowKind = "version"    // Heads the tasks of a version.
	RowNoVersion RowKind = "no_version" // Heads the tasks that have no version.
	RowTask      RowKind = "task"
	RowLink      RowKind = "link" // Only lines, or only space.
)

// Trunk is the state of the version that a row lies in; empty outside any.
type Trunk string

// The states of the trunk.
const (
	TrunkPlanned  Trunk = "planned"
	TrunkReleased Trunk = "released"
)

// Highlight relates a task or a line to the selected task.
type Highlight string

// The highlights.
const (
	Plain      Highlight = "plain" // Nothing is selected, or the row has no task.
	Selected   Highlight = "selected"
	Upstream   Highlight = "upstream"   // The selection needs it, directly or not.
	Downstream Highlight = "downstream" // It needs the selection, directly or not.
	Dimmed     Highlight = "dimmed"
)

// Cell is one lane of one row: up to four arms that run from its centre to its
// sides. An arm is absent if empty, and otherwise holds its line's highlight.
type Cell struct {
	Up    Highlight `json:"up,omitempty"`
	Down  Highlight `json:"down,omitempty"`
	Left  Highlight `json:"left,omitempty"`
	Right Highlight `json:"right,omitempty"`
	// Cross marks a vertical line that passes over a horizontal one. In any
	// other cell the arms meet.
	Cross bool `json:"cross,omitempty"`
}

// Row is one line of the picture: the trunk, then lanes counted from it.
type Row struct {
	Kind        RowKind `json:"kind"`
	TaskID      int64   `json:"-"` // Set on a RowTask.
	VersionName string  `json:"-"` // Set on a RowVersion.
	// UndrawnNeeds are the task's prerequisites from which no line leads here,
	// in ID order. Whoever shows the row must name them.
	UndrawnNeeds []int64 `json:"-"`

	Trunk Trunk `json:"trunk,omitempty"`
	// Cells end at the last lane that this row uses.
	Cells []Cell `json:"cells,omitempty"`
	// Lane is the cell in whose centre the task of a RowTask sits.
	Lane int `json:"lane"`
	// Merged asks for a stroke from the task into the trunk. It joins none of
	// the lanes that it passes, which hold only vertical lines.
	Merged    bool      `json:"merged,omitempty"`
	Highlight Highlight `json:"highlight"`
}

func (l *Layout) row(d *drawing, i int, light highlights) Row {
	r := d.rows[i]
	row := Row{Kind: r.kind, Lane: int(r.lane), Merged: r.merged, Highlight: Plain}
	if r.version != none {
		version := l.versions[r.version]
		row.Trunk = TrunkPlanned
		if version.Released {
			row.Trunk = TrunkReleased
		}
		if r.kind == RowVersion {
			row.VersionName = version.Name
		}
	}
	if r.task != none {
		row.TaskID = l.course.ids[r.task]
		row.Highlight = light.of(r.task)
		row.UndrawnNeeds = r.undrawn
	}
	row.Cells = make([]Cell, r.width)
	left := none
	for lane, c := range d.cells[r.first:][:r.width] {
		row.Cells[lane] = Cell{
			Up: light.of(c.up), Down: light.of(c.down),
			Left: light.of(left), Right: light.of(c.right),
			Cross: c.cross,
		}
		left = c.right
	}
	return row
}
