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
	stop := c.Stop
	send := func() tea.Cmd {
		return c.Send(func(text string, sent func(core.Message) tea.Cmd) ui.Request {
			return ui.Call(api.MessageSend, core.MessageSend{Session: session.ID.String(), Text: text}, sent)
		})
	}
	if t.Typing() {
		offer(true, ui.Action{Key: "enter", Label: "chat.send", Run: send})
		offer(true, ui.Action{Key: "ctrl+j", Label: "input.newline", Run: func() tea.Cmd { return c.Draft.Update(tea.PasteMsg{Content: "\n"}) }})
		offer(session.InFlight != 0, ui.Action{Key: "ctrl+x", Label: "chat.stop", Run: stop})
		offer(true, ui.Action{Key: "esc", Label: "chat.leave_input", Run: setTyping(false)})
		return actions
	}

	active, queued, unknown := session.Status == core.SessionActive, c.Stuck(core.MessageQueued), c.Stuck(core.MessageUnknown)
	actions = t.cardActions(session)
	offer(active, ui.Action{Key: "enter", Label: "chat.write", Writes: true, Run: setTyping(true)})
	offer(session.InFlight != 0, ui.Action{Key: "s", Label: "chat.stop", Writes: true, Run: stop})
	offer(len(unknown) > 0, ui.Action{Key: "r", Label: "chat.resolve", Writes: true, Run: func() tea.Cmd { return t.askResolve(unknown) }})
	offer(len(queued) > 0, ui.Action{Key: "c", Label: "chat.cancel", Writes: true, Run: func() tea.Cmd { return t.askCancel(queued) }})
	offer(true, start)
	offer(active, t.pause(session))
	offer(session.Notices > 0, ui.Action{Key: "m", Label: "chat.show_notices", Run: func() tea.Cmd { return t.showNotices(session) }})
	target, targeted := t.mail.target(session)
	offer(active && targeted, ui.Action{Key: "T", Label: "chat.target", Writes: true, Quiet: true, Run: func() tea.Cmd { return t.askTarget(session, target) }})
	offer(true, ui.Action{Key: "w", Label: "chat.unfold", Quiet: true, Run: func() tea.Cmd { c.Unfolded = !c.Unfolded; return nil }})
	offer(active, ui.Action{Key: "e", Label: "chat.edit", Writes: true, Run: func() tea.Cmd { return t.askEdit(session) }})
	offer(active, ui.Action{Key: "x", Label: "chat.archive", Writes: true, Run: func() tea.Cmd { return t.askArchive(session) }})
	offer(len(session.Tasks) > 0, ui.Action{Key: "t", Label: "chat.its_task", Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Tasks, Task: session.Tasks[0]}) }})
	offer(len(session.Tasks) > 0, ui.Action{Key: "u", Label: "chat.unclaim", Writes: true, Quiet: true, Run: func() tea.Cmd { return t.askUnclaim(session) }})
	offer(true, ui.Action{Key: "l", Label: "chat.its_log", Quiet: true, Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Log, Session: session.ID}) }})
	offer(true, ui.Action{Key: "pgup", Label: "chat.scroll", Run: func() tea.Cmd { return c.Scroll(1 - c.Height()) }})
	return append(actions, archived)
}
