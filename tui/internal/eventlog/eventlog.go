// Package eventlog is the Log tab: every committed change, newest last.
package eventlog

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/ui"
)

const pageSize = 150

type tab struct {
	env *ui.Env
	*listing
}

// listing is the events that match one filter. A new filter gets a new listing, so that a late
// answer for the old one lands nowhere.
type listing struct {
	filter        core.EventList
	latest, older ui.Loader
	events        []core.Event
	// earlier is the cursor of the page before events.
	earlier string
	// rows holds an index into events for each row, or -1 for the heading of a day.
	rows []int
	list ui.List
	// paused is set while the selection is above the last event; nothing is fetched then.
	paused bool
	widest [3]int
}

// New makes the tab.
func New(env *ui.Env) ui.Tab { return &tab{env: env, listing: &listing{}} }

func (t *tab) Load() tea.Cmd {
	l, query := t.listing, t.filter
	if l.paused {
		return nil
	}
	query.Limit = new(pageSize)
	return l.latest.Fetch(t.env, ui.Call(api.EventList, query, func(page core.List[core.Event]) tea.Cmd {
		if !l.paused {
			l.set(page.Items, page.Next)
			l.list.Move(tea.KeyPressMsg{Code: tea.KeyEnd})
		}
		return nil
	}))
}

func (t *tab) loadEarlier() tea.Cmd {
	l, query := t.listing, t.filter
	if l.earlier == "" || l.list.Index() > pageSize/3 {
		return nil
	}
	query.Limit, query.Cursor = new(pageSize), l.earlier
	return l.older.Fetch(t.env, ui.Call(api.EventList, query, func(page core.List[core.Event]) tea.Cmd {
		if l.earlier == query.Cursor {
			l.set(slices.Concat(page.Items, l.events), page.Next)
		}
		return nil
	}))
}

func (l *listing) set(events []core.Event, earlier string) {
	l.events, l.earlier, l.rows = events, earlier, nil
	var keys []string
	for i, event := range events {
		if i == 0 || event.At.Local().Format("20060102") != events[i-1].At.Local().Format("20060102") {
			l.rows, keys = append(l.rows, -1), append(keys, "")
		}
		l.rows, keys = append(l.rows, i), append(keys, strconv.FormatInt(event.Seq, 10))
	}
	l.list.SetRows(keys)
}

func (l *listing) selected() (core.Event, bool) {
	if i := l.list.Index(); i >= 0 {
		return l.events[l.rows[i]], true
	}
	return core.Event{}, false
}

func (t *tab) Actions() []ui.Action {
	var actions []ui.Action
	event, _ := t.selected()
	if show, ok := ui.ShowEvent(event); ok {
		actions = append(actions, ui.Action{Key: "enter", Label: "shell.open", Run: func() tea.Cmd { return ui.Send(show) }})
	}
	if t.paused {
		actions = append(actions, ui.Action{Key: "G", Label: "log.follow", Run: func() tea.Cmd { return t.Update(tea.KeyPressMsg{Code: tea.KeyEnd}) }})
	}
	if t.filter != (core.EventList{}) {
		actions = append(actions, ui.Action{Key: "esc", Label: "log.clear", Run: func() tea.Cmd { return t.choose(core.EventList{}) }})
	}
	actions = append(actions, ui.Action{Key: "/", Label: "log.search", Run: t.askSearch}, ui.Action{Key: "f", Label: "log.filter", Run: t.askFilter})
	if event.Task != 0 {
		actions = append(actions, ui.Action{Key: "t", Label: "log.this_task", Run: func() tea.Cmd { return t.choose(core.EventList{Task: event.Task.String()}) }})
	}
	if event.SessionID != 0 {
		actions = append(actions, ui.Action{Key: "s", Label: "log.this_session", Run: func() tea.Cmd { return t.choose(core.EventList{Session: event.SessionID.String()}) }})
	}
	return actions
}

func (t *tab) choose(filter core.EventList) tea.Cmd {
	t.listing = &listing{filter: filter}
	return t.Load()
}

func (t *tab) askSearch() tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: e.T("log.search_title"), Verb: e.T("log.search"),
		Fields: []ui.Field{{Name: "search", Label: e.T("log.text"), Value: t.filter.Search}},
		Apply: func(v ui.Values) tea.Cmd {
			filter := t.filter
			filter.Search = strings.TrimSpace(v["search"])
			return t.choose(filter)
		},
	})
}

func (t *tab) askFilter() tea.Cmd {
	e := t.env
	kinds := []ui.Choice{{Label: e.T("log.any")}}
	for _, noun := range []string{"task", "version", "session", "message", "decision", "notice", "incident", "schedule", "spec", "pipeline", "dispatch", "budget", "channel", "bridge", "token"} {
		kinds = append(kinds, ui.Choice{Value: noun, Label: ui.Name(e, "noun", noun)})
	}
	for _, kind := range []string{"task.reported", "task.accepted", "task.rejected", "task.blocked", "task.handoff", "notice.escalated", "message.failed", "session.problem"} {
		kinds = append(kinds, ui.Choice{Value: kind, Label: e.Words.Event(kind)})
	}
	return e.Open(&ui.Form{
		Title: e.T("log.filter_title"), Verb: e.T("log.filter"),
		Fields: []ui.Field{
			{Name: "kind", Label: e.T("log.kind"), Value: t.filter.Kind, Choices: kinds},
			{Name: "session", Label: e.T("log.session"), Value: t.filter.Session, Hint: e.T("log.session_hint")},
			{Name: "task", Label: e.T("log.task"), Value: t.filter.Task, Hint: e.T("log.task_hint")},
			{Name: "search", Label: e.T("log.text"), Value: t.filter.Search, Hint: e.T("log.any")},
		},
		Apply: func(v ui.Values) tea.Cmd {
			return t.choose(core.EventList{
				Kind: v["kind"], Session: strings.TrimSpace(v["session"]), Task: strings.TrimSpace(v["task"]), Search: strings.TrimSpace(v["search"]),
			})
		},
	})
}

func (t *tab) Update(msg tea.Msg) tea.Cmd {
	was := t.list.Key()
	switch msg := msg.(type) {
	case ui.Pulse:
		if msg.Reset {
			t.listing = &listing{}
		}
		return nil
	case ui.Show:
		t.listing = &listing{}
		if msg.Task != 0 {
			t.filter.Task = msg.Task.String()
		} else if msg.Session != 0 {
			t.filter.Session = msg.Session.String()
		}
		return nil
	case tea.MouseClickMsg:
		if t.list.Click(msg.Y - 1) {
			event, _ := t.selected()
			if show, ok := ui.ShowEvent(event); ok {
				return ui.Send(show)
			}
		}
	}
	if t.list.Move(msg); t.list.Key() == was {
		return nil
	}
	if t.paused = t.list.Index() < len(t.rows)-1; t.paused {
		return t.loadEarlier()
	}
	return t.Load()
}
