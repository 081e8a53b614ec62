// Package tasks is the Tasks tab.
package tasks

import (
	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

type tab struct {
	env    *ui.Env
	loader ui.Loader
	list   ui.List
	tasks  []core.Task
}

// New makes the tab.
func New(env *ui.Env) ui.Tab { return &tab{env: env} }

func (t *tab) Load() tea.Cmd {
	return t.loader.Fetch(t.env, ui.Call(api.TaskList, core.TaskList{}, func(page core.List[core.Task]) tea.Cmd {
		keys := make([]string, len(page.Items))
		for i, task := range page.Items {
			keys[i] = task.ID.String()
		}
		t.tasks = page.Items
		t.list.SetRows(keys)
		return nil
	}))
}

func (t *tab) Actions() []ui.Action { return nil }

func (t *tab) Update(msg tea.Msg) tea.Cmd {
	if show, ok := msg.(ui.Show); ok {
		t.list.Select(show.Task.String())
	}
	t.list.Move(msg)
	return nil
}

func (t *tab) View(width, height int) (frame ui.Frame) {
	if !t.loader.Loaded {
		return t.env.Waiting(&t.loader, width, height)
	}
	from, to := t.list.Window(height)
	for _, task := range t.tasks[from:to] {
		line := t.env.Task(task.Status, task.Ready).Label(task.ID.String()) + " " + term.Line(task.Title)
		frame.Add(t.env.Row(line, task.ID.String() == t.list.Key(), width))
	}
	return frame
}
