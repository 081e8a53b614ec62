package decisions

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/card"
	"wb/tui/internal/conversation"
	"wb/tui/internal/ui"
)

type pane int

const (
	cardPane pane = iota
	consultPane
	historyPane
)

// detail is one card, with what the person has done on screen to it.
type detail struct {
	env    *ui.Env
	id     core.DecisionID
	loader ui.Loader
	core.DecisionDetail

	pane   pane
	sheets [3]ui.Sheet
	talk   *conversation.Conversation
	typing bool
}

func newDetail(env *ui.Env, id core.DecisionID) *detail {
	return &detail{env: env, id: id, talk: conversation.New(env, 0)}
}

func (d *detail) load() tea.Cmd {
	return d.loader.Fetch(d.env, ui.Call(api.DecisionShow, core.Ref{ID: d.id.String()}, func(detail core.DecisionDetail) tea.Cmd {
		d.DecisionDetail = detail
		d.sheets[cardPane].Redraw()
		d.sheets[historyPane].Redraw()
		if d.Consult == nil || d.Consult.SessionID == 0 {
			return nil
		}
		if d.talk.Session != d.Consult.SessionID {
			d.talk.Restart(d.Consult.SessionID)
		}
		return d.talk.Load()
	}))
}

func (d *detail) can(verb string) bool { return slices.Contains(d.Verbs, verb) }

func (d *detail) isTyping() bool { return d.typing && d.pane == consultPane && d.can("consult") }

func (d *detail) panes() []pane {
	if d.Consult == nil {
		return []pane{cardPane, historyPane}
	}
	return []pane{cardPane, consultPane, historyPane}
}

func (d *detail) nextPane() tea.Cmd {
	panes := d.panes()
	d.pane, d.typing = panes[(slices.Index(panes, d.pane)+1)%len(panes)], false
	return nil
}

func (d *detail) update(msg tea.Msg) tea.Cmd {
	if d.pane != consultPane {
		d.sheets[d.pane].Move(msg)
		return nil
	}
	key, pressed := msg.(tea.KeyPressMsg)
	_, pasted := msg.(tea.PasteMsg)
	if d.typing = d.typing || pasted; d.isTyping() && (pasted || pressed && key.String() != "pgup" && key.String() != "pgdown") {
		return d.talk.Draft.Update(msg)
	}
	return d.talk.Scroll(ui.Movement(msg, d.talk.Height()))
}

func (d *detail) head(width int) ui.Frame {
	e, p := d.env, ui.Page{Env: d.env, Width: width}
	p.Title(d.id.String(), term.Line(d.Title))
	mark, state := card.State(e, d.Decision)
	about := e.Join(ui.Name(e, "kind", d.Kind), e.T("decisions.revision", d.Revision), e.Stamp(d.Asked))
	if d.Status == core.DecisionOpen && !d.ExpiresAt.IsZero() {
		about = e.Join(about, e.T("decisions.expires", e.Words.Moment(d.ExpiresAt, e.Now())))
	}
	p.Wrap(e.Join(mark.Label(state), e.Muted.Render(about)))
	return ui.Frame{Lines: p.Lines}
}

func (d *detail) sheet(which pane, key string, width, height int) ui.Frame {
	layOut := d.historyPage
	if which == cardPane {
		layOut = d.cardPage
	}
	return d.sheets[which].View(d.env, key, width, height, layOut)
}

func (d *detail) preview(width, height int) ui.Frame {
	if !d.loader.Loaded {
		return d.env.Waiting(&d.loader, width, height)
	}
	frame := d.head(width)
	frame.Add("")
	frame.Append(d.sheet(cardPane, "enter", width, height-len(frame.Lines)), "", "")
	return frame
}

// view shows one pane or, where there is room, the card beside another.
func (d *detail) view(width, height int) (frame ui.Frame) {
	e := d.env
	if !d.loader.Loaded {
		return e.Waiting(&d.loader, width, height)
	}
	frame.Append(d.head(width-2), " ", " ")
	frame.Add(" " + d.switcher())
	if height > 24 {
		frame.Add("")
	}
	room := height - len(frame.Lines)
	if width < ui.BesideWidth {
		frame.Append(d.paneView(d.pane, width-2, room), " ", " ")
		return frame
	}
	left, beside := min(width/2, ui.WidestText), max(d.pane, d.panes()[1])
	frame.Append(e.Beside(d.paneView(cardPane, left-2, room), d.paneView(beside, min(width-left-3, ui.WidestText), room), left-1, room), " ", " ")
	return frame
}

func (d *detail) paneView(which pane, width, height int) ui.Frame {
	switch {
	case which == consultPane:
		return d.consultView(width, height)
	case which != d.pane:
		return d.sheet(which, "tab", width, height)
	}
	return d.sheet(which, "↓", width, height)
}

func (d *detail) switcher() string {
	e := d.env
	var parts []string
	for _, p := range d.panes() {
		name := [...]string{e.T("decisions.card"), e.T("decisions.consult"), e.T("decisions.history")}[p]
		if p == d.pane {
			parts = append(parts, e.Accent.With(e.Bold).Render("["+name+"]"))
		} else {
			parts = append(parts, e.Muted.Render(" "+name+" "))
		}
	}
	return strings.Join(parts, " ")
}

func (d *detail) consultState() string {
	e, c := d.env, d.Consult
	state := ui.Name(e, "consult", c.Status)
	switch c.Status {
	case core.ConsultUnavailable, core.ConsultArchiveFailed:
		state = e.Warning().Label(state)
	case core.ConsultArchived:
		if state = e.Fact(true).Label(state); c.Archive != nil {
			state = e.Join(state, e.Muted.Render(e.Stamp(*c.Archive)))
		}
	default:
		state = e.Muted.Render(state)
	}
	return e.Join(state, term.Line(c.Why))
}

func (d *detail) consultView(width, height int) ui.Frame {
	e := d.env
	var frame, input ui.Frame
	if d.can("consult") {
		placeholder := e.T("decisions.press_ask")
		if d.isTyping() {
			placeholder = e.T("decisions.ask_hint")
		}
		input = d.talk.Input(placeholder, d.isTyping(), width, height)
	}
	if c := d.Consult; c.Why != "" || c.Status != core.ConsultOpen && c.Status != core.ConsultNone {
		frame.Add(term.Wrap(e.Join(e.Bold.Render(e.T("decisions.consult")), d.consultState()), width)...)
	}
	top := max(height-len(input.Lines), 0)
	switch room := max(top-len(frame.Lines), 0); {
	case d.talk.Session != 0:
		frame.Add(d.talk.View(e.T("role.consult"), width, room)...)
	case d.can("consult"):
		frame.Add(e.Empty(width, room, e.T("decisions.no_consult"), e.Muted.Render(e.T("decisions.consult_explain"))).Lines...)
	default:
		frame.Add(e.Empty(width, room, e.T("decisions.no_consult")).Lines...)
	}
	frame.Lines = slices.Concat(frame.Lines, make([]string, top))[:top]
	frame.Append(input, "", "")
	return frame
}
