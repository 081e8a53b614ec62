package conformance

import (
	"os"
	"slices"
	"testing"

	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/api"
)

func TestMain(m *testing.M) { os.Exit(agenttest.IsolateWithWB(m)) }

// TestHost runs each host's cases in order, on one workbench and mostly in one
// conversation. No case relies on another, so any can be run alone.
func TestHost(t *testing.T) {
	for _, host := range []string{"qwen", "opencode", "claude", "codex"} {
		t.Run(host, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, host)
			d.run("turn", turn)
			d.run("slash_is_text", slashIsText)
			d.run("queue_while_busy", queueWhileBusy)
			d.run("edit_and_verb_unasked", editAndVerbUnasked)
			d.run("mcp", mcp)
			d.run("consult_is_read_only", consultIsReadOnly)
			for _, ability := range d.abilities() {
				d.run("ability_"+string(ability.Name), func(d *desk) { d.holdTo(ability) })
			}
			d.run("host_killed", hostKilled)
			d.run("401", unauthorized)
			d.run("429", rateLimited)
		})
	}
}

// abilities lists all that a session shows, and any other that its bridge declares.
func (d *desk) abilities() []core.Ability {
	all := d.show(d.session).Abilities
	for _, host := range call(d, api.Status, core.None{}).Bridges[0].Hosts {
		for _, declared := range host.Abilities {
			if host.Name == d.host && !slices.ContainsFunc(all, func(a core.Ability) bool { return a.Name == declared.Name }) {
				all = append(all, declared)
			}
		}
	}
	for _, required := range []core.AbilityName{core.AbilityStream, core.AbilityStop, core.AbilityApprovals} {
		if !slices.Contains(all, core.Ability{Name: required, Supported: true}) {
			d.Errorf("%s does not declare %s, which every host in this suite must do", d.host, required)
		}
	}
	return all
}

// holdTo checks that a declared ability works, and that any other is refused with its reason.
func (d *desk) holdTo(ability core.Ability) {
	check, known := checks()[ability.Name]
	switch {
	case ability.Supported && check.works == nil:
		d.Fatalf("%s declares %s, and this suite has no check for it", d.host, ability.Name)
	case ability.Supported:
		check.works(d)
	case ability.Why == "":
		d.Errorf("%s is unsupported, with no reason", ability.Name)
	case known && check.request != nil:
		if err := check.request(d); err == nil || core.CodeOf(err) != core.Unsupported || !contains(err.Error(), ability.Why) {
			d.Errorf("asking for %s = %v, want unsupported: %s", ability.Name, err, ability.Why)
		}
	}
}
