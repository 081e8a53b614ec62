package core

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
)

// Attach gives the conversation that the caller is in a session. For one that has a session
// already it changes only the name and role that are asked for.
func (s SessionService) Attach(ctx context.Context, actor Actor, in SessionAttach) (Session, error) {
	need := mayNote
	if actor.Kind == kindUnattached {
		need = mayAskStatus
	}
	return write(ctx, s.engine, actor, need, "attach", in, func(tx *tx) (Session, error) {
		if actor.SessionID == 0 && (actor.Kind != kindUnattached || actor.nativeID == "") {
			return Session{}, Errorf(Invalid, "attach works only inside a conversation whose agent program gives its id, such as Codex or Claude Code; "+
				"elsewhere the person runs `wb session register NAME`, and the agent passes `--as NAME`")
		}
		session, err := tx.attached()
		switch {
		case err != nil:
		case session == nil:
			session, err = tx.attach(&Session{Mode: ModeAttached, Host: actor.host, NativeID: actor.nativeID}, in)
		case in.Replace && !strings.EqualFold(strings.TrimSpace(in.Name), session.Name):
			err = Errorf(Conflict, "this conversation is %s already, so it cannot take another's place; use a new one", session.Name)
		default:
			err = tx.editSession(session, SessionEdit{Name: nonBlank(in.Name), Role: nonBlank(in.Role)})
		}
		if err != nil {
			return Session{}, err
		}
		return valueOf(tx.session(session.ID))
	})
}

// Adopt makes a session of a conversation that Discover listed.
func (s SessionService) Adopt(ctx context.Context, actor Actor, in SessionAdopt) (Session, error) {
	return write(ctx, s.engine, actor, mayOwn, "adopt a session", in, func(tx *tx) (_ Session, err error) {
		session := &Session{Mode: ModeAttached, Host: strings.ToLower(strings.TrimSpace(in.Host))}
		if session.NativeID, err = cleanLine("the native id", in.NativeID); err != nil || session.NativeID == "" {
			return Session{}, cmp.Or(err, Errorf(Invalid, "name the conversation by the id that `wb session discover` lists"))
		}
		if session.Bridge, err = tx.bridgeFor(session.Host, strings.TrimSpace(in.Bridge)); err != nil {
			return Session{}, err
		}
		if known, err := tx.Sessions.ByNativeID(session.Host, session.NativeID); err != nil || known != nil {
			return Session{}, cmp.Or(err, Errorf(Conflict, "that conversation is a session already; see `wb session list`"))
		}
		host, err := tx.hostOf(session)
		if in.Managed || !host.can(AbilityDeliver, ModeAttached).Supported {
			session.Mode = ModeManaged
		}
		if err == nil {
			session, err = tx.attach(session, in.SessionAttach)
		}
		if err != nil {
			return Session{}, err
		}
		return tx.presented(session.ID)
	})
}

// attached finds the caller's session, which another request may have made since it was authenticated.
func (tx *tx) attached() (*Session, error) {
	if tx.actor.SessionID != 0 {
		return tx.session(tx.actor.SessionID)
	}
	return tx.Sessions.ByNativeID(tx.actor.host, tx.actor.nativeID)
}

// attach makes a session of a conversation, or with Replace moves the one named into it.
func (tx *tx) attach(conversation *Session, in SessionAttach) (_ *Session, err error) {
	session := conversation
	if in.Replace {
		if session, err = tx.takeOver(conversation, in); err != nil {
			return nil, err
		}
	} else {
		name, err := tx.nameOr(in.Name, session.Host)
		if err == nil {
			err = tx.addSession(session, name, in.Role, in.Directory)
		}
		if err != nil {
			return nil, err
		}
	}
	if session.Machine, session.ShowSteps = clip(in.Machine, maxTitleChars), in.ShowSteps; !in.History {
		session.MirrorStartAt = tx.now
	}
	if session.Mode == ModeManaged {
		_, err := tx.order(OrderStart, session, nil)
		return session, cmp.Or(err, tx.Sessions.Update(session))
	}
	return session, tx.bind(session)
}

// takeOver keeps the session, with its role, tasks, notices and queue, and changes its conversation.
func (tx *tx) takeOver(conversation *Session, in SessionAttach) (*Session, error) {
	if strings.TrimSpace(in.Name) == "" {
		return nil, Errorf(Invalid, "name the session whose place this conversation takes")
	}
	session, err := tx.activeSession(in.Name)
	if err != nil {
		return nil, err
	}
	if session.Role == RoleConsult || session.Activity == ActivityWorking || session.Operation != "" {
		return nil, Errorf(Conflict, "%s cannot be replaced while it is working, and a consult never can; stop its turn first", session.Name)
	}
	if err := tx.abandonTurns(session); err != nil {
		return nil, err
	}
	if session, err = tx.session(session.ID); err != nil {
		return nil, err
	}
	if err := cmp.Or(tx.unbind(session), tx.revokeNamed(session.ID.String())); err != nil {
		return nil, err
	}
	session.Mode, session.Host, session.NativeID, session.Bridge = conversation.Mode, conversation.Host, conversation.NativeID, conversation.Bridge
	session.Model, session.Effort = "", ""
	if session.Directory, err = cleanDirectory(in.Directory); err != nil {
		return nil, err
	}
	if tx.actor.Kind == kindUnattached {
		tx.actor.Caller = session.caller()
	}
	tx.emitSession(session, "replaced", session.Host+" "+session.NativeID)
	return session, nil
}

// abandonTurns gives up on what a session's old conversation had in hand. Nothing is sent again on a guess.
func (tx *tx) abandonTurns(session *Session) error {
	list, err := tx.Messages.List(MessageFilter{Session: session.ID, Statuses: []MessageStatus{MessageSending, MessageDelivered, MessageUnknown}}, Window{})
	for i := 0; err == nil && i < len(list.Items); i++ {
		const why = "the session moved to another conversation; the old one may have seen it"
		if message := &list.Items[i]; message.Mirrored {
			err = tx.settle(message, MessageCancelled, why)
		} else {
			err = cmp.Or(tx.Orders.Settle(message.Order, nil), tx.loseTrack(message, OrderResult{Why: why, HostIdle: true}))
		}
	}
	return err
}

// bind gives an attached session to the bridge on its machine, if that can deliver to it. Until
// one can, the session reads its own inbox.
func (tx *tx) bind(session *Session) error {
	bridges, err := tx.Bridges.List()
	if err != nil {
		return err
	}
	bridges = slices.DeleteFunc(bridges, func(b Bridge) bool { return !b.reaches(session) })
	if len(bridges) > 1 {
		bridges = slices.DeleteFunc(bridges, func(b Bridge) bool { return b.Status != BridgeOnline })
	}
	if session.Bridge == "" && len(bridges) == 1 {
		session.Bridge = bridges[0].ID
	}
	if err := tx.Sessions.Update(session); err != nil {
		return err
	}
	return cmp.Or(tx.startMirror(session), tx.rehouseQueue(session))
}

func (b *Bridge) reaches(session *Session) bool {
	return b.host(session.Host).can(AbilityDeliver, ModeAttached).Supported && (session.Machine == "" || b.Machine == session.Machine)
}

func (tx *tx) startMirror(session *Session) error {
	if session.readsInbox() {
		return nil
	}
	tx.wake(session.ID)
	_, err := tx.order(OrderAttach, session, nil)
	return err
}

// rehouseQueue makes sure that each queued message has one way to its session: the bridge or the inbox.
func (tx *tx) rehouseQueue(session *Session) error {
	err := tx.eachNotice(NoticeFilter{To: &session.ID, Statuses: []NoticeStatus{NoticePending}}, func(n *Notice) error {
		if n.Kind != NoticeMessage {
			return nil
		}
		return tx.settleNotice(n, NoticeClosed, "the session is now reached another way")
	})
	if err != nil || !session.readsInbox() {
		return err
	}
	queued, err := tx.Messages.List(MessageFilter{Session: session.ID, Statuses: []MessageStatus{MessageQueued}}, Window{})
	for _, message := range slices.Backward(queued.Items) {
		tx.notices = append(tx.notices, message.inboxNotice())
	}
	return err
}

func (m *Message) inboxNotice() *Notice {
	return &Notice{Kind: NoticeMessage, Level: LevelSession, From: m.From, FromID: m.FromID, Subject: m.ID.String(), Text: m.Text, About: m.SessionID}
}

// nameOr gives the name that was asked for, or else an unused one made from a stem.
func (tx *tx) nameOr(name, stem string) (string, error) {
	for n := 1; strings.TrimSpace(name) == ""; n++ {
		candidate := strings.TrimSuffix(fmt.Sprintf("%s-%d", stem, n), "-1")
		taken, err := tx.Sessions.ByName(candidate)
		if err != nil {
			return "", err
		}
		if taken == nil {
			name = candidate
		}
	}
	return name, nil
}
