package tasks

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

func (p *page) taskHead(task core.TaskBrief) {
	e := p.env
	p.hang(e.Accent.With(e.Bold).Render(task.ID.String())+"  ", e.Bold.Render(term.Line(task.Title)))
	flags := task.Flags
	task.Flags, task.ETA = nil, time.Time{} // Each has a line of its own.
	p.wrap(e.Join(p.painter.Status(task, p.width), e.Muted.Render(e.Words.Age(task.StatusAt, e.Now()))))
	for _, flag := range flags {
		p.wrap(e.Warning().Label(ui.Name(e, "tasks.flag", flag)))
	}
}

// task lays a task out in the order in which someone who must accept it reads it.
func (p *page) task(task *core.TaskDetail) {
	e := p.env
	p.taskHead(task.TaskBrief)
	p.add("")
	p.taskFacts(task.Task)
	p.passage(e.T("tasks.section.blocker"), "", task.Blocker)
	p.passage(e.T("tasks.field.criteria"), "", task.Criteria)
	if report := task.Report; report != nil {
		p.passage(e.T("tasks.section.report"), p.stamp(report.Stamp), report.Summary)
		p.fact(e.T("tasks.field.commit"), term.Line(report.Commit))
	}
	if acceptance := task.Acceptance; acceptance != nil {
		p.passage(e.T("tasks.section.acceptance"), p.stamp(acceptance.Stamp), acceptance.Evidence)
	}
	if integration := task.Integration; integration != nil {
		p.passage(e.T("tasks.section.integration"), p.stamp(integration.Stamp), e.T("tasks.merged", integration.Version))
	}
	p.passage(e.T("tasks.field.body"), "", task.Body)
	p.relatives(e.T("tasks.field.needs"), task.Prerequisites)
	p.relatives(e.T("tasks.section.dependants"), task.Dependants)
	p.relatives(e.T("tasks.section.children"), task.Children)
	p.history(task.History)
}

func (p *page) taskFacts(task core.Task) {
	e := p.env
	p.fact(e.T("tasks.field.version"), cmp.Or(term.Line(task.Version), e.T("word.none")))
	p.fact(e.T("tasks.field.assignee"), cmp.Or(term.Line(e.Words.Actor(task.Assignee)), e.T("word.unassigned")))
	p.fact(e.T("tasks.field.priority"), "P"+strconv.Itoa(task.Priority))
	if !task.ETA.IsZero() {
		p.fact(e.T("tasks.field.eta"), e.Words.Moment(task.ETA, e.Now()))
	}
	if task.Attempt > 1 {
		p.fact(e.T("tasks.field.attempt"), strconv.Itoa(task.Attempt))
	}
	if task.Parent != 0 {
		p.link(task.Parent)
		p.fact(e.T("tasks.field.parent"), e.Accent.Render(task.Parent.String()))
	}
	p.fact(e.T("tasks.field.labels"), term.Line(strings.Join(task.Labels, ", ")))
	p.fact(e.T("tasks.field.repo"), term.Line(task.Repo))
	p.fact(e.T("tasks.field.paths"), term.Line(strings.Join(task.Paths, ", ")))
	p.fact(e.T("tasks.field.check"), e.Code.Render(term.Line(task.Check)))
}

// link makes the next line lead to a task.
func (p *page) link(id core.TaskID) {
	if p.links == nil {
		p.links = map[int]core.TaskID{}
	}
	p.links[len(p.lines)] = id
}

func (p *page) relatives(title string, tasks []core.TaskBrief) {
	if len(tasks) == 0 {
		return
	}
	e := p.env
	p.heading(title, strconv.Itoa(len(tasks)))
	for _, task := range tasks {
		mark, status := e.Task(task.Status, task.Ready), task.Status
		if task.Ready {
			status = statusReady
		}
		p.link(task.ID)
		name := mark.String() + " " + e.Accent.Render(task.ID.String()) + "  " + term.Line(task.Title)
		p.add(e.Spread(name, mark.Render(ui.Name(e, "task", status)), p.width))
	}
}

func (p *page) history(records []core.TaskRecord) {
	e := p.env
	p.heading(e.T("tasks.section.history"), e.T("tasks.section.newest"))
	for _, record := range slices.Backward(records) {
		what := e.EventMark("task." + record.Kind).Label(ui.Name(e, "record", record.Kind))
		p.add(e.Truncate(what+"  "+e.Muted.Render(p.stamp(record.Stamp)), p.width))
		if record.Text != "" {
			p.hang("  ", term.Text(record.Text))
		}
	}
}
