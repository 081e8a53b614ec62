package core_test

import (
	"strings"
	"testing"
	"time"

	"wb/core"
)

func TestAnEscalationGoesOneLevelUpOnceForEachID(t *testing.T) {
	c := newCrew(t)
	matter := core.Escalate{Kind: "scope", Text: "it grew", Correlation: "x"}
	for _, step := range []struct {
		from  core.Actor
		woken string
	}{{c.ann, "dep"}, {c.dep, "boss"}, {c.boss, ""}} {
		first := do(c.world, c.Notices.Escalate, step.from, matter)
		c.woken(step.woken)
		equal(c.world, "the repeat", do(c.world, c.Notices.Escalate, step.from, matter).ID, first.ID)
		c.woken("")
	}
	c.asksOfPerson("escalation N-3")

	matter.Text = "and again"
	refused(c.world, c.Notices.Escalate, c.ann, matter, core.Conflict, "already")
	c.says(do(c.world, c.Notices.Escalate, c.boss, matter).Text, "it grew", "and again")
	refused(c.world, c.Notices.Escalate, c.ann, core.Escalate{Kind: "whim", Text: "x"}, core.Invalid, "blocker")
	refused(c.world, c.Notices.Escalate, c.ann, core.Escalate{Kind: "acceptance", Task: c.add("todo"), Text: "x"}, core.Conflict, "not done")
}

func TestUrgencySkipsOnlyADeputyThatIsOutOfContactAndOnlyOnce(t *testing.T) {
	c := newCrew(t)
	c.pass(time.Hour)
	do(c.world, c.Notices.Escalate, c.ann, core.Escalate{Kind: "major", Text: "heard", Urgent: true})
	c.woken("dep")
	c.pass(time.Hour)
	c.woken("")

	do(c.world, c.Notices.Pause, c.owner, core.PauseScope{Session: "dep"})
	fire := core.Escalate{Kind: "major", Text: "fire", Correlation: "x", Urgent: true}
	do(c.world, c.Notices.Escalate, c.ann, fire)
	do(c.world, c.Notices.Escalate, c.ann, core.Escalate{Kind: "scope", Text: "can wait"})
	c.pass(14 * time.Minute)
	c.woken("")
	c.pass(time.Minute)
	c.says(c.woken("boss"), "fire")
	equal(c.world, "the repeat skipped", do(c.world, c.Notices.Escalate, c.ann, fire).Escalation.SkippedDeputy, true)
	c.pass(time.Hour)
	c.woken("")
	do(c.world, c.Notices.Resume, c.owner, core.PauseScope{})
	equal(c.world, "the deputy hears of the fire too", strings.Contains(c.woken("dep"), "fire"), false)
}

func TestAnotherSessionsSkipIsNotGivenAsTheCallersOwn(t *testing.T) {
	c := newCrew(t)
	do(c.world, c.Notices.Pause, c.owner, core.PauseScope{Session: "dep"})
	do(c.world, c.Notices.Escalate, c.ann, core.Escalate{Kind: "major", Text: "fire", Correlation: "x", Urgent: true})
	c.pass(15 * time.Minute)
	c.says(c.woken("boss"), "fire")
	second := do(c.world, c.Notices.Escalate, c.bob, core.Escalate{Kind: "major", Text: "smoke", Correlation: "x", Urgent: true})
	equal(c.world, "where bob is told that the words went", second.Text+" to "+second.To, "smoke to dep")
	c.pass(time.Hour)
	c.woken("")
}

func TestAPairHasSixteenRoundsUntilSomeoneAboveSpeaks(t *testing.T) {
	c := newCrew(t)
	id := c.hold(c.ann)
	toBob := core.MessageSend{Session: "bob", Text: "you"}
	for range 8 {
		do(c.world, c.Messages.Send, c.ann, toBob)
		do(c.world, c.Messages.Send, c.bob, core.MessageSend{Session: "ann", Text: "no, you"})
	}
	c.settle()
	handoff := core.TaskHandoff{ID: id, To: "bob", Text: "the schema"}
	refused(c.world, c.Messages.Send, c.ann, toBob, core.Conflict, "16 rounds")
	refused(c.world, c.Tasks.Handoff, c.ann, handoff, core.Conflict, "16 rounds")
	c.note(c.bob, id, "a way round")
	c.woken("")

	do(c.world, c.Messages.Send, c.dep, core.MessageSend{Session: "ann", Text: "go on"})
	do(c.world, c.Tasks.Handoff, c.ann, handoff)

	c.says(c.woken("ann bob"), "handoff T-1", "the schema")
	history := c.task(id).History
	equal(c.world, "the record", history[len(history)-1].Text, "to bob: the schema")
	c.note(c.owner, id, "loud")
	c.says(c.woken("ann"), "a way round")
}

func TestReportAndRejectDoNotGoRoundForEver(t *testing.T) {
	c := newCrew(t)
	id := c.hold(c.ann)
	for range 16 {
		c.report(c.ann, id)
		c.woken("dep")
		do(c.world, c.Tasks.Reject, c.dep, core.TaskReason{ID: id, Why: "no"})
		c.woken("ann")
	}
	c.report(c.ann, id)
	c.woken("")
	c.says(c.asksOfPerson("report T-1")[0].Detail, "17 times")

	do(c.world, c.Tasks.Reject, c.owner, core.TaskReason{ID: id, Why: "like this"})
	c.woken("ann")
	c.report(c.ann, id)
	c.woken("dep")
}
