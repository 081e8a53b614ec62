package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"wb/bridge/internal/host"
	"wb/core"
)

// deliver runs the turn of a message that no bridge has tried to send.
func (b *bridge) deliver(ctx context.Context, j *job) core.OrderResult {
	if j.ctx.Err() != nil {
		return unstarted(j, nil)
	}
	conversation, directory, err := b.open(j.ctx, j.session, j.Session)
	if err != nil || j.ctx.Err() != nil {
		return unstarted(j, err)
	}
	sent := entry{NativeID: conversation.NativeID(), Directory: directory}
	if err := b.journal.write(j.ID, sent); err != nil {
		return unstarted(j, err)
	}

	var streamed string
	result, err := conversation.Run(j.ctx, *j.Message, func(p host.Progress) {
		streamed = p.Text
		j.report.progress(sent, p)
	})
	switch {
	case err != nil:
		conversation.Close()
		result = b.recall(ctx, j, sent, j.Session.Host+" exited")
		if result.Outcome != core.OrderDone && len(streamed) > len(result.Reply) {
			result.Reply = streamed
		}
	case ctx.Err() != nil:
		result = cutShort(j, result, "the bridge was stopped")
	default:
		result = cutShort(j, result, j.Session.Host+" gave up")
	}
	if result.Problem == core.ProblemAuthMissing {
		j.session.close() // A new process reads the login afresh.
	}
	result.NativeID, result.Directory = sent.NativeID, sent.Directory
	return result
}

// recall settles from the host's history a message that may have been sent.
// A message with no trace there is unknown and not unsent, since a host can call
// its model before its history is on disk.
func (b *bridge) recall(ctx context.Context, j *job, sent entry, mishap string) core.OrderResult {
	wanted := j.Session
	wanted.NativeID, wanted.Directory = cmp.Or(sent.NativeID, wanted.NativeID), cmp.Or(sent.Directory, wanted.Directory)
	result, err := b.readHistory(ctx, j, wanted)
	switch {
	case ctx.Err() != nil:
		return core.OrderResult{}
	case err != nil:
		result.Outcome, result.Problem = core.OrderUnknown, problemOf(err)
		result.Reason = fmt.Sprintf("%s, and the conversation's history cannot be read: %v", mishap, err)
	case result.Outcome == core.OrderUnknown:
		result.Reason = mishap + " as the message was sent, and the conversation's history does not have it"
	}
	result = cutShort(j, result, mishap)
	result.HostIdle = !errors.Is(err, host.ErrHeld)
	result.NativeID, result.Directory = wanted.NativeID, wanted.Directory
	return result
}

func (b *bridge) readHistory(ctx context.Context, j *job, wanted core.OrderSession) (core.OrderResult, error) {
	conversation, _, err := b.open(ctx, j.session, wanted)
	if err != nil {
		return core.OrderResult{}, err
	}
	ctx, cancel := hostDeadline(ctx)
	defer cancel()
	return conversation.Recall(ctx, j.Message.UUID)
}

// cutShort calls a turn that ended early failed, unless someone asked to stop it.
func cutShort(j *job, result core.OrderResult, mishap string) core.OrderResult {
	if result.Outcome == core.OrderCancelled && !j.stopped() {
		result.Outcome = core.OrderFailed
		result.Reason = mishap + " during the turn. The agent saw the message; ask it to carry on"
	}
	return result
}

// unstarted is the result of an order whose message, if it has one, was not sent.
func unstarted(j *job, err error) core.OrderResult {
	switch {
	case j.stopped():
		return core.OrderResult{Outcome: core.OrderCancelled}
	case j.ctx.Err() != nil:
		return core.OrderResult{}
	}
	result := core.OrderResult{Outcome: core.OrderFailed, Problem: problemOf(err), Reason: err.Error()}
	if j.Kind == core.OrderDeliver && result.Problem == "" {
		result.Outcome = core.OrderNotSent
	}
	return result
}
