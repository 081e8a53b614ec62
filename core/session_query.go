package core

import (
	"cmp"
	"strings"
)

// derive works out a session's activity. Only a turn that the host has taken counts as work.
func (s *Session) derive() *Session {
	s.InFlight, s.Activity, s.Wait, s.Why = s.Typed, ActivityUnknown, "", ""
	if s.Facts.BridgeOnline.Holds {
		if s.Wait, s.Why = s.HostState.Wait, s.HostState.Why; s.HeadWait != "" && s.Wait != WaitOwnPrompt {
			s.Wait, s.Why = s.HeadWait, s.HeadWhy
		}
	}
	if s.HeadStatus.inFlight() {
		s.InFlight = s.Head
	}
	switch {
	case s.Status != SessionActive:
	case s.HeadStatus == MessageUnknown || s.Prompt != 0:
		s.Activity = ActivityNeedsYou
	case !s.Facts.BridgeOnline.Holds:
	case s.Wait == WaitOwnPrompt || s.queueStuck():
		s.Activity = ActivityNeedsYou
	case s.Mode == ModeAttached && s.HeadStatus != MessageDelivered && !s.stuck():
		s.Activity = cmp.Or(s.HostState.Activity, ActivityUnknown)
	case s.HeadStatus == MessageSending:
	case s.HeadStatus == MessageDelivered:
		s.Activity = ActivityWorking
	case s.stuck():
		s.Activity = ActivityNeedsYou
	case s.NativeID != "":
		s.Activity = ActivityIdle
	}
	return s
}

// queueStuck reports whether the chain of command has mail that its host will not start by itself.
func (s *Session) queueStuck() bool {
	return (s.Role == RoleController || s.Role == RoleDeputy) && (s.HeadWait == WaitQueuePaused || s.HeadWait == WaitNotOpen)
}

// hostAttention lists the attached sessions that only the person can get going.
func hostAttention(sessions []Session) (items []Attention) {
	for _, s := range sessions {
		item := Attention{Kind: AttentionOwnPrompt, Subject: s.ID.String(), SessionID: s.ID, Title: s.Name, Detail: clip(s.Why, maxSummaryChars)}
		if s.Wait != WaitOwnPrompt {
			item.Kind = AttentionQueueStuck
		}
		if s.Wait == WaitOwnPrompt || (s.Wait != "" && s.queueStuck()) {
			items = append(items, item)
		}
	}
	return items
}

// readsInbox reports whether wb has no way to deliver to the session.
func (s *Session) readsInbox() bool { return s.Bridge == "" }

// stuck reports whether the session has a problem that only the person can fix.
func (s *Session) stuck() bool {
	return s.Problem == ProblemAuthMissing || s.Problem == ProblemHostMissing || s.Problem == ProblemStartFailed || (s.Problem != "" && s.Mode == ModeManaged && s.NativeID == "")
}

func (tx *tx) session(id SessionID) (*Session, error) {
	session, err := tx.Sessions.Get(id)
	if err != nil {
		return nil, err
	}
	if session == nil {
		return nil, Errorf(NotFound, "there is no session %s; see `wb session list --all`", id)
	}
	return session.derive(), nil
}

func (tx *tx) findSession(name string) (*Session, error) {
	if id, err := parseSessionID(name); err == nil {
		return tx.session(id)
	}
	session, err := tx.Sessions.ByName(strings.TrimSpace(name))
	if err != nil {
		return nil, err
	}
	if session == nil {
		return nil, Errorf(NotFound, "there is no session named %q; see `wb session list`", clip(name, maxNameChars))
	}
	return session.derive(), nil
}

func (tx *tx) activeSession(name string) (*Session, error) {
	session, err := tx.findSession(name)
	if err == nil {
		err = session.requireActive()
	}
	return session, err
}

func (tx *tx) sessions(all bool, window Window) (List[Session], error) {
	list, err := tx.Sessions.List(all, window)
	for i := range list.Items {
		list.Items[i].derive()
	}
	return list, err
}

// optionalSession gives the id of the session named, or 0 for a blank name.
func (tx *tx) optionalSession(name string) (SessionID, error) {
	if strings.TrimSpace(name) == "" {
		return 0, nil
	}
	session, err := tx.findSession(name)
	if err != nil {
		return 0, err
	}
	return session.ID, nil
}
