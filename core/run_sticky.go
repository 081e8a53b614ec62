package core

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
)

// A sticky session ends when it has had no turn for this long.
const stickyIdle = 24 * time.Hour

// End archives the caller's sticky sessions of one agent and key, and lists them. A running turn is stopped.
func (s RunService) End(ctx context.Context, actor Actor, in StickyRef) (List[StickySession], error) {
	return write(ctx, s.engine, actor, mayWork, "end a sticky session", in, func(tx *tx) (List[StickySession], error) {
		_, stickies, err := tx.ownStickies()
		stickies = slices.DeleteFunc(stickies, func(s StickySession) bool { return !s.is(in.Agent, in.Key) })
		for i := 0; err == nil && i < len(stickies); i++ {
			err = tx.endSticky(stickies[i].SessionID)
		}
		return sequenced(tx, wholeList(stickies), err)
	})
}

// endSticky only lets go of a session that has since been given a part in the team.
func (tx *tx) endSticky(id SessionID) error {
	session, err := tx.session(id)
	if err == nil && session.onlyAnswers() {
		err = tx.archive(session)
	}
	return cmp.Or(err, tx.Runs.DeleteSticky(id))
}

func (s *StickySession) is(agent, key string) bool {
	return strings.EqualFold(s.Agent, strings.TrimSpace(agent)) && strings.EqualFold(s.Key, strings.TrimSpace(key))
}

// ownStickies gives the actor's scope and its sticky sessions, the latest first. Two tokens of
// the person's share none, and a token keeps its own when it is rotated.
func (tx *tx) ownStickies() (scope string, _ []StickySession, _ error) {
	if scope = tx.actor.SessionID.String(); tx.actor.SessionID == 0 {
		token, err := tx.Tokens.ByHash(tx.actor.tokenHash)
		if err != nil {
			return "", nil, err
		}
		if scope = "token " + OwnerTokenName; token != nil {
			scope = "token " + token.ID
		}
	}
	stickies, err := tx.Runs.Stickies(scope)
	return scope, stickies, err
}

// stickySession gives the actor's session of an agent and key: the latest, or the one in a directory.
func (tx *tx) stickySession(in RunStart) (*Session, error) {
	scope, stickies, err := tx.ownStickies()
	if err != nil {
		return nil, err
	}
	for _, sticky := range stickies {
		if !sticky.is(in.Agent, in.Key) {
			continue
		}
		session, err := tx.session(sticky.SessionID)
		if err != nil {
			return nil, err
		}
		if in.Directory == "" || in.Directory == sticky.Directory || in.Directory == session.Directory {
			sticky.UsedAt = tx.now
			return session, tx.Runs.PutSticky(&sticky)
		}
	}
	session, err := tx.startGuest("ask-", in.Agent, cmp.Or(in.Directory, in.Here, tx.actor.Directory))
	if err != nil {
		return nil, err
	}
	return session, tx.Runs.PutSticky(&StickySession{Scope: scope, Agent: in.Agent, Key: in.Key, Directory: session.Directory, SessionID: session.ID, UsedAt: tx.now})
}

func dueRuns() []dueWork {
	return []dueWork{{func(t Tables) (time.Time, error) {
		oldest, err := t.Runs.OldestUse()
		if oldest.IsZero() {
			return oldest, err
		}
		return oldest.Add(stickyIdle), err
	}, (*tx).expireStickies}}
}

func (tx *tx) expireStickies() error {
	idle, err := tx.Runs.StickiesUsedBy(tx.now.Add(-stickyIdle))
	if err != nil {
		return err
	}
	for _, sticky := range idle {
		session, err := tx.session(sticky.SessionID)
		if err != nil {
			return err
		}
		if session.busy() {
			err = tx.Runs.TouchSticky(session.ID, tx.now)
		} else {
			err = tx.endSticky(session.ID)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
