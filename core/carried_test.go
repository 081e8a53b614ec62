package core_test

import (
	"fmt"
	"testing"
	"time"

	"wb/core"
)

func TestAPauseAndASpentBudgetHoldDispatchesPipelinesJobsAndSchedules(t *testing.T) {
	for wait, hold := range map[core.Wait]func(*crew) (lift func()){
		core.WaitPaused: func(c *crew) func() {
			do(c.world, c.Notices.Pause, c.owner, core.PauseScope{})
			return func() { do(c.world, c.Notices.Resume, c.owner, core.PauseScope{}) }
		},
		core.WaitBudget: func(c *crew) func() {
			c.spends("ann", costing(10, 2))
			do(c.world, c.Usage.SetBudget, c.owner, core.BudgetSet{Cost: "1"})
			return func() { do(c.world, c.Usage.RemoveBudget, c.owner, core.BudgetRef{}) }
		},
	} {
		t.Run(string(wait), func(t *testing.T) {
			c := newCrew(t)
			lift := hold(c)
			for _, actor := range []core.Actor{c.owner, c.dep} {
				held := c.dispatch(actor, "ann", "dispatched by "+actor.Name)
				equal(c.world, "it waits for", c.message(held.Message.String()).Wait, wait)
				do(c.world, c.Pipelines.Run, actor, pipelineOf("", "codex: piped by "+actor.Name))
				do(c.world, c.Runs.Start, actor, core.RunStart{Agent: "codex", Key: "job", Text: "job of " + actor.Name, Job: true})
			}
			do(c.world, c.Runs.Start, c.dep, core.RunStart{Agent: "codex", Text: "asked by dep"})
			c.addSchedule(c.owner, core.ScheduleAdd{Text: "scheduled", ScheduleTiming: core.ScheduleTiming{At: "1m"}})
			c.pass(time.Minute)
			c.woken("")

			do(c.world, c.Runs.Start, c.owner, core.RunStart{Agent: "codex", Text: "asked by the person"})
			equal(c.world, "what passes the hold", c.settle(), "asked by the person\n")

			lift()
			c.says(c.settle(), "dispatched by owner\n", "dispatched by dep\n", "piped by owner\n", "piped by dep\n", "job of owner", "job of dep", "asked by dep", "scheduled")
		})
	}
}

func (w *world) resend(message core.MessageID) {
	w.t.Helper()
	do(w, w.Messages.Resolve, w.owner, core.MessageResolve{ID: message.String(), As: "resend"})
}

func TestAResentMessageStillCarriesItsRun(t *testing.T) {
	s := newStage(t)
	run := s.askAs(s.register("lead", core.RoleController), core.RunStart{Text: "train"})
	s.ends("codex", core.OrderUnknown, "the bridge died")

	s.resend(run.Message)

	equal(s.world, "meanwhile", do(s.world, s.Runs.Show, s.owner, core.Ref{ID: run.ID}).Status, core.RunPending)
	s.holds("the prompt", s.says("codex", "trained"), "Your reply goes back to it")
	run = do(s.world, s.Runs.Show, s.owner, core.Ref{ID: run.ID})
	equal(s.world, "the run", fmt.Sprint(run.Status, " ", run.Reply), "completed trained")
}

func TestAResentMessageStillCarriesItsScheduledRun(t *testing.T) {
	c := newLoneController(t)
	id := c.addSchedule(c.owner, hourlySchedule())
	c.pass(time.Hour)
	c.end("boss", core.OrderResult{Outcome: core.OrderUnknown, HostIdle: true})

	c.resend(c.scheduleLog(id)[0].Message)
	c.pass(time.Hour)

	c.replyWith("boss", "All green")
	c.woken("")
	c.scheduleLogIs(id, "10:00 completed, 11:00 skipped")
	c.says(c.scheduleNews(), "All green")
}

func TestAResentStepIsNotRunAThirdTimeAndNoSessionRerunsAnUnknownOne(t *testing.T) {
	s := newStage(t)
	lead := s.register("lead", core.RoleController)
	p := core.Ref{ID: do(s.world, s.Pipelines.Run, lead, pipelineOf("", "codex>n: migrate", "claude: check {{n}}")).ID.String()}
	s.ends("codex", core.OrderUnknown, "the bridge died")
	rerun := core.PipelineRerun{ID: p.ID}
	refused(s.world, s.Pipelines.Rerun, lead, rerun, core.Forbidden, "only the person")

	s.resend(s.pipeline(p).Steps[0].Message)

	refused(s.world, s.Pipelines.Rerun, s.owner, rerun, core.Conflict, "sent again as M-2")
	s.says("codex", "7 rows")
	do(s.world, s.Pipelines.Rerun, lead, rerun)
	s.holds("the rerun", s.says("claude", "ok"), "check 7 rows")
	s.nothingIsSent()
}

func TestAPipelineThatIsStillRunningWaitsForAResentStep(t *testing.T) {
	s := newStage(t)
	p := s.start(pipelineOf("parallel", "codex: left", "claude: right"))
	s.ends("codex", core.OrderUnknown, "the bridge died")

	s.resend(s.pipeline(p).Steps[0].Message)

	s.says("claude", "east")
	s.says("codex", "west")
	s.stands(p, "completed: completed=west completed=east")
}
