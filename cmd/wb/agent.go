package main

import (
	"os"
	"slices"
	"strings"

	"wb/core"
)

const sandboxAdvice = "Codex's sandbox keeps this command from the workbench. Run wb alone, with the verb first and no pipe, " +
	"redirect, $VARIABLE or NAME=value. If it was alone, ask the person to run `wb skill install` and `wb up` in their own " +
	"terminal, then to restart Codex. Do not turn the sandbox off."

// agent is the agent program that wb runs inside. It is zero in a person's own shell.
type agent struct {
	host, nativeID string
	// variable is the one that gave the agent away.
	variable string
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

func findAgent() agent {
	for _, variable := range hostVariables {
		if value := os.Getenv(variable.name); value != "" {
			found := agent{host: variable.host, variable: variable.name}
			if variable.holdsID {
				found.nativeID = value
			}
			return found
		}
	}
	// The bridge sets both of these, also for a host that sets nothing of its own.
	if os.Getenv("WB_TOKEN_FILE") != "" && os.Getenv("WB_SESSION") != "" {
		return agent{variable: "WB_SESSION with WB_TOKEN_FILE"}
	}
	return agent{}
}

func (a agent) inside() bool { return a.variable != "" }

// refuse keeps an agent from what is the person's to do.
func (a agent) refuse(what string) error {
	if !a.inside() {
		return nil
	}
	return core.Errorf(core.Forbidden, "%s is for the person, and this is an agent's shell (%s is set); ask them to run it in their own terminal", what, a.variable)
}

func sandboxed() bool { return os.Getenv("CODEX_SANDBOX_NETWORK_DISABLED") == "1" }

// anonymousEnv is the environment without the variables that say who the caller is.
func anonymousEnv() []string {
	return slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return name == "WB_HOME" || name == "WB_SESSION" || name == "WB_TOKEN_FILE" ||
			slices.ContainsFunc(hostVariables, func(v hostVariable) bool { return v.name == name })
	})
}
