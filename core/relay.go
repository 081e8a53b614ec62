package core

import (
	"cmp"
	"context"
	"strings"
	"time"
)

// Relay passes on an answer or an acceptance that the person gave in the caller's conversation.
// It decides nothing: the person sees it, with their own words, and confirms it.
func (s DecisionService) Relay(ctx context.Context, actor Actor, in RelayAdd) (Notice, error) {
	return write(ctx, s.engine, actor, mayNote, "relay the person's words", in, func(tx *tx) (Notice, error) {
		if actor.Role != RoleLiaison && actor.Role != RoleController {
			return Notice{}, Errorf(Forbidden, "only a liaison or the controller relays the person's words")
		}
		words, err := tx.personsWords(in.Message)
		if err != nil {
			return Notice{}, err
		}
		relay := &Relay{Stamp: tx.stamp(), Message: words.ID, Quote: words.Text}
		describe := tx.relayedAnswer
		if isTaskID(in.ID) {
			describe = tx.relayedAcceptance
		}
		n, since, err := describe(in, relay)
		if err != nil {
			return Notice{}, err
		}
		if words.CreatedAt.Before(since) {
			return Notice{}, Errorf(Conflict, "the person wrote %s before %s was as it is now, so it cannot be their answer; ask them", words.ID, n.Subject)
		}
		n.Relay, n.Text, n.From, n.FromID, n.Level = relay, relay.Says, actor.Name, actor.SessionID, LevelPerson
		err = tx.place(&n)
		return n, err
	})
}

func isTaskID(text string) bool {
	return strings.HasPrefix(strings.ToUpper(strings.TrimSpace(text)), "T-")
}

// personsWords finds a message that wb saw the person write to the actor.
func (tx *tx) personsWords(name string) (*Message, error) {
	if strings.TrimSpace(name) == "" {
		latest, err := tx.Messages.List(MessageFilter{Session: tx.actor.SessionID, From: OwnerName}, Window{Limit: 1})
		if err != nil || len(latest.Items) == 0 {
			return nil, cmp.Or(err, Errorf(Conflict, "wb has seen no message from the person to %s, so there is nothing to relay", tx.actor.Name))
		}
		name = latest.Items[0].ID.String()
	}
	id, err := parseMessageID(name)
	if err != nil {
		return nil, err
	}
	message, err := tx.message(id)
	if err == nil && (!tx.decides(message.From) || message.SessionID != tx.actor.SessionID) {
		err = Errorf(Forbidden, "%s is not a message from the person to %s, so it cannot be relayed", id, tx.actor.Name)
	}
	return message, err
}

func (tx *tx) relayedAnswer(in RelayAdd, relay *Relay) (_ Notice, since time.Time, err error) {
	d, err := tx.findDecision(in.ID)
	if err != nil {
		return Notice{}, since, err
	}
	if d.Status != DecisionOpen {
		return Notice{}, since, Errorf(Conflict, "%s is %s, and takes no answer", d.ID, d.Status)
	}
	if relay.Response, relay.Says, err = d.read(in.Response); err != nil {
		return Notice{}, since, err
	}
	revisions, err := tx.Decisions.Revisions(d.ID)
	if err != nil {
		return Notice{}, since, err
	}
	for _, revision := range revisions {
		if !revision.Editorial {
			since = revision.At
		}
	}
	d.WithPerson = true
	return d.notice(NoticeRelay, ""), since, tx.recordDecision(d, "relayed", relay.Says)
}

func (tx *tx) relayedAcceptance(in RelayAdd, relay *Relay) (Notice, time.Time, error) {
	t, err := tx.findTask(in.ID)
	if err != nil {
		return Notice{}, time.Time{}, err
	}
	if t.Status != TaskDone {
		return Notice{}, time.Time{}, Errorf(Conflict, "%s is %s, so there is nothing to accept", t.ID, t.Status)
	}
	if in.Verdict == VerdictRefuse || in.Option != 0 {
		return Notice{}, time.Time{}, Errorf(Invalid, "of a task only its acceptance can be relayed; pass anything else on with `wb task note`")
	}
	relay.Says = "accept " + t.ID.String()
	return t.notice(NoticeRelay, ""), t.StatusAt, tx.record(t, "note", "Relayed for the person to confirm: "+relay.Says+", from "+relay.Message.String())
}

// Confirm makes a relayed answer or acceptance the person's own. ID is the relay's notice, or its
// decision or task.
func (s DecisionService) Confirm(ctx context.Context, actor Actor, in Ref) (Notice, error) {
	err := s.engine.requireSameDocument(ctx, actor, func(tx *tx) (string, Response, error) {
		n, err := tx.relayToConfirm(in.ID)
		if err != nil {
			return "", Response{}, err
		}
		return n.Subject, n.Relay.Response, nil
	})
	if err != nil {
		return Notice{}, err
	}
	return write(ctx, s.engine, actor, mayOwn, "confirm a relayed answer", in, func(tx *tx) (Notice, error) {
		n, err := tx.relayToConfirm(in.ID)
		if err == nil {
			err = tx.settleNotice(n, NoticeHandled, "")
		}
		if err != nil {
			return Notice{}, err
		}
		return *n, tx.carryOut(n)
	})
}

func (tx *tx) relayToConfirm(id string) (n *Notice, err error) {
	name := strings.ToUpper(strings.TrimSpace(id))
	err = tx.eachNotice(NoticeFilter{To: new(thePerson), Statuses: []NoticeStatus{NoticePending}}, func(candidate *Notice) error {
		if candidate.Relay != nil && (candidate.ID.String() == name || candidate.Subject == name || candidate.Subject == "D-"+name) {
			n = candidate
		}
		return nil
	})
	if err == nil && n == nil {
		err = Errorf(NotFound, "no relayed answer for %s waits to be confirmed; see `wb inbox`", clip(id, 40))
	}
	return n, err
}

func (tx *tx) carryOut(n *Notice) error {
	if isTaskID(n.Subject) {
		t, err := tx.findTask(n.Subject)
		if err == nil {
			err = tx.permit(verbAccept, t)
		}
		if err == nil {
			_, err = tx.accept(t, AcceptTerms{Evidence: "The person's words to " + n.From + " in " + n.Relay.Message.String() + ": " + clip(n.Relay.Quote, 2000)})
		}
		return err
	}
	d, err := tx.findDecision(n.Subject)
	if err == nil {
		err = tx.permitOnDecision("answer", d)
	}
	if err == nil {
		err = tx.answer(d, n.Relay.Response)
	}
	return err
}

func (tx *tx) waitingRelay(subject string) (relay *Relay, err error) {
	err = tx.eachNotice(NoticeFilter{Subjects: []string{subject}, Statuses: []NoticeStatus{NoticePending}}, func(n *Notice) error {
		if n.Relay != nil {
			relay = n.Relay
			relay.Notice = n.ID
		}
		return nil
	})
	return relay, err
}
