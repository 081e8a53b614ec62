package chat

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/card"
	"wb/tui/internal/ui"
)

// mail is what wb routes between the sessions and the person.
type mail struct {
	cards                    []core.Decision
	targets                  []core.Target
	cardLoader, targetLoader ui.Loader
}

func (m *mail) load(e *ui.Env) tea.Cmd {
	open := core.DecisionList{Page: core.Page{Limit: new(0)}, Status: []string{string(core.DecisionOpen)}}
	return tea.Batch(
		m.cardLoader.Fetch(e, ui.Call(api.DecisionList, open, func(page core.List[core.Decision]) tea.Cmd {
			m.cards = page.Items
			return nil
		})),
		m.targetLoader.Fetch(e, ui.Call(api.TargetList, core.None{}, func(page core.List[core.Target]) tea.Cmd {
			m.targets = page.Items
			return nil
		})))
}

// asked gives the card that the session's host waits on, or else the session's oldest for the person.
func (m *mail) asked(s core.Session) (d core.Decision, ok bool) {
	for _, open := range m.cards {
		if open.ID == s.Prompt {
			return open, true
		}
		if open.Asked.ByID == s.ID && open.WithPerson {
			d, ok = open, true
		}
	}
	return d, ok
}

func (m *mail) target(s core.Session) (core.Target, bool) {
	if i := slices.IndexFunc(m.targets, func(target core.Target) bool { return target.ID == s.Name }); i >= 0 {
		return m.targets[i], true
	}
	return core.Target{}, false
}

// mailLine says what waits for a session, and why it is not woken.
func (t *tab) mailLine(s core.Session) string {
	e := t.env
	var parts []string
	if s.Paused {
		parts = append(parts, e.Paused().Label(e.T("chat.paused")))
	}
	if s.Notices > 0 {
		parts = append(parts, e.N("chat.notices", s.Notices))
	}
	if s.WakeAt.After(e.Now()) {
		parts = append(parts, e.Warn.Render(e.T("chat.wake_at", e.Words.Moment(s.WakeAt, e.Now()))))
	}
	if target, ok := t.mail.target(s); ok && target.To != s.Name {
		parts = append(parts, e.Muted.Render(e.T("chat.target_is", term.Line(e.Words.Actor(target.To)))))
	}
	return e.Join(parts...)
}

// cardActions answer an approval in place. Any other card is read in Decisions first.
func (t *tab) cardActions(s core.Session) (actions []ui.Action) {
	d, ok := t.mail.asked(s)
	if !ok {
		return nil
	}
	if d.Kind == core.DecisionApproval {
		actions = card.Answers(t.env, d)
	}
	return append(actions, ui.Action{Key: "D", Label: "chat.open_card", Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Decisions, Decision: d.ID}) }})
}

// cardView draws what the session asks of the person, above the input.
func (t *tab) cardView(s core.Session, width, height int) ui.Frame {
	e := t.env
	d, ok := t.mail.asked(s)
	if !ok {
		return ui.Frame{}
	}
	if d.Kind != core.DecisionApproval {
		return ui.Frame{Lines: []string{e.Spread(e.Warning().Label(d.ID.String())+" "+term.Line(d.Title), e.Hint("D", e.T("chat.open_card")), width)}}
	}
	lines := term.Wrap(term.Text(d.Operation), width-4)
	if most := max(height/6, 2); len(lines) > most {
		lines = append(lines[:most-1], e.Warn.Render(e.T("chat.below", len(lines)-most+1)))
	}
	var hints []string
	if t.Typing() {
		hints = append(hints, e.Hint("esc", e.T("chat.to_answer")))
	} else if e.CanWrite() {
		for _, action := range card.Answers(e, d) {
			hints = append(hints, e.Hint(action.Key, e.T(action.Label)))
		}
	}
	lines = append(lines, term.Wrap(strings.Join(hints, "  "), width-4)...)
	return e.Box(e.Warning().Label(d.ID.String())+" "+term.Line(d.Title), ui.Frame{Lines: lines}, e.Warn, width)
}

func (t *tab) setPaused(s core.Session, endpoint api.Endpoint[core.PauseScope, core.Pauses]) func() tea.Cmd {
	return func() tea.Cmd { return t.env.Do(ui.Call(endpoint, core.PauseScope{Session: s.ID.String()}, nil)) }
}

func (t *tab) askTarget(s core.Session, target core.Target) tea.Cmd {
	e := t.env
	field := ui.Field{Name: "to", Label: e.T("chat.target_to"), Stacked: true}
	if target.Status != "unmapped" {
		field.Value = target.To
	}
	for _, other := range t.sessions {
		if other.Status == core.SessionActive && other.Role != core.RoleConsult {
			field.Choices = append(field.Choices, ui.Choice{Value: other.Name})
		}
	}
	field.Choices = append(field.Choices, ui.Choice{Label: e.T("chat.target_none")})
	return e.Open(&ui.Form{
		Title: e.T("chat.target_title", term.Line(s.Name)), Note: e.T("chat.target_note"), Fields: []ui.Field{field},
		Submit: func(v ui.Values) ui.Request {
			return ui.Call(api.TargetSet, core.TargetSet{ID: s.ID.String(), To: v["to"]}, nil)
		},
	})
}

func (t *tab) showNotices(s core.Session) tea.Cmd {
	e := t.env
	title := e.T("chat.notices_title", term.Line(s.Name))
	return ui.Await(e, title, api.NoticeList, core.NoticeList{To: s.ID.String()}, func(page core.List[core.Notice]) *ui.Form {
		var entries []string
		for _, n := range slices.Backward(page.Items) {
			head := e.Join(e.Bold.Render(ui.Name(e, "notice", n.Kind)), e.Accent.Render(term.Line(n.Subject)), term.Line(n.Title),
				e.Muted.Render(e.Stamp(core.Stamp{By: n.From, At: n.CreatedAt})), e.Muted.Render(ui.Name(e, "notice_status", n.Status)))
			entries = append(entries, strings.TrimSpace(head+"\n"+term.Text(n.Text)))
		}
		if page.Total > len(page.Items) {
			entries = append(entries, e.Muted.Render(e.T("chat.notices_latest", len(page.Items), page.Total)))
		}
		return &ui.Form{Title: title, Note: cmp.Or(strings.Join(entries, "\n\n"), e.T("overview.nothing"))}
	})
}
