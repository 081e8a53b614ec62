package tasks

import (
	"slices"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/markdown"
	"wb/tui/internal/ui"
)

// detail is the pane that shows all about the selection.
type detail struct {
	// open gives the pane the screen and the keys.
	open   bool
	loader ui.Loader
	// task is the last one fetched, which may no longer be the selected one.
	task *core.TaskDetail
	// version is the last one fetched with its release notes, and notes those as last laid out.
	version   *core.Version
	notes     []string
	notesLook look

	shown subject
	top   int
	// page is task as it was last wrapped; a body can run to a megabyte.
	page *page
	look look
}

func (d *detail) set(task *core.TaskDetail) { d.task, d.page = task, nil }

func (d *detail) move(by int) { d.top = max(d.top+by, 0) }

func (d *detail) linkAt(y int) (core.TaskID, bool) {
	if d.page == nil || d.shown.task != d.task.ID {
		return 0, false
	}
	id, ok := d.page.links[d.top+y]
	return id, ok
}

// selectedDetail is the detail of the selected task, or nil while that has not come.
func (t *tab) selectedDetail() *core.TaskDetail {
	if task := t.detail.task; task != nil && task.ID == t.rows.selected.task {
		return task
	}
	return nil
}

// selectedTask is the selected task, from its row or else its detail; or nil.
func (t *tab) selectedTask() *core.TaskBrief {
	if row, ok := t.rows.current(); ok {
		return row.Task
	}
	if task := t.selectedDetail(); task != nil {
		return &task.TaskBrief
	}
	return nil
}

// version finds a version in its row, which is as new as the graph, or else in the list.
func (t *tab) version(name string) *core.Version {
	if row, ok := t.rows.current(); ok && row.Version != nil && row.Version.ID == name {
		return row.Version
	}
	if i := slices.IndexFunc(t.versions, func(v core.Version) bool { return v.ID == name }); i >= 0 {
		return &t.versions[i]
	}
	return nil
}

// releaseNotes are those of a version, or empty while they have not come.
func (t *tab) releaseNotes(name string) string {
	if v := t.detail.version; v != nil && v.ID == name {
		return v.Notes
	}
	return ""
}

func (t *tab) addNotes(p *page, version string) {
	d, notes := &t.detail, t.releaseNotes(version)
	if notes == "" {
		return
	}
	if now := t.look(p.Width); d.notes == nil || d.notesLook != now {
		d.notes, d.notesLook = markdown.Render(t.env.Theme, notes, p.Width), now
	}
	p.Heading(t.env.T("tasks.section.notes"), "")
	p.Add(d.notes...)
}

func (t *tab) detailView(width, height int) ui.Frame {
	e, d := t.env, &t.detail
	if d.shown != t.rows.selected {
		d.shown, d.top = t.rows.selected, 0
	}
	p := &page{Page: ui.Page{Env: e, Width: width}, painter: t.env.Painter(width)}
	task, brief, version := t.selectedDetail(), t.selectedTask(), t.version(d.shown.version)
	switch {
	case task != nil:
		if now := t.look(width); d.page == nil || d.look != now {
			p.task(task)
			d.page, d.look = p, now
		}
		p = d.page
	case brief != nil:
		p.taskHead(*brief)
		if d.loader.Err != nil {
			p.Wrap(e.Failure().Label(term.Line(d.loader.Err.Error())))
		}
	case version != nil:
		p.version(*version)
		t.addNotes(p, version.ID)
	}

	if len(p.Lines) <= height {
		d.top = 0
		return ui.Frame{Lines: p.Lines}
	}
	d.top = min(d.top, len(p.Lines)-height+1)
	lines := slices.Clone(p.Lines[d.top : d.top+height-1])
	foot := e.Muted.Render(e.T("tasks.detail.end"))
	switch below := len(p.Lines) - d.top - len(lines); {
	case below > 0 && d.open:
		foot = e.Hint("↓", e.N("tasks.detail.more", below))
	case below > 0:
		foot = e.Hint("enter", e.N("tasks.detail.more", below))
	}
	return ui.Frame{Lines: append(lines, term.PadLeft(foot, width))}
}
