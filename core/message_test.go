package core_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"wb/core"
)

func (w *world) state(id string) string {
	w.t.Helper()
	m := w.message(id)
	return strings.TrimSpace(string(m.Status) + " " + string(m.Wait))
}

func TestASessionHasOneMessageInFlight(t *testing.T) {
	w := newWorld(t)
	w.manage("agent", "")
	first, second := w.send("agent", "one"), w.send("", "two")
	order := w.onlyOrder(core.OrderDeliver)
	equal(w, "states", w.state(first)+", "+w.state(second), "sending, queued busy")

	w.post(order, core.OrderResult{Outcome: core.OrderDelivered})
	w.pass(5 * time.Minute)
	equal(w, "why", w.message(first).Why, "no reply for 5m0s")
	do(w, w.Bridges.Text, w.bridge, core.OrderText{ID: order.ID, Text: "thin"})
	equal(w, "the reply so far", w.message(first).Reply, "thin")
	w.post(order, core.OrderResult{Outcome: core.OrderDone, Reply: "thinking done"})

	equal(w, "the next order", w.onlyOrder(core.OrderDeliver).Message.Text, "two")
	equal(w, "found by its reply", do(w, w.Messages.List, w.owner, core.MessageList{Search: "thinking"}).Total, 1)
}

func TestReconnectingResendsOnlyUnsettledOrdersAndRepeatsNoResult(t *testing.T) {
	w := newWorld(t)
	w.manage("agent", "")
	w.send("agent", "one")
	order, older := w.onlyOrder(core.OrderDeliver), w.orders
	w.connect()
	equal(w, "the order again", w.onlyOrder(core.OrderDeliver).ID, order.ID)
	_, err := older.Next(w.ctx, 0)
	equal(w, "the older connection", core.CodeOf(err), core.Conflict)
	older.Close()
	equal(w, "online", w.session("agent").Facts.BridgeOnline.Holds, true)

	for range 20 {
		w.post(order, core.OrderResult{Outcome: core.OrderDone, Reply: "finished"})
		w.post(order, core.OrderResult{Outcome: core.OrderDelivered})
		w.connect()
		equal(w, "orders", len(w.newOrders()), 0)
	}
	equal(w, "answers", do(w, w.Events.List, w.owner, core.EventList{Kind: "message.answered"}).Total, 1)
	equal(w, "state", w.state("1"), "answered")
}

func TestMessagesForADeadSessionSayWhyAndFailWhenItIsArchived(t *testing.T) {
	w := newWorld(t)
	agent := w.manage("agent", "")
	do(w, w.Tasks.Claim, agent, core.Ref{ID: w.add("work")})
	token := do(w, w.Bridges.SessionToken, w.bridge, core.Ref{ID: "agent"})
	sent := w.send("agent", "one")
	w.orders.Close()
	queued := w.send("agent", "two")
	equal(w, "states", w.state(sent)+", "+w.state(queued), "sending bridge_offline, queued bridge_offline")

	do(w, w.Sessions.Archive, w.owner, core.Ref{ID: "agent"})

	equal(w, "states", w.state(sent)+", "+w.state(queued), "failed, failed")
	equal(w, "why", w.message(queued).Why, "agent was archived before it was sent")
	equal(w, "its task", w.task("1").Ready, true)
	_, err := w.Tokens.Authenticate(w.ctx, core.Credentials{Secret: token.Secret})
	equal(w, "its token", core.CodeOf(err), core.Unauthenticated)
	w.connect()
	w.onlyOrder(core.OrderRelease)
}

func TestWhatSurelyWasNotSentIsRetriedWithinABound(t *testing.T) {
	w := newWorld(t)
	w.manage("agent", "")
	id := w.send("agent", "one")
	for _, want := range []string{"queued retry", "queued retry", "failed"} {
		order := w.onlyOrder(core.OrderDeliver)
		w.post(order, core.OrderResult{Outcome: core.OrderNotSent, Why: "the host exited"})
		w.post(order, core.OrderResult{Outcome: core.OrderNotSent, Why: "the host exited"})
		equal(w, "state", w.state(id), want)
		equal(w, "orders before the wait", len(w.newOrders()), 0)
		w.pass(time.Minute)
	}
}

func TestAnUnknownMessageIsNeverSentAgainOnAGuess(t *testing.T) {
	w := newWorld(t)
	w.manage("agent", "")
	lost, next := w.send("agent", "one"), w.send("agent", "two")
	first := w.onlyOrder(core.OrderDeliver)
	w.post(first, core.OrderResult{Outcome: core.OrderUnknown})
	w.pass(time.Hour)
	equal(w, "states", w.state(lost)+", "+w.state(next), "unknown, queued unknown_ahead")
	equal(w, "needs the person", do(w, w.Views.Overview, w.owner, core.OverviewQuery{}).NeedsYou[0].Subject, lost)

	w.post(first, core.OrderResult{Outcome: core.OrderUnknown, HostIdle: true})
	second := w.onlyOrder(core.OrderDeliver)
	w.post(first, core.OrderResult{Outcome: core.OrderDone, Reply: "found in the history"})
	equal(w, "after later evidence", w.state(lost)+", "+w.state(next), "answered, sending")

	w.post(second, core.OrderResult{Outcome: core.OrderUnknown})
	again := do(w, w.Messages.Resolve, w.owner, core.MessageResolve{ID: next, As: "resend"})
	equal(w, "after resending", fmt.Sprint(w.state(next), " ", again.ID, " ", again.Status), "cancelled M-3 sending")
	refused(w, w.Messages.Resolve, w.owner, core.MessageResolve{ID: next, As: "resend"}, core.Conflict, "only an unknown")
}

func TestStopDoesNotWaitBehindTheQueue(t *testing.T) {
	w := newWorld(t)
	w.manage("agent", "")
	refused(w, w.Sessions.Stop, w.owner, core.Ref{ID: "agent"}, core.Conflict, "no turn")
	running, queued := w.send("agent", "one"), w.send("agent", "two")
	order := w.onlyOrder(core.OrderDeliver)

	do(w, w.Sessions.Stop, w.owner, core.Ref{ID: "agent"})
	do(w, w.Messages.Cancel, w.owner, core.Ref{ID: queued})

	equal(w, "the message to stop", w.onlyOrder(core.OrderStop).Message.UUID, order.Message.UUID)
	equal(w, "until the bridge says so", w.state(running), "sending")
	w.post(order, core.OrderResult{Outcome: core.OrderCancelled, Reply: "partial"})
	equal(w, "states", w.state(running)+", "+w.state(queued)+", "+w.message(running).Reply, "cancelled, cancelled, partial")
}

func TestASessionsMessageIsLabelledAndItCannotWait(t *testing.T) {
	w := newWorld(t)
	w.manage("agent", "")
	peer := w.register("peer", "")
	refused(w, w.Messages.Send, peer, core.MessageSend{Session: "agent", Text: "hi", Wait: true}, core.Forbidden, "cannot wait")
	do(w, w.Messages.Send, peer, core.MessageSend{Session: "agent", Text: "hi"})
	equal(w, "labelled", strings.Contains(w.onlyOrder(core.OrderDeliver).Message.Text, "peer, not from the person"), true)
}

func TestAProblemStaysUntilATurnGoesWell(t *testing.T) {
	w := newWorld(t)
	w.manage("agent", "")
	w.send("agent", "one")
	w.post(w.onlyOrder(core.OrderDeliver), core.OrderResult{Outcome: core.OrderFailed, Problem: core.ProblemAuthMissing, Why: "log in"})
	equal(w, "activity", w.session("agent").Activity, core.ActivityNeedsYou)
	w.send("agent", "two")
	w.post(w.onlyOrder(core.OrderDeliver), core.OrderResult{Outcome: core.OrderDone, Reply: strings.Repeat("长", core.MaxTextBytes)})
	equal(w, "problem", w.session("agent").Problem, "")
	equal(w, "a long reply is cut, not lost", len(w.message("2").Reply) > core.MaxTextBytes-100 && len(w.message("2").Reply) <= core.MaxTextBytes, true)
}

func TestAMessageReadInAnInboxIsNeverCalledUnsent(t *testing.T) {
	w := newWorld(t)
	script := w.register("script", "")
	cancelled, orphaned := w.send("script", "drop the table"), w.send("script", "and the index")
	do(w, w.Notices.Inbox, script, core.Page{})
	unread := w.send("script", "and the backup")
	equal(w, "why the read one waits", w.message(cancelled).Why, "script has read it in its inbox, and not yet acknowledged it")
	equal(w, "what the unread one waits for", w.message(unread).Wait, core.WaitInbox)

	const read = "after it was read in script's inbox, so it may have been acted on"
	equal(w, "cancelling", do(w, w.Messages.Cancel, w.owner, core.Ref{ID: cancelled}).Why, "cancelled by owner "+read)
	do(w, w.Sessions.Archive, w.owner, core.Ref{ID: "script"})
	equal(w, "archiving", w.message(orphaned).Why, "script was archived "+read)
	equal(w, "archiving, unread", w.message(unread).Why, "script was archived before it was sent")
}
