package bridge

import (
	"path/filepath"
	"slices"
	"strings"

	"wb/core"
)

// identity is what an agent needs to find wb and be known to it.
func (b *bridge) identity(id core.SessionID) map[string]string {
	path := filepath.Join(b.Home, "bin")
	if inherited := getenv(b.Env, "PATH"); inherited != "" {
		path += string(filepath.ListSeparator) + inherited
	}
	return map[string]string{"PATH": path, "WB_HOME": b.Home, "WB_SESSION": id.String(), "WB_TOKEN_FILE": b.tokenFile(id)}
}

// hostEnv is env with identity in place of that of whoever started the bridge. It is never nil.
func hostEnv(env []string, identity map[string]string) []string {
	kept := []string{}
	for _, variable := range env {
		name, _, _ := strings.Cut(variable, "=")
		if _, replaced := identity[name]; !replaced && !namesACaller(name) {
			kept = append(kept, variable)
		}
	}
	for name, value := range identity {
		kept = append(kept, name+"="+value)
	}
	return kept
}

// namesACaller reports whether a variable is wb's own, or one that a host sets for its agent.
func namesACaller(name string) bool {
	switch name {
	case "CODEX_THREAD_ID", "CODEX_SESSION_ID",
		"CLAUDECODE", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_SESSION_ID", "CLAUDE_CODE_MESSAGING_SOCKET",
		"OPENCODE", "OPENCODE_PID", "QWEN_CODE", "QWEN_CODE_SESSION_ID", "GEMINI_CLI":
		return true
	}
	return strings.HasPrefix(name, "WB_") || strings.HasPrefix(name, "CODEX_SANDBOX")
}

func getenv(env []string, name string) string {
	for _, variable := range slices.Backward(env) {
		if value, ok := strings.CutPrefix(variable, name+"="); ok {
			return value
		}
	}
	return ""
}
