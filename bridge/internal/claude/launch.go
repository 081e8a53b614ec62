package claude

import (
	"encoding/json"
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

func encode(o object) string {
	data, _ := json.Marshal(o) // Strings, booleans and maps of them always encode.
	return string(data)
}
