package core

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
)

// Revise gives a card a new text. Unless that is editorial, an earlier answer moves to the
// history and a new one is needed.
func (s DecisionService) Revise(ctx context.Context, actor Actor, in DecisionRevise) (Decision, error) {
	return s.useVerb(ctx, actor, "revise", in.ID, in, func(tx *tx, d *Decision) error {
		card, err := in.appliedTo(d.Card).cleaned(d.Kind)
		if err != nil {
			return err
		}
		why, err := cleanText("why", in.Why)
		if err != nil {
			return err
		}
		var fields []string
		for _, change := range d.changesTo(card) {
			if in.Editorial && change.Field != "title" && change.Field != "context" {
				return Errorf(Invalid, "an editorial revision rewords only the title and context, and this one changes the %s; leave out editorial", change.Field)
			}
			fields = append(fields, change.Field)
		}
		if len(fields) == 0 {
			return Errorf(Invalid, "that would change nothing in %s", d.ID)
		}
		d.Card, d.Revision = card, d.Revision+1
		if err := tx.Decisions.AddRevision(d.ID, Revision{Stamp: tx.stamp(), Number: d.Revision, Editorial: in.Editorial, Why: why, Card: card}); err != nil {
			return err
		}
		why = cmp.Or(why, "changed "+strings.Join(slices.Compact(fields), ", "))
		if in.Editorial {
			return tx.recordDecision(d, "revised", "editorial: "+why)
		}
		if d.Kind != DecisionChoice {
			tx.notify(d.notice(NoticeOutcome, fmt.Sprintf("revised, and still open: %s. Read revision %d with `wb decision show %s`.", why, d.Revision, d.ID)))
		}
		return tx.reopenDecision(d, "revised", why)
	})
}

// appliedTo drops a recommendation whose option has been replaced, unless a new one is given.
func (in DecisionRevise) appliedTo(card Card) Card {
	was := card
	replace(&card.Title, in.Title)
	replace(&card.Context, in.Context)
	replace(&card.Options, in.Options)
	replace(&card.Questions, in.Questions)
	replace(&card.Operation, in.Operation)
	replace(&card.Impact, in.Impact)
	replace(&card.Rollback, in.Rollback)
	if was.Recommended != 0 {
		card.Recommended = 1 + slices.IndexFunc(card.Options, func(o Option) bool { return strings.TrimSpace(o.Label) == was.Options[was.Recommended-1].Label })
	}
	replace(&card.Recommended, in.Recommended)
	return card
}

func replace[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
