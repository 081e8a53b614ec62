package tui

import (
	"context"
	"fmt"
	"testing"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/testbench"
	"wb/tui/internal/tuitest"
)

// chatBench is Chat on a real server, with the test in the bridge's place.
type chatBench struct {
	*testbench.Bench
	*tuitest.Screen
	t      *testing.T
	orders chan core.Order
	hangUp func()
}

func openChat(t *testing.T, sessions ...string) *chatBench {
	t.Helper()
	return openChatOn(t, testbench.New(t), sessions...)
}

func openChatOn(t *testing.T, bench *testbench.Bench, sessions ...string) *chatBench {
	t.Helper()
	ctx, hangUp := context.WithCancel(t.Context())
	c := &chatBench{Bench: bench, t: t, orders: make(chan core.Order, 100), hangUp: hangUp}
	online, hello := make(chan struct{}), core.BridgeHello{Machine: "laptop", Hosts: []core.Host{testHost()}}
	go func() {
		_ = c.Bridge.Orders(ctx, hello, func() { close(online) }, func(order core.Order) { c.orders <- order })
	}()
	<-online
	for _, name := range sessions {
		testbench.Call(t, c.Owner, api.SessionNew, core.SessionNew{Name: name, Host: "codex"})
		c.answer(c.next(core.OrderStart), core.OrderResult{Outcome: core.OrderDone, NativeID: name})
	}
	c.Screen = start(t, Config{Client: c.Owner})
	c.Type("4")
	c.See("n new session")
	return c
}

// next waits for an order, which must be of this kind unless that is empty.
func (c *chatBench) next(kind core.OrderKind) core.Order {
	c.t.Helper()
	var order core.Order
	select {
	case order = <-c.orders:
	case <-time.After(30 * time.Second):
		c.t.Fatalf("the bridge got no %s order:\n%s", kind, c.Text())
	}
	if kind != "" && order.Kind != kind {
		c.t.Fatalf("the bridge got a %s order, want %s", order.Kind, kind)
	}
	return order
}

func (c *chatBench) answer(order core.Order, result core.OrderResult) {
	c.t.Helper()
	result.ID = order.ID
	testbench.Call(c.t, c.Bridge, api.OrderResult, result)
}

func TestASessionIsStartedAskedAndAnswers(t *testing.T) {
	t.Parallel()
	c := openChat(t)
	c.Type("nlead er\r")
	c.See("cannot name a session", "lead er")
	c.Type("\x7f\x7f\x7f\r")
	c.answer(c.next(core.OrderStart), core.OrderResult{Outcome: core.OrderDone, NativeID: "n"})
	c.See("controller", "✓ registered", "✓ bridge online", "– no reply yet", "– not verified", "Message lead")

	c.Type("Add search q1\n")
	c.Paste("then\n\ttest it")
	c.Type(tuitest.Enter)
	order := c.next(core.OrderDeliver)
	if want := "Add search q1\nthen\n\ttest it"; order.Message.Text != want {
		t.Errorf("the agent got %q, want %q", order.Message.Text, want)
	}
	c.answer(order, core.OrderResult{Outcome: core.OrderDelivered})
	c.See("delivered · no reply for", "– no reply yet", "Message lead")
	testbench.Call(t, c.Bridge, api.OrderText, core.OrderText{ID: order.ID, Text: "- **first** step"})
	c.See("• first step", "replying…")
	c.answer(order, core.OrderResult{Outcome: core.OrderDone, Reply: "- **first** step\n- second"})
	c.See("• second", "answered", "✓ model replied", "– not verified")
}

func TestTheRealCursorStaysAtTheCaretAfterChinese(t *testing.T) {
	t.Parallel()
	c := openChat(t, "lead")
	c.Type("\rgo\r")
	order := c.next(core.OrderDeliver)
	c.answer(order, core.OrderResult{Outcome: core.OrderDelivered})
	c.See("delivered", "Message lead")
	c.Type("你好，")
	for _, reply := range []string{"正在分析", "正在分析\n\n第二段"} {
		testbench.Call(t, c.Bridge, api.OrderText, core.OrderText{ID: order.ID, Text: reply})
		c.See(reply[len(reply)-9:])
		x, y := c.Find("你好，")
		c.Until("put the cursor at the caret", func(string) bool {
			cursorX, cursorY := c.Cursor()
			return cursorX == x+6 && cursorY == y
		})
	}
}

func TestStopCancelAndResolve(t *testing.T) {
	t.Parallel()
	c := openChat(t, "lead")
	for _, text := range []string{"first", "second"} {
		testbench.Call(t, c.Owner, api.MessageSend, core.MessageSend{Text: text})
	}
	first := c.next(core.OrderDeliver)
	c.answer(first, core.OrderResult{Outcome: core.OrderDelivered})
	c.See("queued · ", "c cancel message")
	c.Type("c\r")
	c.See("✕ cancelled", "s stop")
	c.Type("s")
	c.answer(c.next(core.OrderStop), core.OrderResult{Outcome: core.OrderDone})
	c.answer(first, core.OrderResult{Outcome: core.OrderUnknown, Why: "the host died", HostIdle: true})
	c.See("? unknown · the host died", "1 message has an unknown outcome")
	c.Type("rll\r")
	if again := c.next(core.OrderDeliver); again.Message.Text != "first" {
		t.Errorf("resent %q, want first", again.Message.Text)
	}
	c.Gone("unknown outcome")
}

func TestAMessageSaysThatTheBridgeIsOffline(t *testing.T) {
	t.Parallel()
	c := openChat(t, "lead")
	c.hangUp()
	c.See("– no bridge online")
	c.Type("\rhello\r")
	c.See("queued · ", "offline")
}

func TestDraftsSurviveSwitchingAFailedSendAndOneQuit(t *testing.T) {
	t.Parallel()
	c := openChat(t, "lead", "helper")
	c.Type("\rkeep me")
	c.Click("helper")
	c.See("draft", "Press enter to write to helper")
	c.Type("1q")
	c.See("Chat has a draft")
	c.Type("4k\r")
	c.See("keep me", "enter send")
	c.Stop()
	c.Type(tuitest.Enter)
	c.See("The server did not answer", "keep me")
	c.Start()
	c.Type(tuitest.Enter)
	c.See("M-1", "Message lead")
	if sent := testbench.Call(t, c.Owner, api.MessageList, core.MessageList{}); len(sent.Items) != 1 || sent.Items[0].Text != "keep me" {
		t.Errorf("the server has %+v, want the draft once", sent.Items)
	}
}

func TestScrollingUpLoadsEarlierHistoryAndHoldsItsPlace(t *testing.T) {
	t.Parallel()
	c := openChat(t, "lead")
	c.Type("5")
	c.See("No decisions")
	turn := func(text string) {
		testbench.Call(t, c.Owner, api.MessageSend, core.MessageSend{Text: text})
		c.answer(c.next(core.OrderDeliver), core.OrderResult{Outcome: core.OrderDone, Reply: "ok"})
	}
	for i := range 40 {
		turn(fmt.Sprintf("ask-%02d", i))
	}
	c.Type("4")
	c.See("ask-39")
	c.Type("g")
	c.See("ask-10", "ok")
	c.Gone("earlier messages")
	c.Type("g")
	c.See("ask-00", "↓ 228 more lines")
	turn("newest")
	c.See("ask-00", "↓ 234 more lines")
	c.Type("G")
	c.See("newest")
}

func TestRenameHandOverAndArchive(t *testing.T) {
	t.Parallel()
	c := openChat(t, "lead", "helper")
	c.Type("je-2\thh\r")
	c.See("! ", "helper-2", "Edit helper")
	c.Type("\tl\r")
	c.See("helper-2  controller")
	c.Gone("Edit helper")
	c.Type("x\r")
	c.See("Archived helper-2", "lead  executor")
	c.Type(":s-2\r")
	c.See("helper-2", "archived", "No messages yet")
}

func TestKeysTypedBeforeChatHasLoadedAreNotTakenForCommands(t *testing.T) {
	t.Parallel()
	bench := testbench.New(t)
	bench.Register("lead", core.RoleController)
	screen := start(t, Config{Client: bench.Owner})
	screen.Type("4\rfix 1 thing\r")
	screen.See("M-1", "┃ fix 1 thing", "it waits until the session reads")
}
