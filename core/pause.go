package core

import (
	"context"
	"slices"
	"strings"
)

// Pause holds wake-ups and other sessions' messages. The person's own still go, and a running turn goes on.
func (s NoticeService) Pause(ctx context.Context, actor Actor, in PauseScope) (Pauses, error) {
	return write(ctx, s.engine, actor, mayJudge, "pause", in, func(tx *tx) (Pauses, error) { return tx.setPaused(in.Session, true) })
}

// Resume sends what was held. Resuming one session of all leaves each of the others paused.
func (s NoticeService) Resume(ctx context.Context, actor Actor, in PauseScope) (Pauses, error) {
	return write(ctx, s.engine, actor, mayOwn, "resume", in, func(tx *tx) (Pauses, error) { return tx.setPaused(in.Session, false) })
}

func (tx *tx) setPaused(name string, paused bool) (Pauses, error) {
	var one *Session
	event := Event{Kind: map[bool]string{true: "session.paused", false: "session.resumed"}[paused], Subject: "all"}
	wasAll, err := tx.Sessions.AllPaused()
	if err == nil && strings.TrimSpace(name) != "" {
		if one, err = tx.sessionFor(map[bool]string{true: "pause", false: "resume"}[paused], name); err == nil {
			event.Subject, event.SessionID, event.Summary = one.ID.String(), one.ID, one.Name
		}
	}
	if err != nil {
		return Pauses{}, err
	}
	now := Pauses{All: paused && (one == nil || wasAll), Sessions: []string{}}
	sessions, err := tx.sessions(false, Window{})
	for i := 0; err == nil && i < len(sessions.Items); i++ {
		session := &sessions.Items[i]
		if one == nil || one.ID == session.ID {
			session.Paused = paused
		}
		if session.Paused {
			now.Sessions = append(now.Sessions, session.Name)
		}
		tx.wake(session.ID)
		err = tx.Sessions.Update(session)
	}
	if err != nil {
		return Pauses{}, err
	}
	slices.Sort(now.Sessions)
	tx.emit(event)
	return now, tx.Sessions.SetAllPaused(now.All)
}
