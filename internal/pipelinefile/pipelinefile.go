// Package pipelinefile reads a pipeline from YAML, of which JSON is a part.
package pipelinefile

import (
	"wb/core"
	"wb/core/yamltext"
)

type pipeline struct {
	Mode      yamltext.Word            `yaml:"mode"`
	Title     yamltext.Word            `yaml:"title"`
	Directory yamltext.Word            `yaml:"directory"`
	Scratch   bool                     `yaml:"scratch"`
	Context   map[string]yamltext.Word `yaml:"context"`
	Steps     []struct {
		Agent    yamltext.Word `yaml:"agent"`
		Prompt   yamltext.Word `yaml:"prompt"`
		OutputAs yamltext.Word `yaml:"output_as"`
		Timeout  yamltext.Word `yaml:"timeout"`
	} `yaml:"steps"`

	Participants        yamltext.Words `yaml:"participants"`
	Topic               yamltext.Word  `yaml:"topic"`
	InitialContext      yamltext.Word  `yaml:"initial_context"`
	MaxTurns            *int           `yaml:"max_turns"`
	StopConditions      yamltext.Words `yaml:"stop_conditions"`
	NoProgressThreshold *int           `yaml:"no_progress_threshold"`
	TurnTimeout         yamltext.Word  `yaml:"turn_timeout"`
	NoRules             bool           `yaml:"no_rules"`
}

const shape = "a pipeline has mode, title, directory, scratch, context and steps (agent, prompt, output_as, timeout); a conversation has, " +
	"in place of steps, participants, topic, initial_context, max_turns, stop_conditions, no_progress_threshold, turn_timeout and no_rules"

// Parse reads a pipeline. A fault is an Invalid error that starts with name and the line.
func Parse(name, text string) (core.PipelineRun, error) {
	var file pipeline
	if err := yamltext.DecodeOne(name, text, shape, &file); err != nil {
		return core.PipelineRun{}, core.Errorf(core.Invalid, "%v", err)
	}
	in := core.PipelineRun{
		Mode: string(file.Mode), Title: string(file.Title), Directory: string(file.Directory), Scratch: file.Scratch, Context: map[string]string{},
		Participants: file.Participants, Topic: string(file.Topic), InitialContext: string(file.InitialContext), MaxTurns: file.MaxTurns,
		StopConditions: file.StopConditions, NoProgressThreshold: file.NoProgressThreshold, TurnTimeout: string(file.TurnTimeout), NoRules: file.NoRules,
	}
	for key, value := range file.Context {
		in.Context[key] = string(value)
	}
	for _, step := range file.Steps {
		in.Steps = append(in.Steps, core.PlannedStep{Agent: string(step.Agent), Prompt: string(step.Prompt), OutputAs: string(step.OutputAs), Timeout: string(step.Timeout)})
	}
	return in, nil
}
