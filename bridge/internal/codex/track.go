package codex

import (
	"context"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
)

// handover bounds the moment in which a message has left Codex's queue and is not yet in its history.
const handover = 10 * time.Second

// trail spares Track from reading the whole history each time. A new one only makes it slower.
type trail struct {
	// sent has every message of wb's in the history up to read.
	sent map[string]bool
	read bookmark
	// last is the message most recently put or seen in the queue, at lastAt.
	last   string
	lastAt time.Time
}

func (t *trail) saw(messageUUID string) { t.last, t.lastAt = messageUUID, time.Now() }

func (t *trail) forget(messageUUID string) {
	if t.last == messageUUID {
		t.last = ""
	}
}

// Track looks in the order in which a message moves, so that it cannot slip past.
func (a *attached) Track(ctx context.Context, messageUUID string) (host.Delivery, error) {
	id, err := a.queued(ctx, messageUUID)
	if err != nil {
		return host.Delivery{}, err
	}
	seen, err := a.look(ctx)
	if err != nil {
		return host.Delivery{}, err
	}
	var turn *turn
	if id != "" {
		a.trail.saw(messageUUID)
	} else if turn, err = a.search(ctx, messageUUID); err != nil {
		return host.Delivery{}, err
	}

	d := host.Delivery{Idle: !seen.busy()}
	if turn == nil {
		d.Wait, d.Why = seen.wait()
		if a.trail.last == messageUUID && time.Since(a.trail.lastAt) < handover {
			d.Stage = host.StageQueued
		}
		return d, nil
	}
	a.trail.forget(messageUUID)
	turn = turn.since(messageUUID)
	d.Stage, d.Progress = host.StageRunning, turn.progress()
	if seen.runs(*turn) {
		d.Idle = false
		return d, nil
	}
	d.Stage, d.Result = host.StageEnded, turn.ending()
	return d, nil
}

// ending is the result of a turn in the person's own Codex that no longer runs.
func (t *turn) ending() core.OrderResult {
	result := t.result()
	if t.unfinished() {
		result.Outcome, result.Why = core.OrderFailed, "Codex exited during the turn. The agent saw the message; ask it to carry on"
	} else if t.Status == interrupted {
		result.Why = "the turn was interrupted in Codex"
	}
	return result
}

// search is find, skipping the turns that are known not to hold the message.
func (a *attached) search(ctx context.Context, messageUUID string) (found *turn, err error) {
	if a.trail.sent[messageUUID] {
		return a.find(ctx, a.id, messageUUID)
	}
	var newest bookmark
	err = a.historyAfter(ctx, a.trail.read, func(t turn) bool {
		if newest.turnID == "" {
			newest = bookmarkAt(t)
		}
		for _, it := range t.Items {
			if id := it.messageUUID(); id != "" {
				a.trail.sent[id] = true
			}
		}
		if t.index(messageUUID) >= 0 {
			found = &t
		}
		return found == nil
	})
	if err == nil && found == nil && newest.turnID != "" {
		a.trail.read = newest
	}
	return found, err
}
