package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/api"
)

// A waitingPrompt is a host's request for permission that has a card.
type waitingPrompt struct {
	session core.SessionID
	answers chan core.OrderAnswer
	// gone is closed once the host no longer waits.
	gone <-chan struct{}
}

// ask puts a host's prompt to the person. Nothing but their yes allows anything.
func (b *bridge) ask(ctx context.Context, t *turn, prompt host.Prompt) host.Answer {
	if t == nil {
		return host.Answer{Reason: "wb can ask the person only during a turn that it started."}
	}
	if t.permission == host.PermissionReadOnly {
		return host.Answer{Reason: "This session may only read."}
	}
	defer t.waitOnPerson()()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(t.ctx, cancel)()

	id, waiting := uuid.NewString(), waitingPrompt{t.job.Session.ID, make(chan core.OrderAnswer), ctx.Done()}
	b.prompts.Store(id, waiting)
	defer b.prompts.Delete(id)
	mask := b.masker().Text
	card := core.PromptOpen{
		ID: t.job.ID, Prompt: id, ForSession: prompt.ForSession,
		Title: mask(prompt.Title), Operation: mask(prompt.Operation), Why: clip(mask(prompt.Reason), maxPostedBytes),
	}
	if _, err := request(ctx, b, api.PromptOpen, card); err != nil && ctx.Err() == nil {
		return host.Answer{Reason: fmt.Sprintf("wb could not ask the person, so this is not permitted: %v", err)}
	}
	select {
	case answer := <-waiting.answers:
		if answer.Verdict == core.VerdictApprove || answer.Verdict == core.VerdictApproveForSession {
			return host.Answer{Allow: true, ForSession: prompt.ForSession && answer.Verdict == core.VerdictApproveForSession, Reason: answer.Why}
		}
		return host.Answer{Reason: cmp.Or(answer.Why, "The person refused.")}
	case <-ctx.Done():
		// The card of a turn that has ended is withdrawn by its result.
		go func() { _, _ = request(t.ctx, b, api.PromptWithdraw, core.Ref{ID: id}) }()
		return host.Answer{Reason: "The request ended before the person answered."}
	}
}

// answer hands the person's answer to the host that waits for it.
func (b *bridge) answer(j *job) error {
	found, _ := b.prompts.Load(j.Answer.Prompt)
	if waiting, ok := found.(waitingPrompt); ok && waiting.session == j.Session.ID {
		if err := b.journal.write(j.ID, entry{}); err != nil {
			waiting.hand(core.OrderAnswer{Verdict: core.VerdictRefuse, Why: "wb could not record the person's answer."})
			return err
		}
		if waiting.hand(*j.Answer) {
			return nil
		}
	}
	return errors.New("the host was no longer waiting for it")
}

func (p waitingPrompt) hand(answer core.OrderAnswer) (taken bool) {
	select {
	case p.answers <- answer:
		return true
	case <-p.gone:
		return false
	}
}
