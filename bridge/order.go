package bridge

import (
	"context"
	"errors"
	"fmt"
	"time"

	"wb/core"
)

// recallInterval is how often to look again at a conversation that another program holds.
const recallInterval = 30 * time.Second

// errStopped is why a job ends when the server asked for that, and not the bridge's own end.
var errStopped = errors.New("stopped")

// A job is an order from its arrival until the server has its result.
type job struct {
	core.Order
	session *session
	// ctx ends with the bridge, or with errStopped.
	ctx  context.Context
	stop context.CancelCauseFunc
	// done is closed when the job's effects are over and journaled.
	done   chan struct{}
	report *report
}

func (j *job) stopped() bool { return errors.Is(context.Cause(j.ctx), errStopped) }

// take starts on an order, unless it is already in hand. It does not block.
func (b *bridge) take(ctx context.Context, order core.Order) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if j, ok := b.jobs[order.ID]; ok {
		j.report.repeatText()
		return
	}
	if b.sessions[order.Session.ID] == nil {
		b.sessions[order.Session.ID] = &session{}
	}
	j := &job{Order: order, session: b.sessions[order.Session.ID], done: make(chan struct{}), report: newReport(order.ID)}
	j.ctx, j.stop = context.WithCancelCause(ctx)
	journaled := b.journal.read(order.ID)
	ahead := b.jobsAhead(j, journaled == nil)
	b.jobs[order.ID] = j

	b.workers.Go(func() {
		defer j.stop(nil)
		defer close(j.done)
		j.report.finish(b.carryOut(ctx, j, journaled, ahead))
	})
	b.workers.Go(func() { b.conclude(ctx, j) })
}

// jobsAhead returns the jobs that must be done before j acts. A stop or release
// ends them, if it is fresh, so it never waits for a turn.
func (b *bridge) jobsAhead(j *job, fresh bool) []*job {
	var ahead []*job
	for _, other := range b.jobs {
		if other.session != j.session || j.Kind == core.OrderAnswerPrompt {
			continue
		}
		if j.Kind == core.OrderStop && (other.Kind != core.OrderDeliver || !sameMessage(j.Message, other.Message)) {
			continue
		}
		if fresh && (j.Kind == core.OrderStop || j.Kind == core.OrderRelease) {
			other.stop(errStopped)
		}
		ahead = append(ahead, other)
	}
	return ahead
}

func sameMessage(a, b *core.OrderMessage) bool { return a != nil && b != nil && a.UUID == b.UUID }

// carryOut returns the order's journaled result. That has no outcome if the
// bridge is ending and the next one is to take the order up.
func (b *bridge) carryOut(ctx context.Context, j *job, journaled *entry, ahead []*job) core.OrderResult {
	if journaled != nil && journaled.Result != nil {
		return *journaled.Result
	}
	// A message stopped while it waits has touched nothing, and need not wait on.
	var giveUp <-chan struct{}
	if j.Kind == core.OrderDeliver && journaled == nil {
		giveUp = j.ctx.Done()
	}
	for _, other := range ahead {
		select {
		case <-other.done:
		case <-giveUp:
		}
	}

	result := b.act(ctx, j, journaled)
	if result.Outcome == "" {
		return result
	}
	result = b.fit(result)
	result.ID = j.ID
	b.Log.Info("order ended", "kind", j.Kind, "session", j.Session.ID, "outcome", result.Outcome, "problem", result.Problem)
	if settles(result) {
		if err := b.journal.write(j.ID, entry{Result: &result}); err != nil {
			b.Log.Error("keep a result", "order", j.ID, "error", err)
		}
	}
	return result
}

func (b *bridge) act(ctx context.Context, j *job, journaled *entry) core.OrderResult {
	switch {
	case j.Kind == core.OrderAnswerPrompt && j.Answer != nil:
		return b.answer(j, journaled)
	case j.Kind == core.OrderStop:
		return core.OrderResult{Outcome: core.OrderDone}
	case j.ctx.Err() != nil && journaled == nil:
		return unstarted(j, nil)
	}
	defer b.use(j.session)()
	switch {
	case j.Kind == core.OrderDeliver && j.Message != nil && journaled != nil:
		return b.recall(ctx, j, *journaled, "the bridge was interrupted")
	case ctx.Err() != nil:
		return core.OrderResult{}
	case j.Kind == core.OrderDeliver && j.Message != nil:
		return b.deliver(ctx, j)
	case j.Kind == core.OrderStart:
		return b.start(j)
	case j.Kind == core.OrderRelease:
		return b.release(j)
	}
	return core.OrderResult{
		Outcome: core.OrderUnsupported,
		Reason:  fmt.Sprintf("this bridge (wb %s) does not know the order %q; update it", b.Version, j.Kind),
	}
}

// conclude keeps the server informed of a job, and then forgets it.
func (b *bridge) conclude(ctx context.Context, j *job) {
	result, err := b.post(ctx, j.report)
	<-j.done
	b.mu.Lock()
	delete(b.jobs, j.ID)
	b.mu.Unlock()
	switch {
	case err != nil:
		b.Log.Warn("post a result; it stays in the journal", "order", j.ID, "error", err)
	case settles(result):
		b.journal.settle(j.ID)
	default:
		select {
		case <-time.After(recallInterval):
			b.take(ctx, j.Order)
		case <-ctx.Done():
		}
	}
}

func settles(r core.OrderResult) bool {
	return r.Outcome != "" && (r.Outcome != core.OrderUnknown || r.HostIdle)
}
