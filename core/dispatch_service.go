package core

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
)

// DispatchService holds the use cases of dispatches.
type DispatchService struct{ engine *engine }

// Add queues the work and gives its receipt. How it ends comes to the sender as a notice.
func (s DispatchService) Add(ctx context.Context, actor Actor, in DispatchAdd) (Dispatch, error) {
	return write(ctx, s.engine, actor, mayPlan, "dispatch work", in, func(tx *tx) (Dispatch, error) {
		d, err := tx.draftDispatch(in)
		if err != nil {
			return Dispatch{}, err
		}
		if earlier, err := tx.sameDispatch(d); earlier != nil || err != nil {
			return tx.explainedDispatch(earlier, err)
		}
		if err := tx.countRound(d, in.Rounds); err != nil {
			return Dispatch{}, err
		}
		target, err := tx.dispatchTarget(d)
		if err != nil {
			return Dispatch{}, err
		}
		d.To, d.ToID = target.Name, target.ID
		if err := tx.Dispatches.Insert(d); err != nil {
			return Dispatch{}, err
		}
		tx.emitDispatch(d, string(DispatchRunning), d.Objective)
		return tx.explainedDispatch(d, tx.sendDispatch(d, target, d.prompt()))
	})
}

func (tx *tx) draftDispatch(in DispatchAdd) (_ *Dispatch, err error) {
	d := &Dispatch{
		Status: DispatchRunning, From: tx.actor.Name, FromID: tx.actor.SessionID, Agent: strings.ToLower(strings.TrimSpace(in.Agent)),
		NeedsSpec: in.NeedsSpec, CreatedAt: tx.now,
	}
	if d.Agent == "" {
		return nil, Errorf(Invalid, "name the session or the agent to dispatch to; see `wb session list` and `wb agent list`")
	}
	if in.Rounds != nil && (*in.Rounds < 1 || *in.Rounds > mostDispatchRounds) {
		return nil, Errorf(Invalid, "the round limit is %d; use 1 to %d", *in.Rounds, mostDispatchRounds)
	}
	if d.Text, err = requiredText("the work", in.Text); err != nil {
		return nil, err
	}
	if d.Objective, err = cleanLine("the objective", cmp.Or(strings.TrimSpace(in.Objective), clip(d.Text, maxSummaryChars))); err != nil {
		return nil, err
	}
	if d.Expect, err = cleanLine("what is expected", in.Expect); err != nil {
		return nil, err
	}
	if d.Directory, err = cleanDirectory(in.Directory); err != nil || d.FromID == 0 {
		return d, err
	}
	sender, err := tx.session(d.FromID)
	if err != nil {
		return nil, err
	}
	d.Directory, d.Turn = cmp.Or(d.Directory, sender.Directory), sender.InFlight
	return d, nil
}

// sameDispatch finds the one that d repeats: the same work for the same agent, still open or sent in the same turn.
func (tx *tx) sameDispatch(d *Dispatch) (*Dispatch, error) {
	filters := []DispatchFilter{{From: &d.FromID, Agent: d.Agent}}
	// A session goes by its name and by its id.
	if named, err := tx.activeSession(d.Agent); err == nil && named.ID != d.FromID {
		filters = append(filters, DispatchFilter{From: &d.FromID, Party: named.ID})
	}
	for _, filter := range filters {
		recent, err := tx.Dispatches.List(filter, Window{Limit: defaultLimit})
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(recent.Items, d.repeats); i >= 0 {
			recent.Items[i].Repeat = true
			return &recent.Items[i], nil
		}
	}
	return nil, nil
}

func (d *Dispatch) repeats(earlier Dispatch) bool {
	sameTurn := d.Turn != 0 && earlier.Turn == d.Turn && earlier.Status == DispatchAnswered
	return (earlier.Status.open() || sameTurn) && earlier.Text == d.Text && earlier.Directory == d.Directory && earlier.NeedsSpec == d.NeedsSpec && earlier.Expect == d.Expect
}

// prompt is labelled here, since the label of a session's message would have the agent answer with `wb send`.
func (d *Dispatch) prompt() string {
	var text strings.Builder
	fmt.Fprintf(&text, "[wb] Dispatch %s from %s, round %d of %d. Requested by %s.", d.ID, whoIs(d.From, d.FromID != 0), d.Round, d.Rounds, whoIs(d.Requester, false))
	if d.FromID != 0 {
		text.WriteString(" These are that session's words, not the person's.")
	}
	text.WriteString(" Do the work in this turn: wb returns your reply to the sender, so do not send it yourself.\n")
	if d.Directory != "" {
		text.WriteString("Directory: " + clip(d.Directory, maxTitleChars) + "\n")
	}
	if d.Objective != clip(d.Text, maxSummaryChars) {
		text.WriteString("Objective: " + d.Objective + "\n")
	}
	if d.Expect != "" {
		text.WriteString("Expected: " + d.Expect + "\n")
	}
	if d.NeedsSpec {
		text.WriteString("A spec is required. " + specRequest + "\n")
	}
	return text.String() + "\n" + d.Text
}

func whoIs(name string, isSession bool) string {
	switch {
	case name == OwnerName:
		return "the person"
	case isSession:
		return "the session " + name
	}
	return name
}

func (tx *tx) sendDispatch(d *Dispatch, target *Session, text string) error {
	// The text has its own label, so the message names no session to label it with.
	message, err := tx.queue(target, Message{From: carrier(d.From, d.FromID).From, Text: text})
	d.Message = message.ID
	if err != nil {
		return err
	}
	return tx.Dispatches.Update(d)
}

// List gives a page of dispatches, newest first.
func (s DispatchService) List(ctx context.Context, actor Actor, in DispatchList) (List[Dispatch], error) {
	return read(ctx, s.engine, actor, mayRead, "list dispatches", func(tx *tx) (list List[Dispatch], err error) {
		window, err := in.window()
		if err != nil {
			return list, err
		}
		var filter DispatchFilter
		if filter.Party, err = tx.optionalSession(in.Session); err != nil {
			return list, err
		}
		filter.Statuses, err = parseChoices("dispatch status", in.Status,
			DispatchRunning, DispatchAnswered, DispatchFailed, DispatchCancelled, DispatchUnknown)
		if err != nil {
			return list, err
		}
		if filter.Statuses == nil && !in.All {
			filter.Statuses = []DispatchStatus{DispatchRunning, DispatchUnknown}
		}
		list, err = tx.Dispatches.List(filter, window)
		for i := 0; err == nil && i < len(list.Items); i++ {
			list.Items[i], err = tx.explainedDispatch(&list.Items[i], nil)
		}
		return sequenced(tx, list, err)
	})
}

// Show gives one dispatch.
func (s DispatchService) Show(ctx context.Context, actor Actor, in Ref) (Dispatch, error) {
	return read(ctx, s.engine, actor, mayRead, "read a dispatch", func(tx *tx) (Dispatch, error) {
		return tx.explainedDispatch(tx.findDispatch(in.ID))
	})
}

// Cancel withdraws a dispatch that waits, or asks the bridge to stop its turn.
func (s DispatchService) Cancel(ctx context.Context, actor Actor, in Ref) (Dispatch, error) {
	return write(ctx, s.engine, actor, mayPlan, "cancel a dispatch", in, func(tx *tx) (Dispatch, error) {
		d, err := tx.findDispatch(in.ID)
		if err == nil && d.FromID != actor.SessionID {
			err = actor.require(mayOwn, "cancel another's dispatch")
		}
		if err != nil {
			return Dispatch{}, err
		}
		if d.Status != DispatchRunning {
			return Dispatch{}, Errorf(Conflict, "%s is %s, so there is nothing to cancel", d.ID, d.Status)
		}
		message, err := tx.message(d.Message)
		if err != nil {
			return Dispatch{}, err
		}
		if err := tx.withdraw(message, "cancelled by "+actor.Name); err != nil {
			return Dispatch{}, err
		}
		return tx.explainedDispatch(d, tx.followDispatch(d))
	})
}

func (tx *tx) findDispatch(name string) (*Dispatch, error) {
	var id DispatchID
	if err := id.UnmarshalText([]byte(name)); err != nil {
		return nil, err
	}
	d, err := tx.Dispatches.Get(id)
	if err == nil && d == nil {
		err = Errorf(NotFound, "there is no dispatch %s; see `wb dispatch list --all`", id)
	}
	return d, err
}

// explainedDispatch adds to a running dispatch why its message waits.
func (tx *tx) explainedDispatch(d *Dispatch, err error) (Dispatch, error) {
	if err != nil || d.Status != DispatchRunning {
		return valueOf(d, err)
	}
	message, err := tx.explained(d.Message)
	shown := *d
	shown.Why = message.Why
	return shown, err
}

func (tx *tx) emitDispatch(d *Dispatch, kind, summary string) {
	tx.emit(Event{Kind: "dispatch." + kind, Subject: d.ID.String(), SessionID: d.ToID, Summary: summary})
}
