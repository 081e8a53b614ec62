package core

import (
	"cmp"
	"fmt"
	"time"
)

const (
	firstBackoff   = 30 * time.Second
	longestBackoff = 30 * time.Minute
	nudgeAfter     = 10 * time.Minute
)

// endTurn does what follows for a session from a turn's end, or from losing track of it.
func (tx *tx) endTurn(message *Message) error {
	session, err := tx.session(message.SessionID)
	if err != nil {
		return err
	}
	wentWell := message.Status == MessageAnswered
	if message.WakeUp {
		if err := tx.endWakeUp(session, message, wentWell); err != nil {
			return err
		}
	}
	if session.NudgeAt = (time.Time{}); wentWell {
		session.WakeAt, session.WakeFailures = time.Time{}, 0
	}
	// A turn that someone stopped is left stopped.
	if len(session.Tasks) > 0 && session.Status == SessionActive && (wentWell || message.Status == MessageFailed) {
		session.NudgeAt = tx.dueIn(nudgeAfter)
	}
	if err := tx.Sessions.Update(session); err != nil {
		return err
	}
	if wentWell {
		if err := tx.rearmUntaken(session.ID); err != nil {
			return err
		}
	}
	return tx.withdrawPrompts(message)
}

// endWakeUp settles only the notices that the wake-up held, and no later one has taken.
func (tx *tx) endWakeUp(session *Session, message *Message, wentWell bool) error {
	if wentWell {
		return tx.eachNotice(NoticeFilter{WakeUp: message.ID, Statuses: unsettledStatuses()}, tx.handleHeld)
	}
	failed := false
	err := tx.eachNotice(NoticeFilter{WakeUp: message.ID, Statuses: []NoticeStatus{NoticeSent}}, func(n *Notice) error {
		failed, n.Status = true, NoticePending
		n.PossiblySeen = n.PossiblySeen || message.Status != MessageFailed || !message.DeliveredAt.IsZero()
		if n.Failures++; n.untaken() {
			if err := tx.giveUpOn(session, n); err != nil {
				return err
			}
		}
		if err := tx.Notices.Update(n); err != nil {
			return err
		}
		if n.Kind == NoticeSummary {
			return tx.rewriteSummary(n.ID)
		}
		return tx.replaceOlder(n)
	})
	if !failed {
		return err
	}
	tx.changeTeam()
	if session.Status == SessionActive {
		session.WakeAt = tx.dueIn(min(firstBackoff<<(2*min(session.WakeFailures, 8)), longestBackoff))
		session.WakeFailures++
	}
	return err
}

// handleHeld settles a notice that a wake-up held. Of a summary it settles only as much as the
// session was shown, and the rest waits for the next.
func (tx *tx) handleHeld(n *Notice) error {
	if n.Kind != NoticeSummary || n.Shown {
		return tx.settleNotice(n, NoticeHandled, "")
	}
	more := false
	err := tx.eachNotice(carriedBy(n.ID), func(carried *Notice) error {
		if carried.WakeUp != n.WakeUp {
			more = true
			return nil
		}
		return tx.settleNotice(carried, NoticeHandled, "")
	})
	if err != nil || !more {
		return cmp.Or(err, tx.settleNotice(n, NoticeHandled, ""))
	}
	n.Status, n.WakeUp, n.Failures, n.PossiblySeen = NoticePending, 0, 0, false
	tx.changeTeam()
	tx.wake(n.ToID)
	return cmp.Or(tx.Notices.Update(n), tx.rewriteSummary(n.ID))
}

// giveUpOn sends one level up a notice that a session has failed three times to take. One that
// is for that session alone waits quietly until a turn of its goes well, and if someone counts on
// its arriving, an incident goes up in its place.
func (tx *tx) giveUpOn(session *Session, n *Notice) error {
	above := session.Role.level().above()
	switch {
	case n.Kind == NoticeSummary:
		return tx.eachNotice(carriedBy(n.ID), func(carried *Notice) error {
			carried.Failures = wakeUpTries
			return cmp.Or(tx.giveUpOn(session, carried), tx.Notices.Update(carried))
		})
	case n.Level != LevelSession:
		if n.Quiet = false; above.rung() > n.Level.rung() {
			n.Level = above
		}
		return nil
	}
	if n.Quiet = true; session.Status != SessionActive || (n.Kind != NoticeOutcome && n.Kind != NoticeHandoff && n.Kind != NoticeResult) {
		return nil
	}
	_, err := tx.raiseIncident(wakeIncident(session.ID), fmt.Sprintf("three wake-ups failed to tell %s of the %s of %s; it is told after its next good turn", session.Name, n.Kind, n.Subject), above)
	return err
}

func (tx *tx) rearmUntaken(id SessionID) error {
	err := tx.eachNotice(NoticeFilter{To: &id, Statuses: []NoticeStatus{NoticePending}, Untaken: true}, func(n *Notice) error {
		n.Quiet, n.Failures = false, 0
		return tx.Notices.Update(n)
	})
	return cmp.Or(err, tx.recoverNamed(wakeIncident(id)))
}

// attendSessions ends the back-offs that are over, and nudges the sessions that have been idle too long.
func (tx *tx) attendSessions() error {
	sessions, err := tx.sessions(false, Window{})
	for i := 0; err == nil && i < len(sessions.Items); i++ {
		session := &sessions.Items[i]
		awake, idle := tx.isDue(&session.WakeAt), tx.isDue(&session.NudgeAt)
		if !awake && !idle {
			continue
		}
		tx.wake(session.ID)
		if err = tx.Sessions.Update(session); err == nil && idle && session.Head == 0 && session.Queued == 0 {
			err = tx.nudge(session)
		}
	}
	return err
}

// isDue reports whether a stored time has come, and if so clears it.
func (tx *tx) isDue(at *time.Time) bool {
	if at.IsZero() || at.After(tx.now) {
		return false
	}
	*at = time.Time{}
	return true
}

func (tx *tx) nudge(session *Session) error {
	return tx.eachTask(TaskFilter{AssigneeID: session.ID, Statuses: []TaskStatus{TaskDoing}}, func(t *Task) error {
		waits, err := tx.hasReasonToWait(t, DecisionFilter{})
		if err == nil && !waits && len(t.WaitsFor) == 0 && !t.failsRepeatedly() {
			n := t.notice(NoticeNudge, "you hold it, and have been idle for 10 minutes. Go on with it, or report, block or unclaim it.")
			n.Once = fmt.Sprintf("nudge %s attempt %d", t.ID, t.Attempt)
			tx.notify(n)
		}
		return err
	})
}
