package pipelines

import (
	"strconv"
	"strings"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/markdown"
	"wb/tui/internal/ui"
)

const (
	// listedTurns is how many of a conversation's latest turns head its page, and markedSteps how many steps have a mark in the list.
	listedTurns, markedSteps = 8, 12
	// liveLines is how much of a running step's reply stands under its row.
	liveLines = 2
)

func latest[T any](all []T, count int) []T { return all[max(len(all)-count, 0):] }

func stopName(e *ui.Env, stop core.Stop) string {
	return ui.Name(e, "pipeline_stop", strings.ToLower(string(stop)))
}

func (t *tab) entries() []ui.Entry {
	e, entries := t.Env, make([]ui.Entry, len(t.pipelines.Items))
	for i, p := range t.pipelines.Items {
		var marks []string
		for _, step := range latest(p.Steps, markedSteps) {
			marks = append(marks, ui.RunMark(e, step.Status).String())
		}
		mark := ui.RunMark(e, p.Status)
		entries[i] = ui.Entry{
			Key: p.ID.String(), Mark: mark, Name: p.ID.String(), Title: term.Line(p.Title), When: e.Words.Time(p.Started.At, e.Now()),
			State: e.Join(mark.Render(ui.Name(e, "pipeline_status", p.Status)), e.Muted.Render(ui.Name(e, "pipeline_mode", p.Mode)), strings.Join(marks, " ")),
		}
	}
	return entries
}

// page puts the steps' progress first, where it stays in view, and their words below.
func (t *tab) page(p *ui.Page, pipeline core.Pipeline) {
	e, steps := p.Env, pipeline.Steps
	p.Title(pipeline.ID.String(), term.Line(pipeline.Title))
	p.Wrap(e.Join(ui.RunMark(e, pipeline.Status).Label(ui.Name(e, "pipeline_status", pipeline.Status)),
		e.Muted.Render(e.Join(ui.Name(e, "pipeline_mode", pipeline.Mode), e.Stamp(pipeline.Started)))))
	p.Fact(e.T("tasks.field.why"), term.Text(pipeline.Why))
	if pipeline.RerunOf != 0 {
		p.Fact(e.T("pipelines.field.rerun_of"), e.Accent.Render(pipeline.RerunOf.String()))
	}
	p.Fact(e.T("chat.directory"), term.Line(pipeline.Directory))
	talk := pipeline.Talk
	if talk != nil {
		p.Fact(e.T("pipelines.field.stopped"), stopName(e, talk.StopReason))
		p.Heading(e.T("pipelines.turns"), e.T("pipelines.turns_done", talk.Turns, talk.MaxTurns))
		steps = latest(steps, listedTurns)
	} else {
		p.Heading(e.T("pipelines.steps"), strconv.Itoa(len(steps)))
	}
	for _, step := range steps {
		t.progress(p, step)
	}
	if talk != nil {
		p.Passage(e.T("pipelines.field.topic"), "", talk.Topic)
	}
	for _, step := range pipeline.Steps {
		t.words(p, step, talk != nil)
	}
}

// reply is as much of a step's as has come, by the stream or else by the last fetch.
func (t *tab) reply(step core.PipelineStep) string {
	if live := t.Env.Live[step.SessionID]; step.Status == core.StepRunning && live.Message == step.Message && len(live.Text) > len(step.Result) {
		return live.Text
	}
	return step.Result
}

func (t *tab) progress(p *ui.Page, step core.PipelineStep) {
	e, mark := p.Env, ui.RunMark(p.Env, step.Status)
	status, about := ui.Name(e, "step_status", step.Status), ""
	switch {
	case step.Injected:
		status = e.T("pipelines.injected")
	case step.Reused:
		about = e.T("pipelines.reused")
	case step.StartedAt.IsZero():
	case step.EndedAt.IsZero():
		about = e.T("pipelines.since", e.Words.Moment(step.StartedAt, e.Now()))
	default:
		about = e.Words.Duration(step.EndedAt.Sub(step.StartedAt))
	}
	name := e.Fit(term.Line(e.Words.Actor(step.Agent)), min(p.Width/4, 18))
	p.Add(e.Spread(mark.String()+term.PadLeft(strconv.Itoa(step.Number), 3)+"  "+name+" "+mark.Render(status), e.Muted.Render(about), p.Width))
	const indent = "      "
	if step.Why != "" {
		p.Hang(indent, e.Muted.Render(term.Line(step.Why)))
	}
	if reply := strings.TrimSpace(t.reply(step)); step.Status == core.StepRunning && reply != "" {
		paragraph := reply[strings.LastIndex(reply, "\n")+1:]
		for _, line := range latest(term.Wrap(term.Line(paragraph), p.Width-len(indent)), liveLines) {
			p.Add(indent + e.Muted.Render(line))
		}
	}
}

func (t *tab) words(p *ui.Page, step core.PipelineStep, turn bool) {
	e, title, output := p.Env, p.Env.T("pipelines.step", step.Number), ""
	if turn {
		title = e.T("pipelines.turn", step.Number)
	}
	if step.OutputAs != "" {
		output = "{{" + term.Line(step.OutputAs) + "}}"
	}
	if p.Heading(title, e.Join(term.Line(e.Words.Actor(step.Agent)), output)); step.Prompt != "" {
		p.Barred(e.Accent.Render(e.Glyph("│ ", "| ")), term.Text(step.Prompt))
	}
	if look := e.Look(p.Width); t.rendered == nil || t.look != look {
		t.rendered, t.look = map[core.MessageID][]string{}, look
	}
	lines, kept := t.rendered[step.Message]
	if !kept {
		if lines = markdown.Render(e.Theme, t.reply(step), p.Width); step.Status == core.StepCompleted && step.Message != 0 {
			t.rendered[step.Message] = lines
		}
	}
	p.Add(lines...)
}
