package acpwire

import (
	"cmp"
	"encoding/json"
	"strings"

	"wb/core"
)

// PipelineRequest is the body of POST /pipelines.
type PipelineRequest struct {
	Mode  string `json:"mode"`
	Steps []struct {
		Agent    string      `json:"agent"`
		Prompt   string      `json:"prompt"`
		OutputAs string      `json:"output_as"`
		Timeout  json.Number `json:"timeout"`
	} `json:"steps"`
	Context        map[string]json.RawMessage `json:"context"`
	Participants   []string                   `json:"participants"`
	Topic          string                     `json:"topic"`
	InitialContext string                     `json:"initial_context"`
	Config         struct {
		MaxTurns            *int        `json:"max_turns"`
		TurnTimeoutSeconds  json.Number `json:"turn_timeout_seconds"`
		StopConditions      []string    `json:"stop_conditions"`
		NoProgressThreshold *int        `json:"no_progress_threshold"`
		A2ARules            *bool       `json:"a2a_rules"`
		Workdir             string      `json:"workdir"`
	} `json:"config"`
	recipient
}

// Run translates the request, less the fields that its mode has no use for.
func (r PipelineRequest) Run(callbacks Callbacks) (core.PipelineRun, error) {
	callback, err := callbacks.to(r.recipient)
	in := core.PipelineRun{Mode: r.Mode, Directory: r.Config.Workdir, Context: map[string]string{}, ACP: core.ACPOptions{FailLater: true, Callback: callback}}
	for name, value := range r.Context {
		// A value that is no string is filled in as its JSON.
		text := string(value)
		_ = json.Unmarshal(value, &text)
		in.Context[name] = text
	}
	if !strings.EqualFold(strings.TrimSpace(r.Mode), string(core.PipelineConversation)) {
		for _, step := range r.Steps {
			in.Steps = append(in.Steps, core.PlannedStep{Agent: step.Agent, Prompt: step.Prompt, OutputAs: step.OutputAs, Timeout: step.Timeout.String()})
		}
		return in, err
	}
	config := r.Config
	in.Participants, in.Topic, in.InitialContext, in.Scratch = r.Participants, r.Topic, r.InitialContext, config.Workdir == ""
	in.MaxTurns, in.NoProgressThreshold, in.StopConditions = config.MaxTurns, config.NoProgressThreshold, config.StopConditions
	in.TurnTimeout, in.NoRules = cmp.Or(config.TurnTimeoutSeconds.String(), "120"), config.A2ARules != nil && !*config.A2ARules
	if config.StopConditions != nil && len(config.StopConditions) == 0 {
		in.StopConditions = []string{string(core.StopMaxTurns)}
	}
	return in, err
}

// ReceiptOf answers the request that started a pipeline. Clients expect pending, however far it has come.
func ReceiptOf(p core.Pipeline) map[string]any {
	receipt := map[string]any{"pipeline_id": p.UUID, "status": core.PipelinePending, "mode": p.Mode}
	if p.Talk == nil {
		receipt["steps"] = len(p.Steps)
	} else {
		receipt["participants"], receipt["topic"] = participants(p.Talk), p.Talk.Topic
	}
	return receipt
}

// PipelineOf describes a pipeline, without a conversation's transcript.
func PipelineOf(p core.Pipeline) map[string]any {
	wire := map[string]any{"pipeline_id": p.UUID, "mode": p.Mode, "status": p.Status, "created_at": unixSeconds(p.Started.At), "shared_cwd": p.Directory}
	if p.Status.Ended() {
		wire["duration"] = seconds(p.Started.At, p.EndedAt)
	}
	// Clients poll for completed or failed, and know no other end.
	if p.Status == core.PipelineFailed || p.Status == core.PipelineCancelled {
		wire["status"], wire["error"] = core.PipelineFailed, p.Why
	}
	steps := []map[string]any{}
	if talk := p.Talk; talk != nil {
		for _, name := range participants(talk) {
			steps = append(steps, map[string]any{"agent": name, "status": core.StepPending})
		}
		wire["participants"], wire["topic"], wire["initial_context"] = participants(talk), talk.Topic, talk.InitialContext
		wire["turns"], wire["stop_reason"] = talk.Turns, talk.StopReason
		wire["config"] = map[string]any{
			"max_turns": talk.MaxTurns, "turn_timeout_seconds": talk.TurnTimeoutSeconds, "stop_conditions": talk.StopConditions,
			"no_progress_threshold": talk.NoProgressThreshold, "a2a_rules": !talk.NoRules,
		}
	} else {
		for _, step := range p.Steps {
			steps = append(steps, stepOf(step))
		}
	}
	wire["steps"] = steps
	return wire
}

func stepOf(step core.PipelineStep) map[string]any {
	wire := map[string]any{"agent": step.Agent, "status": step.Status}
	switch step.Status {
	case core.StepCompleted:
		wire["result"], wire["duration"] = step.Result, seconds(step.StartedAt, step.EndedAt)
	case core.StepFailed, core.StepCancelled, core.StepUnknown:
		wire["status"], wire["error"], wire["duration"] = core.StepFailed, failure(step.Status, step.Why), seconds(step.StartedAt, step.EndedAt)
	default:
	}
	return wire
}

// TranscriptOf gives the finished turns of a conversation.
func TranscriptOf(p core.Pipeline) []map[string]any {
	turns := []map[string]any{}
	for _, step := range p.Steps {
		if step.Status == core.StepCompleted {
			turns = append(turns, map[string]any{
				"turn": len(turns) + 1, "agent": step.Agent, "content": cmp.Or(step.Result, step.Prompt), "duration": seconds(step.StartedAt, step.EndedAt),
			})
		}
	}
	return turns
}

func participants(talk *core.Talk) (names []string) {
	for _, speaker := range talk.Participants {
		names = append(names, speaker.Name)
	}
	return names
}
