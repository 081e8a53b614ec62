package pipelines

import (
	"fmt"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// mostAgents is how many the form has room for. A longer pipeline is run from a file.
const mostAgents = 6

// modeForm asks what decides the fields of the next form.
func (t *tab) modeForm() tea.Cmd {
	e, agents := t.Env, t.Env.AgentChoices()
	if len(agents) == 0 {
		return ui.Send(ui.Notice{Text: e.T("chat.no_bridge"), Failed: true})
	}
	modes := ui.Choices(e, "pipeline_mode", core.PipelineSequence, core.PipelineParallel, core.PipelineRace, core.PipelineRandom, core.PipelineConversation)
	for i, mode := range modes {
		modes[i].Label = term.Pad(mode.Label, len(core.PipelineConversation)+2) + ui.Name(e, "pipeline_mode_hint", mode.Value)
	}
	var counts []ui.Choice
	for n := 2; n <= mostAgents; n++ {
		counts = append(counts, ui.Choice{Value: strconv.Itoa(n)})
	}
	return e.Open(&ui.Form{
		Title: e.T("pipelines.new_title"), Verb: e.T("pipelines.continue"),
		Fields: []ui.Field{{Name: "mode", Label: e.T("pipelines.field.mode"), Choices: modes, Stacked: true}, {Name: "count", Label: e.T("pipelines.field.count"), Choices: counts}},
		Apply: func(v ui.Values) tea.Cmd {
			// Each step starts on another agent, as far as there are any.
			seats := make([]ui.Field, *v.Number("count"))
			for i := range seats {
				seats[i] = ui.Field{Name: nth("agent", i), Value: agents[i%len(agents)].Value, Choices: agents}
			}
			return t.runForm(core.PipelineMode(v["mode"]), seats)
		},
	})
}

func nth(name string, i int) string { return fmt.Sprint(name, i) }

// runForm asks for the rest. Each of seats chooses an agent.
func (t *tab) runForm(mode core.PipelineMode, seats []ui.Field) tea.Cmd {
	e, fields := t.Env, t.stepFields(mode, seats)
	if mode == core.PipelineConversation {
		fields = t.talkFields(seats)
	}
	return e.Open(&ui.Form{
		Title: e.Join(e.T("pipelines.new_title"), ui.Name(e, "pipeline_mode", mode)), Topic: "pipeline", Verb: e.T("pipelines.run"),
		Note:   e.Muted.Render(ui.Name(e, "pipeline_mode_hint", mode)),
		Fields: append(fields, ui.Field{Name: "directory", Label: e.T("chat.directory"), Hint: e.T("chat.directory_hint")}),
		Submit: func(v ui.Values) ui.Request {
			in := core.PipelineRun{Mode: string(mode), Directory: strings.TrimSpace(v["directory"]), Topic: v["topic"], MaxTurns: v.Number("turns")}
			if in.MaxTurns == nil && strings.TrimSpace(v["turns"]) != "" {
				return ui.Refuse(e.T("pipelines.not_a_number"))
			}
			if mode == core.PipelineConversation {
				in.TurnTimeout, in.StopConditions = v["timeout"], chosenStops(v)
			}
			for i, seat := range seats {
				if mode == core.PipelineConversation {
					in.Participants = append(in.Participants, v[seat.Name])
				} else {
					in.Steps = append(in.Steps, core.PlannedStep{Agent: v[seat.Name], Prompt: v[nth("prompt", i)], OutputAs: v[nth("output", i)], Timeout: v["timeout"]})
				}
			}
			return ui.Call(api.PipelineRun, in, t.started)
		},
	})
}

func (t *tab) stepFields(mode core.PipelineMode, seats []ui.Field) (fields []ui.Field) {
	e := t.Env
	for i, seat := range seats {
		seat.Label = e.T("pipelines.step", i+1)
		fields = append(fields, seat, ui.Field{Name: nth("prompt", i), Label: "  " + e.T("pipelines.field.prompt"), Multiline: true})
		if mode == core.PipelineSequence && i < len(seats)-1 {
			fields = append(fields, ui.Field{Name: nth("output", i), Label: "  " + e.T("pipelines.field.output_as"), Hint: e.T("pipelines.hint.output_as")})
		}
	}
	return append(fields, ui.Field{Name: "timeout", Label: e.T("pipelines.field.timeout"), Hint: e.T("pipelines.hint.step_timeout")})
}

func (t *tab) talkFields(seats []ui.Field) []ui.Field {
	e := t.Env
	fields := []ui.Field{{Name: "topic", Label: e.T("pipelines.field.topic"), Multiline: true}}
	for i, seat := range seats {
		seat.Label = e.T("pipelines.speaker", i+1)
		fields = append(fields, seat)
	}
	fields = append(fields,
		ui.Field{Name: "turns", Label: e.T("pipelines.field.max_turns"), Hint: e.T("tasks.default")},
		ui.Field{Name: "timeout", Label: e.T("pipelines.field.timeout"), Hint: e.T("pipelines.hint.turn_timeout")})
	for _, stop := range optionalStops() {
		field := ui.Field{Name: string(stop), Label: ui.Name(e, "pipeline_until", strings.ToLower(string(stop))), Choices: []ui.Choice{
			{Value: string(stop), Label: e.T("pipelines.stops")}, {Label: e.T("pipelines.goes_on")},
		}}
		if stop == core.StopDone {
			field.Value = string(stop)
		}
		fields = append(fields, field)
	}
	return fields
}

func optionalStops() []core.Stop {
	return []core.Stop{core.StopDone, core.StopConsensus, core.StopNoProgress}
}

// chosenStops names the turn limit too, since to name no stop is to take the default.
func chosenStops(v ui.Values) []string {
	stops := []string{string(core.StopMaxTurns)}
	for _, stop := range optionalStops() {
		if v[string(stop)] != "" {
			stops = append(stops, string(stop))
		}
	}
	return stops
}
