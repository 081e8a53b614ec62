package core

import (
	"context"
	"errors"
)

// approvesDocument reports whether a response would approve a text that is taken from a document.
func (d *Decision) approvesDocument(given Response) bool {
	if d.Status != DecisionOpen || d.Signoff == nil || !d.Signoff.Document.followed() {
		return false
	}
	response, _, err := d.read(given)
	return err == nil && response.Verdict == VerdictApprove
}

// rereadDocument catches up with a sign-off's document, and reports whether that withdrew the sign-off.
func (e *engine) rereadDocument(ctx context.Context, d *Decision) (withdrawn bool, err error) {
	if err := e.catchUp(ctx, d.Signoff.Document.ID); err != nil {
		return false, err
	}
	now, err := DecisionService{e}.Show(ctx, system(), Ref{ID: d.ID.String()})
	return now.Status == DecisionWithdrawn, err
}

// requireSameDocument refuses to approve a document that has changed, or cannot be read. It comes
// before an answer's transaction, and leaves every other refusal to that.
func (e *engine) requireSameDocument(ctx context.Context, actor Actor, answer func(*tx) (decision string, _ Response, _ error)) error {
	if e.Channels.Chat == nil {
		return nil
	}
	d, err := read(ctx, e, actor, mayOwn, "answer a decision", func(tx *tx) (*Decision, error) {
		id, response, err := answer(tx)
		if err != nil {
			return nil, err
		}
		d, err := tx.findDecision(id)
		if err != nil || !d.approvesDocument(response) {
			return nil, err
		}
		return d, nil
	})
	if CodeOf(err) == Internal {
		return err
	}
	if d == nil {
		return nil
	}
	withdrawn, err := e.rereadDocument(ctx, d)
	if _, unread := errors.AsType[*PostError](err); unread {
		return Errorf(Conflict, "%s stays open, since its document cannot be checked for changes: %v; approve it again later, or have %s revised in wb, which stops following the document",
			d.ID, err, d.Signoff.Spec)
	}
	if withdrawn {
		return Errorf(Conflict, "%s was not approved, since its document has changed; a new card asks for the new text, so see `wb decision list`", d.ID)
	}
	return err
}

// signOff takes an approval from a card. Nobody waits on it, so it outlasts an outage.
func (h *hearing) signOff(ctx context.Context) error {
	if !h.user.Decider {
		return h.reply(ctx, ChatNote{Kind: "not_decider"})
	}
	decisions := DecisionService{h.engine}
	d, err := decisions.Show(ctx, system(), Ref{ID: h.Signoff.ID})
	if err != nil {
		return err
	}
	withdrawn, err := h.rereadDocument(ctx, &d.Decision)
	switch {
	case err != nil:
		return err
	case withdrawn:
		return h.reply(ctx, ChatNote{Kind: "document_changed", Subject: d.ID.String()})
	}
	_, err = decisions.answerAsShown(ctx, h.actor(), *h.Signoff)
	return err
}
