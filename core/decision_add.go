package core

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"
)

const approvalLife = 24 * time.Hour

// Add opens a card. Only the controller and the person create a choice. A question reaches the
// person from the controller or from a turn that the person started; any other goes up the chain.
func (s DecisionService) Add(ctx context.Context, actor Actor, in DecisionAdd) (Decision, error) {
	return write(ctx, s.engine, actor, mayNote, "add a decision", in, func(tx *tx) (Decision, error) {
		d, err := tx.newDecision(in)
		if err != nil {
			return Decision{}, err
		}
		if err := tx.open(d); err != nil {
			return Decision{}, err
		}
		return tx.described(d.ID)
	})
}

func (tx *tx) newDecision(in DecisionAdd) (_ *Decision, err error) {
	d := &Decision{Kind: DecisionChoice, WithPerson: true}
	switch {
	case strings.TrimSpace(in.Kind) != "":
		if d.Kind, err = parseDecisionKind(in.Kind); err != nil {
			return nil, err
		}
	case len(in.Questions) > 0:
		d.Kind = DecisionQuestion
	case in.Operation != "":
		d.Kind = DecisionApproval
	}
	if d.Kind == DecisionSignoff {
		return nil, Errorf(Invalid, "a sign-off is asked for on a spec; see `wb spec submit --help`")
	}
	if d.Kind == DecisionChoice {
		if err := tx.actor.require(mayJudge, "create a choice (escalate instead, or ask a question)"); err != nil {
			return nil, err
		}
		d.Consult = &Consult{Status: ConsultNone}
	} else if len(in.Tasks) > 0 {
		return nil, Errorf(Invalid, "only a choice holds up tasks; block your task instead, and the answer will wake you")
	}
	if d.Kind == DecisionQuestion && len(in.Questions) == 0 {
		in.Questions, in.Options, in.Recommended = []Question{{in.Title, in.Options, in.Recommended}}, nil, 0
	}
	if d.Card, err = in.cleaned(d.Kind); err != nil {
		return nil, err
	}
	if d.Tasks, err = tx.taskIDs("tasks that wait", in.Tasks); err != nil {
		return nil, err
	}
	if d.ExpiresAt, err = tx.decisionExpiry(in.Expires); err != nil {
		return nil, err
	}
	if d.ExpiresAt.IsZero() && d.Kind == DecisionApproval {
		d.ExpiresAt = tx.now.Add(approvalLife)
	}
	if d.Kind == DecisionQuestion {
		d.WithPerson, err = tx.mayAskPerson()
	}
	return d, err
}

// decisionExpiry reads when a card lapses. Blank text is never.
func (tx *tx) decisionExpiry(text string) (time.Time, error) {
	at, err := parseMoment("expires", text, tx.localNow())
	if err == nil && !at.IsZero() && !tx.dueIn(at.Sub(tx.now)).After(tx.now) {
		err = Errorf(Invalid, "expires %q is in the past", text)
	}
	return at, err
}

func (tx *tx) mayAskPerson() (bool, error) {
	if tx.actor.may(mayJudge) {
		return true, nil
	}
	// This finds a turn that wb delivered, and one that the person typed in the host itself.
	turns, err := tx.Messages.List(MessageFilter{Session: tx.actor.SessionID, From: OwnerName, Statuses: []MessageStatus{MessageSending, MessageDelivered}}, Window{Limit: 1})
	return len(turns.Items) > 0, err
}

func (tx *tx) open(d *Decision) error {
	d.Status, d.Revision, d.UpdatedAt = DecisionOpen, 1, tx.now
	d.Asked = cmp.Or(d.Asked, tx.stamp())
	if err := tx.Decisions.Insert(d); err != nil {
		return err
	}
	if err := tx.Decisions.AddRevision(d.ID, Revision{Stamp: d.Asked, Number: 1, Card: d.Card}); err != nil {
		return err
	}
	if err := tx.recordDecision(d, "added", ""); err != nil {
		return err
	}
	err := tx.eachTask(TaskFilter{IDs: append([]TaskID{}, d.Tasks...)}, func(t *Task) error {
		if !t.Status.Open() {
			return Errorf(Conflict, "%s is %s, so it cannot wait for a decision", t.ID, t.Status)
		}
		if t.Status == TaskDoing {
			tx.tellHolder(t, "now waits for "+d.ID.String(), d.Title)
		}
		return tx.record(t, "edited", "waits for "+d.ID.String())
	})
	if err != nil {
		return err
	}
	if d.WithPerson {
		tx.notify(d.notice(NoticeDecision, ""))
		return nil
	}
	return tx.passUp(d, "")
}

// passUp places a question one level above the actor at once, so that the card says where it is.
func (tx *tx) passUp(d *Decision, remark string) error {
	n := d.notice(NoticeQuestion, fmt.Sprintf("if you know the answer, give it with `wb decision withdraw %[1]s --why ANSWER`; if not, `wb decision forward %[1]s`", d.ID))
	if remark != "" {
		n.Text += ". " + tx.actor.Name + " adds: " + remark
	}
	n.From, n.FromID, n.Level = tx.actor.Name, tx.actor.SessionID, tx.actor.Role.level().above()
	return tx.sendUp(&n)
}

func (tx *tx) bringToPerson(id string) error {
	d, err := tx.findDecision(id)
	if err != nil || d.WithPerson {
		return err
	}
	d.WithPerson = true
	return tx.recordDecision(d, "forwarded", "to the person")
}
