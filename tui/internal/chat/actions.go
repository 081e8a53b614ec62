package chat

import (
	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/ui"
)

func (t *tab) Actions() []ui.Action {
	if t.files != nil {
		return t.files.Actions()
	}
	session, c := t.selected()
	start := ui.Action{Key: "n", Label: "chat.new", Writes: true, Run: t.askNew}
	archived := ui.Action{Key: "A", Label: "chat.show_archived", Quiet: true, Run: func() tea.Cmd {
		t.archived = !t.archived
		return t.Load()
	}}
	discover := ui.Action{Key: "N", Label: "host.discover", Writes: true, Quiet: c != nil, Run: t.askDiscover}
	if t.archived {
		archived.Label = "chat.hide_archived"
	}
	if c == nil {
		return []ui.Action{start, discover, archived}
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
	stop := func(key string) ui.Action {
		action := ui.Action{Key: key, Label: "chat.stop", Writes: true, Run: c.Stop}
		if session.Mode == core.ModeManaged {
			return action // Its bridge can end the process, whatever the host offers.
		}
		return t.needing(session, core.AbilityStop, action)
	}
	send := func(now bool) func() tea.Cmd {
		return func() tea.Cmd {
			return c.Send(func(text string, sent func(core.Message) tea.Cmd) ui.Request {
				return ui.Call(api.MessageSend, core.MessageSend{Session: session.ID.String(), Text: text, Now: now, Attachments: c.Files}, sent)
			})
		}
	}
	if t.Typing() {
		offer(true, ui.Action{Key: "enter", Label: "chat.send", Run: send(false)})
		offer(session.InFlight != 0, t.needing(session, core.AbilitySteer, ui.Action{Key: "ctrl+s", Label: "host.steer", Run: send(true)}))
		offer(session.InFlight != 0, stop("ctrl+x"))
		offer(true, ui.Action{Key: "esc", Label: "chat.leave_input", Run: setTyping(false)})
		offer(true, ui.Action{Key: "ctrl+j", Label: "input.newline", Run: func() tea.Cmd { return c.Draft.Update(tea.PasteMsg{Content: "\n"}) }})
		offer(true, t.needing(session, core.AbilityAttachments, ui.Action{Key: "ctrl+o", Label: "host.attach", Run: c.Attach}))
		return actions
	}

	active, queued, unknown := session.Status == core.SessionActive, c.Stuck(core.MessageQueued), c.Stuck(core.MessageUnknown)
	actions = t.cardActions(session)
	restart := t.env.RestartQueue(session.ID)
	if session.ResetsAt.IsZero() {
		restart = t.needing(session, core.AbilityRestartQueue, restart)
		restart.Quiet = session.Wait != core.WaitQueuePaused && session.Wait != core.WaitNotOpen
	}
	offer(active, restart)
	offer(active, ui.Action{Key: "enter", Label: "chat.write", Writes: true, Run: setTyping(true)})
	offer(session.InFlight != 0, stop("s"))
	offer(len(unknown) > 0, ui.Action{Key: "r", Label: "chat.resolve", Writes: true, Run: func() tea.Cmd { return t.askResolve(unknown) }})
	offer(len(queued) > 0, ui.Action{Key: "c", Label: "chat.cancel", Writes: true, Run: func() tea.Cmd { return t.askCancel(queued) }})
	offer(true, start)
	offer(active, t.pause(session))
	offer(true, ui.Action{Key: "i", Label: "host.inspect", Run: func() tea.Cmd { return t.inspect(session) }})
	offer(session.Bridge != "", ui.Action{Key: "f", Label: "files.open", Writes: true, Run: func() tea.Cmd { return t.openFiles(session) }})
	offer(session.Notices > 0, ui.Action{Key: "m", Label: "chat.show_notices", Run: func() tea.Cmd { return t.showNotices(session) }})
	target, targeted := t.mail.target(session)
	offer(active && targeted, ui.Action{Key: "T", Label: "chat.target", Writes: true, Quiet: true, Run: func() tea.Cmd { return t.askTarget(session, target) }})
	offer(true, ui.Action{Key: "w", Label: "chat.unfold", Quiet: true, Run: func() tea.Cmd { c.Unfolded = !c.Unfolded; return nil }})
	offer(active, ui.Action{Key: "e", Label: "chat.edit", Writes: true, Quiet: true, Run: func() tea.Cmd { return t.askEdit(session) }})
	offer(active, ui.Action{Key: "x", Label: "chat.archive", Writes: true, Quiet: true, Run: func() tea.Cmd { return t.askArchive(session) }})
	offer(len(session.Tasks) > 0, ui.Action{Key: "t", Label: "chat.its_task", Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Tasks, Task: session.Tasks[0]}) }})
	offer(len(session.Tasks) > 0, ui.Action{Key: "u", Label: "chat.unclaim", Writes: true, Quiet: true, Run: func() tea.Cmd { return t.askUnclaim(session) }})
	offer(true, ui.Action{Key: "l", Label: "chat.its_log", Quiet: true, Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Log, Session: session.ID}) }})
	offer(true, ui.Action{Key: "pgup", Label: "chat.scroll", Run: func() tea.Cmd { return c.Scroll(1 - c.Height()) }})
	return append(append(actions, t.hostActions(session, c)...), discover, archived)
}
