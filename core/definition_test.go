package core_test

import (
	"fmt"
	"strings"
	"testing"

	"wb/core"
)

func definedAgent(scope core.DefinitionScope, p core.Persona) core.Definition {
	return core.Definition{Kind: core.DefinitionAgent, Scope: scope, Persona: p, Folder: "/" + string(scope) + "/" + p.Name, Revision: string(scope) + p.Name}
}

func definedCrew(members ...core.Persona) core.Definition {
	d := core.Definition{Kind: core.DefinitionCrew, Scope: core.ScopeProject, Persona: core.Persona{Name: "team"}, Revision: "team"}
	for i, member := range members {
		d.Members = append(d.Members, core.CrewMember{Persona: member, Primary: i == 0})
	}
	return d
}

// define plays a bridge that has two hosts, of which the first is logged out, and these definitions.
func (w *world) define(definitions ...core.Definition) {
	w.t.Helper()
	models := []core.Ability{{Name: core.AbilityModels, Supported: true}}
	w.orders = do(w, w.Bridges.Connect, w.bridge, core.BridgeHello{Hosts: []core.Host{
		{Name: "codex", Available: true, LoggedIn: new(false), Abilities: models}, {Name: "claude", Available: true, Abilities: models}, {Name: "absent", Why: "install it"},
	}})
	do(w, w.Definitions.Share, w.bridge, core.DefinitionShare{Definitions: definitions})
}

func seats(crew core.Crew) string {
	var all []string
	for _, seat := range crew.Members {
		all = append(all, strings.TrimSpace(fmt.Sprint(seat.Status, " ", seat.Session.Name, " ", seat.Session.Role, " ", seat.Session.Host, " ", seat.Session.Model)))
	}
	return strings.Join(all, ", ")
}

func TestASessionStartsFromTheDefinitionThatWins(t *testing.T) {
	w := newWorld(t)
	broken := definedAgent(core.ScopeProject, core.Persona{Name: "typo"})
	broken.Problems = []core.FileProblem{{File: "AGENT.md", Line: 3, Message: "unknown key"}}
	w.define(
		definedAgent(core.ScopeProject, core.Persona{Name: "critic", Host: "codex", Role: core.RoleDeputy, Model: "big"}), broken,
		definedAgent(core.ScopeProject, core.Persona{Name: "claude"}), definedAgent(core.ScopeProject, core.Persona{Name: "anywhere"}),
		definedAgent(core.ScopeUser, core.Persona{Name: "Critic", Host: "claude"}), definedAgent(core.ScopeUser, core.Persona{Name: "typo"}),
	)
	w.restart()

	var listed, startable []string
	for _, d := range do(w, w.Definitions.List, w.owner, core.DefinitionList{Kind: "Agent"}).Items {
		listed = append(listed, d.ID+" "+string(d.Status))
	}
	equal(w, "definitions", strings.Join(listed, ", "), "agent:anywhere ok, agent:claude broken, agent:critic ok, agent:Critic:2 hidden, agent:typo broken, agent:typo:2 hidden")
	for _, agent := range do(w, w.Definitions.Agents, w.owner, core.None{}).Items {
		startable = append(startable, agent.ID+" on "+agent.Host)
	}
	equal(w, "agents", strings.Join(startable, ", "), "codex on codex, claude on claude, critic on codex, anywhere on claude")
	equal(w, "the user's host", do(w, w.Definitions.Show, w.owner, core.DefinitionRef{ID: "agent:critic", Scope: "user"}).Host, "claude")

	s := do(w, w.Sessions.New, w.owner, core.SessionNew{Agent: " CRITIC "})
	equal(w, "the session", fmt.Sprint(s.Name, s.Agent, s.Host, s.Role, s.Model), fmt.Sprint("critic", "critic", "codex", core.RoleDeputy, "big"))
	s = do(w, w.Sessions.New, w.owner, core.SessionNew{Agent: "critic", Host: "claude", Role: "executor"})
	equal(w, "on another host", s.Name+" "+s.Host+" "+s.Model, "critic-2 claude ")
	refused(w, w.Sessions.New, w.owner, core.SessionNew{Agent: "typo"}, core.Conflict, "AGENT.md:3: unknown key")
	refused(w, w.Sessions.New, w.owner, core.SessionNew{Agent: "nobody"}, core.NotFound, "codex, claude, critic, anywhere")
	refused(w, w.Definitions.Delete, w.owner, core.DefinitionDelete{DefinitionRef: core.DefinitionRef{ID: "agent:critic"}}, core.Conflict, "offline")
}

func TestCrewUpGivesEachMemberItsRoleAndModelAndIsSafeToRepeat(t *testing.T) {
	w := newWorld(t)
	w.define(definedCrew(
		core.Persona{Name: "lead", Role: core.RoleController}, core.Persona{Name: "second", Role: core.RoleDeputy},
		core.Persona{Name: "hand", Role: core.RoleExecutor, Host: "codex", Model: "small"},
	))
	w.register("hand", core.RoleDeputy)

	equal(w, "first", seats(do(w, w.Definitions.Up, w.owner, core.CrewUp{ID: "Team"})),
		"started lead controller claude, held hand deputy, started team-hand executor codex small")
	starts := w.newOrders()
	equal(w, "orders", len(starts), 2)
	equal(w, "the definition that the bridge is told of", starts[1].Session.Agent, "team/hand")

	do(w, w.Sessions.Edit, w.owner, core.SessionEdit{ID: "lead", Name: new("chief")})
	before := w.seq()
	equal(w, "again", seats(do(w, w.Definitions.Up, w.owner, core.CrewUp{ID: "team"})),
		"running chief controller claude, held hand deputy, running team-hand executor codex small")
	equal(w, "events and orders of a repeat", int(w.seq()-before)+len(w.newOrders()), 0)

	w.post(starts[1], core.OrderResult{Outcome: core.OrderFailed, Why: "no such directory"})
	do(w, w.Sessions.Archive, w.owner, core.Ref{ID: "hand"})
	equal(w, "with a role free", seats(do(w, w.Definitions.Up, w.owner, core.CrewUp{ID: "team", Host: "codex"})),
		"running chief controller claude, started second deputy codex, running team-hand executor codex small")
	equal(w, "starts, of the new one and of the one that failed", len(w.newOrders()), 2)
}

func TestACrewThatCannotStartWholeStartsNobody(t *testing.T) {
	w := newWorld(t)
	w.define(definedCrew(core.Persona{Name: "lead", Role: core.RoleController}, core.Persona{Name: "hand", Role: core.RoleExecutor, Host: "absent"}))

	refused(w, w.Definitions.Up, w.owner, core.CrewUp{ID: "team"}, core.Unsupported, "install it")

	equal(w, "sessions", do(w, w.Sessions.List, w.owner, core.SessionList{}).Total, 0)
}

func TestScreensHearOfABridgesFirstDefinitions(t *testing.T) {
	w := newWorld(t)
	w.define()
	before := w.seq()

	do(w, w.Definitions.Share, w.bridge, core.DefinitionShare{Definitions: []core.Definition{definedAgent(core.ScopeProject, core.Persona{Name: "critic"})}})

	equal(w, "new events", w.seq()-before, 1)
}

func TestAForkKeepsItsPlaceInItsCrewsDefinition(t *testing.T) {
	w := ableWorld(t)
	do(w, w.Definitions.Share, w.bridge, core.DefinitionShare{Definitions: []core.Definition{definedCrew(core.Persona{Name: "lead", Role: core.RoleController})}})
	do(w, w.Definitions.Up, w.owner, core.CrewUp{ID: "team"})
	w.post(w.onlyOrder(core.OrderStart), core.OrderResult{Outcome: core.OrderDone, NativeID: "thread"})

	fork, err := asking(w, w.Sessions.Fork, core.SessionFork{ID: "lead"}, func(order core.Order) core.OrderResult {
		equal(w, "the definition that the bridge is given", order.Session.Agent, "team/lead")
		return core.OrderResult{Outcome: core.OrderDone, NativeID: "copy"}
	})

	w.ok(err)
	equal(w, "the fork's", fork.Agent, "team/lead")
}
