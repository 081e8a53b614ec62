package tasks

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/card"
	"wb/tui/internal/review"
	"wb/tui/internal/ui"
)

func (p *page) taskHead(task core.TaskBrief) {
	e := p.Env
	p.Hang(e.Accent.With(e.Bold).Render(task.ID.String())+"  ", e.Bold.Render(term.Line(task.Title)))
	flags := task.Flags
	task.Flags, task.ETA = nil, time.Time{} // Each has a line of its own.
	p.Wrap(e.Join(p.painter.Status(task, p.Width), e.Muted.Render(e.Words.Age(task.StatusAt, e.Now()))))
	for _, flag := range flags {
		p.Wrap(e.Warning().Label(ui.Name(e, "tasks.flag", flag)))
	}
}

// task lays a task out in the order in which someone who must accept it reads it.
func (p *page) task(task *core.TaskDetail) {
	e := p.Env
	p.taskHead(task.TaskBrief)
	p.Add("")
	p.taskFacts(task.Task)
	card.Relay(&p.Page, task.Relay)
	p.Passage(e.T("tasks.section.blocker"), "", task.Blocker)
	p.Passage(e.T("tasks.field.criteria"), "", task.Criteria)
	if report := task.Report; report != nil {
		p.Passage(e.T("tasks.section.report"), e.Stamp(report.Stamp), report.Summary)
		p.Fact(e.T("tasks.field.commit"), term.Line(report.Commit))
	}
	review.Verdict(&p.Page, task.Task)
	p.Passage(e.T("tasks.field.body"), "", task.Body)
	p.relatives(e.T("tasks.field.needs"), task.Prerequisites)
	p.relatives(e.T("tasks.section.dependants"), task.Dependants)
	p.relatives(e.T("tasks.section.children"), task.Children)
	p.history(task.History)
}

func (p *page) taskFacts(task core.Task) {
	e := p.Env
	p.Fact(e.T("tasks.field.version"), cmp.Or(term.Line(task.Version), e.T("word.none")))
	p.Fact(e.T("tasks.field.assignee"), cmp.Or(term.Line(e.Words.Actor(task.Assignee)), e.T("word.unassigned")))
	p.Fact(e.T("tasks.field.priority"), "P"+strconv.Itoa(task.Priority))
	if !task.ETA.IsZero() {
		p.Fact(e.T("tasks.field.eta"), e.Words.Moment(task.ETA, e.Now()))
	}
	if task.Attempt > 1 {
		p.Fact(e.T("tasks.field.attempt"), strconv.Itoa(task.Attempt))
	}
	if task.Parent != 0 {
		p.link(task.Parent)
		p.Fact(e.T("tasks.field.parent"), e.Accent.Render(task.Parent.String()))
	}
	if len(task.WaitsForDecisions) > 0 {
		p.Fact(e.T("tasks.field.decisions"), e.Accent.Render(strings.Trim(fmt.Sprint(task.WaitsForDecisions), "[]"))+"  "+e.Hint("D", e.T("chat.open_card")))
	}
	var jobs []string
	for _, job := range task.Jobs {
		jobs = append(jobs, term.Line(job.ID)+" "+ui.Name(e, "job", job.Status))
	}
	p.Fact(e.T("cluster.task_jobs"), e.Join(jobs...))
	p.Fact(e.T("tasks.field.labels"), term.Line(strings.Join(task.Labels, ", ")))
	p.Fact(e.T("tasks.field.repo"), term.Line(task.Repo))
	p.Fact(e.T("tasks.field.paths"), term.Line(strings.Join(task.Paths, ", ")))
	p.Fact(e.T("tasks.field.check"), e.Code.Render(term.Line(task.Check)))
	p.worktree(task.Worktree)
	p.Fact(e.T("tasks.field.origin"), term.Line(task.Origin.String()))
}

// link makes the next line lead to a task.
func (p *page) link(id core.TaskID) {
	if p.links == nil {
		p.links = map[int]core.TaskID{}
	}
	p.links[len(p.Lines)] = id
}

func (p *page) relatives(title string, tasks []core.TaskBrief) {
	if len(tasks) == 0 {
		return
	}
	e := p.Env
	p.Heading(title, strconv.Itoa(len(tasks)))
	for _, task := range tasks {
		mark, status := e.Task(task.Status, task.Ready), task.Status
		if task.Ready {
			status = statusReady
		}
		p.link(task.ID)
		name := mark.String() + " " + e.Accent.Render(task.ID.String()) + "  " + term.Line(task.Title)
		p.Add(e.Spread(name, mark.Render(ui.Name(e, "task", status)), p.Width))
	}
}

func (p *page) history(records []core.TaskRecord) {
	e := p.Env
	p.Heading(e.T("tasks.section.history"), e.T("tasks.section.newest"))
	for _, record := range slices.Backward(records) {
		what := e.EventMark("task." + record.Kind).Label(ui.Name(e, "record", record.Kind))
		p.Add(e.Truncate(what+"  "+e.Muted.Render(e.Stamp(record.Stamp)), p.Width))
		if record.Text != "" {
			p.Hang("  ", term.Text(record.Text))
		}
	}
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
