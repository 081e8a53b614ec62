package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

func (t *Task) notice(kind NoticeKind, text string) Notice {
	return Notice{Kind: kind, Subject: t.ID.String(), Title: t.Title, Text: text, About: t.AssigneeID, Attempt: t.Attempt}
}

// tellSession notifies a task's session. The person is not interrupted for a task of their own.
func (tx *tx) tellSession(t *Task, kind NoticeKind, text string) {
	if t.Assignee != OwnerName {
		tx.notify(t.notice(kind, text))
	}
}

// tellHolder says what another did to a task, if a session has it.
func (tx *tx) tellHolder(t *Task, what, why string) {
	if t.AssigneeID != 0 && !t.assignedTo(tx.actor) {
		tx.notify(t.notice(NoticeChanged, joinNonBlank(what, why)))
	}
}

// tellOf raises the notices of an entry in a task's history.
func (tx *tx) tellOf(t *Task, kind, text string) error {
	tx.claimsChanged = tx.claimsChanged || (len(t.Paths) > 0 && !t.Status.claimed())
	switch kind {
	case "added":
		if t.AssigneeID != 0 {
			tx.tellSession(t, NoticeAssigned, "")
		}
	case "claimed":
		return tx.raiseConflicts(t)
	case "reported":
		return cmp.Or(tx.tellOfReport(t, text), tx.startRoundsAfresh(t.AssigneeID))
	case "blocked":
		tx.tellHolder(t, "blocked", text)
		if t.assignedTo(tx.actor) {
			return tx.tellAbove(t, t.notice(NoticeBlocker, text))
		}
	case "unclaimed", "reopened":
		return tx.tellOfFreed(t, text)
	case "unblocked":
		tx.tellHolder(t, "unblocked", text)
	case "cancelled":
		tx.tellHolder(t, "cancelled, so stop working on it", text)
	case "flagged":
		tx.tellSession(t, NoticeChanged, text)
	case "rejected":
		if t.Assignee != OwnerName {
			rejection := t.notice(NoticeRejected, text)
			rejection.Quiet = t.failsRepeatedly()
			tx.notify(rejection)
		}
		return cmp.Or(tx.tellOfFreed(t, text), tx.raiseConflicts(t))
	case "stale":
		tx.notify(t.notice(NoticeStale, text))
	case "accepted":
		if tx.actor.isOwner() {
			tx.notify(t.notice(NoticeAccepted, text))
		}
	}
	return nil
}

// tellOfFreed says that a task which had a session has none, and is ready for another.
func (tx *tx) tellOfFreed(t *Task, why string) error {
	if !t.Ready {
		return nil
	}
	return tx.tellAbove(t, t.notice(NoticeReady, joinNonBlank("nobody holds it now", why)))
}

// tellAbove notifies whoever directs a task's work. Once a task has come back to them 16 times
// since the person last touched it, the agents are going round in a circle, and the person is told instead.
func (tx *tx) tellAbove(t *Task, n Notice) error {
	history, err := tx.Tasks.History(t.ID)
	returns := 0
	for _, record := range history {
		if record.By == OwnerName {
			returns = 0
		} else if record.Kind == "reported" || record.Kind == "blocked" || record.Kind == "unclaimed" {
			returns++
		}
	}
	if returns >= maxRounds && !tx.actor.isOwner() {
		n.Level, n.Text = LevelPerson, fmt.Sprintf("(it has come back %d times, so no agent is woken for it) %s", returns+1, n.Text)
	}
	tx.notify(n)
	return err
}

// tellOfNote wakes a task's session for a note, unless the two have used up their rounds.
func (tx *tx) tellOfNote(t *Task, text string) error {
	if t.Assignee == OwnerName || t.assignedTo(tx.actor) {
		return nil
	}
	note := t.notice(NoticeNote, text)
	if t.AssigneeID != 0 {
		holder, err := tx.session(t.AssigneeID)
		if err != nil {
			return err
		}
		if err := tx.speakTo(holder); CodeOf(err) == Conflict {
			note.Quiet = true
		} else if err != nil {
			return err
		}
	}
	tx.notify(note)
	return nil
}

func (tx *tx) tellOfEdit(before, t *Task, changed []fieldChange) error {
	tx.claimsChanged = tx.claimsChanged || len(before.Paths) > 0
	var fields []string
	for _, c := range changed {
		fields = append(fields, c.field)
	}
	switch {
	case t.Assignee != before.Assignee:
		if before.Status.claimed() {
			tx.tellHolder(before, "given to "+t.Assignee+", so stop working on it", "")
		}
		if t.AssigneeID != 0 {
			tx.tellSession(t, NoticeAssigned, "")
		}
	case t.Status.claimed() && slices.ContainsFunc(fields, func(f string) bool { return f != "labels" && f != "priority" && f != "eta" }):
		tx.tellHolder(t, "edited", strings.Join(fields, ", "))
	}
	return tx.raiseConflicts(t)
}
