package bridge

import (
	"cmp"
	"context"
	"errors"

	"wb/bridge/internal/host"
	"wb/core"
)

// idleLooks is how many looks in a row at an idle conversation settle that nothing more will come.
const idleLooks = 15

// deliverAttached puts a message in the host's own queue, unless an earlier bridge may have, and
// follows it to its end. The turn belongs to the person's own process, so it has no timeout,
// takes no slot and outlives the bridge.
func (b *bridge) deliverAttached(ctx context.Context, j *job) core.OrderResult {
	v := &view{bridge: b, session: j.Session}
	defer v.close()
	if !j.mayHaveActed() {
		if err := b.enqueue(j, v); err != nil {
			return unstarted(j, err)
		}
	}
	result := b.follow(j, v)
	switch {
	case result.Outcome == core.OrderUnknown:
		b.watchLate(ctx, j.Order)
	case result.Outcome == "" && ctx.Err() == nil:
		if result = (core.OrderResult{Outcome: core.OrderCancelled}); !withdraw(ctx, v, j.Message.UUID, true) {
			result = core.OrderResult{Outcome: core.OrderUnknown, HostIdle: true, Why: "wb left the conversation, which may still run the message"}
		}
	}
	return result
}

// enqueue returns nil once the message may have reached the host, and an error if it surely has not.
func (b *bridge) enqueue(j *job, v *view) error {
	if len(j.Message.Attachments) > 0 {
		return unsupported("wb cannot put files in an attached conversation; name their paths in the text")
	}
	for {
		delivery, err := v.track(j.ctx, j.Message.UUID)
		if err != nil {
			return err
		}
		if err := cmp.Or(b.allows(v.directory), b.journal.write(j.ID, entry{})); err != nil || delivery.Stage != host.StageAbsent {
			return err
		}
		var refusal error
		_ = v.call(j.bound, func(ctx context.Context, c host.Attached) error {
			err := c.Send(ctx, *j.Message)
			if errors.Is(err, host.ErrNotSent) {
				refusal = err
			}
			return err // Any other is settled by looking for the message.
		})
		if refusal == nil {
			return nil
		}
		if b.journal.forget(j.ID); lasting(refusal) {
			return refusal
		}
		j.report.waiting(delivery.Wait, cmp.Or(delivery.Why, refusal.Error()))
		if !v.wait(j.ctx) {
			return j.ctx.Err()
		}
	}
}

// follow reports on a message until its end. It gives no outcome if j.bound ends first.
func (b *bridge) follow(j *job, v *view) core.OrderResult {
	const kept = "wb could not take it back; stop it in the conversation itself"
	var note string
	for absences := 0; j.bound.Err() == nil; {
		if j.stopped() && note == "" {
			if withdraw(j.bound, v, j.Message.UUID, false) {
				return core.OrderResult{Outcome: core.OrderCancelled}
			}
			note = kept
		}
		delivery, err := v.track(j.bound, j.Message.UUID)
		if absences++; err != nil && !isGone(err) || err == nil && (delivery.Stage != host.StageAbsent || !delivery.Idle) {
			absences = 0
		}
		switch {
		case j.bound.Err() != nil:
		case absences >= idleLooks:
			return core.OrderResult{Outcome: core.OrderUnknown, HostIdle: true, Why: joinReasons(
				j.Session.Host+" runs no turn, and shows no trace of the message", delivery.Why)}
		case err != nil:
			j.report.waiting("", "the conversation cannot be read: "+err.Error())
		case delivery.Stage == host.StageEnded:
			return withProgress(delivery.Result, shown(delivery.Progress, j.Session))
		case delivery.Stage == host.StageRunning:
			delivery.Progress.Reason = joinReasons(delivery.Progress.Reason, note)
			j.report.progress(entry{}, shown(delivery.Progress, j.Session))
		default:
			j.report.waiting(delivery.Wait, joinReasons(cmp.Or(delivery.Why, j.Session.Host+" has not started on it yet"), note))
		}
		v.wait(j.bound)
	}
	return core.OrderResult{}
}

// withdraw reports whether the host took the message back. onlyQueued spares a turn that has begun.
func withdraw(ctx context.Context, v *view, messageUUID string, onlyQueued bool) (withdrawn bool) {
	if onlyQueued {
		if delivery, err := v.track(ctx, messageUUID); err != nil || delivery.Stage != host.StageQueued {
			return false
		}
	}
	err := v.call(ctx, func(ctx context.Context, c host.Attached) (err error) {
		if w, ok := c.(host.Withdrawer); ok {
			withdrawn, err = w.Withdraw(ctx, messageUUID)
		}
		return err
	})
	return withdrawn && err == nil
}

// shown leaves out an attached session's steps, unless the person asked for them.
func shown(p host.Progress, session core.OrderSession) host.Progress {
	if !session.ShowSteps {
		p.Steps = nil
	}
	return p
}

func joinReasons(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "; " + second
}
