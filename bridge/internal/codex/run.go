package codex

import (
	"context"
	"errors"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
)

// interruptTimeout is how long Codex has to record a stop before its process is ended.
const interruptTimeout = 2 * time.Second

func (t *thread) Run(ctx context.Context, message core.OrderMessage, report func(host.Progress)) (core.OrderResult, error) {
	t.mu.Lock()
	clear(t.turns)
	t.declined = ""
	t.mu.Unlock()

	var started struct{ Turn struct{ ID string } }
	err := t.conn.call(ctx, "turn/start", object{
		"threadId":            t.id,
		"clientUserMessageId": message.UUID,
		"input":               []object{{"type": "text", "text": message.Text}},
	}, &started)
	if refused, ok := errors.AsType[*refusal](err); ok {
		return core.OrderResult{Outcome: core.OrderFailed, Reason: "Codex refused the message: " + refused.Message}, nil
	}
	if err == nil {
		err = t.follow(ctx, started.Turn.ID, report)
	}
	if err != nil && ctx.Err() == nil {
		return core.OrderResult{}, err
	}
	if err != nil {
		t.stop(context.WithoutCancel(ctx), started.Turn.ID)
	}
	result, _ := t.state(started.Turn.ID)
	return result, nil
}

// follow reports on a turn until it is over.
func (t *thread) follow(ctx context.Context, turnID string, report func(host.Progress)) error {
	for {
		alive := t.Alive() // Read first: Codex may finish the turn with its last breath.
		state, over := t.state(turnID)
		if over {
			return nil
		}
		report(host.Progress{Text: state.Reply, Problem: state.Problem, Reason: state.Reason})
		if !alive {
			return errExited
		}
		select {
		case <-t.changed:
		case <-t.conn.closed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// stop ends the process as well as the turn, because an interrupt alone leaves
// the turn's commands running.
func (t *thread) stop(ctx context.Context, turnID string) {
	ctx, cancel := context.WithTimeout(ctx, interruptTimeout)
	defer cancel()
	if turnID != "" && t.conn.call(ctx, "turn/interrupt", object{"threadId": t.id, "turnId": turnID}, nil) == nil {
		_ = t.follow(ctx, turnID, func(host.Progress) {})
	}
	t.Close()
}

// state returns the result that the turn would have if it ended now, and whether it has ended.
func (t *thread) state(turnID string) (result core.OrderResult, over bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	turn := t.turn(turnID)
	result = turn.result()
	if t.declined != "" && result.Problem == "" && result.Outcome != core.OrderFailed {
		result.Problem, result.Reason = core.ProblemPermissionDenied, t.declined
	}
	return result, turn.Status != ""
}

func (t *thread) Recall(ctx context.Context, messageUUID string) (core.OrderResult, error) {
	var cursor *string
	for {
		var page struct {
			Data       []turn
			NextCursor *string
		}
		query := object{"threadId": t.id, "itemsView": "full", "limit": 10, "cursor": cursor}
		if err := t.conn.call(ctx, "thread/turns/list", query, &page); err != nil {
			return core.OrderResult{}, err
		}
		for _, turn := range page.Data {
			if turn.holds(messageUUID) {
				return turn.result(), nil
			}
		}
		if cursor = page.NextCursor; cursor == nil {
			return core.OrderResult{Outcome: core.OrderUnknown}, nil
		}
	}
}
