package graph

import "slices"

// stretchTasks is how many tasks lie between two of the places from which routing can be taken up again.
const stretchTasks = 64

// course is what is kept of a routed picture. It holds no rows, which would take many times the
// memory: a window's rows are routed again, from the start of their stretch.
//
// Lines are made of strands: pieces of line along which the same edges run. Strands are numbered
// after the tasks, so one index names either.
type course struct {
	stretches   []stretch
	rows, lanes int
	rowOf       []int32 // By task index; none for a hidden task.
	points      int32   // Tasks and strands together.
	flows       []flow  // From top to bottom.
}

// stretch is some of a section's tasks, and how the router stood before them.
type stretch struct {
	section
	heading RowKind // Empty if the section began in an earlier stretch.
	gap     bool    // A row of space comes first.
	entry   cursor
}

// cut divides sections into stretches.
func cut(sections []section) (stretches []stretch) {
	for i, s := range sections {
		first := stretch{section: section{s.version, s.tasks[:min(len(s.tasks), stretchTasks)]}, heading: RowVersion}
		if s.version == none {
			first.heading = RowNoVersion
		}
		first.gap = i > 0 && (len(sections[i-1].tasks) > 0 || len(s.tasks) > 0)
		stretches = append(stretches, first)
		for tasks := range slices.Chunk(s.tasks[len(first.tasks):], stretchTasks) {
			stretches = append(stretches, stretch{section: section{s.version, tasks}})
		}
	}
	return stretches
}

// drawing is the rows of some stretches.
type drawing struct {
	rows    []drawnRow
	cells   []drawnCell
	reached []int32 // By task index: the last task that its line reached.
}

type drawnRow struct {
	kind    RowKind
	task    int32
	version int32
	first   int32 // Index of its first cell.
	width   uint8
	lane    uint8
	merged  bool
	undrawn []int64
}

// drawnCell holds the strand of each arm. The left arm is the right arm of the
// cell before.
type drawnCell struct {
	up, down, right int32
	cross           bool
}

// flow says that a line runs on from one task or strand into another.
type flow struct{ from, to int32 }

// add appends a row, less the unused lanes at its end.
func (d *drawing) add(row drawnRow, cells []drawnCell) {
	keep := 0
	if row.task != none {
		keep = int(row.lane) + 1
	}
	for len(cells) > keep && cells[len(cells)-1].up == none && cells[len(cells)-1].down == none {
		cells = cells[:len(cells)-1]
	}
	row.first, row.width = int32(len(d.cells)), uint8(len(cells))
	d.rows = append(d.rows, row)
	d.cells = append(d.cells, cells...)
}
