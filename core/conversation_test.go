package core_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"wb/core"
)

// ableWorld has a bridge whose Codex can do everything but delete.
func ableWorld(t *testing.T) *world {
	w := newWorld(t)
	host := core.Host{Name: "codex", Available: true, Abilities: []core.Ability{{Name: core.AbilityDelete, Why: "this version cannot"}}}
	for _, name := range []core.AbilityName{"steer", "fork", "rewind", "compact", "open", "models", "attachments", "discover"} {
		host.Abilities = append(host.Abilities, core.Ability{Name: name, Supported: true})
	}
	host.Attached = []core.Ability{{Name: core.AbilityDeliver, Supported: true}, {Name: core.AbilityRestartQueue, Supported: true}}
	w.orders = do(w, w.Bridges.Connect, w.bridge, core.BridgeHello{Machine: "desk", Hosts: []core.Host{host}})
	return w
}

func (w *world) chat(session string, texts ...string) {
	w.t.Helper()
	for _, text := range texts {
		w.send(session, text)
		w.post(w.onlyOrder(core.OrderDeliver), core.OrderResult{Outcome: core.OrderDone, Reply: "re " + text, Usage: &core.TurnUsage{InputTokens: new(int64(10))}})
	}
}

func (w *world) said(session string) string {
	var texts []string
	for _, m := range do(w, w.Sessions.History, w.owner, core.SessionHistory{ID: session}).Items {
		texts = append(texts, m.Text)
	}
	return strings.Join(texts, " ")
}

// asking runs a use case that waits for the bridge, while play answers its order.
func asking[In, Out any](w *world, run useCase[In, Out], in In, play func(core.Order) core.OrderResult) (out Out, err error) {
	w.t.Helper()
	done := make(chan struct{})
	go func() {
		defer close(done)
		out, err = run(w.ctx, w.owner, in)
	}()
	orders, failed := w.orders.Next(w.ctx, time.Minute)
	if len(orders) != 1 {
		<-done
		w.t.Fatalf("orders = %v (%v), and the use case gave %v", orders, failed, err)
	}
	w.post(orders[0], play(orders[0]))
	<-done
	return out, err
}

func (w *world) attachThread(thread string, in core.SessionAttach) core.Session {
	w.t.Helper()
	stranger, err := w.inAgent(thread, "")
	w.ok(err)
	return do(w, w.Sessions.Attach, stranger, in)
}

func TestRewindingResendsOnlyOnceTheHostHasDroppedTheTurns(t *testing.T) {
	w := ableWorld(t)
	w.manage("agent", "")
	w.chat("agent", "one", "two", "three")
	refused(w, w.Sessions.Rewind, w.owner, core.SessionRewind{ID: "agent", Keep: new(3)}, core.Invalid, "3 turns")
	_, err := asking(w, w.Sessions.Rewind, core.SessionRewind{ID: "agent", Regenerate: true}, func(core.Order) core.OrderResult {
		return core.OrderResult{Outcome: core.OrderFailed, Why: "no"}
	})
	equal(w, "after a failure", fmt.Sprint(core.CodeOf(err), " ", w.said("agent")), "conflict one two three")

	_, err = asking(w, w.Sessions.Rewind, core.SessionRewind{ID: "agent", Keep: new(1), Text: "better"}, func(order core.Order) core.OrderResult {
		equal(w, "the order", fmt.Sprint(order.Message.ID, order.Keep, order.Drop), "M-2 1 2")
		equal(w, "a message meanwhile", w.state(w.send("agent", "later")), "queued busy")
		return core.OrderResult{Outcome: core.OrderDone, NativeID: "rewound"}
	})

	w.ok(err)
	equal(w, "history", w.said("agent"), "one later better")
	equal(w, "the dropped turn", w.message("2").Dropped+" "+w.message("2").Reply, "rewound re two")
	equal(w, "the next order's conversation", w.onlyOrder(core.OrderDeliver).Session.NativeID, "rewound")
}

func TestAForkExistsOnlyIfItsHostMadeIt(t *testing.T) {
	w := ableWorld(t)
	w.manage("agent", "")
	w.chat("agent", "one")
	fork, err := asking(w, w.Sessions.Fork, core.SessionFork{ID: "agent"}, func(order core.Order) core.OrderResult {
		return core.OrderResult{Outcome: core.OrderDone, NativeID: order.From.NativeID + "-copy"}
	})
	w.ok(err)
	equal(w, "the fork", fmt.Sprint(fork.Name, " ", fork.Role, " ", fork.NativeID, " ", w.said(fork.Name)), "agent-fork executor thread-agent-copy one")
	equal(w, "tokens", fmt.Sprint(*w.session("agent").Usage.InputTokens, fork.Usage.InputTokens, w.session("agent").Usage.Cost), "10 <nil> <nil>")

	_, err = asking(w, w.Sessions.Fork, core.SessionFork{ID: "agent", Name: "second"}, func(core.Order) core.OrderResult {
		return core.OrderResult{Outcome: core.OrderUnsupported}
	})
	equal(w, "a failed fork", fmt.Sprint(core.CodeOf(err), " ", w.session("second").Status, " ", w.session("agent").Operation), "unsupported archived ")
	refused(w, w.Sessions.Delete, w.owner, core.Ref{ID: "agent"}, core.Unsupported, "this version cannot")
}

func TestASteeredMessageEndsWithItsTurnOrWaitsForTheNext(t *testing.T) {
	w := ableWorld(t)
	w.manage("agent", "")
	w.send("agent", "work")
	turn := w.onlyOrder(core.OrderDeliver)
	w.post(turn, core.OrderResult{Outcome: core.OrderDelivered})
	for _, outcome := range []core.OrderOutcome{core.OrderDone, core.OrderNotSent} {
		do(w, w.Messages.Send, w.owner, core.MessageSend{Session: "agent", Text: "this way", Now: true})
		w.post(w.onlyOrder(core.OrderSteer), core.OrderResult{Outcome: outcome})
	}
	equal(w, "during the turn", w.state("2")+", "+w.state("3"), "delivered, queued busy")
	w.post(turn, core.OrderResult{Outcome: core.OrderDone, Reply: "ok"})
	equal(w, "after it", w.state("2")+", "+w.state("3"), "answered, sending")
}

func TestAnAttachedSessionIsMirroredOnceAndSaysWhyItWaits(t *testing.T) {
	w := ableWorld(t)
	equal(w, "a conversation on another machine", w.attachThread("far", core.SessionAttach{Name: "far", Role: "executor", Machine: "laptop"}).Bridge, "")
	w.attachThread("near", core.SessionAttach{Name: "lead", Role: "controller", Machine: "desk"})
	w.post(w.onlyOrder(core.OrderAttach), core.OrderResult{Outcome: core.OrderDone})
	for _, status := range []core.MessageStatus{"delivered", "answered", "delivered", "answered"} {
		do(w, w.Bridges.Mirror, w.bridge, core.Mirror{ID: "lead", NativeID: "near", Turns: []core.MirrorTurn{{Key: "t1", Status: status, Text: "typed", Reply: "hi"}}})
	}
	equal(w, "mirrored", w.said("lead")+" "+w.state("1"), "typed answered")
	equal(w, "activity with no word from the host", w.session("lead").Activity, core.ActivityUnknown)

	test := do(w, w.Sessions.Test, w.owner, core.Ref{ID: "lead"})
	order := w.onlyOrder(core.OrderDeliver)
	w.post(order, core.OrderResult{Outcome: core.OrderWaiting, Wait: core.WaitQueuePaused, Why: "an interrupt paused it"})
	test = do(w, w.Sessions.TestResult, w.owner, core.Ref{ID: test.Session})
	equal(w, "the step that waits", test.Steps[1], core.LinkStep{Name: "delivered", Status: "waiting", Why: "an interrupt paused it", Fix: "run `wb session restart lead`"})
	equal(w, "needs the person", do(w, w.Views.Overview, w.owner, core.OverviewQuery{}).NeedsYou[0].Kind, core.AttentionQueueStuck)
	w.post(order, core.OrderResult{Outcome: core.OrderDone, Reply: "something else"})
	equal(w, "a reply without the nonce", do(w, w.Sessions.TestResult, w.owner, core.Ref{ID: "lead"}).Steps[3].Status, "failed")
}

func TestReplacingKeepsTheSessionAndSendsNothingTwice(t *testing.T) {
	w := ableWorld(t)
	do(w, w.Tasks.Claim, w.manage("lead", ""), core.Ref{ID: w.add("work")})
	sent, queued := w.send("lead", "one"), w.send("lead", "two")
	old := w.onlyOrder(core.OrderDeliver)

	session := w.attachThread("new", core.SessionAttach{Name: "lead", Replace: true})

	equal(w, "the session", fmt.Sprint(session.ID, session.Tasks, " ", session.Role, " ", session.Mode), "S-1 [T-1] controller attached")
	var orders []string
	for _, order := range w.newOrders() {
		orders = append(orders, string(order.Kind)+" "+order.Session.NativeID)
	}
	equal(w, "orders", strings.Join(orders, ", "), "detach thread-lead, attach new, deliver new")
	equal(w, "states", w.state(sent)+", "+w.state(queued), "unknown, sending")
	w.post(old, core.OrderResult{Outcome: core.OrderDone, NativeID: "thread-lead", Reply: "late"})
	equal(w, "after the old conversation's reply", w.session("lead").NativeID+" "+w.state(sent), "new answered")
	refused(w, w.Bridges.Mirror, w.bridge, core.Mirror{ID: "lead", NativeID: "thread-lead"}, core.Conflict, "stop mirroring")
}

func TestAChangeOfDirectoryUnbindsTheConversation(t *testing.T) {
	w := ableWorld(t)
	w.manage("agent", "")
	w.chat("agent", "one")
	equal(w, "native id", do(w, w.Sessions.Edit, w.owner, core.SessionEdit{ID: "agent", Directory: new("/elsewhere")}).NativeID, "")
	orders := w.newOrders()
	w.post(orders[1], core.OrderResult{Outcome: core.OrderDone, NativeID: "fresh"})
	equal(w, "orders", fmt.Sprint(orders[0].Kind, " ", orders[1].Kind, " ", orders[1].Session.Directory), "detach start /elsewhere")
	refused(w, w.Sessions.Rewind, w.owner, core.SessionRewind{ID: "agent", Keep: new(0)}, core.Invalid, "0 turns")
}

func TestAUsageLimitHoldsTheHostsSessionsAsOneIncident(t *testing.T) {
	w := ableWorld(t)
	w.manage("a", core.RoleExecutor)
	w.manage("b", core.RoleExecutor)
	w.send("a", "one")
	w.post(w.onlyOrder(core.OrderDeliver), core.OrderResult{Outcome: core.OrderFailed, Problem: core.ProblemRateLimited, ResetsAt: w.clock.Now().Add(time.Minute)})
	held := w.send("b", "two")
	equal(w, "while held", fmt.Sprint(w.state(held), " ", do(w, w.Incidents.List, w.owner, core.IncidentList{}).Total), "queued usage_limit 1")
	w.pass(time.Minute)
	equal(w, "after the reset", fmt.Sprint(w.state(held), " ", do(w, w.Incidents.List, w.owner, core.IncidentList{}).Total), "sending 0")
}

func TestAnAttachmentIsNamedWithoutAFolder(t *testing.T) {
	w := ableWorld(t)
	w.manage("agent", "")
	file := do(w, w.Messages.Upload, w.owner, core.Upload{Data: []byte("plot")})
	file.Name = "../../图.png"
	do(w, w.Messages.Send, w.owner, core.MessageSend{Text: "see", Attachments: []core.Attachment{file}})
	sent := w.onlyOrder(core.OrderDeliver).Message.Attachments[0]
	equal(w, "the file", sent.Name+" "+string(do(w, w.Messages.Download, w.bridge, core.Ref{ID: sent.ID}).Data), "图.png plot")
	refused(w, w.Messages.Send, w.owner, core.MessageSend{Text: "see", Attachments: []core.Attachment{{ID: file.ID, Name: ".."}}}, core.Invalid, "file name")
}

func TestARestoreRepeatsNoWork(t *testing.T) {
	w := ableWorld(t)
	w.manage("agent", "")
	sent, queued := w.send("agent", "one"), w.send("agent", "two")
	keyed := w.owner
	keyed.Epoch = w.Epoch()
	w.restart()

	restored, err := w.Restored(w.ctx)

	w.ok(err)
	equal(w, "the restore", fmt.Sprint(restored.Unknown, len(restored.Tokens), w.session("agent").Paused), "[M-1 M-2] 2 true")
	refused(w, w.Tasks.Add, keyed, core.TaskAdd{Title: "from an older outbox"}, core.Conflict, "restore")
	w.connect()
	orders := w.newOrders()
	equal(w, "orders", fmt.Sprint(len(orders), orders[0].Recall, orders[1].Recall, orders[0].Message.Text), "2 true true")
	w.post(orders[0], core.OrderResult{Outcome: core.OrderDone, Reply: "found"})
	w.post(orders[1], core.OrderResult{Outcome: core.OrderUnknown, HostIdle: true})
	equal(w, "states", w.state(sent)+", "+w.state(queued), "answered, unknown")
}
