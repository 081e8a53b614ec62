package core_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"wb/core"
)

// hooked is a crew whose person has webhooks. The test plays their receivers.
type hooked struct {
	*crew
	options core.ChannelOptions
	mutex   sync.Mutex
	tries   []core.Digest
	refusal error
}

func newHooked(t *testing.T, hooks ...core.Webhook) *hooked {
	t.Helper()
	h := &hooked{crew: &crew{world: newWorld(t), running: map[string]core.Order{}}}
	h.options = core.ChannelOptions{Dashboard: "http://desk.test", Webhooks: hooks, SendWebhook: func(_ context.Context, _ core.Webhook, digest core.Digest) error {
		h.mutex.Lock()
		defer h.mutex.Unlock()
		h.tries = append(h.tries, digest)
		return h.refusal
	}}
	h.restartWith(h.options)
	h.boss = h.register("boss", core.RoleController)
	return h
}

func (w *world) restartWith(channels core.ChannelOptions) {
	var err error
	w.Workbench, err = core.Open(w.ctx, core.Options{Storage: w.store, Now: w.clock.Now, Channels: channels})
	w.ok(err)
	w.orders = nil
}

func (w *world) askToChoose(asker core.Actor, title string) string {
	w.t.Helper()
	return do(w, w.Decisions.Add, asker, core.DecisionAdd{Card: core.Card{Title: title, Options: []core.Option{{Label: "A"}, {Label: "B"}}}}).ID.String()
}

func (w *world) problems() (titles []string) {
	w.t.Helper()
	for _, problem := range do(w, w.Views.Overview, w.owner, core.OverviewQuery{}).Problems {
		titles = append(titles, problem.Title)
	}
	return titles
}

// triesAfter lets time pass, and gives the tries that were made then.
func (h *hooked) triesAfter(wait time.Duration) []core.Digest {
	h.t.Helper()
	h.tries = nil
	h.clock.Advance(wait)
	h.ok(h.Channels.SendDue(h.ctx))
	return h.tries
}

func TestAWebhookGetsOnlyWhatIsForThePersonAndABurstAsOne(t *testing.T) {
	h := newHooked(t, core.Webhook{Name: "hook"})
	h.report(h.register("ann", ""), h.add("Work that the controller checks"))
	equal(h.world, "tries for a report", len(h.triesAfter(time.Minute)), 0)

	for i := range 23 {
		h.askToChoose(h.boss, fmt.Sprint("Choice ", i+1))
	}
	do(h.world, h.Decisions.Answer, h.owner, core.DecisionAnswer{ID: "D-1", Response: core.Response{Option: 1}})
	equal(h.world, "tries while the burst gathers", len(h.triesAfter(time.Second)), 0)
	h.restartWith(h.options)
	tries := h.triesAfter(time.Second)

	if len(tries) != 1 || len(tries[0].Items) != 20 || tries[0].More != 2 {
		t.Fatalf("tries = %+v, want one with 20 items and 2 more", tries)
	}
	equal(h.world, "the first link, past the choice that was answered", tries[0].Items[0].Link, "http://desk.test/decisions/D-2")
	equal(h.world, "later tries", len(h.triesAfter(time.Hour)), 0)
}

func TestAFailingWebhookWaitsAsAskedShowsOnOverviewAndIsGivenUp(t *testing.T) {
	h := newHooked(t, core.Webhook{Name: "hook"})
	h.refusal = &core.PostError{Why: "429", RetryAfterSeconds: 600}
	h.askToChoose(h.boss, "Which?")
	first := h.triesAfter(time.Minute)
	equal(h.world, "tries before Retry-After", len(h.triesAfter(9*time.Minute)), 0)
	equal(h.world, "problems after one failure", len(h.problems()), 0)

	h.refusal = errors.New("no route")
	all := slices.Concat(first, h.triesAfter(time.Minute))
	for range 10 {
		all = append(all, h.triesAfter(time.Hour)...)
	}
	equal(h.world, "tries in all", len(all), 8)
	equal(h.world, "the id of the last try", all[7].ID, all[0].ID)
	equal(h.world, "problems", strings.Join(h.problems(), ","), "channel-failing:hook")
	channel := do(h.world, h.Channels.List, h.owner, core.None{}).Items[0]
	equal(h.world, "the channel", fmt.Sprint(channel.Status, " ", channel.Waiting, " ", channel.Why), "failing 0 no route")

	h.refusal = nil
	equal(h.world, "the trial", do(h.world, h.Channels.Test, h.owner, core.ChannelTest{Name: "HOOK"}).Items[0].Status, "passed")
	equal(h.world, "problems after a trial passed", len(h.problems()), 0)
	equal(h.world, "tries about its own recovery", len(h.triesAfter(time.Hour)), 0)
}

func TestAWebhookThroughTheBridgeWaitsForOneAndKeepsItsAddressOutOfOrders(t *testing.T) {
	h := newHooked(t, core.Webhook{Name: "hook", URL: "http://127.0.0.1/private", ViaBridge: true})
	h.askToChoose(h.boss, "Which?")
	for range 10 {
		equal(h.world, "tries by the server", len(h.triesAfter(time.Minute)), 0)
	}
	h.connect()
	h.triesAfter(0)
	order := h.onlyOrder(core.OrderPost)
	equal(h.world, "the order's subject", order.Post.Digest.Items[0].Subject, "D-1")
	equal(h.world, "the address", do(h.world, h.Channels.Webhook, h.bridge, core.Ref{ID: order.ID}).URL, "http://127.0.0.1/private")

	h.post(order, core.OrderResult{Outcome: core.OrderDone, Details: &core.OrderDetails{Post: &core.PostResult{Failure: &core.PostError{Why: "503"}}}})
	refused(h.world, h.Channels.Webhook, h.bridge, core.Ref{ID: order.ID}, core.Conflict, "nothing left to send")
	h.triesAfter(5 * time.Second)
	h.post(h.onlyOrder(core.OrderPost), core.OrderResult{Outcome: core.OrderDone})
	channel := do(h.world, h.Channels.List, h.owner, core.None{}).Items[0]
	equal(h.world, "the channel", fmt.Sprint(channel.Status, " ", channel.Waiting), "working 0")
}

func TestABridgeThatReconnectsDoesNotCutRetryAfterShort(t *testing.T) {
	h := newHooked(t, core.Webhook{Name: "hook", ViaBridge: true})
	h.askToChoose(h.boss, "Which?")
	h.connect()
	h.triesAfter(2 * time.Second)
	refusal := &core.PostError{Why: "429", RetryAfterSeconds: 3600}
	h.post(h.onlyOrder(core.OrderPost), core.OrderResult{Outcome: core.OrderDone, Details: &core.OrderDetails{Post: &core.PostResult{Failure: refusal}}})

	h.restartWith(h.options)
	h.connect()
	h.triesAfter(time.Second)

	equal(h.world, "orders before Retry-After", len(h.newOrders()), 0)
}

func TestDecisionsLeadADigestAndAChannelRestsAfterALateSend(t *testing.T) {
	h := newHooked(t, core.Webhook{Name: "hook"})
	h.refusal = errors.New("no route")
	h.askToChoose(h.boss, "First")
	h.triesAfter(2 * time.Second)
	for i := range 20 {
		do(h.world, h.Notices.Escalate, h.boss, core.Escalate{Kind: "major", Text: fmt.Sprint("News ", i)})
	}
	h.askToChoose(h.boss, "Second")

	h.refusal = nil
	equal(h.world, "tries once the receiver is back", len(h.triesAfter(time.Minute)), 1)
	tries := h.triesAfter(5 * time.Second)

	if len(tries) != 1 || tries[0].Items[0].Title != "Second" || tries[0].More != 1 {
		t.Errorf("tries after the rest = %+v, want one that starts with the decision and counts 1 more", tries)
	}
}
