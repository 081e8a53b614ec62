package main

import (
	"os"

	"wb/core"
	"wb/internal/agentenv"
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

func findAgent() agent {
	found := agentenv.Find(os.Getenv)
	return agent{host: found.Host, nativeID: found.NativeID, variable: found.Variable}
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
func anonymousEnv() []string { return agentenv.Strip(os.Environ()) }
