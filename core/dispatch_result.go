package core

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// A longer result is cut in its notice, which says where the rest is.
const resultNoticeBytes = 16 << 10

func (tx *tx) advanceDispatches(event Event) error {
	if event.Kind == "spec.approved" || event.Kind == "spec.refused" {
		return tx.tellOfDispatchedSpec(event)
	}
	id, moved := movedMessage(event)
	if !moved {
		return nil
	}
	d, err := tx.dispatchCarriedBy(id)
	if d == nil || !d.Status.open() {
		return err
	}
	return tx.followDispatch(d)
}

// followDispatch brings an open dispatch into line with its message.
func (tx *tx) followDispatch(d *Dispatch) error {
	message, err := tx.message(d.Message)
	if err != nil || message.Status.Pending() {
		return err
	}
	if message.Status == MessageUnknown {
		if d.Status == DispatchUnknown {
			return nil
		}
		return tx.endDispatch(d, DispatchUnknown, message.Why)
	}
	d.Result = strings.TrimSpace(d.Result + "\n\n" + message.Reply)
	switch {
	case message.Status == MessageFailed:
		return cmp.Or(tx.endDispatch(d, DispatchFailed, message.Why), tx.dismissIfStillborn(message))
	case message.Status == MessageCancelled:
		return tx.endDispatch(d, DispatchCancelled, message.Why)
	case d.NeedsSpec:
		return tx.requireSpec(d)
	}
	return tx.endDispatch(d, DispatchAnswered, message.Why)
}

// requireSpec ends a dispatch whose spec has come, and asks for one that has not, once.
func (tx *tx) requireSpec(d *Dispatch) error {
	first, err := tx.message(cmp.Or(d.FirstMessage, d.Message))
	if err != nil {
		return err
	}
	// What the agent wrote while this one waited in its queue answers another request.
	spec, err := tx.specWrittenSince(d.ToID, cmp.Or(first.DeliveredAt, first.CreatedAt))
	if err != nil {
		return err
	}
	if spec != nil {
		// The sender waits for the person's verdict, which a draft that was never handed in would not get.
		if d.Spec = spec.ID.String(); spec.Signoff == 0 && tx.requireSignable(spec) == nil {
			err = tx.askSignoff(spec, time.Time{})
		}
		return cmp.Or(err, tx.endDispatch(d, DispatchAnswered, ""))
	}
	target, err := tx.session(d.ToID)
	if err != nil {
		return err
	}
	if d.Reminded || target.Status != SessionActive {
		return tx.endDispatch(d, DispatchFailed, "a spec was required, and none came")
	}
	d.Status, d.Why, d.Reminded, d.FirstMessage = DispatchRunning, "", true, d.Message
	tx.emitDispatch(d, "reminded", "no spec came")
	return tx.sendDispatch(d, target, fmt.Sprintf("[wb] From wb, not from the person: dispatch %s requires a spec, and none came. This is the last time of asking. %s", d.ID, specRequest))
}

func (tx *tx) endDispatch(d *Dispatch, status DispatchStatus, why string) error {
	if d.Status, d.Why = status, why; !status.open() {
		d.EndedAt = tx.now
	}
	tx.emitDispatch(d, string(status), cmp.Or(why, d.Result))
	return cmp.Or(tx.Dispatches.Update(d), tx.tellSender(d, d.outcome()))
}

// outcome puts what the sender must act on first, since a wake-up shows only the start of a notice.
func (d *Dispatch) outcome() string {
	head := string(d.Status)
	switch {
	case d.Status == DispatchUnknown:
		return "unknown (" + d.Why + "). The work may have been done, so do not dispatch it again; you are told when the person has settled " + d.Message.String()
	case d.Spec != "":
		head += " with the spec " + d.Spec
	case d.Why != "":
		head += " (" + d.Why + ")"
	}
	if d.Round == d.Rounds && d.FromID != 0 {
		head += fmt.Sprintf(", in the last of %d rounds, so dispatch no more for this request", d.Rounds)
	}
	result := d.Result
	if len(result) > resultNoticeBytes {
		result = strings.ToValidUTF8(result[:resultNoticeBytes], "") + "… (the rest: `wb dispatch show " + d.ID.String() + "`)"
	}
	return joinNonBlank(head, result)
}

// tellSender tells the person in place of a sender that is gone, and also when the rounds are used up.
func (tx *tx) tellSender(d *Dispatch, text string) error {
	if tx.actor.Kind != kindSystem && tx.actor.SessionID == d.FromID {
		return nil
	}
	t, err := tx.team()
	notice := Notice{Kind: NoticeResult, Subject: d.ID.String(), Title: d.Objective, Text: text, From: d.To, About: d.FromID}
	_, active := t.targets[d.FromID]
	if active {
		tx.notify(notice)
	}
	if notice.Level, notice.About = LevelPerson, d.ToID; !active || d.Round == d.Rounds && d.Rounds > 1 {
		tx.notify(notice)
	}
	return err
}

// tellOfDispatchedSpec returns the person's verdict on a spec to the session that had it written.
func (tx *tx) tellOfDispatchedSpec(event Event) error {
	found, err := tx.Dispatches.List(DispatchFilter{Spec: event.Subject}, Window{Limit: 1})
	if len(found.Items) == 0 || found.Items[0].FromID == 0 {
		return err
	}
	d := found.Items[0]
	text := "the person " + strings.TrimPrefix(event.Kind, "spec.") + " its spec " + d.Spec + "; see `wb spec show " + d.Spec + "`"
	tx.notify(Notice{Kind: NoticeResult, Subject: d.ID.String(), Title: d.Objective, Text: text, About: d.FromID})
	return nil
}
