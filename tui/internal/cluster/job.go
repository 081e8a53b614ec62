package cluster

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

const logLines = 500

// jobPage is one job's details above the end of its log, which it follows.
type jobPage struct {
	env                  *ui.Env
	job                  core.Job
	log                  core.JobLog
	jobLoader, logLoader ui.Loader
	// back is how many lines the person has scrolled up from the log's end.
	back int
}

func (p *jobPage) load() tea.Cmd {
	return tea.Batch(
		p.jobLoader.Fetch(p.env, ui.Call(api.JobShow, core.Ref{ID: p.job.ID}, func(job core.Job) tea.Cmd { p.job = job; return nil })),
		p.logLoader.Fetch(p.env, ui.Call(api.JobLog, core.JobLogQuery{ID: p.job.ID, Lines: logLines}, func(log core.JobLog) tea.Cmd { p.log = log; return nil })),
	)
}

func (p *jobPage) view(width, height int) (frame ui.Frame) {
	e := p.env
	detail := painter(e, width).JobDetail(p.job)
	if most := max(height/2, 3); len(detail) > most {
		detail[most-2].Text, detail[most-1].Text = e.Muted.Render(e.T("cluster.more", len(detail)-most+1)), ""
		detail = detail[:most]
	}
	for _, line := range detail {
		frame.Add("  " + line.Text)
	}
	frame.Add("  " + e.Heading(e.T("cluster.log"), term.Line(p.log.Path), width-3))
	var log []string
	switch {
	case p.logLoader.Err != nil:
		log = term.Wrap(e.Muted.Render(term.Line(p.logLoader.Err.Error())), width-3)
	case !p.logLoader.Loaded:
		log = []string{e.Muted.Render(e.T("word.loading"))}
	case p.log.Text == "":
		log = []string{e.Muted.Render(e.T("cluster.log_empty"))}
	default:
		for line := range strings.SplitSeq(term.Text(p.log.Text), "\n") {
			log = append(log, term.Wrap(line, width-3)...)
		}
	}
	room := max(height-len(frame.Lines), 0)
	p.back = min(p.back, max(len(log)-room, 0))
	end := len(log) - p.back
	for _, line := range log[max(end-room, 0):end] {
		frame.Add("  " + line)
	}
	return frame
}

func jobActions(e *ui.Env, job core.Job) (actions []ui.Action) {
	id := term.Line(job.ID)
	offer := func(verb, key string, form ui.Form) {
		if form.Title, form.Verb = e.T("cluster."+verb+"_title", id), e.T("cluster."+verb); slices.Contains(job.Verbs, verb) {
			actions = append(actions, ui.Action{Key: key, Label: "cluster." + verb, Writes: true, Run: func() tea.Cmd { return e.Open(&form) }})
		}
	}
	if job.Task != 0 {
		actions = append(actions, ui.Action{Key: "t", Label: "cluster.go_task", Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Tasks, Task: job.Task}) }})
	}
	offer("link", "l", ui.Form{
		Fields: []ui.Field{{Name: "task", Label: e.T("cluster.task"), Hint: "T-14"}},
		Submit: func(v ui.Values) ui.Request {
			return ui.Call(api.JobLink, core.JobLink{ID: job.ID, Task: v["task"]}, nil)
		},
	})
	offer("cancel", "x", ui.Form{
		Note:   term.Line(job.Name),
		Submit: func(ui.Values) ui.Request { return ui.Call(api.JobCancel, core.Ref{ID: job.ID}, nil) },
	})
	return actions
}
