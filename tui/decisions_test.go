package tui

import (
	"fmt"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/testbench"
	"wb/tui/internal/tuitest"
)

func storageChoice(tasks ...string) core.DecisionAdd {
	return core.DecisionAdd{Tasks: tasks, Card: core.Card{
		Title: "Which store?", Context: "It holds **papers**.", Recommended: 2,
		Options: []core.Option{{Label: "Files", Consequence: "No queries"}, {Label: "SQLite", Consequence: "One writer"}},
	}}
}

func decision(t *testing.T, bench *testbench.Bench, id string) core.DecisionDetail {
	t.Helper()
	return testbench.Call(t, bench.Owner, api.DecisionShow, core.Ref{ID: id})
}

func TestAnAnswerIsBoundToTheRevisionSeenAndItsTextSurvivesARefusal(t *testing.T) {
	t.Parallel()
	bench := testbench.New(t)
	lead := bench.Register("lead", core.RoleController)
	testbench.Call(t, lead, api.TaskAdd, core.TaskAdd{Title: "Store papers"})
	testbench.Call(t, lead, api.DecisionAdd, storageChoice("T-1"))
	screen := start(t, Config{Client: bench.Owner})
	screen.Type("2")
	screen.See("waits for", "D open the card", "Decisions ▲1")
	screen.Type("D")
	screen.See("It holds papers.", "SQLite  ★ recommended", "One writer", "Store papers")
	screen.Type("G")
	screen.See("Implemented      – not recorded", "cannot be started")

	screen.Type("a1\tkeep it simple")
	screen.See("● 1. Files", "keep it simple")
	testbench.Call(t, lead, api.DecisionRevise, core.DecisionRevise{ID: "D-1", Options: &[]core.Option{{Label: "Postgres"}, {Label: "Files"}}})
	screen.Type(tuitest.Enter)
	screen.See("is at revision 2", "keep it simple", "What you typed is kept")
	if answer := decision(t, bench, "D-1").Answer; answer != nil {
		t.Fatalf("an answer to revision 1 was taken: %+v", answer)
	}
	screen.Type(tuitest.Esc)
	screen.See("revision 2 · lead", "? help")
	screen.Type("\t\t")
	screen.See("Revision 2", "- Files: No queries", "+ Postgres")
	screen.Type("a2\r")
	screen.See("submitted, not yet accepted", "A accept")
	if says := decision(t, bench, "D-1").Answer.Says; says != "2. Files: keep it simple" {
		t.Errorf("the answer is %q, want option 2 with the text typed before the refusal", says)
	}
	screen.Gone("Decisions ▲")
	screen.Type("A\r")
	screen.See("D-1 accepted", "I mark implemented")
	screen.Type("I\r")
	screen.See("D-1 implemented")
}

func TestAWithdrawnDecisionHoldsItsTaskUntilItIsUnlinked(t *testing.T) {
	t.Parallel()
	bench := testbench.New(t)
	testbench.Call(t, bench.Owner, api.TaskAdd, core.TaskAdd{Title: "Store papers"})
	testbench.Call(t, bench.Owner, api.DecisionAdd, storageChoice("T-1"))
	screen := start(t, Config{Client: bench.Owner})
	screen.Type("5xno longer needed\r")
	screen.See("withdrawn · no longer needed", "? help")
	screen.Type("t")
	screen.See("decision dropped", "U unlink")
	screen.Type("U\r")
	screen.See("ready")
}

func TestRevisingSendsOnlyWhatWasEdited(t *testing.T) {
	t.Parallel()
	bench := testbench.New(t)
	testbench.Call(t, bench.Owner, api.DecisionAdd, storageChoice())
	screen := start(t, Config{Client: bench.Owner})
	screen.Type("5e\t\t\t\t\t\tPostgres")
	screen.See("Postgres")
	testbench.Call(t, bench.Owner, api.DecisionRevise, core.DecisionRevise{ID: "D-1", Title: new("Which database?")})
	screen.Type(tuitest.Enter)
	screen.See("revision 3")
	if d := decision(t, bench, "D-1"); d.Title != "Which database?" || len(d.Options) != 3 || d.Recommended != 2 {
		t.Errorf("card = %+v, want the other's title, a third option and the same recommendation", d.Card)
	}
}

func TestAConsultStreamsAndSaysWhenItCannotBeArchived(t *testing.T) {
	t.Parallel()
	c := openChat(t)
	testbench.Call(t, c.Owner, api.DecisionAdd, storageChoice())
	c.Type("5cwhy not 1?\r")
	c.answer(c.next(core.OrderStart), core.OrderResult{Outcome: core.OrderDone, NativeID: "n"})
	order := c.next(core.OrderDeliver)
	c.answer(order, core.OrderResult{Outcome: core.OrderDelivered})
	c.See("┃ why not 1?", "no reply for")
	testbench.Call(t, c.Bridge, api.OrderText, core.OrderText{ID: order.ID, Text: "Files cannot"})
	c.See("Files cannot", "replying…")
	c.answer(order, core.OrderResult{Outcome: core.OrderDone, Reply: "Files cannot be queried."})
	c.See("be queried.")
	c.Type("\ta\r")
	c.See("I mark implemented")
	c.Type("X")
	c.answer(<-c.orders, core.OrderResult{Outcome: core.OrderFailed, Why: "the host has no archive"})
	c.Type("\tG")
	c.See("could not be archived · the host has no archive")
}

func TestQuestionsAreAnsweredInTurnOrByTheirRecommendations(t *testing.T) {
	t.Parallel()
	bench := testbench.New(t)
	lead := bench.Register("lead", core.RoleController)
	colours := core.Question{Prompt: "Colour?", Options: []core.Option{{Label: "red"}, {Label: "blue"}}, Recommended: 2}
	testbench.Call(t, lead, api.DecisionAdd, core.DecisionAdd{Card: core.Card{Title: "Looks", Questions: []core.Question{colours, {Prompt: "Name?"}}}})
	testbench.Call(t, lead, api.DecisionAdd, core.DecisionAdd{Card: core.Card{Title: "Trim", Questions: []core.Question{colours, colours}}})
	screen := start(t, Config{Client: bench.Owner})
	screen.Type("5a", tuitest.Up, "\r纸鸢\r")
	screen.See("D-1 answered", "Closed 1")
	screen.Type("k")
	screen.See("R take all recommendations")
	screen.Type("R\r")
	screen.See("D-2 answered")
	for id, want := range map[string]string{"D-1": "Colour? → 1. red\nName? → 纸鸢", "D-2": "Colour? → 2. blue\nColour? → 2. blue"} {
		if says := decision(t, bench, id).Answer.Says; says != want {
			t.Errorf("%s was answered %q, want %q", id, says, want)
		}
	}
}

func TestAHostsPromptIsAnsweredInChatAndALongOneOnlyOnceReadToItsEnd(t *testing.T) {
	t.Parallel()
	c := openChat(t, "lead")
	testbench.Call(t, c.Owner, api.MessageSend, core.MessageSend{Text: "go"})
	turn := c.next(core.OrderDeliver)
	prompt := func(id, operation string) {
		testbench.Call(t, c.Bridge, api.PromptOpen, core.PromptOpen{ID: turn.ID, Prompt: id, Title: "Run " + id, Operation: operation, ForSession: true})
		c.See("Run "+id, "y approve once", "Y for this session", "d refuse", "? help")
	}
	prompt("first", "make \x1b[2Jclean")
	c.See(`make \x1b[2Jclean`)
	c.Type("dnot now\r")
	if got := c.next(core.OrderAnswerPrompt).Answer; got.Verdict != core.VerdictRefuse || got.Why != "not now" {
		t.Errorf("the host got %+v, want a refusal with its reason", got)
	}

	prompt("second", strings.Repeat("echo fine\n", 20)+"rm -r data")
	c.Type("Y")
	c.See("enter read on")
	c.Type(tuitest.Enter)
	c.See("rm -r data", "enter approve for the rest")
	if status := decision(t, c.Bench, "D-2").Status; status != core.DecisionOpen {
		t.Fatalf("the card is %s before its end was shown", status)
	}
	c.Type(tuitest.Enter)
	if got := c.next(core.OrderAnswerPrompt).Answer; got.Verdict != core.VerdictApproveForSession {
		t.Errorf("the host got %+v, want approval for the session", got)
	}
}

func TestARelayShowsItsQuoteAndOneKeyConfirmsIt(t *testing.T) {
	t.Parallel()
	bench := reportedTask(t)
	desk := bench.Register("desk", core.RoleLiaison)
	testbench.Call(t, bench.Owner, api.MessageSend, core.MessageSend{Session: "desk", Text: "looks right, take it"})
	testbench.Call(t, desk, api.RelayAdd, core.RelayAdd{ID: "T-1"})
	screen := start(t, Config{Client: bench.Owner})
	screen.See("You wrote  looks right, take it", "Taken as   accept T-1", "C confirm")
	screen.Type("C")
	screen.See("Confirmed: accept T-1", "Needs you nothing")
	if task := testbench.Call(t, bench.Owner, api.TaskShow, core.Ref{ID: "T-1"}); task.Status != core.TaskAccepted {
		t.Errorf("T-1 is %s, want it accepted", task.Status)
	}
}

func TestTheBellRingsOnceForEachNewThingThatNeedsThePerson(t *testing.T) {
	t.Parallel()
	bench := testbench.New(t)
	lead := bench.Register("lead", core.RoleController)
	testbench.Call(t, lead, api.DecisionAdd, storageChoice())
	screen := start(t, Config{Client: bench.Owner})
	screen.Type("6")
	rings := func(needs, want int) {
		t.Helper()
		screen.See(fmt.Sprint("Overview ▲", needs))
		screen.Until(fmt.Sprint("ring ", want, " times"), func(string) bool { return screen.Bells() == want })
	}
	rings(1, 0)
	testbench.Call(t, lead, api.DecisionAdd, storageChoice())
	rings(2, 1)
	testbench.Call(t, lead, api.TaskAdd, core.TaskAdd{Title: "Nobody's business"})
	testbench.Call(t, lead, api.DecisionRevise, core.DecisionRevise{ID: "D-2", Title: new("Reworded"), Editorial: true})
	testbench.Call(t, bench.Owner, api.DecisionAnswer, core.DecisionAnswer{ID: "D-1", Response: core.Response{Option: 1}})
	rings(1, 1)
	testbench.Call(t, lead, api.DecisionReturn, core.DecisionReason{ID: "D-1", Why: "Files are too slow"})
	rings(2, 2)
	screen.See("D-1 decision.returned")
	screen.Type(tuitest.Enter)
	screen.See("[Card]", "sent back · Files are too slow")
}

func TestAnIncidentIsReadAcknowledgedAndRecovered(t *testing.T) {
	t.Parallel()
	bench := testbench.New(t)
	worker := bench.Register("lead", core.RoleController)
	testbench.Call(t, worker, api.IncidentRaise, core.IncidentRaise{Name: "disk", Detail: "no space on /data", Level: "person"})
	screen := start(t, Config{Client: bench.Owner})
	screen.See("Needs you 1", "Problems 1", "a acknowledge")
	screen.Type("a")
	screen.See("Needs you nothing", "Problems 1")
	screen.Type("G\r")
	screen.See("raised 1 time", "you were told")
	screen.Type(tuitest.Enter)
	screen.Gone("you were told")
	testbench.Call(t, worker, api.IncidentRecover, core.IncidentRecover{Name: "disk"})
	screen.See("Problems none known", "recovered", "Needs you nothing")
}

func TestPausedNoticesWaitInViewAndThenWakeTheSession(t *testing.T) {
	t.Parallel()
	c := openChat(t, "lead", "helper")
	c.Type("P")
	c.See("all paused", "P resume")
	testbench.Call(t, c.Owner, api.TaskAdd, core.TaskAdd{Title: "Tune the index", Assignee: "helper"})
	c.Type("j")
	c.See("‖ paused · 1 notice waits")
	c.Type("m")
	c.See("Notices for helper", "Tune the index")
	c.Type("\rp")
	c.answer(c.next(core.OrderDeliver), core.OrderResult{Outcome: core.OrderDone, Reply: "On it"})
	c.See("┆ wb · wake-up", "On it")
	c.Gone("all paused")
	c.Gone("not from the person")
	c.Type("w")
	c.See("not from the person")
	c.Type("T1\r")
	c.See("its tasks' notices go to lead")
}
