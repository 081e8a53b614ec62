package codex

import (
	"context"
	"errors"
	"slices"

	"wb/bridge/internal/host"
)

// Inspect knows the to-do list and the subagents only from this process's notifications.
func (t *thread) Inspect(ctx context.Context) (host.Inspection, error) {
	queue, err := t.queueTexts(ctx, t.id)
	t.mu.Lock()
	defer t.mu.Unlock()
	return host.Inspection{
		Model: t.model, Queue: queue, Todos: slices.Clone(t.todos), Subagents: append([]host.Step{}, t.subagents...),
		ContextUsed: t.meter.usage.ContextUsed, ContextWindow: t.meter.usage.ContextWindow,
	}, err
}

// Inspect leaves unknown what Codex tells only to a client that resumed the thread.
func (a *attached) Inspect(ctx context.Context) (host.Inspection, error) {
	seen, err := a.look(ctx)
	if err != nil {
		return host.Inspection{}, err
	}
	queue, err := a.queueTexts(ctx, a.id)
	return host.Inspection{Model: seen.Model, Queue: queue}, err
}

// queueTexts returns nil if Codex hides its queue.
func (c *conn) queueTexts(ctx context.Context, threadID string) ([]string, error) {
	queue, err := c.queue(ctx, threadID)
	if errors.Is(err, host.ErrUnsupported) {
		return nil, nil
	}
	texts := make([]string, len(queue))
	for i, waiting := range queue {
		texts[i] = typed(waiting.Input)
	}
	return texts, err
}
