package core

import (
	"cmp"
	"time"
)

const stepsKept = 200

// add counts a turn into a session's sum.
func (u *TurnUsage) add(turn *TurnUsage) {
	if turn == nil {
		return
	}
	*u = TurnUsage{
		InputTokens: sum(u.InputTokens, turn.InputTokens), OutputTokens: sum(u.OutputTokens, turn.OutputTokens), Cost: sum(u.Cost, turn.Cost),
		ContextUsed: cmp.Or(turn.ContextUsed, u.ContextUsed), ContextSize: cmp.Or(turn.ContextSize, u.ContextSize),
	}
}

func sum[N int64 | float64](a, b *N) *N {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return new(*a + *b)
}

// cleanSteps keeps the last steps of a turn, each on one line.
func cleanSteps(steps []Step) []Step {
	steps = steps[max(0, len(steps)-stepsKept):]
	for i := range steps {
		steps[i].Title = clip(steps[i].Title, maxSummaryChars)
	}
	return steps
}

func limitIncident(s *Session) string { return "usage-limit:" + s.Host + "@" + s.Bridge }

// holdHost holds every session that shares a login with one that met its usage limit, as one incident.
func (tx *tx) holdHost(limited *Session, until time.Time, why string) error {
	if !until.After(tx.now) {
		return nil
	}
	until = stored(tx.dueIn(until.Sub(tx.now)))
	if err := tx.setHold(limited, until); err != nil {
		return err
	}
	_, err := tx.raiseIncident(limitIncident(limited), joinNonBlank("its sessions are held until "+until.Format(time.RFC3339), why), LevelLog)
	return err
}

func (tx *tx) liftHold(limited *Session) error {
	if err := tx.setHold(limited, time.Time{}); err != nil {
		return err
	}
	return tx.recoverNamed(limitIncident(limited))
}

func (tx *tx) setHold(limited *Session, until time.Time) error {
	sessions, err := tx.sessions(false, Window{})
	for i := 0; err == nil && i < len(sessions.Items); i++ {
		if session := &sessions.Items[i]; session.Host == limited.Host && session.Bridge == limited.Bridge {
			session.HeldUntil = until
			tx.wake(session.ID)
			err = tx.Sessions.Update(session)
		}
	}
	return err
}

func (tx *tx) liftHolds() error {
	sessions, err := tx.sessions(true, Window{})
	for i := 0; err == nil && i < len(sessions.Items); i++ {
		if session := &sessions.Items[i]; tx.isDue(&session.HeldUntil) {
			err = cmp.Or(tx.Sessions.Update(session), tx.liftHold(session))
		}
	}
	return err
}
