package tui

import (
	"slices"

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
	body := ui.Frame{Lines: term.Wrap(e.T("setup.intro"), inner)}
	item := func(mark, text string) { body.Append(ui.Frame{Lines: term.Wrap(text, inner-2)}, mark+" ", "  ") }
	body.Add("", e.Heading(e.T("setup.hosts"), "", inner))
	for _, host := range d.setup.Hosts {
		item(e.Fact(host.Available).String(), term.Line(host.Name)+"  "+e.Muted.Render(e.Join(term.Line(host.Version), term.Line(host.Reason))))
	}
	if !slices.ContainsFunc(d.setup.Hosts, func(host core.Host) bool { return host.Available }) {
		item(e.Warning().String(), e.T("chat.no_host"))
		if d.setup.Connect != "" {
			item(" ", e.T("setup.connect")+"\n"+e.Code.Render(term.Line(d.setup.Connect)))
		}
	}
	body.Add("", e.Heading(e.T("setup.directory"), "", inner))
	item(" ", term.Line(d.setup.Directory))
	body.Add("", e.Heading(e.T("setup.files"), "", inner))
	for _, file := range d.setup.Files {
		item(" ", term.Line(file))
	}

	foot := []string{""}
	if d.err != nil {
		foot = append(foot, term.Wrap(e.Failure().Label(term.Line(d.err.Error())), inner)...)
		foot = foot[:min(len(foot), 4)]
	}
	hints := e.Hint("enter", e.T("setup.apply")) + "  " + e.Hint("esc", e.T("setup.skip"))
	room := height - 3 - len(foot)
	if len(body.Lines) > room {
		hints += "  " + e.Hint("↑/↓", e.T("setup.more"))
	}
	if d.busy {
		hints = e.Muted.Render(e.T("form.busy"))
	}
	lines := slices.Concat(d.scroll.Window(body.Lines, room), foot, []string{hints})
	return e.Box(e.T("setup.title"), ui.Frame{Lines: lines}, e.Accent, width)
}
