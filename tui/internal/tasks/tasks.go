// Package tasks is the Tasks tab: the version-branch graph or a list, the detail of what is
// selected, and the forms that change tasks and versions.
package tasks

import (
	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/ui"
)

type tab struct {
	env *ui.Env
	// listed shows the list in place of the graph, and history closed tasks too.
	listed, history bool
	filter          filter
	// search is the input for the filter's text, while that is being typed.
	search *ui.Input

	rows   rows
	detail detail
	review *openReview
	// What the forms offer to choose from.
	versions []core.Version
	sessions []core.Session

	rowLoader, versionLoader, sessionLoader, finder ui.Loader
	// width and height are the size last drawn.
	width, height int
}

// New makes the tab.
func New(env *ui.Env) ui.Tab {
	// The finder counts as loaded so that its failures are shown as notices.
	return &tab{env: env, width: 80, height: 20, rows: rows{awaited: true}, finder: ui.Loader{Loaded: true}}
}

func (t *tab) Load() tea.Cmd {
	var review tea.Cmd
	if t.review != nil {
		review = t.review.Load()
	}
	return tea.Batch(
		review,
		t.refresh(),
		t.versionLoader.Fetch(t.env, ui.Keep(api.VersionList, core.None{}, &t.versions)),
		t.sessionLoader.Fetch(t.env, ui.Keep(api.SessionList, core.SessionList{Page: core.Page{Limit: new(0)}}, &t.sessions)),
	)
}

// refresh fetches what depends on the selection.
func (t *tab) refresh() tea.Cmd { return tea.Batch(t.fetchRows(), t.fetchDetail()) }

func (t *tab) Typing() bool { return t.search != nil }

func (t *tab) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case ui.Pulse:
		if msg.Reset {
			t.forget()
		}
	case ui.Show:
		return t.show(msg)
	}
	if t.review != nil {
		t.review.Scroll(msg)
		return nil
	}
	switch msg := msg.(type) {
	case tea.MouseClickMsg:
		return t.click(msg.X, msg.Y)
	case tea.MouseWheelMsg:
		if t.inDetail(msg.X) {
			t.detail.move(ui.Movement(msg, t.height))
			return nil
		}
		return t.move(ui.Movement(msg, t.height))
	case tea.PasteMsg:
		if t.search != nil {
			return t.typeSearch(msg)
		}
	case tea.KeyPressMsg:
		switch {
		case t.search != nil && msg.Code != tea.KeyUp && msg.Code != tea.KeyDown:
			return t.typeSearch(msg)
		case t.detail.open:
			t.detail.move(ui.Movement(msg, t.height))
		default:
			return t.move(ui.Movement(msg, t.height-barHeight))
		}
	}
	return nil
}

// forget drops all that came from a database which the server no longer has.
func (t *tab) forget() {
	t.rows = rows{turn: t.rows.turn + 1}
	t.filter, t.search, t.versions, t.sessions = filter{}, nil, nil, nil
	t.detail.open, t.detail.task, t.detail.version, t.review = false, nil, nil, nil
}

func (t *tab) click(x, y int) tea.Cmd {
	if t.inDetail(x) {
		if id, ok := t.detail.linkAt(y); ok {
			return t.show(ui.Show{Task: id})
		}
		return nil
	}
	t.search = nil
	row, ok := t.rows.onLine(y - barHeight)
	if !ok {
		return nil
	}
	if t.detail.open = row == t.rows.cursor; t.env.Stale {
		t.rows.unlight()
	}
	t.rows.choose(row)
	return t.refresh()
}

// show selects a task or a version that something else named.
func (t *tab) show(to ui.Show) tea.Cmd {
	if t.search = nil; t.review != nil {
		t.detail.open, t.review = t.review.overDetail, nil
	}
	switch {
	case to.Task != 0:
		return t.finder.Fetch(t.env, ui.Call(api.TaskShow, core.Ref{ID: to.Task.String()}, func(task core.TaskDetail) tea.Cmd {
			t.detail.set(&task)
			cmd := t.seek(subject{task: task.ID})
			if to.Review {
				cmd = tea.Batch(cmd, t.startReview(task.TaskBrief))
			}
			return cmd
		}))
	case to.Version != "":
		t.listed, t.filter.status, t.detail.open = false, "", false
		return t.seek(subject{version: to.Version})
	}
	return nil
}
