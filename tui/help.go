package tui

import (
	"cmp"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

type helpDialog struct {
	env     *ui.Env
	tab     string
	actions []ui.Action
	scroll  ui.Scroll
	closed  bool
}

func (r *root) openHelp() tea.Cmd {
	r.dialog = &helpDialog{env: r.env, tab: r.env.T(tabLabels[r.current]), actions: r.tabActions()}
	return nil
}

func (h *helpDialog) Closed() bool { return h.closed }

func (h *helpDialog) Update(msg tea.Msg) tea.Cmd {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		h.closed = key.String() == "?" || key.String() == "q" || key.String() == "enter"
	}
	h.scroll.Move(msg)
	return nil
}

func (h *helpDialog) View(width, height int) ui.Frame {
	e, inner := h.env, width-4
	key := func(keys, label string) string {
		return e.Accent.Render(term.Pad(e.Punctuation(keys), 11)) + e.T(label)
	}
	var own, unsupported, marks []string
	for _, action := range h.actions {
		if entry := key(cmp.Or(action.Key, ":"), action.Label); action.Unsupported == "" {
			own = append(own, entry)
		} else {
			unsupported = append(unsupported, entry)
		}
	}
	for _, status := range []core.TaskStatus{core.TaskTodo, core.TaskDoing, core.TaskBlocked, core.TaskDone, core.TaskAccepted, core.TaskCancelled} {
		marks = append(marks, e.Task(status, false).Label(ui.Name(e, "task", status)))
	}
	lines := append(h.section(h.tab, own, inner), h.section(e.T("help.unsupported"), unsupported, inner)...)
	lines = append(lines, h.section(e.T("help.everywhere"), []string{
		key("1-6 ←/→", "help.tabs"), key(":", "shell.commands"),
		key("↑/↓ j/k", "help.move"), key("esc", "help.back"),
		key("pgup pgdn", "help.page"), key("ctrl+z", "help.suspend"),
		key("g G", "help.ends"), key("q ctrl+c", "shell.quit"),
		key("P", "help.pause"),
	}, inner)...)
	lines = append(lines, term.Wrap(e.Join(marks...)+"\n"+e.Muted.Render(e.T("help.honest")+"\n"+e.T("help.mouse")), inner)...)
	title := e.T("help.title")
	if len(lines) > height-2 {
		title = e.T("help.title_scroll")
	}
	return e.Box(title, ui.Frame{Lines: h.scroll.Window(lines, height-2)}, e.Accent, width)
}

// section sets entries in two columns, if there is room.
func (h *helpDialog) section(title string, entries []string, width int) []string {
	if len(entries) == 0 {
		return nil
	}
	lines := []string{h.env.Heading(title, "", width)}
	for i, entry := range entries {
		if i%2 == 1 && width >= 64 {
			lines[len(lines)-1] = h.env.Fit(lines[len(lines)-1], width/2-1) + " " + entry
		} else {
			lines = append(lines, entry)
		}
	}
	return append(lines, "")
}
