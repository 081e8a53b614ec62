// Package pipelines is the page under Chat that starts pipelines, follows their steps and steers them.
package pipelines

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/ui"
)

// pageSize is how many of the latest pipelines are listed at first.
const pageSize = 50

type tab struct {
	ui.Browser[core.Pipeline]
	pipelines core.List[core.Pipeline]
	latest    int
	// rendered keeps the ended steps' Markdown, since the page is laid out again as another step's reply streams.
	rendered map[core.MessageID][]string
	look     ui.Look
}

// New makes the page.
func New(env *ui.Env) ui.Tab {
	t := &tab{latest: pageSize}
	t.Browser = ui.Browser[core.Pipeline]{Env: env, Entries: t.entries, Fetch: ui.ByID(api.PipelineShow), Page: t.page, Empty: func(width, height int) ui.Frame {
		return env.Empty(width, height, env.T("pipelines.empty"), env.Muted.Render(env.T("pipelines.explain")), env.WriteHint("n", "pipelines.new"))
	}}
	return t
}

func (t *tab) Load() tea.Cmd {
	return t.Browser.Load(ui.Call(api.PipelineList, core.PipelineList{All: true, Page: core.Page{Limit: new(t.latest)}}, func(list core.List[core.Pipeline]) tea.Cmd {
		t.pipelines = list
		return nil
	}))
}

func (t *tab) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case ui.Show:
		return t.Open(msg.Pipeline.String())
	case ui.Pulse:
		if p := t.Selected(); p != nil && !p.Status.Ended() {
			t.Redraw()
		}
		if msg.Reset {
			t.rendered = nil
		}
	}
	return t.Browser.Update(msg)
}

func (t *tab) Actions() []ui.Action {
	e, actions := t.Env, t.Navigation()
	if selected := t.Selected(); selected != nil {
		p := *selected
		offer := func(name, key string, run func(core.Pipeline) tea.Cmd) {
			if slices.Contains(p.Verbs, name) {
				actions = append(actions, ui.Action{Key: key, Label: "pipeline_action." + name, Writes: true, Run: func() tea.Cmd { return run(p) }})
			}
		}
		do := func(endpoint api.Endpoint[core.Ref, core.Pipeline]) func(core.Pipeline) tea.Cmd {
			return func(p core.Pipeline) tea.Cmd { return e.Do(ui.Call(endpoint, core.Ref{ID: p.ID.String()}, t.changed)) }
		}
		offer("pause", "p", do(api.PipelinePause))
		offer("resume", "p", do(api.PipelineResume))
		offer("inject", "i", t.injectForm)
		offer("cancel", "x", t.cancelForm)
		offer("rerun", "r", t.rerunForm)
		if slices.ContainsFunc(p.Steps, hasSession) {
			actions = append(actions, ui.Action{Key: "c", Label: "pipelines.chat", Run: func() tea.Cmd { return t.pickChat(p) }})
		}
	}
	actions = append(actions, ui.Action{Key: "n", Label: "pipelines.new", Writes: true, Run: t.modeForm})
	if t.pipelines.Next != "" {
		actions = append(actions, ui.Action{Key: "m", Label: "pipelines.earlier", Run: func() tea.Cmd { t.latest += pageSize; return t.Load() }})
	}
	return actions
}

func hasSession(step core.PipelineStep) bool { return step.SessionID != 0 }

func (t *tab) changed(p core.Pipeline) tea.Cmd {
	return ui.Say(t.Env.T("tasks.changed", p.ID, ui.Name(t.Env, "pipeline_status", p.Status)))
}

func (t *tab) started(p core.Pipeline) tea.Cmd {
	return tea.Batch(ui.Say(t.Env.T("pipelines.started", p.ID)), t.Open(p.ID.String()))
}
