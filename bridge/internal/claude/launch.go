package claude

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"wb/bridge/internal/host"
)

// managedEnv keeps all of an agent's work inside a turn. Work in the background
// would start turns that no message waits for, and would die with an idle process.
func managedEnv(env []string) []string {
	// The later of two values wins, so the person's own choice of to-do tools stands.
	return slices.Concat([]string{"CLAUDE_CODE_ENABLE_TODO_TOOLS=1"}, env,
		[]string{"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1", "CLAUDE_CODE_DISABLE_CRON=1"})
}

func managedArgs(spec host.Spec) []string {
	args := []string{
		"--include-partial-messages",
		// These tools need Claude Code's own UI, outlive the turn, or leave the directory.
		"--disallowedTools=AskUserQuestion,EnterPlanMode,ExitPlanMode,ScheduleWakeup,Monitor,Workflow,EnterWorktree",
		"--settings=" + encode(object{"crossSessionInbound": "refuse"}),
	}
	if spec.Model != "" {
		args = append(args, "--model="+spec.Model)
	}
	if spec.Effort != "" {
		args = append(args, "--effort="+spec.Effort)
	}
	if len(spec.MCP) > 0 {
		// The server inherits the agent's identity with Claude Code's environment.
		server := object{"command": spec.MCP[0], "args": spec.MCP[1:], "alwaysLoad": true}
		args = append(args, "--mcp-config="+encode(object{"mcpServers": object{"wb": server}}))
	}
	return args
}

// serverArgs names a definition's MCP servers in a private file, since their settings may hold secrets.
func serverArgs(spec host.Spec) ([]string, error) {
	if len(spec.Servers) == 0 {
		return nil, nil
	}
	servers := object{}
	for name, s := range spec.Servers {
		server := object{"command": s.Command, "args": s.Args, "env": s.Env, "alwaysLoad": true}
		if s.URL != "" {
			server = object{"type": "http", "url": s.URL, "headers": s.Headers, "alwaysLoad": true}
		}
		maps.DeleteFunc(server, func(_ string, value any) bool { return reflect.ValueOf(value).IsZero() })
		servers[name] = server
	}
	path := filepath.Join(spec.StateDir, "mcp.json")
	return []string{"--mcp-config=" + path}, os.WriteFile(path, []byte(encode(object{"mcpServers": servers})), 0o600)
}

func encode(o object) string {
	data, _ := json.Marshal(o) // Strings, booleans and maps of them always encode.
	return string(data)
}
