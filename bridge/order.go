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
	// bound ends with the bridge, or with errStopped when the session leaves its conversation.
	bound  context.Context
	unbind context.CancelCauseFunc
	// ctx ends with bound, or with errStopped at a stop order.
	ctx  context.Context
	stop context.CancelCauseFunc
	// journaled is what an earlier bridge wrote of the order, if anything.
	journaled *entry
	// done is closed when the job's effects are over and journaled.
	done   chan struct{}
	report *report
}

func (j *job) stopped() bool { return errors.Is(context.Cause(j.ctx), errStopped) }

func (j *job) attached() bool { return j.Session.Mode == core.ModeAttached }

// mayHaveActed reports whether the order's message must be looked for, and not sent.
func (j *job) mayHaveActed() bool { return j.journaled != nil || j.Recall }

// beside reports whether the job runs beside its session's others, and not after them.
func (j *job) beside() bool {
	switch j.Kind {
	case core.OrderAnswerPrompt, core.OrderSteer, core.OrderInspect, core.OrderRestartQueue, core.OrderModels, core.OrderDiscover,
		core.OrderGit, core.OrderFile, core.OrderDefinition, core.OrderScratch, core.OrderPost:
		return true
	default:
		return j.Kind == core.OrderRename && j.attached()
	}
}

// take starts on an order, unless it is already in hand. It does not block.
func (b *bridge) take(ctx context.Context, order core.Order) {
	s := b.sessionOf(order.Session.ID)
	b.mu.Lock()
	defer b.mu.Unlock()
	if j, ok := b.jobs[order.ID]; ok {
		j.report.repeatText()
		return
	}
	j := &job{Order: order, session: s, journaled: b.journal.read(order.ID), done: make(chan struct{}), report: newReport(order.ID)}
	j.bound, j.unbind = context.WithCancelCause(ctx)
	j.ctx, j.stop = context.WithCancelCause(j.bound)
	ahead := b.jobsAhead(j)
	b.jobs[order.ID] = j

	b.workers.Go(func() {
		defer j.unbind(nil)
		defer close(j.done)
		j.report.finish(b.carryOut(ctx, j, ahead))
	})
	b.workers.Go(func() { b.conclude(ctx, j) })
}

func (b *bridge) sessionOf(id core.SessionID) *session {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.sessions[id] == nil {
		b.sessions[id] = &session{}
	}
	return b.sessions[id]
}

// jobsAhead returns the jobs that must be done before j acts. A stop, release or
// detach ends them, if it is fresh, so it never waits for a turn.
func (b *bridge) jobsAhead(j *job) []*job {
	var ahead []*job
	fresh := j.journaled == nil
	for _, other := range b.jobs {
		switch {
		case other.session != j.session || j.beside():
			continue
		case j.Kind == core.OrderStop && (other.Kind != core.OrderDeliver || !sameMessage(j.Message, other.Message)):
			continue
		case j.Kind == core.OrderStop && fresh:
			other.stop(errStopped)
		case (j.Kind == core.OrderRelease || j.Kind == core.OrderDetach) && fresh:
			other.unbind(errStopped)
		}
		ahead = append(ahead, other)
	}
	return ahead
}

func sameMessage(a, b *core.OrderMessage) bool { return a != nil && b != nil && a.UUID == b.UUID }

// carryOut returns the order's journaled result. That has no outcome if the
// bridge is ending and the next one is to take the order up.
func (b *bridge) carryOut(ctx context.Context, j *job, ahead []*job) core.OrderResult {
	if j.journaled != nil && j.journaled.Result != nil {
		return *j.journaled.Result
	}
	// A message stopped while it waits has touched nothing, and need not wait on.
	var giveUp <-chan struct{}
	if j.Kind == core.OrderDeliver && !j.mayHaveActed() {
		giveUp = j.ctx.Done()
	}
	for _, other := range ahead {
		select {
		case <-other.done:
		case <-giveUp:
		}
	}

	result := b.act(ctx, j)
	if result.Outcome == "" {
		return result
	}
	result = b.fit(result)
	result.ID = j.ID
	b.Log.Info("order ended", "kind", j.Kind, "session", j.Session.ID, "outcome", result.Outcome, "problem", result.Problem, "reason", clipLine(result.Why))
	// A file's text stays out of the journal: a read can be done again, and a repeated save finds its own text.
	if settles(result) && j.Kind != core.OrderFile {
		if err := b.journal.write(j.ID, entry{Result: &result}); err != nil {
			b.Log.Error("keep a result", "order", j.ID, "error", err)
		} else if j.Kind == core.OrderDeliver && j.Message != nil {
			b.journal.index(j.ID, j.Message.UUID)
		}
	}
	return result
}

func (b *bridge) act(ctx context.Context, j *job) core.OrderResult {
	if j.Recall && j.Message != nil {
		if known := b.journal.resultOf(j.Message.UUID); known != nil {
			return *known
		}
	}
	switch {
	case j.ctx.Err() != nil && !j.mayHaveActed():
		return unstarted(j, nil)
	case j.Kind == core.OrderDeliver && j.Message != nil && j.attached():
		return b.deliverAttached(ctx, j)
	case j.Kind == core.OrderDeliver && j.Message != nil:
		defer b.use(j.session)()
		if j.mayHaveActed() {
			return b.recall(ctx, j, j.journaled, "the bridge was interrupted")
		}
		return b.deliver(ctx, j)
	case j.journaled != nil:
		return core.OrderResult{Outcome: core.OrderUnknown, HostIdle: true, Why: "the bridge was interrupted as it passed this on to " + j.Session.Host}
	}
	var result core.OrderResult
	if err := b.operate(j, &result); err != nil {
		return unstarted(j, err)
	}
	if result.Outcome == "" {
		result.Outcome = core.OrderDone
	}
	return result
}

// operate carries out any order but a delivery, and adds to result what it has to tell.
func (b *bridge) operate(j *job, result *core.OrderResult) error {
	switch kind := j.Kind; {
	case kind == core.OrderStop:
		return nil
	case kind == core.OrderAnswerPrompt && j.Answer != nil:
		return b.answer(j)
	case kind == core.OrderSteer && j.Message != nil:
		return b.steer(j, result)
	case kind == core.OrderStart:
		return b.start(j, result)
	case kind == core.OrderAttach:
		return b.checkAttached(j, result)
	case kind == core.OrderDetach:
		return b.detach(j)
	case kind == core.OrderRelease:
		return b.release(j)
	case kind == core.OrderDelete:
		return b.delete(j)
	case kind == core.OrderOpen:
		return b.handOver(j, result)
	case kind == core.OrderFork && j.From != nil:
		return b.fork(j, result)
	case kind == core.OrderRewind && j.Message != nil:
		return b.rewind(j, result)
	case kind == core.OrderCompact:
		return b.compact(j, result)
	case kind == core.OrderRename:
		return b.rename(j)
	case kind == core.OrderRestartQueue:
		return b.restartQueue(j)
	case kind == core.OrderInspect:
		return b.inspect(j, result)
	case kind == core.OrderModels:
		return b.models(j, result)
	case kind == core.OrderDiscover:
		return b.discover(j, result)
	case kind == core.OrderGit && j.Git != nil:
		return b.operateGit(j, result)
	case kind == core.OrderFile && j.File != nil:
		return b.operateFile(j, result)
	case kind == core.OrderDefinition && j.Definition != nil:
		return b.operateDefinition(j, result)
	case kind == core.OrderScratch && j.Scratch != nil:
		return b.operateScratch(j, result)
	case kind == core.OrderPost && j.Post != nil:
		return b.operatePost(j, result)
	}
	return unsupported(fmt.Sprintf("this bridge (wb %s) does not know the order %q; update it", b.Version, j.Kind))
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
	case pause(ctx, recallInterval, nil):
		b.take(ctx, j.Order)
	}
}

func settles(r core.OrderResult) bool {
	return r.Outcome != "" && (r.Outcome != core.OrderUnknown || r.HostIdle)
}
