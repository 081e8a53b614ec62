package e2e

import (
	"strings"
	"testing"

	"wb/core"
)

// sandboxAdvice is part of what wb says when Codex's sandbox cuts it off.
const sandboxAdvice = "`wb skill install`"

// agentRuns has a new Codex session run the commands, and returns what each printed.
func (d *desk) agentRuns(session string, commands ...string) []string {
	d.t.Helper()
	prompt := "commands for " + session
	d.on(prompt, commands...)
	d.wb("session", "new", session, "--host", "codex")
	d.wb("send", session, prompt, "--wait")
	outputs := d.model.Outputs(prompt)
	if len(outputs) != len(commands) {
		d.t.Fatalf("%d commands printed %q", len(commands), outputs)
	}
	return outputs
}

func TestTheRuleLetsOnlyTheAgentVerbsOutOfCodexsSandbox(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.setUp()
	inside := []string{
		"wb session new helper --host codex",
		"wb up",
		"wb task list && wb session register helper",
		"wb task list | head",
	}

	outputs := d.agentRuns("lead", append(inside, `wb task add "From the sandbox"`, "wb task claim")...)

	for i, command := range inside {
		if !strings.Contains(outputs[i], sandboxAdvice) {
			t.Errorf("%s printed %q, want it cut off by the sandbox", command, outputs[i])
		}
	}
	if task := ask[core.TaskDetail](d, "task", "show", "T-1"); task.Status != core.TaskDoing || task.Assignee != "lead" {
		t.Errorf("T-1 is %s with assignee %q, want it claimed by the agent as itself", task.Status, task.Assignee)
	}
	if s := ask[core.Session](d, "session", "show", "lead"); s.Problem != "" {
		t.Errorf("the session's problem is %s (%s), want no prompt at all", s.Problem, s.ProblemDetail)
	}
}

func TestWithoutTheRuleWbExplainsAFixThatWorks(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.wb("up")

	cutOff := d.agentRuns("early", `wb task add "Too early"`)[0]
	d.wb("skill", "install")
	d.agentRuns("late", `wb task add "In time"`)

	if !strings.Contains(cutOff, sandboxAdvice) {
		t.Errorf("without the rule wb printed %q, want the fix", cutOff)
	}
	if tasks := ask[core.List[core.Task]](d, "task", "list").Items; len(tasks) != 1 || tasks[0].Title != "In time" {
		t.Errorf("tasks = %+v, want only the one added after the fix", tasks)
	}
}
