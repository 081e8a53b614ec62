package codex

import (
	"context"
	"fmt"
	"slices"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
)

// interruptTimeout is how long Codex has to record a stop before its process is ended.
const interruptTimeout = 2 * time.Second

func (t *thread) Run(ctx context.Context, message core.OrderMessage, report func(host.Progress)) (core.OrderResult, error) {
	return t.RunWithFiles(ctx, message, nil, report)
}

func (t *thread) RunWithFiles(ctx context.Context, message core.OrderMessage, files []host.File, report func(host.Progress)) (core.OrderResult, error) {
	began := t.beginTurn()
	var started struct{ Turn struct{ ID string } }
	err := t.call(ctx, "turn/start", object{
		"threadId":            t.id,
		"clientUserMessageId": clientPrefix + message.UUID,
		"input":               append(attachments(files), textBlock(message.Text)),
	}, &started)
	if refused(err) {
		return core.OrderResult{Outcome: core.OrderFailed, Why: "Codex refused the message: " + err.Error()}, nil
	}
	id := started.Turn.ID
	if err == nil {
		t.mu.Lock()
		t.latest = id // A steer may follow the first report, which may come before Codex announces the turn.
		t.mu.Unlock()
		err = t.await(ctx, func() bool {
			_, progress, over := t.state(id, began)
			report(progress)
			return over
		})
	}
	if err != nil && ctx.Err() == nil {
		return core.OrderResult{}, err
	}
	if err != nil {
		t.stop(context.WithoutCancel(ctx), id)
	}
	result, _, _ := t.state(id, began)
	return result, nil
}

// attachments gives Codex an image itself. It has no input for any other file, but can read one.
func attachments(files []host.File) []object {
	blocks := make([]object, len(files))
	for i, file := range files {
		if slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, file.MediaType) {
			blocks[i] = object{"type": "localImage", "path": file.Path}
		} else {
			blocks[i] = textBlock(fmt.Sprintf("The attached file %q is at %s", file.Name, file.Path))
		}
	}
	return blocks
}

// beginTurn forgets the turns that are over.
func (t *thread) beginTurn() time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	for id, turn := range t.turns {
		if turn.Status != "" {
			delete(t.turns, id)
		}
	}
	t.latest, t.declined, t.resetsAt = "", "", time.Time{}
	t.meter.usage.InputTokens, t.meter.usage.OutputTokens, t.meter.calls = nil, nil, 0
	return time.Now()
}

// await calls done now and after each change, until it returns true.
func (t *thread) await(ctx context.Context, done func() bool) error {
	for {
		alive := t.Alive() // Read first: Codex may finish the turn with its last breath.
		if done() {
			return nil
		}
		if !alive {
			return errExited
		}
		select {
		case <-t.changed:
		case <-t.closed:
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
	if turnID != "" && t.call(ctx, "turn/interrupt", object{"threadId": t.id, "turnId": turnID}, nil) == nil {
		_ = t.await(ctx, func() bool { return t.running() == "" })
	}
	t.Close()
}

// running returns the id of the thread's own turn, or "" if none runs.
func (t *thread) running() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.latest == "" || t.turn(t.latest).Status != "" {
		return ""
	}
	return t.latest
}

// state returns the result that the turn would have if it ended now, its progress, and whether it has ended.
func (t *thread) state(turnID string, began time.Time) (result core.OrderResult, p host.Progress, over bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	turn := t.turn(turnID)
	result, p = turn.result(), turn.progress()
	if t.declined != "" && result.Problem == "" && result.Outcome != core.OrderFailed {
		result.Problem, result.Why = core.ProblemPermissionDenied, t.declined
		p.Problem, p.Reason = result.Problem, result.Why
	}
	if p.Problem == core.ProblemRateLimited && !t.resetsAt.IsZero() {
		p.ResetsAt = t.resetsAt
	}
	for _, subagent := range t.subagents {
		if subagent.EndedAt.IsZero() || subagent.EndedAt.After(began) {
			p.Steps = append(p.Steps, subagent)
		}
	}
	p.Usage, p.ModelCalls = t.meter.usage, t.meter.calls
	return result, p, turn.Status != ""
}

// Steer avoids turn/start, which would begin a turn that nobody follows if this one had just ended.
func (t *thread) Steer(ctx context.Context, message core.OrderMessage) error {
	turnID := t.running()
	if turnID == "" {
		return fmt.Errorf("%w: no turn is running", host.ErrNotSent)
	}
	err := t.call(ctx, "turn/steer", object{
		"threadId": t.id, "expectedTurnId": turnID,
		"clientUserMessageId": clientPrefix + message.UUID, "input": []object{textBlock(message.Text)},
	}, nil)
	if refused(err) {
		return fmt.Errorf("%w: %w", host.ErrNotSent, err)
	}
	return err
}

func (t *thread) Recall(ctx context.Context, messageUUID string) (core.OrderResult, error) {
	turn, err := t.find(ctx, t.id, messageUUID)
	switch {
	case err != nil:
		return core.OrderResult{}, err
	case turn == nil:
		return core.OrderResult{Outcome: core.OrderUnknown}, nil
	}
	return turn.since(messageUUID).result(), nil
}
