package core

import (
	"context"
	"fmt"
	"strings"
	"time"
)

func (tx *tx) described(id DecisionID) (Decision, error) {
	d, err := tx.findDecision(id.String())
	if err != nil {
		return Decision{}, err
	}
	err = tx.describe(d)
	return *d, err
}

// useVerb runs do on the decision named, if the actor may use the verb on it.
func (s DecisionService) useVerb(ctx context.Context, actor Actor, verb, id string, in any, do func(*tx, *Decision) error) (Decision, error) {
	return write(ctx, s.engine, actor, actor.orConsult(mayNote), "use `"+verb+"` on a decision", in, func(tx *tx) (Decision, error) {
		d, err := tx.findOwnDecision(id)
		if err != nil {
			return Decision{}, err
		}
		if err := tx.permitOnDecision(verb, d); err != nil {
			return Decision{}, err
		}
		if err := do(tx, d); err != nil {
			return Decision{}, err
		}
		return tx.described(d.ID)
	})
}

func (s DecisionService) useVerbWithRemark(ctx context.Context, actor Actor, verb string, in DecisionReason, do func(*tx, *Decision, string) error) (Decision, error) {
	return s.useVerb(ctx, actor, verb, in.ID, in, func(tx *tx, d *Decision) error {
		why, err := cleanText("why", in.Why)
		if err != nil {
			return err
		}
		return do(tx, d, why)
	})
}

// Answer is the person's answer to the revision that they saw.
func (s DecisionService) Answer(ctx context.Context, actor Actor, in DecisionAnswer) (Decision, error) {
	err := s.engine.requireSameDocument(ctx, actor, func(*tx) (string, Response, error) { return in.ID, in.Response, nil })
	if err != nil {
		return Decision{}, err
	}
	return s.answerAsShown(ctx, actor, in)
}

func (s DecisionService) answerAsShown(ctx context.Context, actor Actor, in DecisionAnswer) (Decision, error) {
	return s.useVerb(ctx, actor, "answer", in.ID, in, func(tx *tx, d *Decision) error {
		if in.Revision != 0 && in.Revision != d.Revision {
			return Errorf(Conflict, "%s is at revision %d, not %d; read it with `wb decision show %s`, and answer again", d.ID, d.Revision, in.Revision, d.ID)
		}
		return tx.answer(d, in.Response)
	})
}

func (tx *tx) answer(d *Decision, given Response) error {
	response, says, err := d.read(given)
	if err != nil {
		return err
	}
	d.Answer, d.Why = &Answer{Stamp: tx.stamp(), Response: response, Revision: d.Revision, Says: says}, ""
	status := DecisionApproved
	switch {
	case d.Kind == DecisionChoice:
		tx.notify(d.notice(NoticeSubmitted, fmt.Sprintf("%s. Check it, then `wb decision accept %[2]s` or `wb decision return %[2]s --why TEXT`.", says, d.ID)))
		if err := tx.moveDecision(d, DecisionSubmitted, "submitted", says); err != nil {
			return err
		}
		return tx.acceptUncheckedChoices()
	case d.Kind == DecisionQuestion:
		status = DecisionAnswered
	case response.Verdict == VerdictRefuse:
		status = DecisionRefused
	}
	if err := tx.moveDecision(d, status, string(status), says); err != nil {
		return err
	}
	if d.Signoff != nil {
		return tx.concludeSignoff(d)
	}
	return tx.tellAsker(d, says)
}

// acceptUncheckedChoices accepts the submitted choices if there is no controller to check them.
func (tx *tx) acceptUncheckedChoices() error {
	if controller, err := tx.Sessions.ByRole(RoleController); err != nil || controller != nil {
		return err
	}
	return tx.eachDecision(DecisionFilter{Statuses: []DecisionStatus{DecisionSubmitted}}, func(d *Decision) error {
		d.Acceptance = &Stamp{By: d.Answer.By, At: tx.now}
		return tx.moveDecision(d, DecisionAccepted, "accepted", "there is no controller to check it")
	})
}

// Accept puts a submitted choice in force, which frees the tasks that wait for it.
func (s DecisionService) Accept(ctx context.Context, actor Actor, in DecisionReason) (Decision, error) {
	return s.useVerbWithRemark(ctx, actor, "accept", in, func(tx *tx, d *Decision, why string) error {
		d.Acceptance = new(tx.stamp())
		if err := tx.moveDecision(d, DecisionAccepted, "accepted", why); err != nil {
			return err
		}
		return tx.tellAsker(d, "accepted: "+d.Answer.Says)
	})
}

// Return sends a submitted choice back to the person.
func (s DecisionService) Return(ctx context.Context, actor Actor, in DecisionReason) (Decision, error) {
	return s.useVerbWithRemark(ctx, actor, "return", in, func(tx *tx, d *Decision, why string) error {
		if why == "" {
			return Errorf(Invalid, "say why the answer goes back")
		}
		return tx.reopenDecision(d, "returned", why)
	})
}

func (tx *tx) reopenDecision(d *Decision, kind, why string) error {
	d.Answer, d.Acceptance, d.Implementation, d.Why = nil, nil, nil, why
	if d.Status != DecisionOpen && !d.ExpiresAt.After(tx.now) {
		d.ExpiresAt = time.Time{}
	}
	if d.WithPerson {
		tx.notify(d.notice(NoticeDecision, kind+": "+why))
	}
	return tx.moveDecision(d, DecisionOpen, kind, why)
}

// Implemented records that an accepted choice has been carried out.
func (s DecisionService) Implemented(ctx context.Context, actor Actor, in DecisionReason) (Decision, error) {
	return s.useVerbWithRemark(ctx, actor, "implemented", in, func(tx *tx, d *Decision, why string) error {
		d.Implementation = new(tx.stamp())
		return tx.moveDecision(d, DecisionImplemented, "implemented", why)
	})
}

// Forward passes a question one level up from the caller.
func (s DecisionService) Forward(ctx context.Context, actor Actor, in DecisionReason) (Decision, error) {
	return s.useVerbWithRemark(ctx, actor, "forward", in, func(tx *tx, d *Decision, why string) error {
		err := tx.eachNotice(NoticeFilter{Subjects: []string{d.ID.String()}, Kind: NoticeQuestion}, func(n *Notice) error {
			if n.FromID == actor.SessionID && !actor.may(mayJudge) && n.Level != LevelDeputy {
				return Errorf(Conflict, "you have passed %s up already; the controller takes it from there", d.ID)
			}
			if n.Status == NoticeHandled || n.Status == NoticeClosed {
				return nil
			}
			return tx.settleNotice(n, NoticeClosed, "forwarded by "+actor.Name)
		})
		if err != nil {
			return err
		}
		if actor.may(mayJudge) {
			d.WithPerson = true
			tx.notify(d.notice(NoticeDecision, why))
			return tx.recordDecision(d, "forwarded", why)
		}
		if err := tx.recordDecision(d, "forwarded", why); err != nil {
			return err
		}
		return tx.passUp(d, why)
	})
}

// Withdraw takes back a card that is not decided. That is never permission, and its tasks stay
// held up until they are unlinked.
func (s DecisionService) Withdraw(ctx context.Context, actor Actor, in DecisionReason) (Decision, error) {
	return s.useVerbWithRemark(ctx, actor, "withdraw", in, func(tx *tx, d *Decision, why string) error {
		if err := tx.drop(d, DecisionWithdrawn, why); err != nil {
			return err
		}
		return tx.tellAsker(d, strings.TrimSuffix("withdrawn, with no answer from the person: "+why, ": "))
	})
}

func (tx *tx) drop(d *Decision, status DecisionStatus, why string) error {
	d.Why = why
	return tx.moveDecision(d, status, string(status), why)
}

func (tx *tx) expireDecisions() error {
	return tx.eachDecision(DecisionFilter{Statuses: []DecisionStatus{DecisionOpen}, ExpiredBy: tx.now}, func(d *Decision) error {
		if err := tx.drop(d, DecisionExpired, "nobody answered in time"); err != nil {
			return err
		}
		return tx.tellAsker(d, "expired with no answer, which is not permission")
	})
}
