package feishu_test

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/feishu"
	"wb/internal/feishutest"
	"wb/internal/testbench"
)

// Of these users only the decider answers, and the stranger is not listed.
const (
	decider  = "ou_decider"
	member   = "ou_member"
	stranger = "ou_stranger"
)

// rig is a real workbench and the real SDK before the stand-in. The test plays the bridge.
type rig struct {
	*feishutest.Server
	t      *testing.T
	bench  *testbench.Bench
	app    *feishu.App
	hangUp func()
	orders *core.OrderStream
	// waiting holds the orders that the test has not taken yet.
	waiting []core.Order
}

func newRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	r := &rig{Server: feishutest.Start(t), t: t}
	r.app = feishu.New(feishu.Config{
		URL: r.URL, Log: slog.New(slog.DiscardHandler), Credentials: func() (string, string, error) { return feishutest.AppID, r.Secret, nil },
	})
	r.bench = testbench.New(t, func(o *core.Options) {
		o.Channels.Chat = &core.ChatOptions{Chat: r.app, Users: []core.ChatUser{{ID: decider, Name: "decider", Decider: true}, {ID: member, Name: "member"}}}
	})
	r.listen()
	t.Cleanup(func() { r.hangUp() })
	return r
}

func (r *rig) listen() {
	ctx, cancel := context.WithCancel(r.t.Context())
	var listening sync.WaitGroup
	workbench := r.bench.Workbench
	listening.Go(func() { r.app.Listen(ctx, workbench.Topics) })
	r.hangUp = func() { cancel(); listening.Wait() }
	bridge, err := workbench.Tokens.Authenticate(ctx, core.Credentials{Secret: r.bench.BridgeSecret})
	if err == nil {
		r.orders, err = workbench.Bridges.Connect(r.t.Context(), bridge, core.BridgeHello{Hosts: []core.Host{{Name: "codex", Available: true, Abilities: []core.Ability{
			{Name: core.AbilityAttachments, Supported: true}, {Name: core.AbilityDiscover, Supported: true}, {Name: core.AbilityCompact, Supported: true},
		}}, {Name: "claude", Available: true}}})
	}
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) restart() {
	r.hangUp()
	r.bench.Stop()
	r.bench.Start()
	r.listen()
}

func call[In, Out any](r *rig, endpoint api.Endpoint[In, Out], in In) Out {
	r.t.Helper()
	return testbench.Call(r.t, r.bench.Owner, endpoint, in)
}

// order waits for the next order of a kind, and passes over those before it.
func (r *rig) order(kind core.OrderKind) core.Order {
	r.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); {
		for len(r.waiting) > 0 {
			next := r.waiting[0]
			if r.waiting = r.waiting[1:]; next.Kind == kind {
				return next
			}
		}
		var err error
		if r.waiting, err = r.orders.Next(r.t.Context(), time.Second); err != nil {
			r.t.Fatal(err)
		}
	}
	r.t.Fatalf("no order to %s came", kind)
	return core.Order{}
}

func (r *rig) end(order core.Order, result core.OrderResult) {
	r.t.Helper()
	result.ID = order.ID
	testbench.Call(r.t, r.bench.Bridge, api.OrderResult, result)
}

// answer ends the next turn, and gives its order.
func (r *rig) answer(reply string) core.Order {
	r.t.Helper()
	turn := r.order(core.OrderDeliver)
	r.end(turn, core.OrderResult{Outcome: core.OrderDone, Reply: reply, NativeID: "thread-" + turn.Session.Name, Directory: "/work"})
	return turn
}

func (r *rig) waitUntil(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("never saw %s", what)
		}
	}
}

func (r *rig) says(what, text string, parts ...string) {
	r.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.t.Errorf("%s lacks %q: %.500s", what, part, text)
		}
	}
}

func (r *rig) equal(what string, got, want any) {
	r.t.Helper()
	if got != want {
		r.t.Errorf("%s = %v, want %v", what, got, want)
	}
}
