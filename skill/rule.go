package skill

import (
	"fmt"
	"strings"
)

// agentVerbs are the commands that may leave Codex's sandbox, which blocks wb's socket. Each only
// calls the API, as the agent's own session. A rule matches by prefix, so a noun is listed with
// its verbs: a verb added later stays inside until it is named here. Nothing that starts
// a process, writes outside wb's outbox, manages tokens or answers for the person belongs in this list.
var agentVerbs = []struct{ noun, verbs string }{
	{"task", "add list ready show edit note graph claim unclaim progress handoff block unblock report review accept reject cancel reopen relay"},
	{"version", "add list show edit release"},
	{"session", "attach list show history edit inspect test hosts models stop archive"},
	{"message", "list show cancel"},
	{"decision", "add list show revise return accept implemented forward withdraw archive relay"},
	{"incident", "raise recover list"},
	{"schedule", "add list show logs edit pause resume run remove"},
	{"spec", "add list show revise submit comment link"},
	{"agent", "list show"},
	{"crew", "list show up"},
	{"skill", "list show"},
	{"pipeline", "run list show watch cancel pause resume inject rerun"},
	{"budget", "list"},
	{"job", "link list show log cancel"},
	{"", "apply ask brief cluster dispatch escalate events inbox notices outbox pause request resume send status target usage"},
}

// AgentVerbs lists the commands that an agent may run without a prompt, as the words that follow
// "wb": "task claim", "brief". Whatever starts with one of them is an agent verb too.
func AgentVerbs() []string {
	var all []string
	for _, group := range agentVerbs {
		for verb := range strings.FieldsSeq(group.verbs) {
			all = append(all, strings.TrimSpace(group.noun+" "+verb))
		}
	}
	return all
}

func sandboxRule() []byte {
	rule := []byte("# Lets wb's agent verbs, and no other command, reach the workbench from Codex's sandbox.\n")
	for _, group := range agentVerbs {
		prefix := `"wb"`
		if group.noun != "" {
			prefix += `, "` + group.noun + `"`
		}
		verbs := strings.ReplaceAll(group.verbs, " ", `", "`)
		rule = fmt.Appendf(rule, `prefix_rule(pattern=[%s, ["%s"]], decision="allow")`+"\n", prefix, verbs)
	}
	return rule
}
