package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"wb/core"
	"wb/internal/eval"
	"wb/internal/fakemodel"
)

func TestACrewDispatchesAcrossHostsAndAgainWithTheServerKilled(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "codex", "claude")
	d.startUp()
	d.wb("crew", "new", "shop", "--host", "codex")
	d.wb("crew", "edit", "shop", "--file", "agents/worker.md", "--text", "---\nhost: claude\n---\nCount twice.")
	d.wb("skill", "new", "tally")
	d.wb("skill", "edit", "tally", "--text", "Tally in dozens.")
	d.wb("crew", "up", "shop")

	counting := fakemodel.NewGate()
	d.model.On("How many coupons", fakemodel.Run(`wb dispatch worker "Count the coupons"`), fakemodel.Say("I have asked."))
	d.model.On("Count the coupons", fakemodel.Run("wb skill show tally"), fakemodel.Say("Three dozen."))
	d.model.On("How many vouchers", fakemodel.Call("dispatch", map[string]any{"agent": "worker", "text": "Count the vouchers"}), fakemodel.Say("I have asked."))
	d.model.On("Count the vouchers", fakemodel.Hold(counting, "Five ", "dozen."))
	d.model.On("Wake-up from wb", fakemodel.Say("Noted."))
	returned := func(id, result string) {
		t.Helper()
		d.waitUntil("the result reach the sender", func() bool { return d.model.Seen("answered: "+result) > 0 })
		d.waitForRest()
		got := ask[core.Dispatch](d, "dispatch", "show", id)
		if got.Result != result || got.From != "lead" || got.Requester != core.OwnerName || got.Directory != d.project {
			t.Errorf("%s = %+v, want %q for the person, in the project", id, got, result)
		}
		if asked, told := d.model.Seen("Directory: "+d.project+"\n\n"+got.Text), d.model.Seen("answered: "+result); asked != 1 || told != 1 {
			t.Errorf("%s was sent %d times and its result %d, want each once", id, asked, told)
		}
	}

	d.wb("request", "How many coupons?")
	returned("X-1", "Three dozen.")
	if printed := d.model.Outputs("\n\nCount the coupons"); len(printed) != 1 || !strings.Contains(printed[0], "Tally in dozens.") {
		t.Errorf("loading the skill printed %q", printed)
	}

	d.wb("request", "How many vouchers?")
	d.waitUntil("the worker at work", func() bool { return d.model.Seen("\n\nCount the vouchers") > 0 })
	if err := syscall.Kill(ask[core.Status](d, "status").PID, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	counting.Open()
	d.waitUntil("the server gone", func() bool { _, err := d.try("session", "list"); return err != nil })
	d.wb("up")
	returned("X-2", "Five dozen.")
}

func TestAnEvalRunsACrewOnRealAgentsAndAsksAJudge(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "codex")
	d.wb("skill", "install")
	const suite = `name: shop
target: {type: crew, name: default}
cases:
  - name: delegates
    input: {message: Have the file made}
    context: {env: {FLAVOUR: mint}}
    evaluators:
      - {type: output_equals, value: The file is there.}
      - {type: tool_called_with, tool: shell, arguments: {command: "printenv FLAVOUR >made.txt"}}
      - {type: file_exists, path: made.txt, contentContains: mint}
      - {type: step_count, min: 5, max: 5}
      - {type: llm-judge, criteria: It is brief, minScore: 2, rubric: [{score: 1, description: long}, {score: 2, description: brief}]}
`
	if err := os.WriteFile(filepath.Join(d.project, "suite.yaml"), []byte(suite), 0o600); err != nil {
		t.Fatal(err)
	}
	d.model.On("Have the file made", fakemodel.Run(`wb dispatch executor-1 "Make it"`), fakemodel.Say("I have asked."))
	d.model.On("Make it", fakemodel.Run("printenv FLAVOUR >made.txt"), fakemodel.Say("Made."))
	d.model.On("answered: Made.", fakemodel.Say("The file is there."))
	d.model.On("Grade another agent", fakemodel.Say("Four words.\nSCORE: 2"))

	report := ask[eval.Report](d, "eval", "run", "suite.yaml")

	var stored eval.Report
	text, err := os.ReadFile(filepath.Join(d.project, ".eval", "runs", report.ID, "report.json"))
	if err != nil || json.Unmarshal(text, &stored) != nil || stored.Status != eval.Passed || len(stored.Cases[0].Samples[0].Checks) != 5 {
		t.Errorf("the report is %s (%v), want five checks passed", text, err)
	}
	if _, err := os.Stat(filepath.Join(d.project, "made.txt")); err == nil {
		t.Error("the case ran in the project")
	}
	d.wb("init")
}
