package tasks

import (
	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/core/graph"
	"wb/internal/api"
	"wb/internal/graphtext"
	"wb/tui/internal/ui"
)

const (
	// listPage is how many tasks the list fetches beyond the cursor.
	listPage = 200
	// listReach is how far down a new list is searched for the selection.
	listReach = 1000
)

func (t *tab) fetchRows() tea.Cmd {
	turn, asked := t.rows.turn, t.rows.selected
	receive := func(g core.Graph, flat, capped bool) tea.Cmd {
		if _, found := find(g, t.rows.selected); turn != t.rows.turn || !found && asked != t.rows.selected {
			return nil // The answer to a later question is on its way.
		}
		t.rows.flat, t.rows.capped = flat, capped
		return t.receive(g)
	}
	if t.listed {
		return t.rowLoader.Fetch(t.env, ui.Call(api.TaskList, t.listQuery(), func(list core.List[core.Task]) tea.Cmd {
			g := core.Graph{Total: max(list.Total, len(list.Items)), Rows: make([]core.GraphRow, len(list.Items))}
			for i, task := range list.Items {
				brief := task.TaskBrief
				g.Rows[i] = core.GraphRow{Row: graph.Row{Kind: graph.RowTask}, Task: &brief}
			}
			return receive(g, true, list.TotalCapped)
		}))
	}
	return t.rowLoader.Fetch(t.env, ui.Call(api.Graph, t.graphQuery(), func(g core.Graph) tea.Cmd { return receive(g, false, false) }))
}

// graphQuery asks for two screens on each side of the cursor, so that moving never waits.
func (t *tab) graphQuery() core.GraphQuery {
	margin := 2 * t.height
	q := core.GraphQuery{
		All: t.history, Version: t.filter.version, Assignee: t.filter.assignee, Search: t.filter.text,
		From: max(t.rows.anchor()-margin, 0), Count: 2 * margin, MaxLanes: graphtext.Lanes(t.rowsWidth() - gutter),
	}
	if id := t.rows.selected.task; id != 0 {
		q.Selected, q.Follow = id.String(), true
	}
	return q
}

// listQuery asks for the list down to a page below the cursor, since it pages only forwards.
func (t *tab) listQuery() core.TaskList {
	limit := t.rows.anchor() + listPage
	if !t.rows.placed || t.rows.seeking {
		// In a list by id, no task lies further down than its id.
		limit += min(int(t.rows.selected.task), listReach)
	}
	q := core.TaskList{
		Page: core.Page{Limit: &limit}, All: t.history,
		Version: t.filter.version, Assignee: t.filter.assignee, Search: t.filter.text,
	}
	switch t.filter.status {
	case "":
	case statusReady:
		q.Ready = true
	default:
		q.Status = []string{t.filter.status}
	}
	return q
}

func (t *tab) receive(g core.Graph) tea.Cmd {
	r := &t.rows
	was, anchor := r.selected, r.anchor()
	switch {
	case r.replace(g):
		// The rows may have been fetched around another place, or for another selection.
		if r.selected != was || !r.flat && max(r.cursor-anchor, anchor-r.cursor) > t.height {
			return t.refresh()
		}
		return nil
	case r.seeking && t.widen():
		return t.requery()
	case len(g.Rows) == 0 && g.Total > 0 && r.cursor > 0:
		r.cursor = min(r.cursor-1, g.Total-1) // The graph shrank past the window.
		return t.fetchRows()
	case t.detail.open && was != subject{}:
		return nil // What the person is reading stays, though its row is gone.
	}
	if r.settle(); r.selected == was && !r.awaited {
		return nil
	}
	return t.refresh()
}

// seek selects something, and shows more of the workbench if that is needed to show it.
func (t *tab) seek(s subject) tea.Cmd {
	t.rows.selected, t.rows.seeking = s, true
	t.rows.restart()
	return t.refresh()
}

// widen takes the next step towards a view that holds the selection, if there is one left.
func (t *tab) widen() bool {
	own := filter{version: t.rows.selected.version}
	switch {
	case t.filter != filter{} && t.filter != own:
		t.filter = filter{}
	case t.listed:
		t.listed = false
	case t.filter != own:
		t.filter = own // The server follows only tasks, so a far version is shown alone.
	case !t.history:
		t.history = true
	default:
		return false
	}
	return true
}

// requery fetches the rows after a change in which of them are shown.
func (t *tab) requery() tea.Cmd {
	t.rows.restart()
	t.rows.placed, t.rows.awaited = false, true
	return t.fetchRows()
}

func (t *tab) move(by int) tea.Cmd {
	was := t.rows.cursor
	if by == 0 {
		return nil
	}
	if r := &t.rows; (t.env.Stale || t.rowLoader.Err != nil) && len(r.Rows) > 0 {
		// No more rows are coming, but those that are here can still be read.
		r.restart()
		r.unlight()
		r.cursor = min(max(r.cursor, r.From), r.end()-1)
		by = min(max(by, r.From-r.cursor), r.end()-1-r.cursor)
	}
	if t.rows.move(by); t.rows.cursor == was {
		return nil
	}
	if t.listed && (t.rows.end() == t.rows.Total || t.rows.holds(t.rows.cursor+t.height)) && t.rows.holds(t.rows.cursor) {
		return t.fetchDetail() // A list has no highlight to fetch.
	}
	return t.refresh()
}

func (t *tab) fetchDetail() tea.Cmd {
	switch selected := t.rows.selected; {
	case selected.task != 0:
		return t.detail.loader.Fetch(t.env, ui.Call(api.TaskShow, core.Ref{ID: selected.task.String()}, func(task core.TaskDetail) tea.Cmd {
			t.detail.set(&task)
			return nil
		}))
	case selected.version != "":
		return t.detail.loader.Fetch(t.env, ui.Call(api.VersionShow, core.Ref{ID: selected.version}, func(version core.Version) tea.Cmd {
			if t.detail.version == nil || t.detail.version.Notes != version.Notes {
				t.detail.notes = nil
			}
			t.detail.version = &version
			return nil
		}))
	}
	return nil
}
