package core

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

// requireSignable refuses what is no draft, and a plan whose spec is not in force.
func (tx *tx) requireSignable(spec *Spec) error {
	if spec.Status != SpecDraft {
		return Errorf(Conflict, "%s is %s, and only a draft is signed off; `wb spec revise %s` starts a new version", spec.ID, spec.Status, spec.Name)
	}
	if spec.For == 0 {
		return nil
	}
	basis, err := tx.spec(spec.For)
	switch {
	case err != nil:
		return err
	case basis.Status == SpecDraft:
		return Errorf(Conflict, "%s carries out %s, which is still a draft; have that approved first", spec.Name, basis.ID)
	case basis.Status == SpecSuperseded:
		return Errorf(Conflict, "%[1]s carries out %[2]s, which is superseded; check it against the new version, then `wb spec revise %[1]s --for %[3]s`", spec.Name, basis.ID, basis.Name)
	}
	return nil
}

// askSignoff opens a card in the author's name, whose context is the whole text, unless one is open.
func (tx *tx) askSignoff(spec *Spec, expires time.Time) error {
	if err := tx.requireSignable(spec); err != nil || spec.SignoffStatus == DecisionOpen {
		return err
	}
	markdown, plan, err := tx.Specs.Text(spec.ID)
	if err != nil {
		return err
	}
	d := &Decision{
		Kind: DecisionSignoff, WithPerson: true, ExpiresAt: expires, Asked: Stamp{By: spec.Author.By, ByID: spec.Author.ByID, At: tx.now},
		Card:    Card{Title: fmt.Sprintf("Sign off the %s %s", spec.Kind, spec.label()), Context: markdown},
		Signoff: &Signoff{Spec: spec.ID, Digest: spec.Digest, Document: spec.Document},
	}
	if spec.Kind == SpecKindPlan {
		d.Title += fmt.Sprintf(" (tasks: %d)", len(plan.Tasks))
	}
	if spec.Title != spec.Name {
		d.Title += ": " + spec.Title
	}
	if err := tx.open(d); err != nil {
		return err
	}
	spec.Signoff, spec.SignoffStatus = d.ID, d.Status
	return tx.recordSpec(spec, "submitted", "")
}

// concludeSignoff carries out the person's answer, in its transaction: a plan is approved with its
// tasks, or not at all.
func (tx *tx) concludeSignoff(d *Decision) error {
	spec, err := tx.spec(d.Signoff.Spec)
	if err != nil {
		return err
	}
	if d.Status == DecisionRefused {
		tx.emitSpec(spec, "refused", d.Answer.Text)
		return tx.tellOfSignoff(d, fmt.Sprintf("%s. %s is still a draft; to ask again, `wb spec revise %[2]s --file FILE --submit`.", d.Answer.Says, spec.ID))
	}
	if err := tx.requireSignable(spec); err != nil {
		return err
	}
	err = tx.eachSpec(SpecFilter{Name: spec.Name, Statuses: []SpecStatus{SpecApproved, SpecExecuting}}, func(older *Spec) error {
		older.Status, older.SupersededBy = SpecSuperseded, spec.ID
		return tx.recordSpec(older, "superseded", "by "+spec.ID.String())
	})
	spec.Status, spec.Approval = SpecApproved, &d.Answer.Stamp
	if err := cmp.Or(err, tx.recordSpec(spec, "approved", "")); err != nil {
		return err
	}
	outcome := fmt.Sprintf("%s. %s is in force.", d.Answer.Says, spec.ID)
	if spec.Kind == SpecKindPlan {
		created, err := tx.startPlan(spec)
		if refusal, ok := errors.AsType[*Error](err); ok {
			return Errorf(Conflict, "%s cannot be approved as things now stand: %s. Refuse it with that reason, and its author is told", spec.ID, refusal.Message)
		} else if err != nil {
			return err
		}
		outcome += " " + created
	}
	return tx.tellOfSignoff(d, outcome)
}

// tellOfSignoff tells the author. A card outlives its author's session, and the controller then stands in.
func (tx *tx) tellOfSignoff(d *Decision, text string) error {
	team, err := tx.team()
	n := d.notice(NoticeOutcome, text)
	if _, active := team.targets[n.About]; !active && n.About != thePerson {
		n.Level = LevelController
	}
	tx.notify(n)
	return err
}
