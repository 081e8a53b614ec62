package acp

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"wb/bridge/internal/host"
	"wb/core"
)

const (
	// cancelTimeout is how long an agent has to record a stop before its process is ended.
	cancelTimeout = 3 * time.Second
	// maxNudges bounds how often one turn is carried on after a refusal.
	maxNudges = 3
)

func (c *conversation) Run(ctx context.Context, message core.OrderMessage, report func(host.Progress)) (core.OrderResult, error) {
	return c.RunWithFiles(ctx, message, nil, report)
}

func (c *conversation) RunWithFiles(ctx context.Context, message core.OrderMessage, files []host.File, report func(host.Progress)) (core.OrderResult, error) {
	if !c.Alive() {
		return core.OrderResult{}, fmt.Errorf("%w: %w", host.ErrNotSent, errExited)
	}
	prompt, err := c.compose(message, files)
	if err != nil {
		return core.OrderResult{Outcome: core.OrderFailed, Why: err.Error()}, nil
	}
	t := &turn{}
	t.waiting, t.abandon = context.WithCancel(context.WithoutCancel(ctx))
	defer t.abandon()
	c.mu.Lock()
	c.turn = t
	costBefore := c.cost
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.turn = nil
	}()

	used := false
	show := func() host.Progress {
		progress, taken := c.progress(t, costBefore)
		if taken && !used {
			used, c.instructed = true, true
			_ = os.Remove(c.unusedFile()) // If it stays, a conversation that the agent has lost is begun anew.
		}
		if taken {
			report(progress)
		}
		return progress
	}
	stop, err := c.converse(ctx, t, message.UUID, prompt, func() { show() })
	return c.result(ctx, show().Text, stop, err)
}

// converse prompts until the turn is over. The protocol has no place for the reason
// of a refusal, and agents end their turn at one, so the reason is a further prompt.
func (c *conversation) converse(ctx context.Context, t *turn, uuid string, prompt []sdk.ContentBlock, show func()) (sdk.StopReason, error) {
	for nudges := 0; ; nudges++ {
		response, err := c.prompt(ctx, t, prompt, show)
		c.mu.Lock()
		refusals, halted := t.refusals, t.toolIsLast
		t.refusals, t.taken = nil, t.taken || err == nil
		if u := response.Usage; u != nil && (!c.countsLastCall || len(t.tools) == 0) {
			t.count(u.InputTokens+value(u.CachedReadTokens)+value(u.CachedWriteTokens), u.OutputTokens+value(u.ThoughtTokens))
		}
		c.mu.Unlock()
		if err != nil || ctx.Err() != nil || len(refusals) == 0 || !halted || nudges == maxNudges {
			return response.StopReason, err
		}
		prompt = []sdk.ContentBlock{sdk.TextBlock(marker(uuid) + "\n" + strings.Join(refusals, "\n") + "\nCarry on without that, or say why you cannot.")}
	}
}

// prompt calls show with each change until the agent answers. If ctx ends first it
// ends the process too, because a cancel alone can leave the turn's commands running.
func (c *conversation) prompt(ctx context.Context, t *turn, blocks []sdk.ContentBlock, show func()) (response sdk.PromptResponse, err error) {
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		response, err = call[sdk.PromptResponse](context.WithoutCancel(ctx), c.agent, sdk.AgentMethodSessionPrompt, sdk.PromptRequest{SessionId: c.id, Prompt: blocks})
	}()
	for {
		select {
		case <-c.changed:
			show()
		case <-answered:
			return response, err
		case <-ctx.Done():
			go func() { // A hung agent does not read its input.
				_ = c.conn.SendNotification(context.WithoutCancel(ctx), sdk.AgentMethodSessionCancel, sdk.CancelNotification{SessionId: c.id})
				t.abandon()
			}()
			select {
			case <-answered:
			case <-time.After(cancelTimeout):
			}
			c.Close()
			<-answered
			return response, err
		}
	}
}

func (c *conversation) progress(t *turn, costBefore *float64) (_ host.Progress, taken bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	usage := host.Usage{InputTokens: t.input, OutputTokens: t.output, ContextUsed: c.inspection.ContextUsed, ContextWindow: c.inspection.ContextWindow}
	if costBefore != nil && *c.cost > *costBefore {
		usage.CostUSD = new(*c.cost - *costBefore)
	}
	return host.Progress{Text: t.text.String(), Steps: t.steps(c.titledByName), Usage: usage, ModelCalls: t.modelCalls}, t.taken
}

func (c *conversation) result(ctx context.Context, reply string, stop sdk.StopReason, err error) (core.OrderResult, error) {
	result := core.OrderResult{Outcome: core.OrderFailed, Reply: reply}
	refused, isRefusal := errors.AsType[*refusal](err)
	switch {
	case err == nil && stop == sdk.StopReasonEndTurn && ctx.Err() == nil:
		result.Outcome = core.OrderDone
	case ctx.Err() != nil:
		result.Outcome = core.OrderCancelled
	case isRefusal:
		result.Problem, result.Why = refused.problem(), c.name+" said: "+refused.text
		if result.Problem == core.ProblemAuthMissing {
			result.Why = c.name + " is not logged in to its model; log in with its own program. It said: " + refused.text
		}
	case err != nil:
		return core.OrderResult{}, err
	case stop == sdk.StopReasonCancelled:
		result.Outcome = core.OrderCancelled
	default:
		result.Why = c.name + " ended the turn early: " + string(stop)
	}
	return result, nil
}
