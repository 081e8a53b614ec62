package acp

import (
	"context"
	"slices"

	"wb/bridge/internal/host"
)

// probe starts no conversation, which would stay in the agent's history.
func (d *dialect) probe(ctx context.Context, spec host.Spec) (host.Probed, error) {
	a, err := d.start(ctx, spec, nil)
	if err != nil {
		return host.Probed{}, err
	}
	defer a.Close()

	probed := host.Probed{Cannot: map[host.Ability]string{}}
	if info := a.hello.AgentInfo; info != nil {
		probed.Version = info.Version
	}
	for _, ability := range host.Abilities() {
		if reason := a.cannot(ability); reason != "" {
			probed.Cannot[ability] = reason
		} else {
			probed.Can = append(probed.Can, ability)
		}
	}
	return probed, nil
}

// cannot says why the agent lacks an ability, or "" if it has it.
func (a *agent) cannot(ability host.Ability) string {
	unless := func(has bool, reason string) string {
		if has {
			return ""
		}
		return reason
	}
	declared := func(has bool, method string) string { return unless(has, a.name+" does not declare "+method) }
	switch ability {
	case host.AbilityStream, host.AbilityPrompts, host.AbilityMCP, host.AbilitySteps, host.AbilityInspect, host.AbilityAttachments:
		return "" // Every agent of the protocol has these.
	case host.AbilityReadOnly:
		return unless(a.prepare != nil, "wb knows no way to make "+a.name+" ask before every change")
	case host.AbilityRecall:
		return declared(a.hello.AgentCapabilities.LoadSession, "session/load")
	case host.AbilityFork:
		return declared(a.declares().Fork != nil, "session/fork")
	case host.AbilityRename:
		return declared(a.declares().Title != nil, "session/set_title")
	case host.AbilityArchive:
		return declared(a.declares().Archive != nil, "session/archive")
	case host.AbilityDelete:
		return declared(a.declares().Delete != nil, "session/delete")
	case host.AbilityDiscover:
		return declared(a.declares().List != nil, "session/list")
	case host.AbilityCompact:
		return unless(a.compact != "", "wb knows no command that compacts a conversation of "+a.name)
	case host.AbilityModels, host.AbilityUsage:
		return unless(slices.Contains(a.reports, ability), a.name+" is not known to report this, and the handshake does not say")
	case host.AbilityEffort:
		return "the Agent Client Protocol's handshake declares no levels of effort; set one in " + a.name + "'s own configuration"
	case host.AbilitySteer:
		return "the Agent Client Protocol cannot add a message to a running turn"
	case host.AbilityRewind:
		return "the Agent Client Protocol cannot drop turns"
	default:
		return "the Agent Client Protocol cannot reach a conversation in " + a.name + "'s own UI"
	}
}
