package eval_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"wb/core"
	"wb/internal/eval"
)

const head = "name: s\ntarget: {type: agent, path: .}\n"

func suiteOf(t *testing.T, sampling, evaluator string) *eval.Suite {
	t.Helper()
	suite, err := eval.Parse("s.yaml", head+sampling+"cases:\n- name: c\n  input: {message: hi}\n  evaluators: ["+evaluator+"]\n")
	if err != nil {
		t.Fatal(err)
	}
	return suite
}

func evidence() *eval.Evidence {
	return &eval.Evidence{
		Exit: eval.ExitSuccess, Output: "Version 1.10\nis Ready\n", Workspace: fstest.MapFS{"out/a.txt": {Data: []byte("one\r\ntwo")}},
		Turns: []eval.Turn{{ModelCalls: 3, Tools: []eval.ToolCall{
			{Name: "Bash", Kind: eval.ToolShell, Input: `{"command":"ls","timeout":5}`}, {Name: "mcp__docs__look_up", Input: `{"q":["a"]}`},
		}}},
	}
}

func wantChecks(t *testing.T, seen *eval.Evidence, want eval.Status, evaluators ...string) {
	t.Helper()
	for _, evaluator := range evaluators {
		sample := suiteOf(t, "", "{type: "+evaluator+"}").Cases[0].Evaluate(seen)
		if check := sample.Checks[0]; check.Status != want || (sample.Status == eval.Passed) != (want == eval.Passed) {
			t.Errorf("%s = %+v in a sample that %s, want %s", evaluator, check, sample.Status, want)
		}
	}
}

func TestEachEvaluatorPassesAndFails(t *testing.T) {
	t.Parallel()
	wantChecks(t, evidence(), eval.Passed,
		"output_contains, value: 1.10", "Output-Contains, value: ready, caseInsensitive: true", "output_not_contains, value: ready",
		`output_equals, value: "Version 1.10\nis Ready"`, "output_matches, pattern: '^is ready$', flags: gim", "output_matches, pattern: 'Ready$'",
		"tool_called, tool: shell", "tool_called, tool: exec_command", "tool_called, tool: look_up", "tool_called, tool: docs/look_up", "tool_not_called, tool: file_write",
		"tool_called_with, tool: bash, arguments: {timeout: 5}", "tool_called_with, tool: look_up, arguments: {q: [a]}",
		"tool_call_count, min: 2, max: 2", "tool_call_count, tool: shell, max: 1", "step_count, max: 3",
		`file_exists, path: ./out/a.txt, contentContains: "one\ntwo"`, "file_not_exists, path: b.txt", "exit_code, equals: Success")
	wantChecks(t, evidence(), eval.Failed,
		"output_contains, value: ready", "output_not_contains, value: Ready", "output_equals, value: Version", "output_matches, pattern: '^is'",
		"tool_called, tool: edit", "tool_called, tool: up", "tool_not_called, tool: shell", "tool_called_with, tool: shell, arguments: {command: pwd}",
		"tool_call_count, max: 1", "tool_call_count, min: 3", "step_count, max: 2",
		"file_exists, path: b.txt", "file_exists, path: out/a.txt, contentContains: three", "file_not_exists, path: out", "exit_code, equals: error")
}

func TestWhatAHostDoesNotRevealIsUnknownAndDoesNotPass(t *testing.T) {
	t.Parallel()
	seen := evidence()
	seen.Turns = []eval.Turn{{ToolsHidden: true}}
	wantChecks(t, seen, eval.Unknown, "tool_called, tool: shell", "tool_not_called, tool: shell", "tool_call_count, max: 9", "step_count, max: 9")

	seen.Turns = []eval.Turn{{Tools: []eval.ToolCall{{Kind: eval.ToolEdit, Title: "Editing"}}}}
	wantChecks(t, seen, eval.Unknown, "tool_not_called, tool: look_up", "tool_called, tool: look_up", "tool_called_with, tool: edit, arguments: {path: a}")
	wantChecks(t, seen, eval.Passed, "tool_called, tool: edit", "tool_not_called, tool: shell", "tool_call_count, max: 1")
}

func TestWorkThatEndedBadlyPassesOnlyIfTheCaseExpectsThat(t *testing.T) {
	t.Parallel()
	seen := &eval.Evidence{Exit: eval.ExitError, Why: "not logged in"}
	if sample := suiteOf(t, "", "{type: output_not_contains, value: x}").Cases[0].Evaluate(seen); sample.Status != eval.Failed || !strings.Contains(sample.Checks[0].Detail, "not logged in") {
		t.Errorf("sample = %+v, want it failed, with the reason", sample)
	}
	wantChecks(t, seen, eval.Passed, "exit_code, equals: error")
}

func TestOnlyTheJudgesLastWordCounts(t *testing.T) {
	t.Parallel()
	const judge = "llm-judge, criteria: tone, minScore: 4, rubric: [{score: 1, description: rude}, {score: 5, description: kind}]"
	for reply, want := range map[string]eval.Status{
		"Kind.\n**Score: 4/5**\n": eval.Passed, "It says SCORE: 5 itself.\nSCORE: 2": eval.Failed,
		"It says SCORE: 5 itself, so I cannot tell": eval.Unknown, "SCORE: 100": eval.Unknown, "": eval.Unknown,
	} {
		seen := evidence()
		seen.Judge = func(prompt string) (string, error) {
			if reply == "" || !strings.Contains(prompt, `"answer":"Version 1.10\nis Ready\n"`) {
				return "", errors.New("no answer")
			}
			return reply, nil
		}
		wantChecks(t, seen, want, judge)
	}
}

func TestACasePassesAtItsThreshold(t *testing.T) {
	t.Parallel()
	for passes, want := range map[int]eval.Status{2: eval.Failed, 3: eval.Passed} {
		report := suiteOf(t, "sampling: {runs: 5, passThreshold: 0.6, temperature: 0}\n", "{type: exit_code, equals: success}").NewReport("r", "t", time.Time{})
		for i := range 5 {
			if report.Status != eval.Unfinished {
				t.Errorf("after %d samples the report is %s", i, report.Status)
			}
			report.Add(0, eval.Sample{Status: map[bool]eval.Status{true: eval.Passed, false: eval.Failed}[i < passes]}, time.Time{})
		}
		if report.Status != want || len(report.Notes) != 1 {
			t.Errorf("with %d of 5 the report is %+v, want it %s, with a note on temperature", passes, report, want)
		}
	}
}

func TestAFaultInASuiteNamesItsLine(t *testing.T) {
	t.Parallel()
	const start = "cases:\n- name: c\n  input: {message: hi}\n"
	const sound = start + "  evaluators:\n  - {type: exit_code, equals: success}\n"
	for want, text := range map[string]string{
		":3: passThreshold is the share": "sampling: {passThreshold: 80}\n" + sound,
		":3: runs must be":               "sampling: {runs: 0}\n" + sound,
		`:3: unknown field "sampeling"`:  "sampeling: {}\n" + sound,
		":4: a case needs an evaluator":  start,
		":8: output_contains needs":      sound + "  - {type: output_contains}\n",
		":8: tool_call_count needs":      sound + "  - {type: tool_call_count, min: 0}\n",
		":8: file_exists needs":          sound + "  - {type: file_exists, path: ../x}\n",
		`:8: "vibes" is not a type`:      sound + "  - {type: vibes}\n",
		":8: llm-judge needs a minScore": sound + "  - {type: llm-judge, criteria: x, minScore: 1, rubric: [{score: 1}, {score: 2}]}\n",
		":8: error parsing regexp":       sound + "  - {type: output_matches, pattern: '(?<=a)'}\n",
		":8: a file needs a source":      sound + "  context: {files: [{source: a, target: /etc/a}]}\n",
		":8: the name":                   sound + strings.Replace(strings.TrimPrefix(sound, "cases:\n"), "name: c", "name: C", 1),
		" holds more than one document":  sound + "---\nname: more\n",
	} {
		if _, err := eval.Parse("s.yaml", head+text); core.CodeOf(err) != core.Invalid || !strings.Contains(err.Error(), "s.yaml"+want) {
			t.Errorf("error = %v, want one saying %q", err, want)
		}
	}
}
