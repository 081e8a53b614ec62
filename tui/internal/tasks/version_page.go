package tasks

import (
	"strconv"
	"strings"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

func (p *page) version(v core.Version) {
	e, counts := p.Env, v.Progress
	state := e.Version(v.Status).Label(ui.Name(e, "version", v.Status))
	if v.Release != nil {
		state = e.Join(state, e.Muted.Render(e.Stamp(*v.Release)))
	}
	if v.Late {
		state = e.Join(state, e.Bad.Render(e.T("word.late")))
	}
	p.Wrap(e.Bold.Render(term.Line(v.ID)))
	p.Wrap(state)
	p.Add("")
	p.Fact(e.T("tasks.field.goal"), term.Text(v.Goal))
	if v.Due != "" {
		p.Fact(e.T("tasks.field.due"), term.Line(e.Words.Date(v.Due, e.Now())))
	}
	switch {
	case !v.ETA.IsZero():
		p.Fact(e.T("tasks.field.eta"), e.Words.Moment(v.ETA, e.Now()))
	case len(v.CriticalPath) > 0:
		p.Fact(e.T("tasks.field.eta"), e.T("tasks.eta_unknown"))
	}

	p.Heading(e.T("tasks.section.progress"), e.T("graph.progress", counts.Accepted, counts.Total))
	p.Add(e.Meter(float64(counts.Accepted)/float64(max(counts.Total, 1)), e.Good, p.Width))
	for _, group := range []struct {
		status core.TaskStatus
		count  int
	}{
		{core.TaskAccepted, counts.Accepted},
		{core.TaskDone, counts.Done},
		{core.TaskDoing, counts.Doing},
		{core.TaskBlocked, counts.Blocked},
		{statusReady, counts.Ready},
		{core.TaskTodo, counts.Todo - counts.Ready},
		{core.TaskCancelled, counts.Cancelled},
	} {
		if group.count == 0 {
			continue
		}
		name := ui.Name(e, "task", group.status)
		if group.status == core.TaskTodo {
			name = e.T("graph.waiting")
		}
		p.Add(term.Pad(e.Task(group.status, group.status == statusReady).Label(name), ui.LabelWidth+2) + strconv.Itoa(group.count))
	}
	path := strings.Join(names(v.CriticalPath), " → ")
	if v.CriticalPathLength > len(v.CriticalPath) {
		path += " → …"
	}
	p.Passage(e.T("tasks.section.critical"), strconv.Itoa(v.CriticalPathLength), e.Punctuation(path))
}

func names(ids []core.TaskID) []string {
	texts := make([]string, len(ids))
	for i, id := range ids {
		texts[i] = id.String()
	}
	return texts
}
