package chat

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// offers collects the actions on one session, in the footer's order.
type offers struct {
	session core.Session
	actions []ui.Action
}

func (o *offers) add(action ui.Action) { o.actions = append(o.actions, action) }

func (o *offers) when(holds bool, action ui.Action) {
	if holds {
		o.add(action)
	}
}

// verb adds an action if the server lists its verb. One that is withheld is out of the footer, and
// unless it is unsupported still runs: what held it up may have passed, and the server says so if not.
func (o *offers) verb(name string, action ui.Action) {
	withheld := slices.ContainsFunc(o.session.Withheld, func(w core.Withheld) bool { return w.Verb == name })
	action.Writes, action.Quiet, action.Unsupported = true, action.Quiet || withheld, unsupported(o.session, name)
	o.when(withheld || slices.Contains(o.session.Verbs, name), action)
}

// on binds run to the session.
func (o *offers) on(run func(core.Session) tea.Cmd) func() tea.Cmd {
	return func() tea.Cmd { return run(o.session) }
}

// unsupported is the harmless reason for which a session's host cannot do a verb, or "".
func unsupported(s core.Session, verb string) string {
	for _, w := range s.Withheld {
		if w.Verb == verb && w.Code == core.Unsupported {
			return term.Line(w.Why)
		}
	}
	return ""
}
