package tasks

import (
	"slices"

	"wb/core"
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
	// placed says that the cursor has been on a row, and seeking that the view may be widened to
	// find selected.
	placed, seeking bool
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
	r.cursor, r.selected, r.placed, r.seeking = row, r.subjectAt(row), true, false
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

// move moves the cursor by some rows. Beyond those fetched it selects nothing until they come.
func (r *rows) move(by int) {
	target := min(max(r.cursor+by, 0), max(r.Total-1, 0))
	if !r.holds(target) {
		r.choose(target)
		r.turn++
		return
	}
	if row, ok := r.nearest(target, min(max(by, -1), 1)); ok {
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
		if r.top > 0 {
			r.top += row - r.cursor
		}
		r.choose(row)
	}
	return found
}

// settle selects the row nearest the cursor or, the first time, the first open task.
func (r *rows) settle() {
	open := slices.IndexFunc(r.Rows, func(row core.GraphRow) bool { return row.Task != nil && row.Task.Status.Open() })
	if !r.placed && open >= 0 {
		r.cursor = r.From + open
	}
	if row, ok := r.nearest(r.cursor, 1); ok {
		r.choose(row)
	} else {
		r.selected, r.cursor = subject{}, 0
	}
}
