package tasks

import (
	"cmp"
	"slices"

	"wb/core"
	"wb/core/graph"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// bar says which tasks are shown and where in them the screen is, or takes the filter's text.
func (t *tab) bar(width int) (frame ui.Frame) {
	e := t.env
	if t.search != nil {
		frame.Append(t.search.View(width-4, 1, e.T("tasks.hint.search"), true), e.Accent.Render("/ "), "  ")
		return frame
	}
	mode, scope := e.T("tasks.mode.graph"), e.T("tasks.scope.open")
	if t.listed {
		mode = e.T("tasks.mode.list")
	}
	switch {
	case t.filter.status != "":
		scope = ""
	case t.history:
		scope = e.T("tasks.scope.all")
	}
	left := e.Join(append([]string{e.Bold.Render(mode), e.Muted.Render(scope)}, t.filter.describe(e)...)...)
	right := e.Join(t.legend(), e.Muted.Render(t.position()))
	if term.Width(left+right)+gutter+2 > width {
		right = e.Muted.Render(t.position())
	}
	frame.Add("  " + e.Spread(left, right, width-gutter-1))
	return frame
}

// legend explains the highlights that the selection has.
func (t *tab) legend() string {
	e, legend := t.env, ""
	has := func(h graph.Highlight) bool {
		return slices.ContainsFunc(t.rows.Rows, func(row core.GraphRow) bool { return row.Highlight == h })
	}
	if t.rows.flat {
		return ""
	}
	if has(graph.Upstream) {
		legend = e.Upstream.Render(e.T("tasks.legend.up"))
	}
	if has(graph.Downstream) {
		legend += "  " + e.Downstream.Render(e.T("tasks.legend.down"))
	}
	return legend
}

// position counts the list, or names the version whose heading has scrolled out of the graph.
func (t *tab) position() string {
	e, r := t.env, &t.rows
	switch {
	case r.awaited && r.flat:
		return e.T("word.loading")
	case r.Total == 0:
		return ""
	case r.flat && r.capped:
		return e.T("tasks.position.capped", r.cursor+1, r.Total)
	case r.flat:
		return e.T("tasks.position", r.cursor+1, r.Total)
	case r.top == 0 && len(r.lineRows) > 0 && r.lineRows[len(r.lineRows)-1] == r.Total-1:
		return ""
	}
	version := ""
	if row, ok := r.current(); ok && row.Task != nil {
		version = cmp.Or(term.Line(row.Task.Version), e.T("graph.no_version"))
	}
	return e.Join(version, e.T("tasks.position.share", 100*(r.cursor+1)/r.Total))
}

// empty says why no task is shown, and what to do next.
func (t *tab) empty(width, height int) ui.Frame {
	e, counts := t.env, t.env.Status.Tasks
	history, add := "", ""
	if !t.history && t.filter.status == "" {
		history = e.Hint("h", e.T("tasks.empty.history"))
	}
	if e.CanWrite() {
		add = e.Hint("n", e.T("tasks.empty.add")) + "\n" + e.Hint("V", e.T("tasks.add_version")) + "\n" + e.Hint("4", e.T("tasks.empty.chat"))
	}
	switch {
	case t.filter != filter{}:
		return e.Empty(width, height, e.T("tasks.empty.filter"), e.Hint("esc", e.T("tasks.clear")), history)
	case counts.Total+counts.Cancelled > 0:
		return e.Empty(width, height, e.T("tasks.empty.open"), history, add)
	}
	return e.Empty(width, height, e.T("tasks.empty.title"), e.Muted.Render(e.T("tasks.empty.about")), add)
}
