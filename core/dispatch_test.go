package core_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"wb/core"
)

func (c *crew) dispatch(from core.Actor, to, text string) core.Dispatch {
	c.t.Helper()
	return do(c.world, c.Dispatches.Add, from, core.DispatchAdd{Agent: to, Text: text})
}

func (c *crew) dispatched(d core.Dispatch) core.Dispatch {
	c.t.Helper()
	return do(c.world, c.Dispatches.Show, c.owner, core.Ref{ID: d.ID.String()})
}

func (c *crew) replyWith(name, reply string) string {
	c.t.Helper()
	return c.end(name, core.OrderResult{Outcome: core.OrderDone, Reply: reply})
}

func TestADispatchCarriesItsDirectoryAndRequesterAndReturnsOnce(t *testing.T) {
	c := newCrew(t)
	request := c.send("boss", "Find out why the build is slow")
	first := do(c.world, c.Dispatches.Add, c.boss, core.DispatchAdd{Agent: "Dep", Text: "Profile the build", Directory: "/src/app", Expect: "a cause"})
	beside := c.dispatch(c.boss, "bob", "Read the log")
	equal(c.world, "receipts", fmt.Sprint(first.Status, first.Round, beside.Round), fmt.Sprint(core.DispatchRunning, 1, 1))
	c.finish("boss")

	onward := c.dispatch(c.dep, "ann", "Time the linker")
	equal(c.world, "the chain", fmt.Sprint(onward.Requester, " ", onward.Request, " ", onward.Round), "owner "+request+" 2")
	c.says(c.replyWith("dep", "It is the linker"), "Dispatch X-1 from the session boss", "Requested by the person", "not the person's", "Directory: /src/app", "Expected: a cause", "Profile the build")

	c.says(c.finish("boss"), `result X-1 "Profile the build" from dep: answered: It is the linker`)
	c.end("bob", core.OrderResult{Outcome: core.OrderFailed, Why: "out of memory"})
	c.says(c.finish("boss"), "result X-2", "failed (out of memory)")
	c.replyWith("ann", "40 s")
	c.says(c.woken("dep"), "answered: 40 s")
	equal(c.world, "the result", c.dispatched(first).Result, "It is the linker")
}

func TestWhatADispatchRefuses(t *testing.T) {
	c := newCrew(t)
	c.register("phone", core.RoleLiaison)
	do(c.world, c.Sessions.Archive, c.owner, core.Ref{ID: "bob"})
	add := c.Dispatches.Add

	refused(c.world, add, c.ann, core.DispatchAdd{Agent: "dep", Text: "x"}, core.Forbidden, "the deputy, the controller")
	refused(c.world, add, c.boss, core.DispatchAdd{Agent: "BOSS", Text: "x"}, core.Invalid, "is you")
	refused(c.world, add, c.boss, core.DispatchAdd{Agent: "S-1", Text: "x"}, core.Invalid, "is you")
	refused(c.world, add, c.boss, core.DispatchAdd{Agent: "nobody", Text: "x"}, core.NotFound, `no agent named "nobody"`)
	refused(c.world, add, c.boss, core.DispatchAdd{Agent: "bob", Text: "x"}, core.Conflict, "archived")
	refused(c.world, add, c.boss, core.DispatchAdd{Agent: "phone", Text: "x"}, core.Invalid, "takes no work")
	refused(c.world, add, c.boss, core.DispatchAdd{Agent: c.register("script", "").Name, Text: "x"}, core.Invalid, "no reply of its could come back")
	refused(c.world, add, c.boss, core.DispatchAdd{Agent: "ann", Text: " \r\n"}, core.Invalid, "cannot be blank")
	refused(c.world, add, c.boss, core.DispatchAdd{Agent: "ann", Text: "x", Rounds: new(0)}, core.Invalid, "1 to 32")
	refused(c.world, add, c.boss, core.DispatchAdd{Agent: "ann", Text: "x", Rounds: new(33)}, core.Invalid, "1 to 32")
}

func TestARepeatedDispatchAndItsResultCountOnceAcrossRestarts(t *testing.T) {
	c := newCrew(t)
	c.send("boss", "go")
	first := c.dispatch(c.boss, "ann", "Count the coupons")
	c.poll()
	c.restart()
	c.connect()

	again := c.dispatch(c.boss, "ANN", "Count the coupons\r\n")
	equal(c.world, "a repeat while it runs", fmt.Sprint(again.ID, again.Repeat), fmt.Sprint(first.ID, true))
	equal(c.world, "a repeat to its id", c.dispatch(c.boss, first.ToID.String(), "Count the coupons").ID, first.ID)
	turn := c.turn("ann")
	c.replyWith("ann", "twelve")
	c.post(turn, core.OrderResult{Outcome: core.OrderDone, Reply: "twelve"})
	equal(c.world, "a repeat in the same turn", c.dispatch(c.boss, "ann", "Count the coupons").ID, first.ID)
	c.finish("boss")

	// The wake-up that holds the result is lost with the server, and the result is not.
	c.poll()
	c.restart()
	c.connect()
	c.says(c.woken("boss"), "twelve")
	c.send("boss", "count again")
	equal(c.world, "the same words for a new request", c.dispatch(c.boss, "ann", "Count the coupons").ID, first.ID+1)
}

func TestHugeResultsReachTheirSenderInOneWakeUpAndAreKeptWhole(t *testing.T) {
	c := newCrew(t)
	c.send("boss", "go")
	first, huge := c.dispatch(c.boss, "ann", "one"), strings.Repeat("长", 300_000)
	c.dispatch(c.boss, "bob", "two")
	c.replyWith("ann", huge)
	c.replyWith("bob", huge)
	c.finish("boss")

	c.says(c.receipts("boss")[1].Text, "长… (the rest: `wb dispatch show X-")
	c.says(c.woken("boss"), "result X-1", "result X-2")
	equal(c.world, "the bytes kept", len(c.dispatched(first).Result), len(huge))
}

func TestRoundsRunOutAndThePersonsNextMessageRenewsThem(t *testing.T) {
	for want, limit := range map[int]*int{16: nil, 1: new(1), 32: new(32)} {
		t.Run(fmt.Sprint(want), func(t *testing.T) {
			c := newCrew(t)
			c.send("boss", "go")
			for round := 1; round <= want; round++ {
				d := do(c.world, c.Dispatches.Add, c.boss, core.DispatchAdd{Agent: "ann", Text: "once more", Rounds: limit})
				equal(c.world, "round", fmt.Sprint(d.Round, d.Rounds, d.Requester), fmt.Sprint(round, want, "owner"))
				c.finish("boss")
				c.replyWith("ann", fmt.Sprint("try ", round))
			}

			refused(c.world, c.Dispatches.Add, c.boss, core.DispatchAdd{Agent: "bob", Text: "more", Rounds: new(32)}, core.Conflict, fmt.Sprintf("its %d rounds", want))
			c.says(c.finish("boss"), "dispatch no more", fmt.Sprint("try ", want))
			equal(c.world, "results that reach the person", len(c.receipts("owner")), min(want-1, 1))
			c.send("boss", "go on")
			equal(c.world, "round after the person spoke", c.dispatch(c.boss, "ann", "once more").Round, 1)
		})
	}
}

func TestRoundsAreCountedForASenderWhoseTurnsAreNotSeen(t *testing.T) {
	c := newLoneController(t)
	c.manage("ann", "")
	script := c.register("script", core.RoleDeputy)
	for range 2 {
		do(c.world, c.Dispatches.Add, script, core.DispatchAdd{Agent: "ann", Text: "again", Rounds: new(2)})
		c.finish("ann")
	}

	refused(c.world, c.Dispatches.Add, script, core.DispatchAdd{Agent: "ann", Text: "again"}, core.Conflict, "its 2 rounds")

	c.send("script", "go on")
	equal(c.world, "requester", c.dispatch(script, "ann", "again").Requester, "owner")
}

func TestADispatchOfUnknownOutcomeWaitsForThePersonAndFollowsTheirResend(t *testing.T) {
	c := newCrew(t)
	d := c.dispatch(c.boss, "ann", "Migrate the table")

	c.end("ann", core.OrderResult{Outcome: core.OrderUnknown, HostIdle: true, Why: "the bridge was interrupted"})

	c.says(c.woken("boss"), "do not dispatch it again")
	equal(c.world, "a repeat", c.dispatch(c.boss, "ann", "Migrate the table").Status, core.DispatchUnknown)
	c.woken("")
	do(c.world, c.Messages.Resolve, c.owner, core.MessageResolve{ID: d.Message.String(), As: "resend"})
	c.replyWith("ann", "migrated")
	c.says(c.woken("boss"), "answered: migrated")
}

func TestADispatchThatRequiresASpecAsksOnceMore(t *testing.T) {
	c := newCrew(t)
	needsSpec := func(to string) core.Dispatch {
		return do(c.world, c.Dispatches.Add, c.boss, core.DispatchAdd{Agent: to, Text: "Design coupons", NeedsSpec: true})
	}
	do(c.world, c.Specs.Add, c.bob, core.SpecAdd{Name: "earlier", Text: "# Something else"})
	c.pass(time.Second)
	written, ignored := needsSpec("ann"), needsSpec("bob")
	c.says(c.replyWith("ann", "It is easy"), "A spec is required")
	c.finish("bob")

	c.says(c.finish("bob"), "last time of asking")
	c.says(c.finish("boss"), "result X-2", "failed (a spec was required, and none came)")
	spec := do(c.world, c.Specs.Add, c.ann, core.SpecAdd{Name: "coupons", Text: "# Coupons"})
	c.replyWith("ann", "Here it is")
	c.says(c.woken("boss"), "answered with the spec "+spec.ID.String(), "It is easy", "Here it is")
	equal(c.world, "statuses", fmt.Sprint(c.dispatched(written).Status, c.dispatched(ignored).Status), fmt.Sprint(core.DispatchAnswered, core.DispatchFailed))

	card := do(c.world, c.Specs.Show, c.owner, core.Ref{ID: "coupons"}).Signoff
	do(c.world, c.Decisions.Answer, c.owner, core.DecisionAnswer{ID: card.String(), Response: core.Response{Verdict: core.VerdictApprove}})
	c.says(c.woken("ann boss"), "the person approved its spec "+spec.ID.String())
}

func TestADispatchToAnAgentKeepsOneSessionForEachDirectory(t *testing.T) {
	c := newLoneController(t)
	c.define(definedAgent(core.ScopeProject, core.Persona{Name: "critic", Role: core.RoleDeputy}))
	var targets []string
	for i, in := range []core.DispatchAdd{{Directory: "/a"}, {Directory: "/b"}, {Directory: "/a"}, {Directory: "/b"}, {Agent: "codex"}, {Agent: "codex"}} {
		if in.Text = fmt.Sprint("work ", i); in.Agent == "" {
			in.Agent = "critic"
		}
		targets = append(targets, do(c.world, c.Dispatches.Add, c.boss, in).To)
	}

	equal(c.world, "targets", strings.Join(targets, " "), "critic critic-2 critic critic-2 codex codex")
	started := c.turn("critic-2").Session
	equal(c.world, "the session", fmt.Sprint(started.Agent, " ", started.Directory, " ", started.Role), "critic /b executor")
	c.says(started.Instructions, "Take no workbench task")
}

func TestCancellingAndArchivingEndADispatchAndSomeoneHearsOfIt(t *testing.T) {
	c := newCrew(t)
	running, waiting, orphan := c.dispatch(c.boss, "ann", "one"), c.dispatch(c.boss, "ann", "two"), c.dispatch(c.dep, "bob", "three")
	refused(c.world, c.Dispatches.Cancel, c.dep, core.Ref{ID: "x-2"}, core.Forbidden, "another's dispatch")

	equal(c.world, "the one that waited", do(c.world, c.Dispatches.Cancel, c.boss, core.Ref{ID: waiting.ID.String()}).Status, core.DispatchCancelled)
	do(c.world, c.Dispatches.Cancel, c.boss, core.Ref{ID: running.ID.String()})
	c.end("ann", core.OrderResult{Outcome: core.OrderCancelled})
	listed := func(in core.DispatchList) int { return do(c.world, c.Dispatches.List, c.owner, in).Total }
	equal(c.world, "open, cancelled and all", fmt.Sprint(listed(core.DispatchList{}), listed(core.DispatchList{Status: []string{"Cancelled"}}), listed(core.DispatchList{All: true})), "1 2 3")
	if told := c.finish("boss"); !strings.Contains(told, "result X-1") || strings.Contains(told, "X-2") {
		t.Errorf("the sender was told %q, want only the end that it did not see", told)
	}

	do(c.world, c.Sessions.Archive, c.owner, core.Ref{ID: "dep"})
	c.replyWith("bob", "done anyway")
	news := c.receipts("owner")
	equal(c.world, "what the person hears", news[0].Subject+" "+news[0].Text, orphan.ID.String()+" answered: done anyway")
	c.dispatch(c.boss, "bob", "four")
	do(c.world, c.Sessions.Archive, c.owner, core.Ref{ID: "bob"})
	c.says(c.finish("boss"), "failed (bob was archived")
}
