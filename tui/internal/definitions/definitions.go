// Package definitions is the page under Chat that lists agents, crews and skills, starts sessions
// from them, and changes their files.
package definitions

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/ui"
)

type tab struct {
	ui.Browser[core.Definition]
	definitions []core.Definition
}

// New makes the page.
func New(env *ui.Env) ui.Tab {
	t := &tab{}
	t.Browser = ui.Browser[core.Definition]{
		Env: env, Entries: t.entries, Page: page,
		Fetch: func(id string, then func(core.Definition) tea.Cmd) ui.Request {
			return ui.Call(api.DefinitionShow, core.DefinitionRef{ID: id}, then)
		},
		Empty: func(width, height int) ui.Frame {
			return env.Empty(width, height, env.T("definitions.empty"), env.Muted.Render(env.T("definitions.explain")), env.WriteHint("n", "definitions.new"))
		},
	}
	return t
}

func (t *tab) Load() tea.Cmd {
	return t.Browser.Load(ui.Keep(api.DefinitionList, core.DefinitionList{}, &t.definitions))
}

func (t *tab) Actions() []ui.Action {
	actions := t.Navigation()
	if selected := t.Selected(); selected != nil {
		d := *selected
		offer := func(name, key, label string, run func(core.Definition) tea.Cmd) {
			if slices.Contains(d.Verbs, name) {
				actions = append(actions, ui.Action{Key: key, Label: label, Writes: true, Run: func() tea.Cmd { return run(d) }})
			}
		}
		offer("start", "s", "definitions.start", t.startForm)
		offer("up", "u", "definitions.up", t.upForm)
		if len(editable(d)) > 0 {
			offer("edit", "e", "tasks.edit", t.edit)
		}
		offer("copy", "c", "definitions.copy", t.copyForm)
		offer("delete", "x", "definitions.delete", t.deleteForm)
	}
	return append(actions, ui.Action{Key: "n", Label: "definitions.new", Writes: true, Run: t.addForm})
}
