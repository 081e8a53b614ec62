package core_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"wb/core"
)

func twoOptions(tasks ...string) core.DecisionAdd {
	return core.DecisionAdd{Tasks: tasks, Card: core.Card{Title: "Which store?", Options: []core.Option{{Label: "SQLite"}, {Label: "Files"}}, Recommended: 1}}
}

func (c *crew) open(asker core.Actor, in core.DecisionAdd) string {
	c.t.Helper()
	return do(c.world, c.Decisions.Add, asker, in).ID.String()
}

func (c *crew) approval(asker core.Actor) string {
	c.t.Helper()
	return c.open(asker, core.DecisionAdd{Card: core.Card{Title: "Drop the table", Operation: "DROP TABLE old"}})
}

func (c *crew) question(asker core.Actor) string {
	c.t.Helper()
	return c.open(asker, core.DecisionAdd{Kind: "question", Card: core.Card{Title: "Which port?"}})
}

func (c *crew) answer(id string, response core.Response) core.Decision {
	c.t.Helper()
	return do(c.world, c.Decisions.Answer, c.owner, core.DecisionAnswer{ID: id, Response: response})
}

func (c *crew) decision(id string) core.DecisionDetail {
	c.t.Helper()
	return do(c.world, c.Decisions.Show, c.owner, core.Ref{ID: id})
}

// lastOrder gives the latest order that is not a turn, which must be of a kind.
func (c *crew) lastOrder(kind core.OrderKind) core.Order {
	c.t.Helper()
	if c.poll(); len(c.others) == 0 || c.others[len(c.others)-1].Kind != kind {
		c.t.Fatalf("orders = %+v, want the last to be %s", c.others, kind)
	}
	return c.others[len(c.others)-1]
}

func TestAChoiceHoldsItsTasksUntilTheControllerAcceptsTheAnswer(t *testing.T) {
	c := newCrew(t)
	task := c.add("store it")
	refused(c.world, c.Decisions.Add, c.dep, twoOptions(), core.Forbidden, "controller")
	id := c.open(c.boss, twoOptions(task))
	c.asksOfPerson("decision D-1")
	refused(c.world, c.Tasks.Claim, c.ann, core.Ref{ID: task}, core.Conflict, "D-1")
	refused(c.world, c.Decisions.Accept, c.boss, core.DecisionReason{ID: id}, core.Conflict, "open")
	refused(c.world, c.Decisions.Answer, c.owner, core.DecisionAnswer{ID: id, Response: core.Response{Option: 3}}, core.Invalid, "2 options")

	c.answer(id, core.Response{Text: "use Redis"})
	c.says(c.woken("boss"), "use Redis")
	c.asksOfPerson()
	refused(c.world, c.Decisions.Return, c.boss, core.DecisionReason{ID: id}, core.Invalid, "why")
	do(c.world, c.Decisions.Return, c.boss, core.DecisionReason{ID: id, Why: "no server here"})
	c.says(c.asksOfPerson("decision D-1")[0].Detail, "no server here")
	c.answer(id, core.Response{Recommended: true})
	c.woken("boss")
	equal(c.world, "ready when submitted", c.task(task).Ready, false)

	accepted := do(c.world, c.Decisions.Accept, c.boss, core.DecisionReason{ID: id})

	c.says(c.woken("dep"), "ready T-1")
	equal(c.world, "implemented when accepted", accepted.Implementation != nil, false)
	done := do(c.world, c.Decisions.Implemented, c.boss, core.DecisionReason{ID: id})
	equal(c.world, "both records", done.Acceptance != nil && done.Implementation != nil, true)
}

func TestWithNoControllerSubmittedIsAccepted(t *testing.T) {
	c := newCrew(t)
	first, second := c.open(c.boss, twoOptions()), c.open(c.boss, twoOptions())
	c.answer(first, core.Response{Option: 1})
	do(c.world, c.Sessions.Archive, c.owner, core.Ref{ID: "boss"})
	equal(c.world, "the one that waited", c.decision(first).Status, core.DecisionAccepted)
	equal(c.world, "a later one", c.answer(second, core.Response{Option: 2}).Status, core.DecisionAccepted)
}

func TestAnAnswerThatTheControllerNeverTakesComesBackToThePerson(t *testing.T) {
	c := newCrew(t)
	c.answer(c.open(c.boss, twoOptions()), core.Response{Option: 1})
	c.failThrice("boss")
	c.says(c.asksOfPerson("submitted D-1")[0].Detail, "three wake-ups failed")
}

func TestOnlyASubstantiveRevisionNeedsANewAnswer(t *testing.T) {
	c := newCrew(t)
	id := c.open(c.boss, twoOptions())
	c.answer(id, core.Response{Option: 2})
	options := &[]core.Option{{Label: "Postgres"}, {Label: "SQLite"}}
	refused(c.world, c.Decisions.Revise, c.boss, core.DecisionRevise{ID: id, Options: options, Editorial: true}, core.Invalid, "option")
	equal(c.world, "after rewording", do(c.world, c.Decisions.Revise, c.boss, core.DecisionRevise{ID: id, Title: new("Which database?"), Editorial: true}).Status, core.DecisionSubmitted)

	do(c.world, c.Decisions.Revise, c.boss, core.DecisionRevise{ID: id, Options: options})

	d := c.decision(id)
	if d.Status != core.DecisionOpen || d.Answer != nil || d.Recommended != 2 ||
		!slices.ContainsFunc(d.History, func(r core.DecisionRecord) bool { return r.Text == "2. Files" && r.Revision == 1 }) {
		t.Errorf("after the revision: %+v; want it open, still recommending SQLite, with the old answer in its history", d)
	}
	equal(c.world, "the first difference", d.Revisions[2].Changes[0], core.CardChange{Field: "option", Number: 1, From: "SQLite", To: "Postgres"})
	refused(c.world, c.Decisions.Answer, c.owner, core.DecisionAnswer{ID: id, Revision: 2, Response: core.Response{Option: 1}}, core.Conflict, "revision 3")
	c.asksOfPerson("decision D-1")
}

func TestAWithdrawnChoiceFreesNoTask(t *testing.T) {
	c := newCrew(t)
	task := c.add("store it")
	do(c.world, c.Decisions.Withdraw, c.boss, core.DecisionReason{ID: c.open(c.boss, twoOptions(task))})
	c.says(c.woken("dep"), "D-1 is withdrawn")
	equal(c.world, "ready", c.task(task).Ready, false)
	equal(c.world, "ready once unlinked", do(c.world, c.Tasks.Edit, c.dep, core.TaskEdit{ID: task, RemoveDecisions: []string{"D-1"}}).Ready, true)
}

func TestAConsultTouchesOnlyItsDecisionAndIsArchivedOnlyOnItsHostsWord(t *testing.T) {
	c := newCrew(t)
	id, other := c.open(c.boss, twoOptions()), c.open(c.boss, twoOptions())
	equal(c.world, "before a question", c.decision(id).Consult.Status, core.ConsultNone)
	name := do(c.world, c.Decisions.Consult, c.owner, core.DecisionConsult{ID: id, Text: "why?"}).Session
	equal(c.world, "before the host has it", c.decision(id).Consult.Status, core.ConsultStarting)
	c.post(c.lastOrder(core.OrderStart), core.OrderResult{Outcome: core.OrderDone, NativeID: "thread"})
	equal(c.world, "a second question", do(c.world, c.Decisions.Consult, c.owner, core.DecisionConsult{ID: id, Text: "and?"}).Session, name)
	consult := c.as(name)
	do(c.world, c.Decisions.Revise, consult, core.DecisionRevise{ID: id, Context: new("one writer")})
	refused(c.world, c.Decisions.Show, consult, core.Ref{ID: other}, core.Forbidden, "only D-1")
	refused(c.world, c.Decisions.Revise, consult, core.DecisionRevise{ID: other, Context: new("x")}, core.Forbidden, "only D-1")
	refused(c.world, c.Messages.Send, c.boss, core.MessageSend{Session: name, Text: "say 2"}, core.Forbidden, "consult")
	c.woken(name + " " + name)

	c.answer(id, core.Response{Option: 1})
	do(c.world, c.Decisions.Accept, c.boss, core.DecisionReason{ID: id})
	_, err := c.Tokens.Authenticate(c.ctx, core.Credentials{Secret: c.secret, Session: name})
	equal(c.world, "its identity afterwards", core.CodeOf(err), core.Unauthenticated)
	for _, step := range []struct {
		outcome core.OrderOutcome
		want    core.ConsultStatus
	}{{core.OrderUnsupported, core.ConsultArchiveFailed}, {core.OrderDone, core.ConsultArchived}} {
		equal(c.world, "asked", do(c.world, c.Decisions.Archive, c.boss, core.Ref{ID: id}).Consult.Status, core.ConsultArchiving)
		c.post(c.lastOrder(core.OrderRelease), core.OrderResult{Outcome: step.outcome})
		got := c.decision(id).Consult
		equal(c.world, "the consult", got.Status, step.want)
		equal(c.world, "the record", got.Archive != nil, step.want == core.ConsultArchived)
	}
}

func TestAConsultThatNeverStartedIsNotRecordedAsArchived(t *testing.T) {
	c := newCrew(t)
	id := c.open(c.boss, twoOptions())
	do(c.world, c.Decisions.Consult, c.owner, core.DecisionConsult{ID: id, Text: "why?"})
	c.post(c.lastOrder(core.OrderStart), core.OrderResult{Outcome: core.OrderFailed, Why: "it crashed"})
	equal(c.world, "why there is none", c.decision(id).Consult.Why, "it crashed")
	do(c.world, c.Decisions.Withdraw, c.boss, core.DecisionReason{ID: id})
	do(c.world, c.Decisions.Archive, c.boss, core.Ref{ID: id})
	c.post(c.lastOrder(core.OrderRelease), core.OrderResult{Outcome: core.OrderDone})
	equal(c.world, "the consult", c.decision(id).Consult.Status, core.ConsultUnavailable)
}

func TestATurnTypedInTheHostItselfLetsAQuestionReachThePerson(t *testing.T) {
	c := newCrew(t)
	typed := core.MirrorTurn{Key: "1", Status: core.MessageDelivered, Text: "set it up"}
	do(c.world, c.Bridges.Mirror, c.bridge, core.Mirror{ID: "ann", NativeID: "thread-ann", Turns: []core.MirrorTurn{typed}})
	id := c.question(c.ann)
	c.woken("")
	c.asksOfPerson("decision " + id)
}

func TestWithNoHostTheCardSaysThatThereIsNoConsult(t *testing.T) {
	c := &crew{world: newWorld(t)}
	id := c.open(c.register("boss", core.RoleController), twoOptions())
	equal(c.world, "the consult", c.decision(id).Consult.Status, core.ConsultUnavailable)
	refused(c.world, c.Decisions.Consult, c.owner, core.DecisionConsult{ID: id, Text: "why?"}, core.Unsupported, "no host")
}

func TestAQuestionGoesUpTheChainUnlessThePersonStartedTheTurn(t *testing.T) {
	c := newCrew(t)
	id := c.question(c.ann)
	c.woken("dep")
	do(c.world, c.Decisions.Forward, c.dep, core.DecisionReason{ID: id, Why: "not in the spec"})
	refused(c.world, c.Decisions.Forward, c.dep, core.DecisionReason{ID: id}, core.Conflict, "already")
	c.says(c.woken("boss"), "not in the spec")
	c.asksOfPerson()
	do(c.world, c.Decisions.Forward, c.boss, core.DecisionReason{ID: id})
	c.asksOfPerson("decision D-1")
	c.answer(id, core.Response{Text: "8080"})
	c.says(c.woken("ann"), "8080")

	do(c.world, c.Decisions.Withdraw, c.dep, core.DecisionReason{ID: c.question(c.ann), Why: "it is 9090"})
	c.says(c.settle(), "it is 9090")
	c.send("bob", "set it up")
	c.question(c.bob)
	c.woken("bob")
	c.asksOfPerson("decision D-3")
}

func TestAQuestionThatTheDeputySitsOnComesBackAsAStaleClaim(t *testing.T) {
	c := newCrew(t)
	c.hold(c.ann)
	c.question(c.ann)
	c.woken("dep")
	c.says(do(c.world, c.Views.Brief, c.dep, core.None{}).Next, "question D-1")
	equal(c.world, "it is in the controller's brief", strings.Contains(do(c.world, c.Views.Brief, c.boss, core.None{}).Next, "D-1"), false)
	c.pass(2 * time.Hour)
	c.says(c.woken("dep"), "stale T-1")
}

func TestAQuestionCardHoldsOneToFiveAndCanTakeAllRecommendations(t *testing.T) {
	c := newCrew(t)
	q := core.Question{Prompt: "Which?", Options: twoOptions().Options, Recommended: 2}
	card := func(n int) core.DecisionAdd {
		return core.DecisionAdd{Card: core.Card{Title: "Set-up", Questions: slices.Repeat([]core.Question{q}, n)}}
	}
	refused(c.world, c.Decisions.Add, c.boss, card(6), core.Invalid, "1 to 5")
	id := c.open(c.boss, card(2))
	first := []core.Reply{{Text: "neither"}}
	refused(c.world, c.Decisions.Answer, c.owner, core.DecisionAnswer{ID: id, Response: core.Response{Replies: first}}, core.Invalid, "question 2")
	c.answer(id, core.Response{Replies: first, Recommended: true})
	c.says(c.woken("boss"), "→ neither", "→ 2. Files")
}

func TestYesNoExpiryAndRevisionEachReachTheAskerOnce(t *testing.T) {
	c := newCrew(t)
	yes, no, late := c.approval(c.ann), c.approval(c.ann), c.approval(c.ann)
	c.woken("")
	refused(c.world, c.Decisions.Answer, c.owner, core.DecisionAnswer{ID: yes, Response: core.Response{Text: "sure"}}, core.Invalid, "approve or refuse")
	do(c.world, c.Decisions.Revise, c.owner, core.DecisionRevise{ID: yes, Operation: new("ALTER TABLE old RENAME TO older")})
	c.says(c.woken("ann"), "revised, and still open")
	c.answer(yes, core.Response{Verdict: core.VerdictApprove})
	c.says(c.woken("ann"), "approved")
	c.answer(no, core.Response{Verdict: core.VerdictRefuse, Text: "keep it"})
	c.says(c.woken("ann"), "refused: keep it")

	c.clock.Advance(24 * time.Hour)
	refused(c.world, c.Decisions.Answer, c.owner, core.DecisionAnswer{ID: late, Response: core.Response{Verdict: core.VerdictApprove}}, core.Conflict, "expired")
	c.pass(0)
	c.says(c.woken("ann"), "not permission")
	c.restart()
	c.connect()
	c.pass(24 * time.Hour)
	c.woken("")
}

func TestAHostsPromptIsAnsweredByAnOrderAndWithdrawnWithItsTurn(t *testing.T) {
	c := newCrew(t)
	c.send("ann", "deploy")
	prompt := func(id string) string {
		return do(c.world, c.Bridges.OpenPrompt, c.bridge, core.PromptOpen{ID: c.turn("ann").ID, Prompt: id, Operation: "make deploy"}).ID.String()
	}
	id := prompt("first")
	equal(c.world, "the same prompt again", prompt("first"), id)
	equal(c.world, "activity", c.session("ann").Activity, core.ActivityNeedsYou)
	refused(c.world, c.Decisions.Answer, c.owner, core.DecisionAnswer{ID: id, Response: core.Response{Verdict: core.VerdictApproveForSession}}, core.Unsupported, "once")

	c.answer(id, core.Response{Verdict: core.VerdictRefuse, Text: "not on Friday"})
	equal(c.world, "the order", *c.lastOrder(core.OrderAnswerPrompt).Answer, core.OrderAnswer{Prompt: "first", Verdict: core.VerdictRefuse, Why: "not on Friday"})
	do(c.world, c.Decisions.Withdraw, c.ann, core.DecisionReason{ID: prompt("second")})
	equal(c.world, "a withdrawal", c.lastOrder(core.OrderAnswerPrompt).Answer.Verdict, core.VerdictRefuse)
	lost := c.answer(prompt("third"), core.Response{Verdict: core.VerdictApprove}).ID.String()
	c.post(c.lastOrder(core.OrderAnswerPrompt), core.OrderResult{Outcome: core.OrderFailed})
	c.says(c.decision(lost).Why, "nothing was permitted")

	unanswered := prompt("fourth")
	c.woken("ann")
	equal(c.world, "after the turn", c.decision(unanswered).Status, core.DecisionWithdrawn)
	c.asksOfPerson()
}

func TestARelayQuotesThePersonAndDecidesNothingUntilConfirmed(t *testing.T) {
	c := newCrew(t)
	early := c.send("boss", "whatever you like")
	c.pass(time.Second)
	id, task := c.open(c.boss, twoOptions()), c.add("one")
	c.report(c.ann, task)
	relay := core.RelayAdd{ID: id, Message: early, Response: core.Response{Option: 2}}
	refused(c.world, c.Decisions.Relay, c.boss, relay, core.Conflict, "before")
	relay.Message = do(c.world, c.Messages.Send, c.dep, core.MessageSend{Text: "they said B"}).ID.String()
	refused(c.world, c.Decisions.Relay, c.boss, relay, core.Forbidden, "not a message from the person")
	relay.Message = c.send("boss", "go with B, and accept it")

	stale := do(c.world, c.Decisions.Relay, c.boss, relay)
	do(c.world, c.Decisions.Revise, c.boss, core.DecisionRevise{ID: id, Title: new("Which one?"), Editorial: true})
	refused(c.world, c.Decisions.Confirm, c.owner, core.Ref{ID: stale.ID.String()}, core.NotFound, "no relayed answer")
	do(c.world, c.Decisions.Relay, c.boss, relay)
	do(c.world, c.Decisions.Relay, c.boss, core.RelayAdd{ID: task})

	equal(c.world, "before confirming", c.decision(id).Status, core.DecisionOpen)
	for _, item := range c.asksOfPerson("decision D-1", "relay T-1") {
		equal(c.world, "the quote", item.Relay.Quote, "go with B, and accept it")
		do(c.world, c.Decisions.Confirm, c.owner, core.Ref{ID: item.Relay.Notice.String()})
	}
	equal(c.world, "the answer", c.decision(id).Answer.By+" "+c.decision(id).Answer.Says, "owner 2. Files")
	equal(c.world, "accepted by", c.task(task).Acceptance.By, "owner")
	c.asksOfPerson()
}

func TestThePersonsBriefNamesTheOldestOpenCard(t *testing.T) {
	w := newWorld(t)
	boss := w.register("boss", core.RoleController)
	w.add("Ready work")
	for _, title := range []string{"Which delimiter?", "Which encoding?"} {
		do(w, w.Decisions.Add, boss, core.DecisionAdd{Card: core.Card{Title: title, Options: []core.Option{{Label: "A"}, {Label: "B"}}}})
	}
	do(w, w.Notices.Ack, w.owner, core.InboxAck{})
	equal(w, "the person's next step", do(w, w.Views.Brief, w.owner, core.None{}).Next, "D-1 waits for your answer; see `wb decision show D-1`.")
	equal(w, "the controller's", do(w, w.Views.Brief, boss, core.None{}).Next, "`wb task claim` takes T-1.")
}

func TestACardCannotOfferOneOptionTwice(t *testing.T) {
	w := newWorld(t)
	card := core.Card{Title: "Which delimiter?", Options: []core.Option{{Label: "Comma"}, {Label: "Tab"}, {Label: " Comma "}}}
	refused(w, w.Decisions.Add, w.owner, core.DecisionAdd{Card: card}, core.Invalid, "options 1 and 3 are the same")
}
