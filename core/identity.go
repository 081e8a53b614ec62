package core

import (
	"context"
	"strings"
)

// Authenticate works out who a request comes from. Credentials can narrow a token, never widen it.
func (s TokenService) Authenticate(ctx context.Context, in Credentials) (Actor, error) {
	return read(ctx, s.engine, system(), mayRead, "authenticate", func(tx *tx) (Actor, error) {
		tx.Sessions = tx.Sessions.Identities()
		token, err := tx.activeToken(hashSecret(in.Secret))
		if err != nil {
			return Actor{}, err
		}
		actor := Actor{Caller: Caller{Kind: string(token.Kind), Name: token.ID}, tokenHash: token.Hash}
		in.Session = strings.TrimSpace(in.Session)
		switch {
		case token.Kind == TokenSession:
			var session *Session
			if session, err = tx.session(token.SessionID); err == nil {
				actor.Caller, err = tx.callerAs(session, in.Session)
			}
		case token.Kind == TokenOwner:
			actor.host, actor.nativeID = in.Host, in.NativeID
			actor.Caller, err = tx.narrowOwner(in)
		case in.Session != "":
			err = Errorf(Forbidden, "a %s token cannot act as a session", token.Kind)
		}
		return actor, err
	})
}

func (tx *tx) activeToken(hash string) (*Token, error) {
	token, err := tx.Tokens.ByHash(hash)
	switch {
	case err != nil:
		return nil, err
	case token == nil:
		return nil, Errorf(Unauthenticated, "this workbench does not know that token; `wb status` names its token file")
	case token.Status == TokenRevoked && token.Kind == TokenSession:
		return nil, Errorf(Unauthenticated, "this session's token was revoked, as it is when a session is archived; stop working on its tasks")
	case token.Status == TokenRevoked:
		return nil, Errorf(Unauthenticated, "the token %s was revoked or rotated; use its successor or, if it is the home's own, delete its file and run `wb restart`", token.ID)
	}
	return token, nil
}

func (tx *tx) narrowOwner(in Credentials) (Caller, error) {
	unattached := Caller{Kind: kindUnattached, Name: in.Host}
	if in.NativeID != "" {
		session, err := tx.Sessions.ByNativeID(in.Host, in.NativeID)
		if err != nil || session == nil {
			return unattached, err
		}
		return tx.callerAs(session, in.Session)
	}
	if in.Session == "" {
		if in.Host != "" {
			return unattached, nil
		}
		return Owner().Caller, nil
	}
	session, err := tx.findSession(in.Session)
	if err != nil {
		return Caller{}, err
	}
	// An agent program that gives no id of its own can only be a session that has none.
	if in.Host != "" && session.Mode != ModeRegistered {
		return Caller{}, Errorf(Forbidden, "%s is another conversation, and an agent cannot act as it", session.Name)
	}
	return tx.callerAs(session, "")
}

// callerAs gives a session as the caller, unless the request claims to be another.
func (tx *tx) callerAs(session *Session, claimed string) (Caller, error) {
	if session.Status != SessionActive {
		return Caller{}, Errorf(Forbidden, "%s is archived, and can no longer act", session.Name)
	}
	if session.Decision != 0 {
		d, err := tx.findDecision(session.Decision.String())
		if err != nil {
			return Caller{}, err
		}
		if !d.Status.undecided() {
			return Caller{}, Errorf(Unauthenticated, "%s is %s, and its consult's token ended with it", d.ID, d.Status)
		}
	}
	if named, _ := parseSessionID(claimed); claimed != "" && named != session.ID && !strings.EqualFold(claimed, session.Name) {
		return Caller{}, Errorf(Forbidden, "this conversation is %s, and cannot act as %s; drop --as and WB_SESSION", session.Name, clip(claimed, maxNameChars))
	}
	return session.caller(), nil
}

// tokenWatch lets a stream notice that the token which opened it was revoked.
type tokenWatch struct {
	engine *engine
	actor  Actor
	// checked is the engine's count of revocations at the last look.
	checked int64
}

func (e *engine) watchToken(actor Actor) tokenWatch {
	return tokenWatch{engine: e, actor: actor, checked: -1}
}

func (w *tokenWatch) check(ctx context.Context) error {
	revocations := w.engine.revocations.Load()
	if revocations == w.checked || w.actor.tokenHash == "" {
		return nil
	}
	w.checked = revocations
	_, err := read(ctx, w.engine, system(), mayRead, "authenticate", func(tx *tx) (*Token, error) { return tx.activeToken(w.actor.tokenHash) })
	return err
}
