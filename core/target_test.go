package core_test

import (
	"fmt"
	"strings"
	"testing"

	"wb/core"
)

func TestChangingATargetMovesWhatStillMattersOnceAndKeepsOldReceipts(t *testing.T) {
	c := newCrew(t)
	kept, dropped := c.hold(c.ann), c.hold(c.ann)
	c.note(c.owner, kept, "read long ago")
	c.woken("ann")
	do(c.world, c.Notices.Pause, c.owner, core.PauseScope{Session: "ann"})
	c.note(c.owner, kept, "first to move")
	c.note(c.dep, kept, "second to move")
	c.note(c.bob, kept, "bob's own")

	target := do(c.world, c.Notices.SetTarget, c.dep, core.TargetSet{ID: "ann", To: "bob"})

	equal(c.world, "the target", target, core.Target{ID: "ann", Status: "mapped", To: "bob"})
	text := c.woken("bob")
	c.says(text, "summary: 2 moved", "first to move", "second to move")
	var receipts []string
	for _, n := range c.receipts("ann") {
		receipts = append(receipts, fmt.Sprint(n.Status, " ", n.Why != ""))
	}
	equal(c.world, "ann's receipts", strings.Join(receipts, ", "), "closed true, handled false, handled false, handled false")
	do(c.world, c.Notices.SetTarget, c.dep, core.TargetSet{ID: "ann"})
	do(c.world, c.Notices.Resume, c.owner, core.PauseScope{})
	c.woken("")
	c.note(c.owner, dropped, "unmapped")
	c.says(c.woken("dep"), "unmapped")
}

func TestALongSummaryIsHandledOnlyAsFarAsItWasShown(t *testing.T) {
	c := newCrew(t)
	do(c.world, c.Notices.Pause, c.owner, core.PauseScope{Session: "dep"})
	for i := range 40 {
		c.report(c.ann, c.add(fmt.Sprintf("<%d>", i)))
	}
	do(c.world, c.Tasks.Accept, c.boss, accepting("T-40"))

	do(c.world, c.Sessions.Edit, c.owner, core.SessionEdit{ID: "bob", Role: new("deputy"), Handover: true})

	c.turn("bob")
	do(c.world, c.Notices.Ack, c.as("bob"), core.InboxAck{})
	text := c.woken("bob bob")
	for i := range 39 {
		c.says(text, fmt.Sprintf("<%d>", i))
	}
	equal(c.world, "the accepted one is told", strings.Contains(text, "<39>"), false)
}

func TestAnArchivedDeputysWorkGoesToTheControllerAndThenThePerson(t *testing.T) {
	c := newCrew(t)
	do(c.world, c.Tasks.Block, c.ann, core.TaskReason{ID: c.hold(c.ann), Why: "no key"})
	c.turn("dep")
	do(c.world, c.Sessions.Archive, c.owner, core.Ref{ID: "dep"})
	c.says(c.turn("boss").Message.Text, "no key")
	do(c.world, c.Sessions.Archive, c.owner, core.Ref{ID: "boss"})
	c.asksOfPerson("blocker T-1")
}

func TestFreedWorkIsToldToTheDeputyOnce(t *testing.T) {
	c := newCrew(t)
	do(c.world, c.Tasks.Unclaim, c.ann, core.TaskReason{ID: c.hold(c.ann), Why: "beyond me"})
	c.says(c.woken("dep"), "ready T-1", "beyond me")
	c.hold(c.bob)
	do(c.world, c.Sessions.Archive, c.owner, core.Ref{ID: "bob"})
	c.says(c.woken("dep"), "T-2", "its session was archived")
}

func TestOverlappingClaimsRaiseOneConflict(t *testing.T) {
	c := newCrew(t)
	first := c.hold(c.ann, "src/parser")
	c.hold(c.ann, "src/parser/own.go")
	c.hold(c.bob, "docs")
	c.woken("")
	second := c.hold(c.bob, "src/parser/lex.go")
	c.says(c.woken("dep"), "conflict T-4")
	do(c.world, c.Tasks.Edit, c.bob, core.TaskEdit{ID: second, Priority: new(0)})
	do(c.world, c.Tasks.Claim, c.bob, core.Ref{ID: second})
	c.woken("")

	c.report(c.ann, first)
	c.woken("dep")
	do(c.world, c.Tasks.Reject, c.boss, core.TaskReason{ID: first, Why: "again"})
	c.says(c.woken("ann dep"), "conflict T-1")
}

func TestAConflictLeavesThePersonsListWhenEitherClaimEnds(t *testing.T) {
	c := &crew{world: newWorld(t)}
	first := c.hold(c.register("ann", ""), "src")
	c.hold(c.register("bob", ""), "src")
	c.asksOfPerson("conflict T-2")
	do(c.world, c.Tasks.Cancel, c.owner, core.TaskReason{ID: first})
	c.asksOfPerson()
}
