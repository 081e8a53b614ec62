package main

import (
	"fmt"
	"time"

	"wb/core"
)

func (p *printer) scheduleRow(s core.Schedule) []cell {
	status := p.muted(string(s.Status))
	switch s.Status {
	case core.ScheduleActive:
		status.style = p.theme.Good
	case core.SchedulePaused:
		status.style = p.theme.Warn
	}
	remarks := []string{labelled("next", dueTime(s.NextAt))}
	if s.Last != nil {
		remarks = append(remarks, fmt.Sprint("run ", s.Last.ID, " ", s.Last.Status))
	}
	return []cell{p.id(s.ID), status, {text: s.Rule.String()}, {text: "to " + s.Session}, {text: remarked(clip(s.Text, 60), join(remarks))}}
}

// dueTime names its zone, since the rule may be in another.
func dueTime(at time.Time) string { return onlyIf(!at.IsZero(), when(at)+at.Local().Format(" MST")) }

// scheduleChange shows the later due times too, from which a mistaken rule is plain to see.
func (p *printer) scheduleChange(s core.ScheduleDetail) {
	p.row(p.scheduleRow(s.Schedule)...)
	var later []string
	for _, at := range s.Upcoming[min(1, len(s.Upcoming)):] {
		later = append(later, when(at))
	}
	p.field("then", join(later))
}

func (p *printer) scheduleDetail(s core.ScheduleDetail) {
	p.scheduleChange(s)
	p.field("why", s.Why)
	p.field("created", stamped(s.Created))
	p.field("agent", s.Agent)
	p.field("directory", s.Directory)
	p.field("missed runs", s.Missed)
	p.field("results to", s.Tell)
	p.field("text", s.Text)
	if s.Last != nil {
		p.field("last result", join([]string{s.Last.Why, s.Last.Reply}))
	}
	p.field("you can", join(s.Verbs))
}

func (p *printer) scheduleRunRow(r core.ScheduleRun) []cell {
	status := cell{string(r.Status), p.theme.Warn}
	if r.Status == core.ScheduleRunCompleted {
		status.style = p.theme.Good
	}
	remarks := join([]string{onlyIf(r.Count > 1, fmt.Sprint(r.Count, " due times, to ", when(r.LastDueAt))), labelled("asked by", r.AskedBy)})
	outcome := clip(join([]string{r.Why, r.Reply}), 200)
	return []cell{p.id(r.ID), status, p.muted(when(r.DueAt)), p.muted(onlyIf(r.Message != 0, r.Message.String())), {text: remarked(outcome, remarks)}}
}
