package core_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"wb/core"
	"wb/internal/testbench"
	"wb/store"
)

// tester is what *testing.T and *rapid.T share.
type tester interface {
	Helper()
	Cleanup(func())
	Context() context.Context
	Fatalf(string, ...any)
	Errorf(string, ...any)
}

// world is a workbench on real SQLite, with a clock that the test moves.
type world struct {
	*core.Workbench
	t      tester
	ctx    context.Context
	clock  *testbench.Clock
	store  *store.Store
	path   string
	owner  core.Actor
	secret string
	bridge core.Actor
	orders *core.OrderStream
}

func newWorld(t *testing.T) *world {
	t.Helper()
	t.Parallel()
	return openWorld(t)
}

func openWorld(t tester) *world {
	t.Helper()
	w := &world{t: t, ctx: t.Context(), clock: testbench.NewClock(), secret: core.NewSecret()}
	dir, err := os.MkdirTemp("", "wb-core")
	w.ok(err)
	w.path = filepath.Join(dir, "wb.db")
	w.store, err = store.Open(w.ctx, w.path)
	w.ok(err)
	t.Cleanup(func() {
		w.ok(w.store.Close())
		w.ok(os.RemoveAll(dir))
	})
	w.restart()
	bridgeSecret := core.NewSecret()
	w.ok(w.Tokens.Adopt(w.ctx, core.OwnerTokenName, w.secret))
	w.ok(w.Tokens.Adopt(w.ctx, core.BridgeTokenName, bridgeSecret))
	w.owner = w.as("")
	w.bridge, err = w.Tokens.Authenticate(w.ctx, core.Credentials{Secret: bridgeSecret})
	w.ok(err)
	return w
}

// restart forgets all that is in memory, as a server that is killed does.
func (w *world) restart() {
	var err error
	w.Workbench, err = core.Open(w.ctx, core.Options{Storage: w.store, Now: w.clock.Now})
	w.ok(err)
	w.orders = nil
}

func (w *world) ok(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("unexpected error: %v", err)
	}
}

func (w *world) as(session string) core.Actor {
	w.t.Helper()
	actor, err := w.Tokens.Authenticate(w.ctx, core.Credentials{Secret: w.secret, Session: session})
	w.ok(err)
	return actor
}

func (w *world) register(name string, role core.Role) core.Actor {
	w.t.Helper()
	do(w, w.Sessions.Register, w.owner, core.SessionRegister{Name: name, Role: string(role)})
	return w.as(name)
}

func (w *world) pass(d time.Duration) {
	w.t.Helper()
	w.clock.Advance(d)
	_, err := w.RunDue(w.ctx)
	w.ok(err)
}

type useCase[In, Out any] = func(context.Context, core.Actor, In) (Out, error)

func do[In, Out any](w *world, run useCase[In, Out], actor core.Actor, in In) Out {
	w.t.Helper()
	out, err := run(w.ctx, actor, in)
	w.ok(err)
	return out
}

// refused checks the code and words of a refusal, and that it left no event.
func refused[In, Out any](w *world, run useCase[In, Out], actor core.Actor, in In, code core.Code, says string) {
	w.t.Helper()
	before := w.seq()
	_, err := run(w.ctx, actor, in)
	if core.CodeOf(err) != code || !strings.Contains(err.Error(), says) {
		w.t.Errorf("%s with %.200v = %v (%s), want %s saying %q", actor.Name, in, err, core.CodeOf(err), code, says)
	}
	if after := w.seq(); after != before {
		w.t.Errorf("a refusal made %d events", after-before)
	}
}

func (w *world) seq() int64 { return do(w, w.Views.Status, w.owner, core.None{}).Seq }

func (w *world) add(title string, needs ...string) string {
	w.t.Helper()
	return do(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: title, Needs: needs}).ID.String()
}

func (w *world) task(id string) core.TaskDetail {
	w.t.Helper()
	return do(w, w.Tasks.Show, w.owner, core.Ref{ID: id})
}

func (w *world) report(actor core.Actor, id string) {
	w.t.Helper()
	do(w, w.Tasks.Claim, actor, core.Ref{ID: id})
	do(w, w.Tasks.Report, actor, core.TaskReport{ID: id, Summary: "it works"})
}

func accepting(id string) core.TaskAccept {
	return core.TaskAccept{ID: id, AcceptTerms: core.AcceptTerms{Evidence: "ran the tests"}}
}

func (w *world) connect() {
	w.t.Helper()
	w.orders = do(w, w.Bridges.Connect, w.bridge, core.BridgeHello{Machine: "desk", Hosts: []core.Host{
		{Name: "codex", Available: true}, {Name: "absent", Why: "install it"},
	}})
}

// newOrders gives what the bridge has been sent since it last asked.
func (w *world) newOrders() []core.Order {
	w.t.Helper()
	orders, err := w.orders.Next(w.ctx, 0)
	w.ok(err)
	return orders
}

func (w *world) onlyOrder(kind core.OrderKind) core.Order {
	w.t.Helper()
	orders := w.newOrders()
	if len(orders) != 1 || orders[0].Kind != kind {
		w.t.Fatalf("orders = %+v, want one of kind %s", orders, kind)
	}
	return orders[0]
}

func (w *world) post(order core.Order, result core.OrderResult) {
	w.t.Helper()
	result.ID = order.ID
	do(w, w.Bridges.Result, w.bridge, result)
}

// manage starts a managed session, playing the bridge.
func (w *world) manage(name string, role core.Role) core.Actor {
	w.t.Helper()
	if w.orders == nil {
		w.connect()
	}
	do(w, w.Sessions.New, w.owner, core.SessionNew{Name: name, Host: "codex", Role: string(role)})
	w.post(w.onlyOrder(core.OrderStart), core.OrderResult{Outcome: core.OrderDone, NativeID: "thread-" + name})
	return w.as(name)
}

func (w *world) session(name string) core.Session {
	w.t.Helper()
	return do(w, w.Sessions.Show, w.owner, core.Ref{ID: name})
}

func (w *world) send(session, text string) string {
	w.t.Helper()
	return do(w, w.Messages.Send, w.owner, core.MessageSend{Session: session, Text: text}).ID.String()
}

func (w *world) message(id string) core.Message {
	w.t.Helper()
	return do(w, w.Messages.Show, w.owner, core.Ref{ID: id})
}

func equal[T comparable](w *world, what string, got, want T) {
	w.t.Helper()
	if got != want {
		w.t.Errorf("%s = %v, want %v", what, got, want)
	}
}
