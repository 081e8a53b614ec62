package core

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	maxPipelineSteps = 100
	maxSpeakers      = 16
	maxTalkTurns     = 200
	pipelineTitle    = 80
)

// plan checks a request, and gives the pipeline that it asks for. Its refusals start with the
// words that ACP Bridge clients look for.
func (in PipelineRun) plan() (p *Pipeline, err error) {
	p = &Pipeline{Scratch: in.Scratch, Callback: in.ACP.Callback}
	modes := []PipelineMode{PipelineSequence, PipelineParallel, PipelineRace, PipelineRandom, PipelineConversation}
	if p.Mode, err = parseChoice("mode", cmp.Or(in.Mode, string(PipelineSequence)), modes...); err != nil {
		return nil, Errorf(Invalid, "invalid mode: %s; use %s", clip(in.Mode, 40), either(modes))
	}
	if p.Title, err = cleanLine("the title", in.Title); err != nil {
		return nil, err
	}
	if p.Directory, err = cleanDirectory(in.Directory); err != nil {
		return nil, err
	}
	if p.Scratch && p.Directory != "" {
		return nil, Errorf(Invalid, "give a directory or ask for a scratch folder, not both")
	}
	if p.Context, err = cleanVariables(in.Context); err != nil {
		return nil, err
	}
	if p.Mode == PipelineConversation {
		if p.Talk, err = in.planTalk(p.Context); err != nil {
			return nil, err
		}
		p.Title = cmp.Or(p.Title, clip(p.Talk.Topic, pipelineTitle))
		return p, nil
	}
	if p.Steps, err = in.planSteps(); err != nil {
		return nil, err
	}
	p.Title = cmp.Or(p.Title, clip(p.Steps[0].Prompt, pipelineTitle))
	return p, nil
}

func (in PipelineRun) planSteps() ([]PipelineStep, error) {
	switch {
	case len(in.Steps) == 0:
		return nil, Errorf(Invalid, "steps required; give each an agent and a prompt")
	case len(in.Steps) > maxPipelineSteps:
		return nil, Errorf(TooLarge, "a pipeline has at most %d steps", maxPipelineSteps)
	case len(in.Participants)+len(in.StopConditions) > 0 || in.Topic+in.InitialContext+in.TurnTimeout != "" ||
		in.MaxTurns != nil || in.NoProgressThreshold != nil || in.NoRules:
		return nil, Errorf(Invalid, "participants, a topic and the rules of turns belong to the mode conversation; choose it, or leave them out")
	}
	steps := make([]PipelineStep, len(in.Steps))
	for i, asked := range in.Steps {
		step, of := &steps[i], fmt.Sprint(" of step ", i+1)
		step.Number, step.Status = i+1, StepPending
		err := cmp.Or(
			set(&step.Agent, &asked.Agent, "the agent"+of, cleanLine), set(&step.Prompt, &asked.Prompt, "the prompt"+of, requiredText),
			set(&step.OutputAs, &asked.OutputAs, "output_as"+of, cleanVariableName))
		if err == nil && step.Agent == "" {
			err = Errorf(Invalid, "step %d names no agent", i+1)
		}
		if err == nil {
			step.TimeoutSeconds, err = parseTimeout("the timeout"+of, asked.Timeout)
		}
		if err != nil {
			return nil, err
		}
	}
	return steps, nil
}

func (in PipelineRun) planTalk(values map[string]string) (talk *Talk, err error) {
	talk = &Talk{MaxTurns: *cmp.Or(in.MaxTurns, new(10)), NoProgressThreshold: *cmp.Or(in.NoProgressThreshold, new(2)), NoRules: in.NoRules}
	agents := splitList(in.Participants)
	switch {
	case len(agents) < 2:
		return nil, Errorf(Invalid, "conversation requires at least 2 participants; name the agents that take part")
	case len(agents) > maxSpeakers:
		return nil, Errorf(TooLarge, "a conversation has at most %d participants", maxSpeakers)
	case strings.TrimSpace(in.Topic) == "":
		return nil, Errorf(Invalid, "conversation requires a topic; say what they are to talk about")
	case len(in.Steps) > 0:
		return nil, Errorf(Invalid, "a conversation has participants and a topic, and no steps")
	case talk.MaxTurns < 1 || talk.MaxTurns > maxTalkTurns:
		return nil, Errorf(Invalid, "max_turns is %d; use 1 to %d", talk.MaxTurns, maxTalkTurns)
	case talk.NoProgressThreshold < 1:
		return nil, Errorf(Invalid, "no_progress_threshold is %d; use 1 or more", talk.NoProgressThreshold)
	}
	for _, agent := range agents {
		speaker := Speaker{Name: clip(agent, maxNameChars), Agent: clip(agent, maxNameChars)}
		for n := 2; talk.speaker(speaker.Name) >= 0; n++ {
			speaker.Name = fmt.Sprint(speaker.Agent, "-", n)
		}
		talk.Participants = append(talk.Participants, speaker)
	}
	filled := func(field, text string) (string, error) {
		text, err := cleanText(field, text)
		if err != nil {
			return "", err
		}
		return fillIn(field, text, values)
	}
	if err := cmp.Or(set(&talk.Topic, &in.Topic, "the topic", filled), set(&talk.InitialContext, &in.InitialContext, "the initial context", filled)); err != nil {
		return nil, err
	}
	if talk.TurnTimeoutSeconds, err = parseTimeout("the turn timeout", in.TurnTimeout); err != nil {
		return nil, err
	}
	conditions := []string{strings.ReplaceAll(strings.Join(in.StopConditions, ","), "-", "_")}
	if talk.StopConditions, err = parseChoices("stop condition", conditions, StopDone, StopConsensus, StopNoProgress, StopMaxTurns); len(talk.StopConditions) == 0 {
		talk.StopConditions = []Stop{StopDone}
	}
	return talk, err
}

// speaker gives a participant's place, or -1.
func (t *Talk) speaker(name string) int {
	return slices.IndexFunc(t.Participants, func(s Speaker) bool { return strings.EqualFold(s.Name, name) })
}

// parseTimeout reads a length of time, or a bare number of seconds. Blank text and 0 are no limit.
func parseTimeout(field, text string) (seconds int, _ error) {
	if text = strings.TrimSpace(text); text == "" || text == "0" {
		return 0, nil
	}
	spelled := text
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		spelled += "s"
	}
	span, ok := ParseSpan(spelled)
	if !ok {
		return 0, Errorf(Invalid, "%s is %q; write a length of time such as 90s or 10m", field, clip(text, 40))
	}
	return int(math.Ceil(span.Seconds())), nil
}

func cleanVariables(given map[string]string) (map[string]string, error) {
	if err := withinListLimit("the context", len(given)); err != nil {
		return nil, err
	}
	values := map[string]string{}
	for key, value := range given {
		name, err := cleanVariableName("a name in the context", key)
		if err != nil {
			return nil, err
		}
		if values[name], err = cleanText("the value of "+name, value); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func cleanVariableName(field, name string) (string, error) {
	name, err := cleanLine(field, name)
	if err == nil && strings.ContainsAny(name, "{}") {
		err = Errorf(Invalid, "%s is %q; write it without braces, and as {{name}} only in a prompt", field, name)
	}
	return name, err
}

// fillIn replaces each {{name}} that has a value, in one pass, so that a value's own braces stay text.
func fillIn(field, text string, values map[string]string) (string, error) {
	var filled strings.Builder
	for text != "" && filled.Len() <= MaxTextBytes {
		head, tail, closed := strings.Cut(text, "}}")
		if open := strings.LastIndex(head, "{{"); closed && open >= 0 {
			if value, known := values[head[open+2:]]; known {
				head, closed = head[:open]+value, false
			}
		}
		if filled.WriteString(head); closed {
			filled.WriteString("}}")
		}
		text = tail
	}
	if filled.Len() > MaxTextBytes {
		return "", Errorf(TooLarge, "%s is over the limit of 1 MiB once its values are filled in; pass long results in files", field)
	}
	return filled.String(), nil
}
