package tui

import (
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

const (
	headerHeight, footerHeight = 2, 2
	minWidth, minHeight        = 40, 12
	dialogWidth                = 76
)

func (r *root) View() tea.View {
	e := r.env
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion, WindowTitle: strings.TrimSpace("wb " + term.Line(e.Status.Name))}
	if r.buttons = nil; r.width < minWidth || r.height < minHeight {
		if r.width > 0 {
			view.Content = strings.Join(term.Wrap(e.T("shell.too_small", minWidth, minHeight), r.width), "\n")
		}
		return view
	}
	screen, notice := ui.Frame{Lines: r.header()}, r.noticeLines()
	screen.Append(r.body(r.height-headerHeight-1-len(notice)), "", "")
	screen.Add(append(notice, r.hints())...)
	for i, line := range screen.Lines {
		if term.Width(line) > r.width {
			line = ansi.Truncate(line, r.width, "")
		}
		// The renderer would parse padding cell by cell, to draw what a cleared screen has already.
		screen.Lines[i] = strings.TrimRight(line, " ")
	}
	view.Content, view.Cursor = strings.Join(screen.Lines, "\n"), screen.Cursor
	return view
}

// body draws the tab in exactly height lines, faded behind the dialog if one is open.
func (r *root) body(height int) ui.Frame {
	tab := r.tab().View(r.width, height)
	body := ui.Frame{Lines: make([]string, height), Cursor: tab.Cursor}
	if copy(body.Lines, tab.Lines); r.dialog == nil {
		return body
	}
	width := min(dialogWidth, r.width-2)
	box := r.dialog.View(width, height)
	left, top := (r.width-width)/2, max(height-len(box.Lines), 0)/4
	for y, line := range body.Lines {
		body.Lines[y] = r.env.Faint.Render(ansi.Strip(line))
		if y >= top && y-top < len(box.Lines) {
			body.Lines[y] = strings.Repeat(" ", left) + box.Lines[y-top]
		}
	}
	if r.dialogTop, body.Cursor = headerHeight+top, box.Cursor; box.Cursor != nil {
		body.Cursor.X, body.Cursor.Y = box.Cursor.X+left, box.Cursor.Y+top
	}
	return body
}

// header draws the tabs over a rule that is heavy under the visible one. The label for sample
// data lies on the rule, where no width can crowd it out.
func (r *root) header() []string {
	e, state := r.env, r.linkState()
	names, room := make([]string, len(tabLabels)), r.width-term.Width(state)-2
	for i, label := range tabLabels {
		style := e.Muted
		if ui.TabID(i) == r.current {
			style = e.Bold
		}
		names[i] = e.Faint.Render(strconv.Itoa(i+1)) + " " + style.Render(e.T(label)) + r.count(ui.TabID(i))
		room -= term.Width(names[i]) + 2
	}
	tabs, rule := "", ""
	for i, name := range names {
		if room < 0 && ui.TabID(i) != r.current {
			name = e.Muted.Render(strconv.Itoa(i+1)) + r.count(ui.TabID(i))
		}
		from, width := term.Width(tabs), term.Width(name)+2
		r.buttons = append(r.buttons, button{0, from, from + width, func() tea.Cmd { return r.open(ui.TabID(i)) }})
		if tabs += " " + name + " "; ui.TabID(i) == r.current {
			rule = e.Rule(from+1) + e.Accent.Render(strings.Repeat(e.Glyph("━", "="), width-2))
		}
	}
	if name := term.Line(e.Status.Name); term.Width(name)+4 <= room {
		state = e.Muted.Render(name) + "  " + state
	}
	var labels string
	if e.Status.Paused {
		labels = " " + e.Paused().Label(e.T("shell.paused")) + " "
		if e.CanWrite() {
			labels += " " + e.Hint("P", e.T("chat.resume")) + " "
		}
	}
	if e.Status.Caller.Kind == string(core.TokenViewer) {
		labels += " " + e.Muted.Render(e.T("shell.read_only")) + " "
	}
	if e.Status.Sample {
		labels += " " + e.Warn.Render(e.T("shell.sample")) + " "
	}
	rule = ansi.Truncate(rule+e.Rule(r.width), r.width-term.Width(labels)-1, "") + labels + e.Rule(1)
	return []string{e.Spread(tabs, state, r.width-1), rule}
}

// count is what follows a tab's name: how many things there wait for someone.
func (r *root) count(id ui.TabID) string {
	mark, count := r.env.Warning(), 0
	switch id {
	case ui.Overview:
		count = r.bell.total
	case ui.Tasks:
		mark, count = r.env.Task(core.TaskDone, false), r.env.Status.Tasks.Done
	case ui.Decisions:
		count = r.env.Status.Decisions
	default:
	}
	if count == 0 {
		return ""
	}
	return " " + mark.Render(mark.Glyph+strconv.Itoa(count))
}

func (r *root) linkState() string {
	e := r.env
	switch {
	case r.down != nil:
		return e.Warning().Label(e.T("shell.stale"))
	case !r.connected:
		return e.Muted.Render(e.T("shell.connecting"))
	}
	return e.Good.Render(e.Glyph("●", "*")) + " " + e.Muted.Render(e.T("shell.live"))
}

// noticeLines draws the rule above the footer, or in its place what the person must know.
func (r *root) noticeLines() []string {
	e := r.env
	var text string
	switch {
	case r.notice.Failed:
		text = e.Failure().Label(term.Line(r.notice.Text))
	case r.notice.Text != "":
		text = e.Fact(true).Label(term.Line(r.notice.Text))
	case r.down != nil && !r.connected:
		text = e.Warning().Label(term.Line(r.down.Error()))
	case core.CodeOf(r.down) == core.Unreachable && !core.NeedsLogin(r.down):
		text = e.Warning().Label(e.T("shell.stale_since", e.Words.Moment(r.staleSince, e.Now())))
	case r.down != nil:
		text = e.Warning().Label(e.T("shell.stale_because", e.Words.Moment(r.staleSince, e.Now()), term.Line(r.down.Error())))
	default:
		return []string{e.Rule(r.width)}
	}
	lines := term.Wrap(text, r.width-2)
	var frame ui.Frame
	frame.Append(ui.Frame{Lines: lines[:min(len(lines), 3)]}, " ", " ")
	return frame.Lines
}

// hints draws the tab's actions that fit, and always the way to the rest.
func (r *root) hints() string {
	if r.dialog != nil {
		return ""
	}
	e, y := r.env, r.height-1
	add := func(line string, offset int, action ui.Action) string {
		from := offset + term.Width(line) + 1
		line += " " + e.Hint(action.Key, e.T(action.Label))
		r.buttons = append(r.buttons, button{y, from, offset + term.Width(line), action.Run})
		return line + " "
	}
	size := func(action ui.Action) int { return term.Width(e.Hint(action.Key, e.T(action.Label))) + 2 }
	left, right, room := "", "", r.width
	if !r.typing() {
		always := r.findingActions()
		room -= size(always[0]) + size(always[1])
		right = add(add("", room, always[0]), room, always[1])
	}
	for _, action := range r.tabActions() {
		if action.Key != "" && !action.Quiet && term.Width(left)+size(action) <= room {
			left = add(left, 0, action)
		}
	}
	return term.Pad(left, room) + right
}
