package core

import (
	"context"
	"slices"
	"strings"
)

// DecisionService holds the use cases of decisions.
type DecisionService struct{ engine *engine }

// List gives a page of decisions.
func (s DecisionService) List(ctx context.Context, actor Actor, in DecisionList) (List[Decision], error) {
	return read(ctx, s.engine, actor, mayRead, "list decisions", func(tx *tx) (list List[Decision], err error) {
		window, err := in.window()
		if err != nil {
			return list, err
		}
		var filter DecisionFilter
		if filter.Statuses, err = in.statuses(); err != nil {
			return list, err
		}
		if strings.TrimSpace(in.Kind) != "" {
			if filter.Kind, err = parseDecisionKind(in.Kind); err != nil {
				return list, err
			}
		}
		list, err = tx.Decisions.List(filter, window)
		for i := 0; err == nil && i < len(list.Items); i++ {
			err = tx.describe(&list.Items[i])
		}
		return sequenced(tx, list, err)
	})
}

// Show gives a decision with its revisions and history. A consult can read only its own.
func (s DecisionService) Show(ctx context.Context, actor Actor, in Ref) (DecisionDetail, error) {
	return read(ctx, s.engine, actor, actor.orConsult(mayRead), "read a decision", func(tx *tx) (detail DecisionDetail, err error) {
		d, err := tx.findOwnDecision(in.ID)
		if err != nil {
			return detail, err
		}
		if detail.Revisions, err = tx.Decisions.Revisions(d.ID); err != nil {
			return detail, err
		}
		for i := range detail.Revisions {
			detail.Revisions[i].Changes = detail.Revisions[max(i-1, 0)].Card.changesTo(detail.Revisions[i].Card)
		}
		if detail.History, err = tx.Decisions.History(d.ID); err != nil {
			return detail, err
		}
		if detail.Waiting = []TaskBrief{}; actor.may(mayRead) {
			if detail.Waiting, _, err = tx.briefs(TaskFilter{IDs: d.Tasks}, 0); err != nil {
				return detail, err
			}
		}
		detail.Verbs = []string{}
		for _, v := range decisionVerbs() {
			if tx.permitOnDecision(v, d) == nil {
				detail.Verbs = append(detail.Verbs, v)
			}
		}
		err = tx.describe(d)
		detail.Decision = *d
		return detail, err
	})
}

func (in DecisionList) statuses() ([]DecisionStatus, error) {
	named, err := parseChoices("decision status", in.Status, append(currentStatuses(), closedStatuses()...)...)
	switch {
	case named != nil && in.Closed != nil:
		return nil, Errorf(Invalid, "give either a status or closed")
	case err != nil || named != nil:
		return named, err
	case in.Closed != nil && *in.Closed:
		return closedStatuses(), nil
	case in.Closed != nil:
		return currentStatuses(), nil
	case in.All:
		return nil, nil
	}
	return undecidedStatuses(), nil
}

func (d *Decision) group() DecisionGroup {
	switch {
	case d.Status == DecisionOpen && d.WithPerson:
		return DecisionsForYou
	case slices.Contains(currentStatuses(), d.Status):
		return DecisionsUnderWay
	}
	return DecisionsClosed
}

func closedStatuses() []DecisionStatus {
	return []DecisionStatus{DecisionImplemented, DecisionAnswered, DecisionApproved, DecisionRefused, DecisionWithdrawn, DecisionExpired}
}

func currentStatuses() []DecisionStatus { return append(undecidedStatuses(), DecisionAccepted) }

func undecidedStatuses() []DecisionStatus { return []DecisionStatus{DecisionOpen, DecisionSubmitted} }

func parseDecisionKind(text string) (DecisionKind, error) {
	return parseChoice("kind of decision", text, DecisionChoice, DecisionQuestion, DecisionApproval, DecisionSignoff)
}

// orConsult lets a consult through a check that findOwnDecision then narrows.
func (a Actor) orConsult(need access) access {
	if a.Role == RoleConsult {
		return mayAskStatus
	}
	return need
}

func (tx *tx) findOwnDecision(text string) (*Decision, error) {
	if id, _ := parseDecisionID(text); tx.actor.Role == RoleConsult && id != tx.actor.Decision {
		return nil, Errorf(Forbidden, "%s can read and revise only %s", tx.actor.Name, tx.actor.Decision)
	}
	return tx.findDecision(text)
}

func (tx *tx) findDecision(text string) (*Decision, error) {
	id, err := parseDecisionID(text)
	if err != nil {
		return nil, err
	}
	d, err := tx.Decisions.Get(id)
	if err == nil && d == nil {
		err = Errorf(NotFound, "there is no decision %s; see `wb decision list --all`", id)
	}
	return d, err
}

// describe adds what is true of a decision only now. The result must not be stored.
func (tx *tx) describe(d *Decision) (err error) {
	if d.Group = d.group(); d.Status == DecisionOpen {
		if d.Relay, err = tx.waitingRelay(d.ID.String()); err != nil {
			return err
		}
	}
	return tx.describeConsult(d)
}

func (tx *tx) eachDecision(filter DecisionFilter, do func(*Decision) error) error {
	list, err := tx.Decisions.List(filter, Window{})
	for i := len(list.Items) - 1; err == nil && i >= 0; i-- {
		err = do(&list.Items[i])
	}
	return err
}
