package chat

import (
	"math"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/conversation"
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
	if t.Typing() {
		return t.typingActions(session, c)
	}

	offers := &offers{session: session, actions: t.cardActions(session)}
	queued, unknown := c.StuckFor("cancel"), c.StuckFor("resolve")
	restart := t.env.RestartQueue(session.ID)
	restart.Quiet = session.ResetsAt.IsZero() && session.Wait != core.WaitQueuePaused && session.Wait != core.WaitNotOpen
	offers.verb("restart", restart)
	offers.verb("send", ui.Action{Key: "enter", Label: "chat.write", Run: func() tea.Cmd { t.typing = true; return nil }})
	offers.verb("stop", ui.Action{Key: "s", Label: "chat.stop", Run: c.Stop})
	offers.when(len(unknown) > 0, ui.Action{Key: "r", Label: "chat.resolve", Writes: true, Run: func() tea.Cmd { return t.askResolve(unknown) }})
	offers.when(len(queued) > 0, ui.Action{Key: "c", Label: "chat.cancel", Writes: true, Run: func() tea.Cmd { return t.askCancel(queued) }})
	offers.add(start)
	offers.verb("pause", ui.Action{Key: "p", Label: "chat.pause", Run: t.setPaused(session, api.Pause)})
	offers.verb("resume", ui.Action{Key: "p", Label: "chat.resume", Run: t.setPaused(session, api.Resume)})
	offers.add(ui.Action{Key: "i", Label: "host.inspect", Run: offers.on(t.inspect)})
	offers.verb("files", ui.Action{Key: "f", Label: "files.open", Run: offers.on(t.openFiles)})
	offers.when(session.Notices > 0, ui.Action{Key: "m", Label: "chat.show_notices", Run: offers.on(t.showNotices)})
	if target, known := t.mail.target(session); known {
		offers.verb("target", ui.Action{Key: "T", Label: "chat.target", Quiet: true, Run: func() tea.Cmd { return t.askTarget(session, target) }})
	}
	offers.add(ui.Action{Key: "w", Label: "chat.unfold", Quiet: true, Run: func() tea.Cmd { c.Unfolded = !c.Unfolded; return nil }})
	offers.verb("edit", ui.Action{Key: "e", Label: "chat.edit", Quiet: true, Run: offers.on(t.askEdit)})
	offers.verb("archive", ui.Action{Key: "x", Label: "chat.archive", Quiet: true, Run: offers.on(t.askArchive)})
	offers.when(len(session.Tasks) > 0, ui.Action{Key: "t", Label: "chat.its_task", Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Tasks, Task: session.Tasks[0]}) }})
	offers.verb("unclaim", ui.Action{Key: "u", Label: "chat.unclaim", Quiet: true, Run: offers.on(t.askUnclaim)})
	offers.add(ui.Action{Key: "l", Label: "chat.its_log", Quiet: true, Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Log, Session: session.ID}) }})
	offers.add(ui.Action{Key: "pgup", Label: "chat.scroll", Run: func() tea.Cmd { return c.Scroll(1 - c.Height()) }})
	t.offerHost(offers, c)
	return append(offers.actions, discover, archived)
}

func (t *tab) typingActions(session core.Session, c *conversation.Conversation) []ui.Action {
	send := func(now bool) func() tea.Cmd {
		return func() tea.Cmd {
			return c.Send(func(text string, sent func(core.Message) tea.Cmd) ui.Request {
				return ui.Call(api.MessageSend, core.MessageSend{Session: session.ID.String(), Text: text, Now: now, Attachments: c.Files}, sent)
			})
		}
	}
	offers := &offers{session: session}
	offers.add(ui.Action{Key: "enter", Label: "chat.send", Run: send(false)})
	offers.verb("steer", ui.Action{Key: "ctrl+s", Label: "host.steer", Run: send(true)})
	offers.verb("stop", ui.Action{Key: "ctrl+x", Label: "chat.stop", Run: c.Stop})
	offers.add(ui.Action{Key: "esc", Label: "chat.leave_input", Run: func() tea.Cmd { t.typing = false; return nil }})
	offers.add(ui.Action{Key: "ctrl+j", Label: "input.newline", Run: func() tea.Cmd { return c.Draft.Update(tea.PasteMsg{Content: "\n"}) }})
	offers.verb("send_files", ui.Action{Key: "ctrl+o", Label: "host.attach", Run: c.Attach})
	return offers.actions
}

// offerHost adds what a session's host can be asked. None of it is in the footer.
func (t *tab) offerHost(offers *offers, c *conversation.Conversation) {
	quietly := func(verb, key, label string, run func(core.Session) tea.Cmd) {
		offers.verb(verb, ui.Action{Key: key, Label: label, Quiet: true, Run: offers.on(run)})
	}
	quietly("send_files", "a", "host.attach_file", func(core.Session) tea.Cmd { return c.Attach() })
	offers.when(len(c.Files) > 0, ui.Action{Label: "host.detach", Quiet: true, Run: func() tea.Cmd { c.Files = nil; return nil }})
	quietly("model", "M", "host.pick_model", t.askModel)
	if turns := c.Turns(1); len(turns) > 0 {
		quietly("rewind", "E", "host.resend", func(s core.Session) tea.Cmd { return t.askResend(s, turns[0]) })
		quietly("rewind", "z", "host.rewind", func(s core.Session) tea.Cmd { return t.askRewind(s, c.Turns(math.MaxInt)) })
		quietly("rewind", "", "host.regenerate", func(s core.Session) tea.Cmd { return t.askRegenerate(s, turns[0]) })
	}
	quietly("fork", "F", "host.fork", t.askFork)
	quietly("open", "o", "host.open", t.askOpen)
	quietly("compact", "", "host.compact", t.compact)
	quietly("test", "", "host.test", t.testLink)
	quietly("move", "", "host.move", t.askMove)
	quietly("mirror_steps", "", map[bool]string{false: "host.show_steps", true: "host.hide_steps"}[offers.session.ShowSteps], t.toggleSteps)
	quietly("delete", "", "host.delete", t.askDelete)
}
