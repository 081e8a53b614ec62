package codex

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"wb/core"
)

// Fork uses a server of its own, because the one that makes a copy holds it until it exits.
func (t *thread) Fork(ctx context.Context) (string, error) {
	s, err := onlooker(ctx, t.spec)
	if err != nil {
		return "", err
	}
	defer s.Close()
	var forked struct{ Thread struct{ ID string } }
	err = s.call(ctx, "thread/fork", object{"threadId": t.id, "excludeTurns": true, "deferGoalContinuation": true}, &forked)
	if err != nil {
		return "", err
	}
	return forked.Thread.ID, s.rename(ctx, forked.Thread.ID, "wb "+t.spec.Session.Name+" (fork)")
}

func (t *thread) Rewind(ctx context.Context, messageUUID string) error {
	turn, err := t.find(ctx, t.id, messageUUID)
	if err != nil {
		return err
	}
	if turn == nil {
		return errors.New("the message is not in Codex's history")
	}
	for _, earlier := range turn.Items[:turn.index(messageUUID)] {
		if earlier.Type == userMessage {
			return errors.New("the message joined a running turn, and Codex drops whole turns only; rewind to the one before it")
		}
	}
	if err := t.call(ctx, "thread/revert", object{"threadId": t.id, "beforeTurnId": turn.ID}, nil); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.todos, t.meter.usage.ContextUsed = nil, nil
	return nil
}

// Compact waits for the turn in which Codex does it, and which its reply does not name.
func (t *thread) Compact(ctx context.Context) error {
	t.beginTurn()
	if err := t.call(ctx, "thread/compact/start", object{"threadId": t.id}, nil); err != nil {
		return err
	}
	var result core.OrderResult
	err := t.await(ctx, func() bool {
		t.mu.Lock()
		defer t.mu.Unlock()
		result = t.turn(t.latest).result()
		return t.turn(t.latest).Status != ""
	})
	if err != nil {
		t.stop(context.WithoutCancel(ctx), t.running())
		return err
	}
	if result.Outcome != core.OrderDone {
		return fmt.Errorf("compact: %s", cmp.Or(result.Why, "Codex was interrupted"))
	}
	return nil
}

func (t *thread) Rename(ctx context.Context, name string) error { return t.rename(ctx, t.id, name) }

func (c *conn) rename(ctx context.Context, threadID, name string) error {
	return c.call(ctx, "thread/name/set", object{"threadId": threadID, "name": name}, nil)
}
