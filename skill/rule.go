package skill

import (
	"fmt"
	"strings"
)

// agentVerbs are the commands that may leave Codex's sandbox, which blocks wb's socket. Each only
// calls the API, as the agent's own session. A rule matches by prefix, so a noun is never listed
// without its verbs: a verb added later stays inside until it is named here. Nothing that starts
// a process, writes a file or manages tokens belongs in this list.
var agentVerbs = []struct{ noun, verbs string }{
	{"task", "add list ready show edit note graph claim unclaim progress block unblock report accept reject cancel reopen"},
	{"version", "add list show edit release"},
	{"session", "attach list show history edit stop archive"},
	{"message", "list show cancel"},
	{"", "apply brief events request send status"},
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
