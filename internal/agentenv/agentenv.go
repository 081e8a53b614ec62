// Package agentenv knows the environment variables that say which agent a process runs inside.
package agentenv

import (
	"slices"
	"strings"
)

// Agent is the agent program that a process runs inside. It is zero in a person's own shell.
type Agent struct {
	// Host is empty for a managed session whose host sets nothing of its own, and NativeID for a
	// host that does not name its conversation.
	Host, NativeID string
	// Variable is the one that gave the agent away.
	Variable string
}

// A hostVariable is one that an agent program sets for the commands that it runs.
type hostVariable struct {
	name, host string
	holdsID    bool
}

// Those that name a conversation come first.
var hostVariables = []hostVariable{
	{"CODEX_THREAD_ID", "codex", true},
	{"CLAUDE_CODE_SESSION_ID", "claude", true},
	{"QWEN_CODE_SESSION_ID", "qwen", true},
	{"CODEX_SANDBOX", "codex", false},
	{"CODEX_SANDBOX_NETWORK_DISABLED", "codex", false},
	{"CLAUDECODE", "claude", false},
	{"QWEN_CODE", "qwen", false},
	{"OPENCODE_PID", "opencode", false},
	{"GEMINI_CLI", "gemini", false},
}

// Find reads the environment through getenv.
func Find(getenv func(string) string) Agent {
	for _, variable := range hostVariables {
		if value := getenv(variable.name); value != "" {
			found := Agent{Host: variable.host, Variable: variable.name}
			if variable.holdsID {
				found.NativeID = value
			}
			return found
		}
	}
	// The bridge sets both of these, also for a host that sets nothing of its own.
	if getenv("WB_TOKEN_FILE") != "" && getenv("WB_SESSION") != "" {
		return Agent{Variable: "WB_SESSION with WB_TOKEN_FILE"}
	}
	return Agent{}
}

// namesACaller reports whether a process that inherited the variable could be taken for the one
// that started it, or could reach that one's conversation.
func namesACaller(name string) bool {
	switch name {
	case "WB_HOME", "WB_SESSION", "WB_TOKEN_FILE",
		"CODEX_SESSION_ID", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_MESSAGING_SOCKET", "OPENCODE":
		return true
	}
	return strings.HasPrefix(name, "CODEX_SANDBOX") || slices.ContainsFunc(hostVariables, func(v hostVariable) bool { return v.name == name })
}

// Strip gives env, a list of NAME=value, without the variables that name a caller.
func Strip(env []string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return namesACaller(name)
	})
}
