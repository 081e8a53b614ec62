package schedules

import (
	"strconv"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/markdown"
	"wb/tui/internal/ui"
)

func mark(e *ui.Env, status core.ScheduleStatus) term.Mark {
	switch status {
	case core.ScheduleActive:
		return e.Task(core.TaskTodo, true)
	case core.ScheduleRemoved:
		return e.Task(core.TaskCancelled, false)
	default:
		return ui.RunMark(e, status)
	}
}

func rule(e *ui.Env, r core.ScheduleRule) string {
	switch r.Kind {
	case core.ScheduleInterval:
		return e.T("schedules.every", term.Line(r.Every))
	case core.ScheduleCron:
		return e.Join(e.T("schedules.cron", term.Line(r.Cron)), term.Line(r.Zone))
	default:
		return e.T("schedules.once", e.Words.Moment(r.At, e.Now()))
	}
}

func (t *tab) entries() []ui.Entry {
	e, entries := t.Env, make([]ui.Entry, len(t.schedules))
	for i, s := range t.schedules {
		when, last := ui.Name(e, "schedules.status", s.Status), ""
		if s.Status == core.ScheduleActive && !s.NextAt.IsZero() {
			when = e.T("schedules.next", e.Words.Time(s.NextAt, e.Now()))
		}
		if s.Last != nil {
			last = ui.RunMark(e, s.Last.Status).Render(e.T("schedules.last", ui.Name(e, "schedules.outcome", s.Last.Status)))
		}
		entries[i] = ui.Entry{
			Key: s.ID.String(), Mark: mark(e, s.Status), Name: s.ID.String(), Title: term.Line(s.Text), When: when,
			State: e.Join(last, e.Muted.Render(e.Join(rule(e, s.Rule), term.Line(s.Session)))),
		}
	}
	return entries
}

func page(p *ui.Page, s detail) {
	e := p.Env
	p.Title(s.ID.String(), rule(e, s.Rule))
	p.Wrap(e.Join(mark(e, s.Status).Label(ui.Name(e, "schedules.status", s.Status)), term.Line(s.Why), e.Muted.Render(e.Stamp(s.Created))))
	p.Add("")
	upcoming := make([]string, len(s.Upcoming))
	for i, at := range s.Upcoming {
		upcoming[i] = e.Words.Moment(at, e.Now())
	}
	p.Fact(e.T("schedules.field.text"), term.Text(s.Text))
	p.Fact(e.T("schedules.field.upcoming"), e.Join(upcoming...))
	p.Fact(e.T("schedules.field.target"), e.Join(term.Line(s.Session), e.Muted.Render(e.Join(term.Line(s.Agent), term.Line(s.Directory)))))
	p.Fact(e.T("schedules.field.missed"), ui.Name(e, "schedules.missed", s.Missed))
	p.Fact(e.T("schedules.field.tell"), ui.Name(e, "schedules.tell", s.Tell))

	count := strconv.Itoa(s.runs.Total)
	if s.runs.Total > len(s.runs.Items) {
		count = e.T("schedules.latest", len(s.runs.Items), s.runs.Total)
	}
	if p.Heading(e.T("schedules.log"), count); s.runs.Total == 0 {
		p.Wrap(e.Muted.Render(e.T("schedules.no_run")))
	}
	for _, run := range s.runs.Items {
		logEntry(p, run)
	}
}

func logEntry(p *ui.Page, run core.ScheduleRun) {
	e, about := p.Env, p.Env.Words.Moment(run.DueAt, p.Env.Now())
	if run.Count > 1 {
		about = e.Join(about, e.T("schedules.times", run.Count, e.Words.Moment(run.LastDueAt, e.Now())))
	}
	if run.AskedBy != "" {
		about = e.Join(about, e.T("schedules.asked_by", term.Line(e.Words.Actor(run.AskedBy))))
	}
	if p.Wrap(ui.RunMark(e, run.Status).Label(ui.Name(e, "schedules.outcome", run.Status)) + "  " + e.Muted.Render(about)); run.Why != "" {
		p.Hang("  ", term.Text(run.Why))
	}
	p.Indent(markdown.Render(e.Theme, run.Reply, p.Width-2))
}
