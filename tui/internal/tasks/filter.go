package tasks

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// statusReady stands beside the statuses in the filter.
const statusReady = "ready"

// filter keeps the tasks that match all its fields. Only the list can filter by status.
type filter struct{ text, version, assignee, status string }

func (t *tab) setFilter(f filter) tea.Cmd {
	if f == t.filter {
		return nil
	}
	t.filter, t.listed, t.detail.open = f, t.listed || f.status != "", false
	t.rows.seeking = false
	if t.rows.selected.task == 0 {
		t.rows.selected = subject{}
	}
	return t.requery()
}

func (t *tab) clearFilter() tea.Cmd {
	t.search = nil
	return t.setFilter(filter{})
}

func (t *tab) startSearch() tea.Cmd {
	t.search, t.detail.open = ui.NewInput(t.env, false), false
	t.search.SetValue(t.filter.text)
	return nil
}

func (t *tab) typeSearch(msg tea.Msg) tea.Cmd {
	cmd, f := t.search.Update(msg), t.filter
	f.text = strings.TrimSpace(t.search.Value())
	return tea.Batch(cmd, t.setFilter(f))
}

func (t *tab) filterForm() tea.Cmd {
	e := t.env
	anything := ui.Choice{Label: e.T("tasks.any")}
	versions, statuses := []ui.Choice{anything}, []ui.Choice{anything}
	for _, v := range t.versions {
		versions = append(versions, ui.Choice{Value: v.ID})
	}
	for _, status := range []core.TaskStatus{
		core.TaskDone, statusReady, core.TaskDoing, core.TaskBlocked, core.TaskTodo, core.TaskAccepted, core.TaskCancelled,
	} {
		statuses = append(statuses, ui.Choice{Value: string(status), Label: ui.Name(e, "task", status)})
	}
	return e.Open(&ui.Form{
		Title: e.T("tasks.filter.title"), Verb: e.T("tasks.filter"),
		Fields: []ui.Field{
			ui.ChoiceField("status", e.T("tasks.field.status"), t.filter.status, statuses),
			ui.ChoiceField("version", e.T("tasks.field.version"), t.filter.version, versions),
			ui.ChoiceField("assignee", e.T("tasks.field.assignee"), t.filter.assignee, t.assignees(anything)),
			{Name: "text", Label: e.T("tasks.field.text"), Value: t.filter.text, Hint: e.T("tasks.hint.search")},
		},
		Apply: func(v ui.Values) tea.Cmd {
			return t.setFilter(filter{strings.TrimSpace(v["text"]), v["version"], v["assignee"], v["status"]})
		},
	})
}

// describe says what the filter keeps, a phrase for each field that is set.
func (f filter) describe(e *ui.Env) []string {
	var parts []string
	if f.text != "" {
		f.text = `"` + f.text + `"`
	}
	for _, part := range []string{ui.Name(e, "task", f.status), f.version, e.Words.Actor(f.assignee), f.text} {
		if part != "" {
			parts = append(parts, e.Warn.Render(term.Line(part)))
		}
	}
	return parts
}
