package core

import (
	"cmp"
	"time"
)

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
			session.ResetsAt = until
			tx.wake(session.ID)
			err = tx.Sessions.Update(session)
		}
	}
	return err
}

func (tx *tx) liftHolds() error {
	sessions, err := tx.sessions(true, Window{})
	for i := 0; err == nil && i < len(sessions.Items); i++ {
		if session := &sessions.Items[i]; tx.isDue(&session.ResetsAt) {
			err = cmp.Or(tx.Sessions.Update(session), tx.liftHold(session))
		}
	}
	return err
}
