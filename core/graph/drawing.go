package graph

import "sort"

// drawing is the rows of some stretches.
//
// Lines are made of strands: pieces of line along which the same edges run. Strands are numbered
// after the tasks, so one index names either.
type drawing struct {
	rows    []drawnRow
	cells   []drawnCell
	points  int32           // Tasks and strands together.
	flows   []flow          // From top to bottom.
	reached map[int32]int32 // By task index: the last task that its line reached.
}

// draw gives count rows from the row from on, all of which must exist. The lines that enter and
// leave them are connected straight to their tasks, so a highlight needs no other row.
func (c *course) draw(from, count int) *drawing {
	next := sort.Search(len(c.stretches), func(i int) bool { return c.stretches[i].row > from }) - 1
	start, d := c.stretches[next], &drawing{points: int32(len(c.ids)), reached: map[int32]int32{}}
	r := &router{seating: c.seating, passage: &passage{}, drawing: d, cursor: start.entry.copied(), scratch: make([]drawnCell, c.maxLanes)}
	for i := range r.lanes {
		if l := &r.lanes[i]; !l.free() {
			l.strand = r.strand(none, none)
			for source := range l.sources {
				r.connect(source, l.strand)
			}
		}
	}
	for ; start.row+r.rows < from+count; next++ {
		r.follow(&c.stretches[next])
	}
	for _, l := range r.lanes {
		for _, target := range r.ahead(&l) {
			if c.arrives(l.source, target) {
				r.connect(l.strand, target)
			}
		}
	}
	d.rows = d.rows[from-start.row:][:count]
	return d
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
