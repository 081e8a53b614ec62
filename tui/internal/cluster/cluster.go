// Package cluster is the Cluster tab: jobs, free GPUs, nodes, machines and mounts.
package cluster

import (
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/clustertext"
	"wb/tui/internal/ui"
)

type tab struct {
	env     *ui.Env
	loader  ui.Loader
	cluster core.Cluster
	list    ui.List
	lines   []clustertext.Line
	all     bool
	// page is the job that is open, if one is.
	page *jobPage
}

// New makes the tab.
func New(env *ui.Env) ui.Tab { return &tab{env: env} }

func (t *tab) Load() tea.Cmd {
	if t.page != nil {
		return t.page.load()
	}
	return t.loader.Fetch(t.env, ui.Call(api.Cluster, core.None{}, func(cluster core.Cluster) tea.Cmd {
		t.cluster = cluster
		return nil
	}))
}

func (t *tab) Interval() time.Duration { return 2 * time.Second }

func (t *tab) selected() *core.Job {
	if t.page != nil {
		return &t.page.job
	}
	if i := t.list.Index(); i >= 0 && i < len(t.lines) {
		return t.lines[i].Job
	}
	return nil
}

func (t *tab) Actions() []ui.Action {
	var actions []ui.Action
	job := t.selected()
	switch {
	case t.page != nil:
		actions = append(actions, ui.Action{Key: "esc", Label: "cluster.back", Run: func() tea.Cmd { t.page = nil; return t.Load() }})
	case job != nil:
		actions = append(actions, ui.Action{Key: "enter", Label: "cluster.open", Run: t.open})
	}
	if job != nil {
		actions = append(actions, jobActions(t.env, *job)...)
	}
	if t.page == nil && t.cluster.Jobs != nil {
		label := map[bool]string{false: "cluster.all", true: "cluster.fewer"}[t.all]
		actions = append(actions, ui.Action{Key: "a", Label: label, Run: func() tea.Cmd { t.all = !t.all; return nil }})
	}
	return actions
}

func (t *tab) open() tea.Cmd {
	job := t.selected()
	if job == nil {
		return nil
	}
	t.page = &jobPage{env: t.env, job: *job}
	return t.page.load()
}

func (t *tab) Update(msg tea.Msg) tea.Cmd {
	if t.page != nil {
		t.page.back = max(t.page.back-ui.Movement(msg, 10), 0)
		return nil
	}
	if click, ok := msg.(tea.MouseClickMsg); ok && t.list.Click(click.Y) {
		return t.open()
	}
	t.list.Move(msg)
	return nil
}

func painter(e *ui.Env, width int) clustertext.Painter {
	return clustertext.Painter{Theme: e.Theme, Words: e.Words, Now: e.Now(), Width: width - 3}
}

func (t *tab) View(width, height int) (frame ui.Frame) {
	e := t.env
	switch {
	case t.page != nil:
		return t.page.view(width, height)
	case !t.loader.Loaded:
		return e.Waiting(&t.loader, width, height)
	case len(t.cluster.Machines) == 0:
		return e.Empty(width, height, e.T("cluster.none"))
	}
	p := painter(e, width)
	p.All = t.all
	t.lines = p.Lines(t.cluster)
	// Every row can be selected, so that the keys that choose a job also scroll.
	keys := make([]string, len(t.lines))
	for i, line := range t.lines {
		if line.Job != nil {
			keys[i] = "job " + line.Job.ID
		} else if !line.Heading && line.Text != "" {
			keys[i] = fmt.Sprint(i)
		}
	}
	t.list.SetRows(keys)
	from, to := t.list.Window(height)
	for i := from; i < to; i++ {
		frame.Add(e.Row(t.lines[i].Text, i == t.list.Index() && (t.lines[i].Job != nil || len(t.lines) > height), width))
	}
	return frame
}
