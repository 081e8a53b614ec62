package core_test

import (
	"fmt"
	"testing"
	"time"

	"wb/core"
)

// waysToCall gives an agent work by its name in each way that there is.
func (c *crew) waysToCall(agent string) map[string]error {
	results := map[string]error{}
	_, results["ask"] = c.Runs.Start(c.ctx, c.owner, core.RunStart{Agent: agent, Text: "x"})
	_, results["pipeline"] = c.Pipelines.Run(c.ctx, c.owner, pipelineOf("", agent+": x"))
	_, results["dispatch"] = c.Dispatches.Add(c.ctx, c.owner, core.DispatchAdd{Agent: agent, Text: "x"})
	in := hourlySchedule()
	in.Agent = agent
	_, results["schedule"] = c.Schedules.Add(c.ctx, c.owner, in)
	return results
}

func newDefinedCrew(t *testing.T) *crew {
	t.Helper()
	c := &crew{world: newWorld(t), running: map[string]core.Order{}}
	broken := definedAgent(core.ScopeProject, core.Persona{Name: "typo"})
	broken.Problems = []core.FileProblem{{File: "AGENT.md", Line: 3, Message: "unknown key"}}
	c.define(broken, definedCrew(core.Persona{Name: "lead", Role: core.RoleController}))
	return c
}

func TestAnAgentsNameMeansTheSameWhereverItIsUsed(t *testing.T) {
	c := newDefinedCrew(t)
	for agent, want := range map[string]string{
		"Claude": "<nil>", "Team/Lead": "<nil>", "typo": "AGENT.md:3: unknown key", "absent": "install it", "nobody": `no agent named "nobody"`,
	} {
		for way, err := range c.waysToCall(agent) {
			c.says(fmt.Sprint(way, " of ", agent, ": ", err), want)
		}
	}
}

func TestAGuestTakesNoTaskNoRoleAndNoSeat(t *testing.T) {
	c := newDefinedCrew(t)
	c.waysToCall("team/lead")
	c.pass(time.Hour)
	for _, name := range []string{"ask-team-lead", "p1-team-lead", "team-lead", "schedule-1"} {
		c.says(c.turn(name).Session.Instructions, "Take no workbench task")
		refused(c.world, c.Sessions.Edit, c.as(name), core.SessionEdit{ID: name, Role: new("controller")}, core.Forbidden, "no other role")
	}

	equal(c.world, "the first session that is no guest", do(c.world, c.Sessions.New, c.owner, core.SessionNew{Name: "boss", Host: "claude"}).Role, core.RoleController)
	do(c.world, c.Sessions.Archive, c.owner, core.Ref{ID: "boss"})
	equal(c.world, "the crew", seats(do(c.world, c.Definitions.Up, c.owner, core.CrewUp{ID: "team"})), "started lead controller claude")
	equal(c.world, "a dispatch once the crew is up", c.dispatch(c.owner, "team/lead", "y").To, "lead")
	equal(c.world, "by the person's word", do(c.world, c.Sessions.Edit, c.owner, core.SessionEdit{ID: "team-lead", Role: new("deputy")}).Role, core.RoleDeputy)
}

func TestAWrongDirectoryDoesNotSpoilTheNextDispatch(t *testing.T) {
	s := newStage(t)
	do(s.world, s.Dispatches.Add, s.owner, core.DispatchAdd{Agent: "codex", Text: "one", Directory: "/forbidden"})
	s.ends("codex", core.OrderFailed, "agents may not run in /forbidden")

	do(s.world, s.Dispatches.Add, s.owner, core.DispatchAdd{Agent: "codex", Text: "two"})

	equal(s.world, "the next directory", s.turn("codex").Session.Directory, "")
}
