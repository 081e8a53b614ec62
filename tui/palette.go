package tui

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/internal/i18n"
	"wb/tui/internal/ui"
)

// command is an action as the palette offers it. It is found by its English name in any language.
type command struct {
	name, english, key, unsupported string
	run                             func() tea.Cmd
}

type palette struct {
	env        *ui.Env
	all, found []command
	input      *ui.Input
	list       ui.List
	closed     bool
}

func (r *root) openPalette() tea.Cmd {
	p, english := &palette{env: r.env, input: ui.NewInput(r.env, false)}, i18n.New(i18n.English)
	for _, action := range append(r.tabActions(), r.globalActions()...) {
		if action.Key != ":" {
			p.all = append(p.all, command{r.env.T(action.Label), english.T(action.Label), action.Key, action.Unsupported, action.Run})
		}
	}
	p.search()
	r.dialog = p
	return nil
}

func (p *palette) Closed() bool { return p.closed }

func (p *palette) search() {
	query := strings.ToLower(strings.TrimSpace(p.input.Value()))
	var leading, rest []command
	// A bare number stands for one of the commonest kinds.
	for _, prefix := range []string{"", "T-", "S-", "D-"} {
		id := prefix + strings.ToUpper(query)
		if show, ok := ui.ShowSubject(id); ok {
			leading = append(leading, command{name: p.env.T("palette.go", id), run: func() tea.Cmd { return ui.Send(show) }})
		}
	}
	for _, c := range p.all {
		text := strings.ToLower(c.name + " " + c.english)
		switch {
		case strings.HasPrefix(text, query):
			leading = append(leading, c)
		case !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(text, word) }):
			rest = append(rest, c)
		}
	}
	p.found, p.list = slices.Concat(leading, rest), ui.List{}
	keys := make([]string, len(p.found))
	for i := range keys {
		keys[i] = strconv.Itoa(i)
	}
	p.list.SetRows(keys)
}

func (p *palette) Update(msg tea.Msg) tea.Cmd {
	const listTop = 3
	switch msg := msg.(type) {
	case tea.MouseWheelMsg:
		p.list.Move(msg)
		return nil
	case tea.MouseClickMsg:
		if p.list.Click(msg.Y - listTop) {
			return p.choose()
		}
		return nil
	case tea.KeyPressMsg:
		switch msg.String() {
		case "enter":
			return p.choose()
		case "up", "down", "pgup", "pgdown":
			p.list.Move(msg)
			return nil
		}
	}
	cmd := p.input.Update(msg)
	p.search()
	return cmd
}

func (p *palette) choose() tea.Cmd {
	if p.list.Index() < 0 {
		return nil
	}
	p.closed = true
	return p.found[p.list.Index()].run()
}

func (p *palette) View(width, height int) ui.Frame {
	e, inner := p.env, width-4
	var inside ui.Frame
	inside.Append(p.input.View(inner-2, 1, e.T("palette.hint"), true), e.Accent.Render(": "), "  ")
	inside.Add(e.Rule(inner))
	// The box keeps its height, so that it does not jump while the person types.
	rows := min(height-4, 12)
	from, to := p.list.Window(rows)
	for i := from; i < to; i++ {
		name := p.found[i].name
		if why := p.found[i].unsupported; why != "" {
			name = e.Muted.Render(e.Join(name, e.T("host.unsupported", why)))
		}
		inside.Add(e.Row(e.Spread(name, e.Accent.Render(p.found[i].key), inner-3), i == p.list.Index(), inner))
	}
	if len(p.found) == 0 {
		inside.Add("  " + e.Muted.Render(e.T("palette.none")))
	}
	inside.Add(make([]string, max(rows+2-len(inside.Lines), 0))...)
	return e.Box(e.T("palette.title"), inside, e.Accent, width)
}
