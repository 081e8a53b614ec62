package graph

// drawing is the routed picture, in a form compact enough to keep for every
// task. Its lines are made of strands: pieces of line along which the same
// edges run. Strands are numbered after the tasks, so one index names either.
type drawing struct {
	rows    []drawnRow
	cells   []drawnCell
	lanes   int
	undrawn map[int32][]int64
	points  int32  // Tasks and strands together.
	flows   []flow // From top to bottom.
}

type drawnRow struct {
	kind    RowKind
	task    int32
	version int32
	first   int32 // Index of its first cell.
	width   uint8
	lane    uint8
	merged  bool
}

// drawnCell holds the strand of each arm. The left arm is the right arm of the
// cell before.
type drawnCell struct {
	up, down, right int32
	cross           bool
}

// flow says that a line runs on from one task or strand into another.
type flow struct{ from, to int32 }

// strand starts a strand that continues a and b, either of which may be none.
func (d *drawing) strand(a, b int32) int32 {
	s := d.points
	d.points++
	d.connect(a, s)
	d.connect(b, s)
	return s
}

func (d *drawing) connect(from, to int32) {
	if from != none {
		d.flows = append(d.flows, flow{from, to})
	}
}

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
	d.lanes = max(d.lanes, len(cells))
}
