package tui

import (
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// setupDialog shows what a first run would change, and changes it only on enter.
type setupDialog struct {
	env          *ui.Env
	setup        *Setup
	scroll       ui.Scroll
	busy, closed bool
	err          error
}

func (d *setupDialog) Closed() bool { return d.closed }
func (d *setupDialog) Busy() bool   { return d.busy }

func (d *setupDialog) Update(msg tea.Msg) tea.Cmd {
	d.scroll.Move(msg)
	if key, ok := msg.(tea.KeyPressMsg); !ok || key.String() != "enter" || d.busy {
		return nil
	}
	d.busy, d.err = true, nil
	ctx := d.env.Context
	return func() tea.Msg {
		err := d.setup.Apply(ctx)
		return ui.Step(func() tea.Cmd {
			if d.busy, d.err, d.closed = false, err, err == nil; err != nil {
				return nil
			}
			return tea.Batch(ui.Send(ui.Show{Tab: ui.Chat}), ui.Say(d.env.T("setup.done")))
		})
	}
}

func (d *setupDialog) View(width, height int) ui.Frame {
	e, inner := d.env, width-4
	foot := []string{""}
	if d.err != nil {
		foot = append(foot, term.Wrap(e.Failure().Label(term.Line(d.err.Error())), inner)...)
		foot = foot[:min(len(foot), 4)]
	}
	hints := e.Hint("enter", e.T("setup.apply")) + "  " + e.Hint("esc", e.T("setup.skip"))
	room := height - 3 - len(foot)
	body := d.changes(inner, true)
	if len(body.Lines) > room {
		body = d.changes(inner, false)
	}
	if advice := d.advice(inner); len(advice.Lines) > 0 {
		body.Add("")
		body.Add(advice.Lines...)
	}
	if len(body.Lines) > room {
		hints += "  " + e.Hint("↑/↓", e.T("setup.more"))
	}
	if d.busy {
		hints = e.Muted.Render(e.T("form.busy"))
	}
	lines := slices.Concat(d.scroll.Window(body.Lines, room), foot, []string{hints})
	return e.Box(e.T("setup.title"), ui.Frame{Lines: lines}, e.Accent, width)
}

func addItem(body *ui.Frame, mark, text string, width int) {
	body.Append(ui.Frame{Lines: term.Wrap(text, width-2)}, mark+" ", "  ")
}

// changes is all that enter agrees to, kept short enough to be read at 80x24 without scrolling.
func (d *setupDialog) changes(width int, spaced bool) ui.Frame {
	e := d.env
	body := ui.Frame{Lines: term.Wrap(e.T("setup.intro"), width)}
	heading := func(title string) {
		if spaced {
			body.Add("")
		}
		body.Add(e.Heading(title, "", width))
	}
	heading(e.T("setup.hosts"))
	var hosts []string
	for _, host := range d.setup.Hosts {
		hosts = append(hosts, strings.TrimSpace(e.Fact(host.Available).String()+" "+term.Line(host.Name+"  "+host.Version)))
	}
	body.Add(pack(hosts, width)...)
	if d.noHost() {
		addItem(&body, e.Warning().String(), e.T("chat.no_host"), width)
		if d.setup.Connect != "" {
			addItem(&body, " ", e.T("setup.connect")+"\n"+e.Code.Render(term.Line(d.setup.Connect)), width)
		}
	}
	heading(e.T("setup.directory"))
	addItem(&body, " ", term.Line(d.setup.Directory), width)
	heading(e.T("setup.files"))
	for _, line := range mergeTwins(foldPaths(d.setup.Files)) {
		addItem(&body, " ", term.Line(line), width)
	}
	return body
}

func (d *setupDialog) noHost() bool {
	return !slices.ContainsFunc(d.setup.Hosts, func(host core.Host) bool { return host.Available })
}

// advice says what to do about the agent programs that cannot be used.
func (d *setupDialog) advice(width int) (body ui.Frame) {
	e := d.env
	for _, host := range d.setup.Hosts {
		if host.Why != "" {
			addItem(&body, e.Fact(host.Available).String(), term.Line(host.Name)+"  "+e.Muted.Render(term.Line(host.Why)), width)
		}
	}
	return body
}

// pack puts items side by side, and breaks lines only between them.
func pack(items []string, width int) (lines []string) {
	const gap = "   "
	for _, item := range items {
		if last := len(lines) - 1; last >= 0 && term.Width(lines[last]+gap+item) <= width {
			lines[last] += gap + item
		} else {
			lines = append(lines, item)
		}
	}
	return lines
}

// foldPaths names every file in few lines: neighbours in one folder are listed together, and a
// folder inside that of the line above is named from there.
func foldPaths(paths []string) (lines []string) {
	above := ""
	for len(paths) > 0 {
		folder, _ := filepath.Split(paths[0])
		count := 1
		for count < len(paths) && filepath.Dir(paths[count]) == filepath.Dir(paths[0]) {
			count++
		}
		names := make([]string, count)
		for i, path := range paths[:count] {
			names[i] = filepath.Base(path)
		}
		paths = paths[count:]
		if inside, ok := strings.CutPrefix(folder, above); ok && above != "" {
			lines[len(lines)-1] += ", " + inside + braced(names)
			continue
		}
		lines, above = append(lines, folder+strings.Join(names, ", ")), folder
	}
	return lines
}

// mergeTwins writes lines that differ only in one folder as one, since each host gets the same files.
func mergeTwins(lines []string) (merged []string) {
next:
	for _, line := range lines {
		for i, earlier := range merged {
			if both, ok := asOne(earlier, line); ok {
				merged[i] = both
				continue next
			}
		}
		merged = append(merged, line)
	}
	return merged
}

func asOne(a, b string) (string, bool) {
	left, right := strings.Split(a, "/"), strings.Split(b, "/")
	if len(left) != len(right) {
		return "", false
	}
	for i := range len(left) - 1 {
		if left[i] != right[i] {
			plain := !strings.ContainsAny(left[i]+right[i], "{,")
			left[i] = "{" + left[i] + "," + right[i] + "}"
			return strings.Join(left, "/"), plain && slices.Equal(left[i+1:], right[i+1:])
		}
	}
	return "", false
}

// braced writes file names as a shell does, with an extension that all share written once.
func braced(names []string) string {
	shared := filepath.Ext(names[0])
	if slices.ContainsFunc(names, func(name string) bool { return filepath.Ext(name) != shared }) {
		shared = ""
	}
	stems := make([]string, len(names))
	for i, name := range names {
		stems[i] = strings.TrimSuffix(name, shared)
	}
	return "{" + strings.Join(stems, ",") + "}" + shared
}
