package tasks

import (
	"slices"
	"time"

	"wb/core"
	"wb/internal/graphtext"
	"wb/tui/internal/ui"
)

const (
	barHeight = 1
	// gutter is the columns that mark the selected row.
	gutter = 2
	// splitWidth is the width from which the detail stands beside the rows.
	splitWidth = 130
	// readingWidth bounds the lines of an open detail.
	readingWidth = 110
	// lookAhead is how many rows stay in view beyond the selected one.
	lookAhead = 2
)

// look is all, besides the data, that measured or wrapped text depends on.
type look struct {
	ui.Look
	minute time.Time
}

func (t *tab) look(width int) look { return look{t.env.Look(width), t.env.Now().Truncate(time.Minute)} }

// measured keeps the fetched rows, as far as they are drawn, from one frame to the next.
type measured struct {
	look    look
	picture *graphtext.Picture
}

func (t *tab) split() bool { return t.width >= splitWidth && t.rows.Total > 0 }

func (t *tab) rowsWidth() int {
	if t.split() {
		return t.width - min(t.width*3/8, 80)
	}
	return t.width
}

// inDetail reports whether column x shows the detail.
func (t *tab) inDetail(x int) bool {
	return t.detail.open || t.split() && x > t.rowsWidth()
}

func (t *tab) View(width, height int) ui.Frame {
	t.width, t.height = width, height
	switch {
	case !t.rowLoader.Loaded:
		return t.env.Waiting(&t.rowLoader, width, height)
	case t.review != nil:
		return t.review.View(width, height)
	case t.detail.open:
		var frame ui.Frame
		frame.Append(t.detailView(min(width-4, readingWidth), height), "  ", "  ")
		return frame
	case t.split():
		left := t.rowsWidth()
		return t.env.Beside(t.rowsView(left-1, height), t.detailView(width-left-3, height), left, height)
	}
	return t.rowsView(width, height)
}

func (t *tab) rowsView(width, height int) ui.Frame {
	lines := t.rowLines(width, height-barHeight)
	frame := t.bar(width)
	frame.Add(lines...)
	if r := &t.rows; len(r.Rows) == r.Total && !slices.ContainsFunc(r.Rows, func(row core.GraphRow) bool { return row.Task != nil }) {
		frame.Append(t.empty(width, height-len(frame.Lines)), "", "")
	}
	return frame
}

func (t *tab) picture(width int) *graphtext.Picture {
	r := &t.rows
	if now := t.look(width); r.drawn.picture == nil || r.drawn.look != now {
		r.drawn.look = now
		if r.flat {
			tasks := make([]core.TaskBrief, len(r.Rows))
			for i, row := range r.Rows {
				tasks[i] = *row.Task
			}
			r.drawn.picture = t.env.Painter(width).List(tasks)
		} else {
			r.drawn.picture = t.env.Painter(width).Graph(r.Graph)
		}
	}
	return r.drawn.picture
}

// rowLines draws the rows in view, scrolled just enough to show the cursor and what is next to it.
func (t *tab) rowLines(width, height int) []string {
	r, picture := &t.rows, t.picture(width-gutter-1)
	// topFor is the highest row from which row is still in view.
	topFor := func(row int) int {
		used := 0
		for ; row >= r.From; row-- {
			if used += len(picture.Row(row - r.From)); used > height {
				break
			}
		}
		return row + 1
	}
	if r.holds(r.cursor) {
		r.top = min(max(min(r.top, r.cursor-lookAhead), topFor(min(r.cursor+lookAhead, r.end()-1))), r.cursor)
	}
	r.top = max(min(r.top, topFor(r.end()-1)), r.From)

	var lines []string
	r.lineRows = r.lineRows[:0]
	_, shown := r.current()
	for row := r.top; row < r.end() && len(lines) < height; row++ {
		for _, line := range picture.Row(row - r.From) {
			lines = append(lines, t.env.Row(line, shown && row == r.cursor, width))
			r.lineRows = append(r.lineRows, row)
		}
	}
	return lines[:min(len(lines), height)]
}
