package chat

import (
	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/ui"
)

func (t *tab) Actions() []ui.Action {
	session, c := t.selected()
	start := ui.Action{Key: "n", Label: "chat.new", Writes: true, Run: t.askNew}
	archived := ui.Action{Key: "A", Label: "chat.show_archived", Quiet: true, Run: func() tea.Cmd {
		t.archived = !t.archived
		return t.Load()
	}}
	if t.archived {
		archived.Label = "chat.hide_archived"
	}
	if c == nil {
		return []ui.Action{start, archived}
	}

	var actions []ui.Action
	offer := func(when bool, action ui.Action) {
		if when {
			actions = append(actions, action)
		}
	}
	setTyping := func(typing bool) func() tea.Cmd {
		return func() tea.Cmd { t.typing = typing; return nil }
	}
	stop := func() tea.Cmd {
		return t.env.Do(ui.Call(api.SessionStop, core.Ref{ID: session.ID.String()}, func(core.Session) tea.Cmd {
			return ui.Say(t.env.T("chat.stop_asked", session.Name))
		}))
	}
	if t.Typing() {
		offer(true, ui.Action{Key: "enter", Label: "chat.send", Run: c.send})
		offer(true, ui.Action{Key: "ctrl+j", Label: "input.newline", Run: func() tea.Cmd { return c.draft.Update(tea.PasteMsg{Content: "\n"}) }})
		offer(session.InFlight != 0, ui.Action{Key: "ctrl+x", Label: "chat.stop", Run: stop})
		offer(true, ui.Action{Key: "esc", Label: "chat.leave_input", Run: setTyping(false)})
		return actions
	}

	active, queued, unknown := session.Status == core.SessionActive, c.stuckAs(core.MessageQueued), c.stuckAs(core.MessageUnknown)
	offer(active, ui.Action{Key: "enter", Label: "chat.write", Writes: true, Run: setTyping(true)})
	offer(session.InFlight != 0, ui.Action{Key: "s", Label: "chat.stop", Writes: true, Run: stop})
	offer(len(unknown) > 0, ui.Action{Key: "r", Label: "chat.resolve", Writes: true, Run: func() tea.Cmd { return t.askResolve(unknown) }})
	offer(len(queued) > 0, ui.Action{Key: "c", Label: "chat.cancel", Writes: true, Run: func() tea.Cmd { return t.askCancel(queued) }})
	offer(true, start)
	offer(active, ui.Action{Key: "e", Label: "chat.edit", Writes: true, Run: func() tea.Cmd { return t.askEdit(session) }})
	offer(active, ui.Action{Key: "x", Label: "chat.archive", Writes: true, Run: func() tea.Cmd { return t.askArchive(session) }})
	offer(len(session.Tasks) > 0, ui.Action{Key: "t", Label: "chat.its_task", Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Tasks, Task: session.Tasks[0]}) }})
	offer(len(session.Tasks) > 0, ui.Action{Key: "u", Label: "chat.unclaim", Writes: true, Quiet: true, Run: func() tea.Cmd { return t.askUnclaim(session) }})
	offer(true, ui.Action{Key: "l", Label: "chat.its_log", Quiet: true, Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Log, Session: session.ID}) }})
	offer(true, ui.Action{Key: "pgup", Label: "chat.scroll", Run: func() tea.Cmd { return c.scroll(1 - c.height) }})
	return append(actions, archived)
}
