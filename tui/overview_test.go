package tui

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/testbench"
	"wb/tui/internal/tuitest"
)

func TestOverviewShowsUnknownCostAsUnknownAndSetsABudget(t *testing.T) {
	t.Parallel()
	c := openChat(t, "lead")
	turn := func(usage core.TurnUsage) {
		testbench.Call(t, c.Owner, api.MessageSend, core.MessageSend{Session: "lead", Text: "go"})
		c.answer(c.nextTurn(), core.OrderResult{Outcome: core.OrderDone, Reply: "ok", Usage: &usage})
	}
	turn(core.TurnUsage{InputTokens: new(int64(1500))})
	c.Type("1")
	c.See("Cost cost unknown · 1.5k tokens · 1 turn")
	c.Type("b1o\r")
	c.See("! ", "1o")
	c.Type("\x7f0\r")
	c.See("budget unknown of $10.00")
	turn(core.TurnUsage{Cost: new(8.5)})
	c.See("budget $8.50+ of $10.00 · nearly spent")
	c.Type("$")
	c.See("S-1  lead", "leaves out turns")
	c.Type(tuitest.Esc)
	c.Gone("leaves out turns")
	c.Click("budget $8.50+")
	c.See("x remove the budget")
	c.Type("x\r")
	c.Gone("budget $8.50+")
}

func TestChannelsAreListedAndTriedFromOverview(t *testing.T) {
	t.Parallel()
	bench := testbench.New(t, func(o *core.Options) {
		o.Channels.Webhooks = []core.Webhook{{Name: "team", Format: "slack"}, {Name: "phone", Format: "ntfy"}}
		o.Channels.SendWebhook = func(_ context.Context, hook core.Webhook, _ core.Digest) error {
			if hook.Name == "phone" {
				return errors.New("it answered 403")
			}
			return nil
		}
	})
	screen := start(t, Config{Client: bench.Owner})
	screen.Type("N")
	screen.See("team · not tried yet · slack", "enter send a test to each")
	screen.Type(tuitest.Enter)
	screen.See("team · the test went out", "phone · the test failed", "it answered 403")
}

func TestAFailingChannelHasARowOnOverviewUntilItWorks(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	bench := testbench.New(t, func(o *core.Options) {
		o.Channels.Webhooks = []core.Webhook{{Name: "phone", Format: "ntfy"}}
		o.Channels.SendWebhook = func(context.Context, core.Webhook, core.Digest) error {
			if mended.Load() {
				return nil
			}
			return &core.PostError{Why: "it answered 403", Final: true}
		}
	})
	screen := start(t, Config{Client: bench.Owner})
	testbench.Call(t, bench.Owner, api.IncidentRaise, core.IncidentRaise{Name: "disk", Level: "person"})
	screen.Click("channel-failing:phone")
	screen.Type(tuitest.Enter)
	screen.See("it answered 403; see `wb notify list`", "esc close")
	screen.Type(tuitest.Esc)
	screen.Gone("esc close")

	screen.Type("N")
	screen.See("phone · failing", "it answered 403")
	mended.Store(true)
	screen.Type(tuitest.Enter)
	screen.See("phone · the test went out")
	screen.Type(tuitest.Esc)
	screen.See("Needs you 1")
}
