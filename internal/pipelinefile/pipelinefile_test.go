package pipelinefile

import (
	"reflect"
	"strings"
	"testing"

	"wb/core"
)

func TestAPipelineReadsTheSameFromYAMLAndJSON(t *testing.T) {
	want := core.PipelineRun{Mode: "race", Context: map[string]string{"v": "1.10"}, Steps: []core.PlannedStep{{Agent: "codex", Prompt: "{{v}}", Timeout: "90"}}}
	for _, text := range []string{
		"---\n# mine\nmode: race\n\ncontext: {v: 1.10}\nsteps:\n  - agent: codex\n    prompt: '{{v}}'\n    timeout: 90\n",
		`{"mode": "race", "context": {"v": "1.10"}, "steps": [{"agent": "codex", "prompt": "{{v}}", "timeout": 90}]}`,
	} {
		if got, err := Parse("p", text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("Parse(%q) = %+v, %v, want %+v", text, got, err, want)
		}
	}
}

func TestABrokenPipelineIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "p is empty",
		"mode: race\nstep: []\n":         "p:2: unknown field \"step\"; a pipeline has",
		"steps:\n  - prompt: {{code}}\n": "p:2:",
		strings.Repeat("[", 65):          "nests more than 64",
		"mode: race\n---\nmode: race\n":  "more than one",
	} {
		if _, err := Parse("p", text); core.CodeOf(err) != core.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, want it to say %q", text, err, want)
		}
	}
}
