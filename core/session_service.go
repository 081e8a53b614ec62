package core

import (
	"context"
	"slices"
	"strings"
	"time"
)

// SessionService holds the use cases of sessions.
type SessionService struct{ engine *engine }

// List gives a page of sessions, oldest first.
func (s SessionService) List(ctx context.Context, actor Actor, in SessionList) (List[Session], error) {
	return read(ctx, s.engine, actor, mayRead, "list sessions", func(tx *tx) (List[Session], error) {
		window, err := in.window()
		if err != nil {
			return List[Session]{}, err
		}
		bridges, err := tx.Bridges.List()
		if err != nil {
			return List[Session]{}, err
		}
		list, err := tx.sessions(in.All, window)
		for i := 0; err == nil && i < len(list.Items); i++ {
			err = tx.presentSession(&list.Items[i], list.Items[i].hostAmong(bridges))
		}
		return sequenced(tx, list, err)
	})
}

// Show gives a session by its name or id.
func (s SessionService) Show(ctx context.Context, actor Actor, in Ref) (Session, error) {
	return read(ctx, s.engine, actor, mayRead, "read a session", func(tx *tx) (session Session, err error) {
		if session, err = valueOf(tx.findSession(in.ID)); err != nil {
			return session, err
		}
		host, err := tx.hostOf(&session)
		if err == nil {
			err = tx.presentSession(&session, host)
		}
		for _, name := range allAbilities() {
			session.Abilities = append(session.Abilities, host.can(name, session.Mode))
		}
		return session, err
	})
}

// History gives a session's latest messages, oldest first.
func (s SessionService) History(ctx context.Context, actor Actor, in SessionHistory) (List[Message], error) {
	if strings.TrimSpace(in.ID) == "" {
		return List[Message]{}, Errorf(Invalid, "name a session; see `wb session list`")
	}
	list, err := MessageService(s).List(ctx, actor, MessageList{Page: in.Page, Session: in.ID, Kept: true})
	slices.Reverse(list.Items)
	return list, err
}

// change runs do on a session, if the actor may use the verb on it, and gives the session as it then stands.
func (s SessionService) change(ctx context.Context, actor Actor, verb, name string, in any, do func(*tx, *Session) error) (Session, error) {
	return write(ctx, s.engine, actor, mayNote, verb+" a session", in, func(tx *tx) (Session, error) {
		session, err := tx.sessionFor(verb, name)
		if err != nil {
			return Session{}, err
		}
		if err := do(tx, session); err != nil {
			return Session{}, err
		}
		return valueOf(tx.session(session.ID))
	})
}

// Stop asks the bridge to end the session's running turn. Queued messages stay queued.
func (s SessionService) Stop(ctx context.Context, actor Actor, in Ref) (Session, error) {
	return s.change(ctx, actor, "stop", in.ID, in, func(tx *tx, session *Session) error {
		message, err := tx.message(session.InFlight)
		if err != nil {
			return err
		}
		return tx.stopTurn(session, message)
	})
}

// Unclaim frees every task that a session has claimed.
func (s SessionService) Unclaim(ctx context.Context, actor Actor, in TaskReason) (List[TaskChange], error) {
	return write(ctx, s.engine, actor, mayWork, "free a session's claims", in, func(tx *tx) (List[TaskChange], error) {
		session, err := tx.findSession(in.ID)
		if err != nil {
			return List[TaskChange]{}, err
		}
		var freed []TaskChange
		err = tx.eachTask(TaskFilter{AssigneeID: session.ID, Statuses: claimedStatuses()}, func(t *Task) error {
			if err := tx.permit(verbUnclaim, t); err != nil {
				return err
			}
			err := tx.unclaim(t, in.Why)
			freed = append(freed, TaskChange{Task: *t})
			return err
		})
		return sequenced(tx, wholeList(freed), err)
	})
}

// Archive ends a session: its role falls vacant, its token is revoked, its unreported tasks are
// freed, and the messages that it had not answered fail. Its history stays.
func (s SessionService) Archive(ctx context.Context, actor Actor, in Ref) (Session, error) {
	return s.change(ctx, actor, "archive", in.ID, in, (*tx).archive)
}

func (tx *tx) archive(session *Session) error {
	session.Status, session.WakeAt, session.NudgeAt = SessionArchived, time.Time{}, time.Time{}
	tx.changeTeam()
	tx.emitSession(session, "archived", "")
	if err := tx.Sessions.Update(session); err != nil {
		return err
	}
	if err := tx.failPendingMessages(session); err != nil {
		return err
	}
	if err := tx.revokeNamed(session.ID.String()); err != nil {
		return err
	}
	if err := tx.leaveNothingOpen(session); err != nil {
		return err
	}
	if !session.readsInbox() {
		// An attached conversation is the person's own, and stays open where it is.
		kind := map[SessionMode]OrderKind{ModeManaged: OrderRelease, ModeAttached: OrderDetach}[session.Mode]
		if _, err := tx.order(kind, session, nil); err != nil {
			return err
		}
	}
	return tx.eachTask(TaskFilter{AssigneeID: session.ID, Statuses: append(claimedStatuses(), TaskTodo)}, func(t *Task) error {
		return tx.unclaim(t, "its session was archived")
	})
}

// leaveNothingOpen ends the cards and incidents that only an archived session had a use for.
func (tx *tx) leaveNothingOpen(session *Session) error {
	if err := tx.markConsult(session, ConsultArchiving, ""); err != nil {
		return err
	}
	if err := tx.recoverNamed(queueIncident(session)); err != nil {
		return err
	}
	return tx.eachDecision(DecisionFilter{Asker: session.ID, Statuses: []DecisionStatus{DecisionOpen}}, func(d *Decision) error {
		if d.Kind == DecisionChoice || d.Kind == DecisionSignoff {
			return nil
		}
		return tx.drop(d, DecisionWithdrawn, session.Name+" was archived")
	})
}

func (tx *tx) emitSession(session *Session, kind, detail string) {
	summary := session.Name + ", " + string(session.Role)
	if detail != "" {
		summary += ": " + detail
	}
	tx.emit(Event{Kind: "session." + kind, Subject: session.ID.String(), SessionID: session.ID, Summary: summary})
}

func valueOf[T any](pointer *T, err error) (value T, _ error) {
	if err != nil {
		return value, err
	}
	return *pointer, nil
}
