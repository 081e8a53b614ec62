package core

import (
	"cmp"
	"context"
)

// OpenPrompt turns a host's request for permission into an approval card. The answer comes back as an order.
func (s BridgeService) OpenPrompt(ctx context.Context, actor Actor, in PromptOpen) (Decision, error) {
	actor.Key = "" // The prompt's own id makes a repeat harmless.
	return write(ctx, s.engine, actor, mayBridge, "open a host's prompt", None{}, func(tx *tx) (Decision, error) {
		order, err := tx.ownOrder(in.ID)
		if err != nil {
			return Decision{}, err
		}
		if earlier, err := tx.Decisions.ByPrompt(in.Prompt); err != nil || earlier != nil {
			return valueOf(earlier, err)
		}
		if order.Kind != OrderDeliver || order.Settled || in.Prompt == "" {
			return Decision{}, Errorf(Conflict, "a prompt needs an id, and a turn that is running")
		}
		session, err := tx.session(order.Session.ID)
		if err != nil {
			return Decision{}, err
		}
		tx.actor.Caller = session.caller()
		d := &Decision{Kind: DecisionApproval, WithPerson: true, Prompt: &Prompt{ID: in.Prompt, Message: order.Message.ID, ForSession: in.ForSession}}
		// The operation is never cut: nobody can approve what they cannot read.
		card := Card{Title: clip(cmp.Or(in.Title, in.Operation), maxSummaryChars), Operation: in.Operation, Context: in.Why}
		if d.Card, err = card.cleaned(d.Kind); err != nil {
			return Decision{}, err
		}
		if err := tx.open(d); err != nil {
			return Decision{}, err
		}
		return tx.described(d.ID)
	})
}

// WithdrawPrompt takes back the card of a prompt that its host no longer waits on.
func (s BridgeService) WithdrawPrompt(ctx context.Context, actor Actor, in Ref) (None, error) {
	actor.Key = ""
	return write(ctx, s.engine, actor, mayBridge, "withdraw a host's prompt", None{}, func(tx *tx) (None, error) {
		d, err := tx.Decisions.ByPrompt(in.ID)
		if err != nil || d == nil || d.Status != DecisionOpen {
			return None{}, err
		}
		session, err := tx.session(d.Asked.ByID)
		if err != nil || session.Bridge != actor.Name {
			return None{}, err
		}
		return None{}, tx.drop(d, DecisionWithdrawn, "the host no longer waits for it")
	})
}

func (tx *tx) withdrawPrompts(turn *Message) error {
	return tx.eachDecision(DecisionFilter{Asker: turn.SessionID, Statuses: []DecisionStatus{DecisionOpen}}, func(d *Decision) error {
		if d.Prompt == nil || d.Prompt.Message != turn.ID {
			return nil
		}
		return tx.drop(d, DecisionWithdrawn, "the turn ended first")
	})
}

func (tx *tx) answerPrompt(d *Decision, says string) error {
	session, err := tx.session(d.Asked.ByID)
	if err != nil {
		return err
	}
	answer := OrderAnswer{Prompt: d.Prompt.ID, Verdict: VerdictRefuse, Why: says}
	if d.Answer != nil {
		answer.Verdict, answer.Why = d.Answer.Verdict, d.Answer.Text
	}
	order := tx.newOrder(OrderAnswerPrompt, session)
	order.Answer = &answer
	return tx.Orders.Insert(order)
}

// learnOfAnswer says on the card if its answer did not reach the host.
func (tx *tx) learnOfAnswer(order *StoredOrder, result OrderResult) error {
	d, err := tx.Decisions.ByPrompt(order.Answer.Prompt)
	if err != nil || result.Outcome == OrderDone {
		return err
	}
	d.Why = "the answer did not reach the host, so nothing was permitted: " + cmp.Or(result.Why, string(result.Outcome))
	if result.Outcome == OrderUnknown {
		d.Why = "nothing shows whether the answer reached the host: " + result.Why
	}
	return tx.recordDecision(d, "undelivered", d.Why)
}
