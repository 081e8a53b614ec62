package bridge

import (
	"cmp"
	"slices"

	"wb/bridge/internal/host"
	"wb/core"
)

func describeHost(name string, probed host.Probed, err error) core.Host {
	if err != nil {
		return core.Host{Name: name, Why: err.Error()}
	}
	described := core.Host{Name: name, Available: true, Version: probed.Version}
	if probed.Login != "" {
		described.LoggedIn = new(probed.Login == host.LoginPresent)
	}
	ability := func(name core.AbilityName, own host.Ability) core.Ability {
		if slices.Contains(probed.Can, own) {
			return core.Ability{Name: name, Supported: true}
		}
		return core.Ability{Name: name, Why: probed.Cannot[own]}
	}
	attach := ability(core.AbilityDeliver, host.AbilityAttach)
	described.Abilities = []core.Ability{{Name: core.AbilityDeliver, Supported: true}, {Name: core.AbilityStop, Supported: true}, ability(core.AbilityApprovals, host.AbilityPrompts)}
	described.Attached = []core.Ability{attach}
	if attach.Supported {
		described.Attached = append(described.Attached,
			ability(core.AbilityStop, host.AbilityWithdraw), ability(core.AbilityRestartQueue, host.AbilityRestart), ability(core.AbilityOpen, host.AbilityOpen))
	}
	// These have one name on both sides.
	for _, own := range []host.Ability{
		host.AbilityStream, host.AbilitySteer, host.AbilityFork, host.AbilityRewind, host.AbilityCompact, host.AbilityRename, host.AbilityArchive, host.AbilityDelete,
		host.AbilityOpen, host.AbilityModels, host.AbilityInspect, host.AbilityAttachments, host.AbilityDiscover, host.AbilityUsage,
	} {
		described.Abilities = append(described.Abilities, ability(core.AbilityName(own), own))
		if attach.Supported && slices.Contains(probed.AlsoAttached, own) {
			described.Attached = append(described.Attached, ability(core.AbilityName(own), own))
		}
	}
	return described
}

// withProgress adds to a turn's result what its last progress knew.
func withProgress(result core.OrderResult, last host.Progress) core.OrderResult {
	if result.Problem == core.ProblemRateLimited {
		result.ResetsAt = cmp.Or(result.ResetsAt, last.ResetsAt)
	}
	if u := last.Usage; u != (host.Usage{}) {
		result.Usage = &core.TurnUsage{InputTokens: u.InputTokens, OutputTokens: u.OutputTokens, Cost: u.CostUSD, ContextUsed: u.ContextUsed, ContextSize: u.ContextWindow}
	}
	if len(last.Steps) > 0 {
		result.Details = &core.OrderDetails{Steps: wireSteps(last.Steps)}
	}
	return result
}

// wireSteps keeps the latest steps, and keeps nil apart from empty.
func wireSteps(steps []host.Step) []core.Step {
	const most = 200
	if steps == nil {
		return nil
	}
	wire := []core.Step{}
	for _, s := range steps[max(0, len(steps)-most):] {
		wire = append(wire, core.Step{Title: s.Title, Subagent: s.Subagent, Failed: s.Failed, StartedAt: s.StartedAt, EndedAt: s.EndedAt})
	}
	return wire
}

func sameStep(a, b core.Step) bool {
	return a.Title == b.Title && a.Failed == b.Failed && a.EndedAt.Equal(b.EndedAt)
}

func wireInspection(seen host.Inspection) core.Inspection {
	wire := core.Inspection{
		Subagents: wireSteps(seen.Subagents), Queue: seen.Queue,
		Usage: core.TurnUsage{ContextUsed: seen.ContextUsed, ContextSize: seen.ContextWindow},
	}
	if seen.Todos != nil {
		wire.Todos = []core.Todo{}
	}
	for _, todo := range seen.Todos {
		wire.Todos = append(wire.Todos, core.Todo(todo))
	}
	return wire
}
