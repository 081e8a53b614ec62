package core

import "cmp"

const (
	usualDispatchRounds = 16
	mostDispatchRounds  = 32
)

// countRound places a dispatch in the chain that led to it, whose requester it takes, or starts one.
// Dispatches that are sent side by side are of one round.
func (tx *tx) countRound(d *Dispatch, limit *int) error {
	d.Requester, d.Round, d.Rounds = d.From, 1, *cmp.Or(limit, new(usualDispatchRounds))
	if d.FromID == 0 {
		return nil
	}
	before, request, err := tx.causeOf(d)
	switch {
	case err != nil:
		return err
	case request != nil:
		d.Requester, d.Request = request.From, request.ID
	case before != nil:
		d.Requester, d.Request, d.Round = before.Requester, before.Request, before.Round+1
		d.Rounds = min(before.Rounds, *cmp.Or(limit, &before.Rounds))
	}
	if d.Round > d.Rounds {
		return Errorf(Conflict, "this request has had its %d rounds of dispatch; tell %s where it stands (`wb escalate --kind major`), and their next message starts the count afresh",
			d.Rounds, whoIs(d.Requester, false))
	}
	return nil
}

// causeOf gives the dispatch that the sender is working on or has just heard back from, or else the
// message that it is answering. It gives neither for a turn that something else woke.
func (tx *tx) causeOf(d *Dispatch) (*Dispatch, *Message, error) {
	if d.Turn == 0 {
		return tx.causeOutsideTurn(d)
	}
	if own, err := tx.dispatchCarriedBy(d.Turn); own != nil || err != nil {
		return own, nil, err
	}
	turn, err := tx.message(d.Turn)
	if err != nil || !turn.WakeUp {
		return nil, turn, err
	}
	var furthest *Dispatch
	err = tx.eachNotice(NoticeFilter{WakeUp: turn.ID, Kind: NoticeResult}, func(n *Notice) error {
		heard, err := tx.findDispatch(n.Subject)
		if isRefusal(err) {
			return nil // It is the result of a pipeline or a schedule.
		}
		if err == nil && (furthest == nil || heard.Round > furthest.Round) {
			furthest = heard
		}
		return err
	})
	return furthest, nil, err
}

// causeOutsideTurn is causeOf for a sender whose turns wb does not see. The later of its last message and
// its last result stands for the turn.
func (tx *tx) causeOutsideTurn(d *Dispatch) (*Dispatch, *Message, error) {
	ended := []DispatchStatus{DispatchAnswered, DispatchFailed, DispatchCancelled}
	results, err := tx.Dispatches.List(DispatchFilter{From: &d.FromID, Statuses: ended}, Window{Limit: 1})
	if err != nil {
		return nil, nil, err
	}
	messages, err := tx.Messages.List(MessageFilter{Session: d.FromID, NoWakeUps: true}, Window{Limit: 1})
	switch {
	case err != nil:
		return nil, nil, err
	case len(results.Items) > 0 && (len(messages.Items) == 0 || messages.Items[0].ID < results.Items[0].Message):
		return &results.Items[0], nil, nil
	case len(messages.Items) == 0:
		return nil, nil, nil
	}
	if own, err := tx.dispatchCarriedBy(messages.Items[0].ID); own != nil || err != nil {
		return own, nil, err
	}
	return nil, &messages.Items[0], nil
}

func (tx *tx) dispatchCarriedBy(message MessageID) (*Dispatch, error) {
	found, err := tx.Dispatches.List(DispatchFilter{Message: message}, Window{Limit: 1})
	if len(found.Items) == 0 {
		return nil, err
	}
	return &found.Items[0], err
}
