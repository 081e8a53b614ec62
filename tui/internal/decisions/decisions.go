// Package decisions is the Decisions tab. The server has no decisions yet, and the tab says so.
package decisions

import (
	tea "charm.land/bubbletea/v2"

	"wb/tui/internal/ui"
)

type tab struct{ env *ui.Env }

// New makes the tab.
func New(env *ui.Env) ui.Tab { return tab{env} }

func (tab) Load() tea.Cmd          { return nil }
func (tab) Actions() []ui.Action   { return nil }
func (tab) Update(tea.Msg) tea.Cmd { return nil }

func (t tab) View(width, height int) ui.Frame {
	e := t.env
	return e.Empty(width, height, e.T("decisions.none"), e.Muted.Render(e.T("decisions.explain")), e.Hint("4", e.T("shell.open_chat")))
}
