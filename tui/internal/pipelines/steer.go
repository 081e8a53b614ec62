package pipelines

import (
	"fmt"
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/ui"
)

func (t *tab) cancelForm(p core.Pipeline) tea.Cmd {
	e := t.Env
	return e.Open(&ui.Form{
		Title: e.T("pipelines.cancel_title", p.ID), Note: e.T("pipelines.cancel_note"), Verb: e.T("pipelines.cancel"),
		Submit: func(ui.Values) ui.Request { return ui.Call(api.PipelineCancel, core.Ref{ID: p.ID.String()}, t.changed) },
	})
}

func (t *tab) injectForm(p core.Pipeline) tea.Cmd {
	e := t.Env
	return e.Open(&ui.Form{
		Title: e.T("pipelines.inject_title", p.ID), Note: e.Muted.Render(e.T("pipelines.inject_note")), Verb: e.T("pipeline_action.inject"),
		Fields: []ui.Field{{Name: "text", Label: e.T("tasks.field.text"), Multiline: true}},
		Submit: func(v ui.Values) ui.Request {
			return ui.Call(api.PipelineInject, core.PipelineInject{ID: p.ID.String(), Text: v["text"]}, func(core.Pipeline) tea.Cmd {
				return ui.Say(e.T("pipelines.inject_done", p.ID))
			})
		},
	})
}

func (t *tab) stepLabel(step core.PipelineStep) string {
	return fmt.Sprint(step.Number, ". ", t.Env.Words.Actor(step.Agent), "  ", ui.Name(t.Env, "step_status", step.Status))
}

func (t *tab) rerunForm(p core.Pipeline) tea.Cmd {
	e := t.Env
	from := []ui.Choice{{Label: e.T("pipelines.rerun_default")}}
	for _, step := range p.Steps {
		from = append(from, ui.Choice{Value: strconv.Itoa(step.Number), Label: t.stepLabel(step)})
	}
	return e.Open(&ui.Form{
		Title: e.T("pipelines.rerun_title", p.ID), Note: e.Muted.Render(e.T("pipelines.rerun_note")), Verb: e.T("pipeline_action.rerun"),
		Fields: []ui.Field{
			{Name: "from", Label: e.T("pipelines.field.from"), Choices: from},
			{Name: "prompt", Label: e.T("pipelines.field.prompt"), Hint: e.T("pipelines.hint.new_prompt"), Multiline: true},
		},
		Submit: func(v ui.Values) ui.Request {
			return ui.Call(api.PipelineRerun, core.PipelineRerun{ID: p.ID.String(), From: v.Number("from"), Prompt: v["prompt"]}, t.started)
		},
	})
}

// pickChat offers each session once: a speaker keeps its own for all its turns.
func (t *tab) pickChat(p core.Pipeline) tea.Cmd {
	var sessions []ui.Choice
	for _, step := range p.Steps {
		id := step.SessionID.String()
		if hasSession(step) && !slices.ContainsFunc(sessions, func(c ui.Choice) bool { return c.Value == id }) {
			sessions = append(sessions, ui.Choice{Value: id, Label: t.stepLabel(step)})
		}
	}
	return t.Env.Pick(p.ID.String(), t.Env.T("pipelines.steps"), sessions, func(id string) tea.Cmd {
		show, _ := ui.ShowSubject(id)
		return ui.Send(show)
	})
}
