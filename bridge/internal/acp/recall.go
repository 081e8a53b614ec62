package acp

import (
	"context"
	"fmt"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"wb/core"
)

// replay picks one message's turn out of a conversation's history.
type replay struct {
	marker string
	// turn is nil until the message is found.
	turn *turn
	// inside says that the updates belong to turn, and inPrompt that the latest was the user's.
	inside, inPrompt bool
}

func (r *replay) update(u sdk.SessionUpdate, extra extras) {
	if u.UserMessageChunk == nil {
		r.inPrompt = false
		if r.inside {
			r.turn.update(u, extra)
		}
		return
	}
	text := value(u.UserMessageChunk.Content.Text).Text
	switch {
	case strings.HasPrefix(text, r.marker):
		if r.inside = true; r.turn == nil {
			r.turn = &turn{}
		}
	case strings.HasPrefix(text, markerPrefix), !r.inPrompt:
		r.inside = false
	}
	r.inPrompt = true
}

func (c *conversation) Recall(ctx context.Context, messageUUID string) (core.OrderResult, error) {
	if !c.hello.AgentCapabilities.LoadSession {
		return core.OrderResult{Outcome: core.OrderUnknown, Why: c.name + " does not declare session/load, so its history cannot be read"}, nil
	}
	if c.NativeID() != c.spec.Session.NativeID {
		return core.OrderResult{Outcome: core.OrderUnknown, Why: c.name + " stored nothing of the conversation"}, nil
	}
	r := &replay{marker: marker(messageUUID)}
	c.setReplay(r)
	err := c.reopen(ctx, sdk.AgentMethodSessionLoad)
	c.setReplay(nil)
	switch {
	case err != nil:
		return core.OrderResult{}, fmt.Errorf("read the history of %s: %w", c.name, err)
	case r.turn == nil:
		return core.OrderResult{Outcome: core.OrderUnknown}, nil
	}
	result := core.OrderResult{Outcome: core.OrderCancelled, Reply: r.turn.text.String()}
	switch {
	case result.Reply == "" || r.turn.toolIsLast:
	case r.turn.textIsWhole:
		result.Outcome = core.OrderDone
	default:
		result.Outcome, result.Why = core.OrderUnknown, c.name+" kept this reply but does not record whether it is complete"
	}
	return result, nil
}

func (c *conversation) setReplay(r *replay) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.replay = r
}
