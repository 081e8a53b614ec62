package claude

import (
	"cmp"
	"context"
	"fmt"

	"wb/bridge/internal/host"
)

// stored waits until the transcript, which is written late, holds the latest turn.
func (c *conversation) stored(ctx context.Context) error {
	c.mu.Lock()
	last := c.last
	c.mu.Unlock()
	return c.transcript.await(ctx, func(h *history) bool { return last == "" || h.seen[last] })
}

func (c *conversation) Fork(ctx context.Context) (string, error) {
	if err := c.stored(ctx); err != nil {
		return "", err
	}
	spec := c.spec
	spec.MCP, spec.Session.Name = nil, spec.Session.Name+" (fork)"
	fork, err := create(ctx, spec, c.home, "--resume="+c.id, "--fork-session")
	if err != nil {
		return "", err
	}
	fork.Close()
	return fork.NativeID(), nil
}

func (c *conversation) Rewind(ctx context.Context, messageUUID string) error {
	if err := cmp.Or(c.checkAlone(), c.stored(ctx)); err != nil {
		return err
	}
	request := object{"subtype": "rewind_conversation", "target_message_uuid": messageUUID}
	err := c.transcript.view(func(h *history) {
		// Claude Code drops later turns only for a caller that shows it has seen them.
		if len(h.prompts) > 0 {
			request["last_seen_user_message_uuid"] = h.prompts[len(h.prompts)-1]
		}
	})
	var answer struct {
		Rewound bool
		Error   string
	}
	if err = cmp.Or(err, c.stream.call(ctx, request, &answer)); err != nil {
		return err
	}
	if !answer.Rewound {
		return fmt.Errorf("%w; it cannot go back to a turn that it has compacted or never had", refusal(answer.Error))
	}
	return c.transcript.await(ctx, func(h *history) bool { return h.cut == messageUUID })
}

func (c *conversation) Compact(ctx context.Context) error {
	var before int
	if err := cmp.Or(c.checkAlone(), c.transcript.view(func(h *history) { before = h.compactions })); err != nil {
		return err
	}
	printed, err := c.command(ctx, "/compact")
	if err != nil {
		return err
	}
	// The command succeeds either way, and prints only why it did not compact.
	if printed != "" {
		return refusal(printed)
	}
	return c.transcript.await(ctx, func(h *history) bool { return h.compactions > before })
}

func (c *conversation) Rename(ctx context.Context, name string) error {
	return c.stream.call(ctx, object{"subtype": "rename_session", "title": name}, nil)
}

func (c *conversation) Inspect(ctx context.Context) (host.Inspection, error) {
	if err := c.stored(ctx); err != nil {
		return host.Inspection{}, err
	}
	inspection, err := c.transcript.inspect()
	c.mu.Lock()
	defer c.mu.Unlock()
	inspection.ContextWindow = c.window
	return inspection, err
}
