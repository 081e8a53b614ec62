package claude

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"wb/bridge/internal/host"
	"wb/core"
)

// interruptTimeout is how long Claude Code has to record a stop before its process is ended.
const interruptTimeout = 5 * time.Second

func (c *conversation) Run(ctx context.Context, message core.OrderMessage, report func(host.Progress)) (core.OrderResult, error) {
	return c.RunWithFiles(ctx, message, nil, report)
}

func (c *conversation) RunWithFiles(ctx context.Context, message core.OrderMessage, files []host.File, report func(host.Progress)) (core.OrderResult, error) {
	blocks, err := attachments(files)
	if err == nil {
		err = c.checkAlone()
	}
	if err != nil {
		return core.OrderResult{}, fmt.Errorf("%w: %w", host.ErrNotSent, err)
	}
	result, err := c.run(ctx, &turn{waiting: map[string]bool{message.UUID: true}}, c.userLine(message, blocks...), report)
	if err == nil && result.Outcome == "" {
		// Claude Code runs no UUID twice: it has answered this message before.
		return c.Recall(ctx, message.UUID)
	}
	return result, err
}

// userLine sends a message as mere text. Claude Code would otherwise run a leading
// "/" as a command, and read, with no prompt, any file that follows an "@".
func (c *conversation) userLine(message core.OrderMessage, before ...object) object {
	command := strings.IndexAny(strings.TrimSpace(message.Text), "/!") == 0
	if command && !c.verbatim {
		message.Text = "Message: " + message.Text
	}
	line := object{"type": "user", "uuid": message.UUID, "message": object{
		"role": "user", "content": append(before, object{"type": "text", "text": message.Text}),
	}}
	// The flag also withholds the turn's reminders, so it is set only where it is needed.
	if command || strings.Contains(message.Text, "@") || len(before) > 0 {
		line["client_composed"] = true
	}
	return line
}

// command runs one of Claude Code's own slash commands, and returns what it printed.
func (c *conversation) command(ctx context.Context, text string) (string, error) {
	id := uuid.NewString()
	t := &turn{waiting: map[string]bool{id: true}, command: true}
	result, err := c.run(ctx, t, object{"type": "user", "uuid": id, "message": object{"role": "user", "content": text}}, func(host.Progress) {})
	if err == nil && result.Outcome != core.OrderDone {
		err = cmp.Or(context.Cause(ctx), error(refusal(result.Why)))
	}
	return result.Why, err
}

// run sends a line and follows its turn. The result has no outcome if Claude Code ran none.
func (c *conversation) run(ctx context.Context, t *turn, line object, report func(host.Progress)) (core.OrderResult, error) {
	if ctx.Err() != nil {
		return core.OrderResult{Outcome: core.OrderCancelled}, nil
	}
	c.mu.Lock()
	c.turn = t
	c.mu.Unlock()
	defer c.finish(t)

	// A process that has stopped reading is ended, which ends the write.
	stopWatching := context.AfterFunc(ctx, c.Close)
	err := c.stream.send(line)
	stopWatching()
	if err != nil && ctx.Err() == nil {
		c.Close()
		return core.OrderResult{}, fmt.Errorf("%w: %w", host.ErrNotSent, c.stream.exit())
	}
	if err = c.follow(ctx, t, report); err != nil && ctx.Err() == nil {
		return core.OrderResult{}, err
	}
	if err != nil {
		c.stop(context.WithoutCancel(ctx), t, report)
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	if err == nil && t.ended.Outcome == "" {
		return core.OrderResult{}, nil
	}
	_, result := t.state()
	return result, nil
}

// follow reports on a turn until it is over.
func (c *conversation) follow(ctx context.Context, t *turn, report func(host.Progress)) error {
	for {
		alive := c.Alive() // Read first: Claude Code may finish the turn with its last breath.
		c.mu.Lock()
		progress, _ := t.state()
		taken, over := t.taken, t.over()
		c.mu.Unlock()
		if taken {
			report(progress)
		}
		if over {
			return nil
		}
		if !alive {
			return c.stream.exit()
		}
		select {
		case <-c.changed:
		case <-c.stream.closed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// stop ends the process as well as the turn, and so whatever the turn left running.
func (c *conversation) stop(ctx context.Context, t *turn, report func(host.Progress)) {
	ctx, cancel := context.WithTimeout(ctx, interruptTimeout)
	defer cancel()
	if c.stream.call(ctx, object{"subtype": "interrupt", "cancel_queued": true}, nil) == nil {
		_ = c.follow(ctx, t, report)
	}
	c.Close()
}

func (c *conversation) finish(t *turn) {
	c.withdrawPrompts()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.turn, c.last, c.window = nil, cmp.Or(t.last, c.last), cmp.Or(t.usage.ContextWindow, c.window)
}

func (c *conversation) Steer(ctx context.Context, message core.OrderMessage) error {
	c.mu.Lock()
	t := c.turn
	running := t != nil && t.taken && !t.over()
	if running {
		t.waiting[message.UUID] = true
	}
	c.mu.Unlock()
	if !running {
		return fmt.Errorf("%w: no turn is running", host.ErrNotSent)
	}
	line := c.userLine(message)
	line["priority"] = "now"
	if err := c.stream.send(line); err != nil {
		return errors.Join(host.ErrNotSent, err)
	}
	// Lines are read in order, so the answer to any request shows that the message was taken.
	return c.stream.call(ctx, object{"subtype": "mcp_status"}, nil)
}

func (c *conversation) Recall(_ context.Context, messageUUID string) (core.OrderResult, error) {
	result := core.OrderResult{Outcome: core.OrderUnknown}
	err := c.transcript.view(func(h *history) {
		if e := h.exchanges[messageUUID]; e != nil {
			result = e.result()
		}
	})
	return result, err
}
