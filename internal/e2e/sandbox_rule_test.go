package e2e

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestTheSandboxRuleHoldsTheSkillsVerbsAndNoneThatStartAProcess(t *testing.T) {
	w := newWalk(t, nil)
	w.run("person", "wb skill install")
	leavesSandbox := func(command string) bool {
		rule := filepath.Join(w.machine.Home, ".codex", "rules", "wb.rules")
		args := append([]string{"execpolicy", "check", "--rules", rule, "--"}, strings.Fields(command)...)
		out, err := w.machine.Command(w.project, "codex", args...).Output()
		var verdict struct{ Decision string }
		if err != nil || json.Unmarshal(out, &verdict) != nil {
			t.Fatalf("codex execpolicy check %s = %s, %v", command, out, err)
		}
		return verdict.Decision == "allow"
	}

	// The skill says of these that they are the person's to allow or to run.
	askFirst := []string{"wb connect --ssh-config", "wb session new", "wb skill install", "wb task start"}
	var verbs []string
	for _, p := range skillPages(t) {
		for _, command := range slices.Concat(p.commands, p.mentions) {
			words := strings.Fields(command)
			verbs = append(verbs, strings.Join(words[:min(len(words), 3)], " "))
		}
	}
	for _, verb := range startingWith("wb", verbs) {
		if !slices.Contains(askFirst, verb) && !leavesSandbox(verb) {
			t.Errorf("the skill uses `%s`, which the sandbox rule lacks", verb)
		}
	}

	for _, command := range slices.Concat(askFirst, []string{
		"wb", "wb up", "wb serve", "wb bridge", "wb demo", "wb token create", "wb message resolve",
		"wb task", "wb task verify", "wb version land", "wb mcp",
		"wb decision choose", "wb decision approve", "wb decision confirm", "wb task confirm", "wb session open", "wb session delete",
	}) {
		if leavesSandbox(command) {
			t.Errorf("the rule lets `%s` out of the sandbox", command)
		}
	}
}
