package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"wb/bridge/internal/awake"
	"wb/bridge/internal/host"
	"wb/core"
)

var errTimedOut = errors.New("timed out")

// deliver runs the turn of a message that no bridge has tried to send.
func (b *bridge) deliver(ctx context.Context, j *job) core.OrderResult {
	settings, err := b.settings()
	if err != nil || j.ctx.Err() != nil {
		return unstarted(j, err)
	}
	t := &turn{job: j, permission: permissionOf(j.Session, settings)}
	if !b.admit(t) {
		return unstarted(j, nil)
	}
	defer t.end()
	conversation, directory, err := b.open(j.ctx, j.session, j.Session)
	if err != nil || j.ctx.Err() != nil {
		return unstarted(j, err)
	}
	run, err := b.runnerFor(j, conversation)
	if err != nil {
		return unstarted(j, err)
	}
	t.conversation = conversation
	sent := entry{NativeID: conversation.NativeID(), Directory: directory}
	if err := b.journal.write(j.ID, sent); err != nil {
		return unstarted(j, err)
	}

	limit := settings.TurnTimeoutOn(j.Session.Host)
	var endTurn context.CancelFunc
	t.ctx, endTurn = awake.WithTimeout(j.ctx, limit, errTimedOut, t.waitsOnPerson)
	j.session.turn.Store(t)
	var last host.Progress
	result, err := run(t.ctx, *j.Message, func(p host.Progress) {
		last = p
		b.observe(j, p)
		j.report.progress(sent, p)
	})
	j.session.turn.Store(nil)
	b.observe(j, last)
	endTurn()

	sent.NativeID = conversation.NativeID()
	switch {
	case errors.Is(err, host.ErrNotSent):
		result = unstarted(j, err)
		if result.Outcome == "" {
			result = core.OrderResult{Outcome: core.OrderNotSent, Why: "the bridge was stopped"}
		}
	case err != nil:
		conversation.Close()
		result = b.recall(ctx, j, &sent, j.Session.Host+" exited")
		if result.Outcome != core.OrderDone && len(last.Text) > len(result.Reply) {
			result.Reply = last.Text
		}
	case errors.Is(context.Cause(t.ctx), errTimedOut):
		result = cutShort(j, result, fmt.Sprintf("the turn_timeout of %s ran out", limit))
	case ctx.Err() != nil:
		result = cutShort(j, result, "the bridge was stopped")
	default:
		result = cutShort(j, result, j.Session.Host+" gave up")
	}
	if result.Problem == core.ProblemAuthMissing {
		j.session.close() // A new process reads the login afresh.
	}
	result.NativeID, result.Directory = sent.NativeID, sent.Directory
	return withProgress(result, last)
}

// admit waits until the cap lets a turn run, and reports whether it still should.
func (b *bridge) admit(t *turn) bool {
	j := t.job
	if !j.Session.Capped() {
		return true
	}
	admitted := b.slots.take(j.ctx, func(limit int) {
		j.session.awaitsSlot.Store(true)
		j.report.waiting(core.WaitCapacity, fmt.Sprintf("its bridge runs at most %d turns at once (max_turns in config.toml)", limit))
	})
	if j.session.awaitsSlot.Swap(false) && admitted {
		j.report.waiting("", j.Session.Host+" is starting")
	}
	if admitted {
		t.slots = &b.slots
	}
	return admitted
}

// recall settles from the host's history a message that may have been sent.
// A message with no trace there is unknown and not unsent, since a host can call
// its model before its history is on disk.
func (b *bridge) recall(ctx context.Context, j *job, sent *entry, mishap string) core.OrderResult {
	wanted := j.session.named(j.Session)
	if sent != nil {
		wanted.NativeID, wanted.Directory = cmp.Or(sent.NativeID, wanted.NativeID), cmp.Or(sent.Directory, wanted.Directory)
	}
	result, err := b.readHistory(ctx, j, wanted)
	switch {
	case ctx.Err() != nil:
		return core.OrderResult{}
	case err != nil:
		result.Outcome, result.Problem = core.OrderUnknown, problemOf(err)
		result.Why = fmt.Sprintf("%s, and the conversation's history cannot be read: %v", mishap, err)
	case result.Outcome == core.OrderUnknown:
		result.Why = mishap + " after the message left, and " + cmp.Or(result.Why, "the conversation's history does not have it")
	}
	// What the host says of a turn that ended early is kept beside the mishap.
	said := result.Why
	if result = cutShort(j, result, mishap); said != "" && said != result.Why {
		result.Why = mishap + "; " + said
	}
	result.HostIdle = !errors.Is(err, host.ErrHeld)
	result.NativeID, result.Directory = wanted.NativeID, wanted.Directory
	return result
}

func (b *bridge) readHistory(ctx context.Context, j *job, wanted core.OrderSession) (core.OrderResult, error) {
	if wanted.NativeID == "" {
		return core.OrderResult{}, errors.New("wb does not know which conversation it went to")
	}
	conversation, _, err := b.open(ctx, j.session, wanted)
	if err != nil {
		return core.OrderResult{}, err
	}
	ctx, cancel := hostDeadline(ctx)
	defer cancel()
	return conversation.Recall(ctx, j.Message.UUID)
}
