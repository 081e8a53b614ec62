package tasks

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/review"
	"wb/tui/internal/ui"
)

func (t *tab) startReview(task core.TaskBrief) tea.Cmd {
	t.review = &openReview{review.New(t.env, task.ID, t.width), t.detail.open}
	t.detail.open = true
	return t.review.Load()
}

// openReview is the face that the open detail shows while its task is reviewed.
type openReview struct {
	*review.Page
	// overDetail says that the detail was open before.
	overDetail bool
}

func (t *tab) closeReview() tea.Cmd {
	t.detail.open, t.review = t.review.overDetail, nil
	return t.refresh()
}

// start takes one key where there is only one agent to start.
func (t *tab) start(task core.TaskBrief) tea.Cmd {
	e := t.env
	start := func(host string) ui.Request {
		return ui.CallHost(api.TaskStart, core.TaskStart{ID: task.ID.String(), Host: host}, func(change core.TaskChange) tea.Cmd {
			if change.Worktree != nil && change.Worktree.Status == core.WorktreeMaking {
				return ui.Say(e.T("tasks.setting_up", change.ID))
			}
			return ui.Say(e.T("tasks.started", change.ID, change.Assignee))
		})
	}
	agents := e.AgentChoices()
	if len(agents) < 2 {
		return tea.Sequence(ui.Say(e.T("tasks.starting", task.ID)), e.Do(start("")))
	}
	return t.verbForm(task, "start", e.Muted.Render(e.T("tasks.start.note")), func(v ui.Values) ui.Request { return start(v["host"]) },
		ui.Field{Name: "host", Label: e.T("chat.host"), Choices: agents, Stacked: true})
}

func (t *tab) verify(task core.TaskBrief) tea.Cmd {
	e := t.env
	return e.Do(ui.Call(api.TaskVerify, core.Ref{ID: task.ID.String()}, func(run core.CheckRun) tea.Cmd {
		return ui.Say(strings.TrimSuffix(e.T("tasks.verifying", task.ID, ui.Name(e, "check", run.Status))+": "+run.Why, ": "))
	}))
}

func (t *tab) landForm(version core.Version) tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: e.T("tasks.land.title", term.Line(version.ID)), Note: e.T("tasks.land.note"), Verb: e.T("tasks.land"),
		Submit: func(ui.Values) ui.Request {
			return ui.CallHost(api.VersionLand, core.Ref{ID: version.ID}, func(landing core.Landing) tea.Cmd {
				moves := make([]string, len(landing.Repos))
				for i, repo := range landing.Repos {
					if moves[i] = e.T("tasks.landed", repo.Base, repo.Directory, core.ShortCommit(repo.From), core.ShortCommit(repo.To)); repo.From == repo.To {
						moves[i] = e.T("tasks.landed_already", repo.Base, repo.Directory)
					}
				}
				return ui.Say(strings.Join(moves, "; "))
			})
		},
	})
}

func (p *page) worktree(w *core.Worktree) {
	if w == nil {
		return
	}
	e, status := p.Env, ui.Name(p.Env, "worktree", w.Status)
	if w.Why != "" {
		status = e.Join(e.Warning().Label(status), term.Line(w.Why))
	}
	p.Fact(e.T("tasks.field.worktree"), e.Join(status, e.Muted.Render(term.Line(w.Directory))))
	p.Fact(e.T("tasks.field.branch"), term.Line(w.Branch))
}
