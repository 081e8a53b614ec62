// Package schedules is the page under Tasks that lists schedules with their runs, and changes them.
package schedules

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// shownRuns is how much of a schedule's log is fetched.
const shownRuns = 20

type tab struct {
	ui.Browser[detail]
	schedules []core.Schedule
	// sessions are what the form offers to send to.
	sessions      []core.Session
	sessionLoader ui.Loader
}

type detail struct {
	core.ScheduleDetail
	runs core.List[core.ScheduleRun]
}

// New makes the page.
func New(env *ui.Env) ui.Tab {
	t := &tab{}
	t.Browser = ui.Browser[detail]{Env: env, Entries: t.entries, Fetch: fetch, Page: page, Empty: func(width, height int) ui.Frame {
		return env.Empty(width, height, env.T("schedules.empty"), env.Muted.Render(env.T("schedules.explain")), env.WriteHint("n", "schedules.new"))
	}}
	return t
}

func fetch(id string, then func(detail) tea.Cmd) ui.Request {
	return func(ctx context.Context, c *client.Client) (ui.Step, error) {
		schedule, err := client.Call(ctx, c, api.ScheduleShow, core.Ref{ID: id})
		if err != nil {
			return nil, err
		}
		runs, err := client.Call(ctx, c, api.ScheduleLogs, core.ScheduleLogs{ID: id, Page: core.Page{Limit: new(shownRuns)}})
		return func() tea.Cmd { return then(detail{schedule, runs}) }, err
	}
}

func (t *tab) Load() tea.Cmd {
	all := core.Page{Limit: new(0)}
	return tea.Batch(
		t.Browser.Load(ui.Keep(api.ScheduleList, core.ScheduleList{Page: all}, &t.schedules)),
		t.sessionLoader.Fetch(t.Env, ui.Keep(api.SessionList, core.SessionList{Page: all}, &t.sessions)))
}

func (t *tab) Update(msg tea.Msg) tea.Cmd {
	if show, ok := msg.(ui.Show); ok {
		return t.Open(show.Schedule.String())
	}
	return t.Browser.Update(msg)
}

func (t *tab) Actions() []ui.Action {
	e, actions := t.Env, t.Navigation()
	add := ui.Action{Key: "n", Label: "schedules.new", Writes: true, Run: t.addForm}
	selected := t.Selected()
	if selected == nil {
		return append(actions, add)
	}
	s := selected.Schedule
	offer := func(verb, key, label string, run func() tea.Cmd) {
		if slices.Contains(s.Verbs, verb) {
			actions = append(actions, ui.Action{Key: key, Label: label, Writes: true, Run: run})
		}
	}
	do := func(endpoint api.Endpoint[core.Ref, core.ScheduleDetail], then func(core.ScheduleDetail) tea.Cmd) func() tea.Cmd {
		return func() tea.Cmd { return e.Do(ui.Call(endpoint, core.Ref{ID: s.ID.String()}, then)) }
	}
	offer("run", "r", "schedules.run", do(api.ScheduleRun, func(core.ScheduleDetail) tea.Cmd { return ui.Say(e.T("schedules.ran", s.ID)) }))
	offer("pause", "p", "chat.pause", do(api.SchedulePause, t.changed))
	offer("resume", "p", "chat.resume", do(api.ScheduleResume, t.changed))
	offer("edit", "e", "tasks.edit", func() tea.Cmd { return t.editForm(s) })
	offer("remove", "x", "schedules.remove", func() tea.Cmd { return t.removeForm(s) })
	return append(actions, add, ui.Action{Key: "c", Label: "schedules.chat", Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Chat, Session: s.SessionID}) }})
}

func (t *tab) changed(s core.ScheduleDetail) tea.Cmd {
	return ui.Say(t.Env.T("tasks.changed", s.ID, ui.Name(t.Env, "schedules.status", s.Status)))
}

func (t *tab) removeForm(s core.Schedule) tea.Cmd {
	e := t.Env
	return e.Open(&ui.Form{
		Title: e.T("schedules.remove_title", s.ID), Verb: e.T("schedules.remove"),
		Note:   e.Bold.Render(e.Truncate(term.Line(s.Text), ui.NoteWidth)) + "\n" + e.T("schedules.remove_note"),
		Submit: func(ui.Values) ui.Request { return ui.Call(api.ScheduleRemove, core.Ref{ID: s.ID.String()}, t.changed) },
	})
}
