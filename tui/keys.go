package tui

import (
	"slices"
	"strconv"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"wb/internal/i18n"
	"wb/tui/internal/ui"
)

// button is a stretch of a line that can be clicked.
type button struct {
	y, from, to int
	run         func() tea.Cmd
}

func (r *root) typing() bool {
	typist, ok := r.tab().(ui.Typist)
	return ok && typist.Typing()
}

// tabActions are those of the visible tab that this caller can use now.
func (r *root) tabActions() []ui.Action {
	actions := slices.DeleteFunc(slices.Clone(r.tab().Actions()), func(action ui.Action) bool {
		return action.Writes && !r.env.CanWrite() || r.typing() && (utf8.RuneCountInString(action.Key) == 1 || action.Key == "space")
	})
	for i, action := range actions {
		if action.Unsupported != "" {
			refusal := ui.Notice{Text: r.env.T(action.Label) + ": " + r.env.T("host.unsupported", action.Unsupported), Failed: true}
			actions[i].Quiet, actions[i].Run = true, func() tea.Cmd { return ui.Send(refusal) }
		}
	}
	return actions
}

// findingActions lead to all the others.
func (r *root) findingActions() []ui.Action {
	return []ui.Action{{Key: ":", Label: "shell.commands", Run: r.openPalette}, {Key: "?", Label: "shell.help", Run: r.openHelp}}
}

// globalActions start with those that open each tab, in order.
func (r *root) globalActions() []ui.Action {
	var actions []ui.Action
	for i, label := range tabLabels {
		actions = append(actions, ui.Action{Key: strconv.Itoa(i + 1), Label: label, Run: func() tea.Cmd { return r.open(ui.TabID(i)) }})
	}
	actions = append(append(actions, r.findingActions()...),
		ui.Action{Label: "shell.theme", Run: func() tea.Cmd { r.setLight(!r.env.Light); return nil }},
		ui.Action{Label: "shell.language", Run: r.switchLanguage},
		ui.Action{Key: "q", Label: "shell.quit", Run: r.quit},
	)
	if r.env.CanWrite() && !slices.ContainsFunc(r.tab().Actions(), func(action ui.Action) bool { return action.Key == "P" }) {
		actions = append(actions, r.env.PauseAll())
	}
	return actions
}

func (r *root) switchLanguage() tea.Cmd {
	language := i18n.Chinese
	if r.env.Words.Language() == language {
		language = i18n.English
	}
	*r.env.Words = *i18n.New(language)
	return nil
}

func (r *root) key(msg tea.KeyPressMsg) tea.Cmd {
	key := msg.String()
	r.notice, r.warned = ui.Notice{}, r.warned && (key == "q" || key == "ctrl+c")
	switch {
	case key == "ctrl+c":
		return r.quit()
	case key == "ctrl+z":
		return tea.Suspend
	case key == "ctrl+l":
		return tea.ClearScreen
	case r.dialog != nil && key == "esc":
		// A dialog that waits for an answer stays, so that a refusal is not missed.
		if waiting, ok := r.dialog.(interface{ Busy() bool }); !ok || !waiting.Busy() {
			r.dialog = nil
		}
		return nil
	case r.dialog != nil:
		return r.dialog.Update(msg)
	}
	actions := r.tabActions()
	if !r.typing() {
		step := func(by int) func() tea.Cmd {
			return func() tea.Cmd { return r.open(ui.TabID((int(r.current) + by) % len(r.tabs))) }
		}
		next, previous := step(1), step(len(r.tabs)-1)
		actions = append(append(actions, r.globalActions()...),
			ui.Action{Key: "tab", Run: next}, ui.Action{Key: "right", Run: next},
			ui.Action{Key: "shift+tab", Run: previous}, ui.Action{Key: "left", Run: previous})
	}
	for _, action := range actions {
		if action.Key == key {
			return action.Run()
		}
	}
	return r.tab().Update(msg)
}

func (r *root) mouse(msg tea.MouseMsg) tea.Cmd {
	at, top, target := msg.Mouse(), headerHeight, r.tab().Update
	if r.dialog != nil {
		top, target = r.dialogTop, r.dialog.Update
	}
	inside := at
	inside.Y -= top
	switch msg.(type) {
	case tea.MouseWheelMsg:
		return target(tea.MouseWheelMsg(inside))
	case tea.MouseClickMsg:
		if at.Button != tea.MouseLeft {
			return nil
		}
		r.notice = ui.Notice{}
		for _, b := range r.buttons {
			if r.dialog == nil && at.Y == b.y && at.X >= b.from && at.X < b.to {
				return b.run()
			}
		}
		if at.Y >= headerHeight && at.Y < r.height-footerHeight {
			return target(tea.MouseClickMsg(inside))
		}
	}
	return nil
}
