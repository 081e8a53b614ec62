package tasks

import (
	"slices"

	"wb/core"
	"wb/core/graph"
)

// subject is what a row stands for: a task, a version, or (the zero value) nothing.
type subject struct {
	task    core.TaskID
	version string
}

func subjectOf(row core.GraphRow) subject {
	switch {
	case row.Task != nil:
		return subject{task: row.Task.ID}
	case row.Version != nil:
		return subject{version: row.Version.ID}
	}
	return subject{}
}

// rows is the part of the graph or the list that has been fetched, and the selection in it. Row
// numbers count from the top of the whole.
type rows struct {
	core.Graph
	// flat says that the rows are those of the list, and capped that it has more than Total.
	flat, capped bool

	// selected is followed wherever its row goes. While it is nothing, cursor is the row wanted.
	selected    subject
	cursor, top int
	// placed says that the cursor belongs to the view now wanted, and seeking that the view may be
	// widened to find selected.
	placed, seeking bool
	// awaited says that the cursor's row has not come: the view changed, or the cursor went beyond
	// the rows, in direction. queued holds the moves made since.
	awaited   bool
	direction int
	queued    []int
	// turn counts the changes after which an answer under way is of no use.
	turn int

	drawn measured
	// lineRows is the row on each line that was last drawn.
	lineRows []int
}

func (r *rows) end() int { return r.From + len(r.Rows) }

func (r *rows) holds(row int) bool { return row >= r.From && row < r.end() }

func (r *rows) subjectAt(row int) subject {
	if !r.holds(row) {
		return subject{}
	}
	return subjectOf(r.Rows[row-r.From])
}

// current is the selected row, if it has been fetched.
func (r *rows) current() (core.GraphRow, bool) {
	if r.selected == (subject{}) || r.subjectAt(r.cursor) != r.selected {
		return core.GraphRow{}, false
	}
	return r.Rows[r.cursor-r.From], true
}

func (r *rows) onLine(y int) (row int, ok bool) {
	if y < 0 || y >= len(r.lineRows) {
		return 0, false
	}
	return r.lineRows[y], r.subjectAt(r.lineRows[y]) != subject{}
}

func (r *rows) choose(row int) {
	r.cursor, r.selected = row, r.subjectAt(row)
	r.placed, r.seeking, r.awaited = true, false, false
}

// nearest finds a row that can be selected: from row on in one direction, or else in the other.
func (r *rows) nearest(row, direction int) (int, bool) {
	row = min(max(row, r.From), r.end()-1)
	for _, step := range [...]int{direction, -direction} {
		for at := row; r.holds(at); at += step {
			if r.subjectAt(at) != (subject{}) {
				return at, true
			}
		}
	}
	return 0, false
}

// move moves the cursor by some rows. Beyond those fetched it selects nothing until they come,
// and keeps further moves until then, so that a slow link loses no key.
func (r *rows) move(by int) {
	if r.awaited {
		r.queued = append(r.queued, by)
	}
	if r.awaited || len(r.Rows) == 0 {
		return
	}
	target := min(max(r.cursor+by, 0), r.Total-1)
	r.direction = min(max(by, -1), 1)
	row, ok := r.nearest(target, r.direction)
	turnedBack, more := (row-target)*by < 0, by < 0 && r.From > 0 || by > 0 && r.end() < r.Total
	switch {
	case !r.holds(target) || turnedBack && more:
		r.cursor, r.selected, r.awaited, r.placed = target, subject{}, true, true
		r.turn++
	case ok:
		r.choose(row)
	}
}

func find(g core.Graph, s subject) (row int, ok bool) {
	i := slices.IndexFunc(g.Rows, func(row core.GraphRow) bool { return subjectOf(row) == s })
	return g.From + i, i >= 0 && s != subject{}
}

// replace takes newer rows. If they hold the selection, it stays on its line of the screen,
// unless the top is in view, where new rows should be seen.
func (r *rows) replace(g core.Graph) (found bool) {
	r.Graph, r.drawn = g, measured{}
	row, found := find(g, r.selected)
	if found {
		if r.top > 0 || !r.placed {
			r.top += row - r.cursor
		}
		r.resume(row)
	}
	return found
}

// settle selects the row nearest the cursor or, in a new view, the first open task.
func (r *rows) settle() {
	direction := 1
	switch {
	case !r.placed:
		open := slices.IndexFunc(r.Rows, func(row core.GraphRow) bool { return row.Task != nil && row.Task.Status.Open() })
		r.cursor, r.top = r.From+max(open, 0), r.From
	case r.awaited:
		direction = r.direction
	}
	if row, ok := r.nearest(r.cursor, direction); ok {
		r.resume(row)
		return
	}
	r.selected, r.cursor = subject{}, 0
	r.placed, r.awaited, r.queued = false, false, nil
}

// resume selects a row that has just come, and makes the moves that waited for it.
func (r *rows) resume(row int) {
	queued := r.queued
	r.queued = nil
	r.choose(row)
	for _, by := range queued {
		r.move(by)
	}
}

// anchor is the row around which to fetch.
func (r *rows) anchor() int {
	if !r.placed {
		return 0
	}
	return r.cursor
}

// unlight takes off a highlight that no longer is the selection's, and cannot be fetched anew.
func (r *rows) unlight() {
	r.drawn = measured{}
	for i := range r.Rows {
		row := &r.Rows[i]
		row.Highlight = graph.Plain
		for lane := range row.Cells {
			cell := &row.Cells[lane]
			for _, arm := range [...]*graph.Highlight{&cell.Up, &cell.Down, &cell.Left, &cell.Right} {
				if *arm != "" {
					*arm = graph.Plain
				}
			}
		}
	}
}

// restart gives up the answers and moves under way, for a view that is about to change.
func (r *rows) restart() {
	r.turn++
	r.awaited, r.queued = false, nil
}
