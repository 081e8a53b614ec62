package core

import (
	"slices"
	"strings"
)

func decisionVerbs() []string {
	return []string{"answer", "revise", "consult", "return", "accept", "implemented", "forward", "withdraw", "archive"}
}

// permitOnDecision refuses a verb that the actor may not use on the decision as it stands.
func (tx *tx) permitOnDecision(verb string, d *Decision) error {
	actor, choice := tx.actor, d.Kind == DecisionChoice
	asker := actor.SessionID != 0 && actor.SessionID == d.Asked.ByID
	need, from, fits := mayJudge, []DecisionStatus{DecisionOpen}, choice
	switch verb {
	case "answer":
		need, fits = mayOwn, true
	case "consult":
		need, from = mayOwn, undecidedStatuses()
	case "return", "accept":
		from = []DecisionStatus{DecisionSubmitted}
	case "implemented":
		from = []DecisionStatus{DecisionAccepted}
	case "revise":
		if fits = d.Prompt == nil && d.Signoff == nil; choice {
			from = append(undecidedStatuses(), DecisionAccepted, DecisionImplemented)
		} else if need = mayOwn; asker {
			need = mayNote
		}
		if actor.Role == RoleConsult {
			need, from = mayAskStatus, undecidedStatuses()
		}
	case "forward":
		need, fits = mayPlan, d.Kind == DecisionQuestion && !d.WithPerson
	case "withdraw":
		if from, fits = undecidedStatuses(), true; !choice && asker {
			need = mayNote
		} else if d.Kind == DecisionQuestion && !d.WithPerson {
			need = mayPlan
		}
	case "archive":
		from = []DecisionStatus{DecisionAccepted, DecisionImplemented, DecisionWithdrawn, DecisionExpired}
	}
	if err := actor.require(need, strings.Replace(verb, "implemented", "mark as implemented", 1)+" "+d.ID.String()); err != nil {
		return err
	}
	switch {
	case !fits:
		return Errorf(Conflict, "`%s` does not apply to %s, which is %s; see `wb decision show %s`", verb, d.ID, d.nature(), d.ID)
	case verb == "answer" && d.Status != DecisionOpen:
		return Errorf(Conflict, "%s is %s, and only an open card takes an answer; see `wb decision show %s`", d.ID, d.Status, d.ID)
	case !slices.Contains(from, d.Status):
		return Errorf(Conflict, "%s is %s, and `%s` needs it to be %s; see `wb decision show %s`", d.ID, d.Status, verb, either(from), d.ID)
	case d.Status == DecisionOpen && !d.ExpiresAt.IsZero() && !d.ExpiresAt.After(tx.now):
		return Errorf(Conflict, "%s has expired; whoever asked can ask again", d.ID)
	case verb == "archive" && d.Consult.SessionID == 0:
		return Errorf(Conflict, "%s never had a consult session, so there is none to archive", d.ID)
	case verb == "archive" && (d.Consult.Status == ConsultArchived || d.Consult.Status == ConsultArchiving):
		return Errorf(Conflict, "the consult session of %s is %s already", d.ID, d.Consult.Status)
	}
	return nil
}

func (d *Decision) nature() string {
	switch {
	case d.Prompt != nil:
		return "a host's own prompt"
	case d.Signoff != nil:
		return "the sign-off of " + d.Signoff.Spec.String()
	case d.Kind == DecisionApproval:
		return "an approval"
	case d.Kind == DecisionQuestion && d.WithPerson:
		return "a question that is with the person"
	}
	return "a " + string(d.Kind)
}

// recordDecision saves a decision, and says in its history and in an event what happened to it.
func (tx *tx) recordDecision(d *Decision, kind, text string) error {
	d.UpdatedAt = tx.now
	if err := tx.Decisions.Update(d); err != nil {
		return err
	}
	summary := strings.TrimSuffix(clip(d.Title, maxSummaryChars/2)+": "+clip(text, maxSummaryChars), ": ")
	tx.emit(Event{Kind: "decision." + kind, Subject: d.ID.String(), SessionID: d.Asked.ByID, Summary: summary})
	return tx.Decisions.AddRecord(d.ID, DecisionRecord{Stamp: tx.stamp(), Kind: kind, Revision: d.Revision, Text: text})
}

// moveDecision changes a decision's status, and what its tasks wait for.
func (tx *tx) moveDecision(d *Decision, status DecisionStatus, kind, text string) error {
	was := d.Status
	d.Status = status
	if err := tx.recordDecision(d, kind, text); err != nil || was.inForce() == status.inForce() && status != DecisionWithdrawn && status != DecisionExpired {
		return err
	}
	if _, err := tx.recount(TaskFilter{IDs: d.Tasks}); err != nil {
		return err
	}
	return tx.eachTask(TaskFilter{IDs: d.Tasks, Statuses: openStatuses()}, func(t *Task) error {
		what := "its decision " + d.ID.String() + " is " + string(status)
		switch {
		case status.inForce() && t.Status.claimed():
			tx.tellHolder(t, what, d.Answer.Says)
		case !status.inForce() && (t.started() || status != DecisionOpen):
			return tx.record(t, "flagged", what)
		}
		return nil
	})
}

func (d *Decision) notice(kind NoticeKind, text string) Notice {
	return Notice{Kind: kind, Subject: d.ID.String(), Title: d.Title, Text: text, About: d.Asked.ByID, Attempt: d.Revision}
}

// tellAsker gives the outcome of a card to whoever waits for it: a host by an order, a session by a notice.
func (tx *tx) tellAsker(d *Decision, text string) error {
	if d.Prompt != nil {
		return tx.answerPrompt(d, text)
	}
	if d.Asked.ByID != 0 {
		tx.notify(d.notice(NoticeOutcome, text))
	}
	return nil
}
