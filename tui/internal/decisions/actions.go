package decisions

import (
	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/card"
	"wb/tui/internal/ui"
)

func (t *tab) Actions() (actions []ui.Action) {
	d := t.current()
	if d == nil {
		return nil
	}
	offer := func(when bool, action ui.Action) {
		if when {
			actions = append(actions, action)
		}
	}
	if t.Typing() {
		return []ui.Action{
			{Key: "enter", Label: "chat.send", Run: d.ask},
			{Key: "ctrl+j", Label: "input.newline", Run: func() tea.Cmd { return d.talk.Draft.Update(tea.PasteMsg{Content: "\n"}) }},
			{Key: "tab", Label: "decisions.next_pane", Run: d.nextPane},
			{Key: "esc", Label: "chat.leave_input", Run: func() tea.Cmd { d.typing = false; return nil }},
		}
	}
	offer(t.opened == 0, ui.Action{Key: "enter", Label: "shell.open", Run: func() tea.Cmd { return t.open(cardPane) }})
	// Confirming takes one key, so it is offered only where the relay is surely on screen.
	if t.opened != 0 && d.pane == cardPane {
		actions = append(actions, card.Confirm(t.env, d.Relay)...)
	}
	if d.can("answer") {
		actions = append(actions, card.Answers(t.env, d.Decision)...)
	}
	consult := func() tea.Cmd { return t.open(consultPane) }
	offer(d.can("consult"), ui.Action{Key: "c", Label: "decisions.ask", Writes: true, Run: consult})
	offer(d.can("consult") && t.opened != 0 && d.pane == consultPane, ui.Action{Key: "enter", Label: "chat.write", Writes: true, Quiet: true, Run: consult})
	offer(d.talk.Stoppable(), ui.Action{Key: "s", Label: "chat.stop", Writes: true, Run: d.talk.Stop})
	offer(t.opened != 0, ui.Action{Key: "tab", Label: "decisions.next_pane", Run: d.nextPane})
	offer(t.opened != 0, ui.Action{Key: "esc", Label: "tasks.back", Run: func() tea.Cmd { t.opened = 0; return t.loadCurrent() }})
	actions = append(actions, d.verbs()...)
	offer(d.Signoff != nil, ui.Action{Key: "s", Label: "specs.its_spec", Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Tasks, Spec: d.Signoff.Spec}) }})
	offer(len(d.Tasks) > 0, ui.Action{Key: "t", Label: "chat.its_task", Quiet: true, Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Tasks, Task: d.Tasks[0]}) }})
	offer(d.Asked.ByID != 0, ui.Action{Key: "w", Label: "decisions.asker", Quiet: true, Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Chat, Session: d.Asked.ByID}) }})
	offer(t.more && t.opened == 0, ui.Action{Key: "m", Label: "decisions.earlier", Run: func() tea.Cmd { t.latest += pageSize; return t.Load() }})
	return actions
}

// verbs offers what the server says can be done, besides answering and consulting.
func (d *detail) verbs() (actions []ui.Action) {
	e := d.env
	done := func(after core.Decision) tea.Cmd {
		_, state := card.State(e, after)
		return ui.Say(after.ID.String() + " " + state)
	}
	for _, v := range []struct {
		name, key string
		quiet     bool
		endpoint  api.Endpoint[core.DecisionReason, core.Decision]
	}{
		{"accept", "A", false, api.DecisionAccept},
		{"return", "r", false, api.DecisionReturn},
		{"implemented", "I", false, api.DecisionImplemented},
		{"forward", "f", true, api.DecisionForward},
		{"withdraw", "x", true, api.DecisionWithdraw},
	} {
		if !d.can(v.name) {
			continue
		}
		label := "verb." + v.name
		actions = append(actions, ui.Action{Key: v.key, Label: label, Writes: true, Quiet: v.quiet, Run: func() tea.Cmd {
			return e.Open(&ui.Form{
				Title: e.Join(d.id.String(), term.Line(d.Title)), Topic: label + d.id.String(), Note: e.T(label + ".note"), Verb: e.T(label),
				Fields: []ui.Field{{Name: "why", Label: e.T("chat.why"), Multiline: true}},
				Submit: func(values ui.Values) ui.Request {
					return ui.Call(v.endpoint, core.DecisionReason{ID: d.id.String(), Why: values["why"]}, done)
				},
			})
		}})
	}
	if d.can("archive") {
		actions = append(actions, ui.Action{Key: "X", Label: "verb.archive", Writes: true, Run: func() tea.Cmd {
			return e.Do(ui.Call(api.DecisionArchive, core.Ref{ID: d.id.String()}, func(core.Decision) tea.Cmd { return ui.Say(e.T("decisions.archive_asked")) }))
		}})
	}
	if d.can("revise") {
		actions = append(actions, ui.Action{Key: "e", Label: "verb.revise", Writes: true, Quiet: true, Run: func() tea.Cmd { return e.Open(reviseForm(e, d.Decision)) }})
	}
	return actions
}

func (d *detail) ask() tea.Cmd {
	return d.talk.Send(func(text string, sent func(core.Message) tea.Cmd) ui.Request {
		return ui.Call(api.DecisionConsult, core.DecisionConsult{ID: d.id.String(), Text: text}, sent)
	})
}
