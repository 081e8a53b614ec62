package core

// permitOnMessage refuses a verb that the actor may not use on a message of a session.
func (tx *tx) permitOnMessage(verb string, m *Message, session *Session) error {
	if verb == "cancel" {
		return tx.requireCancellable(m, session)
	}
	switch err := tx.actor.require(mayOwn, verb+" a message"); {
	case err != nil:
		return err
	case verb == "resolve" && m.Status != MessageUnknown:
		return Errorf(Conflict, "%s is %s; only an unknown message can be resolved", m.ID, m.Status)
	case verb == "rewind" && !session.holdsTurn(m):
		return notATurn(m.ID)
	case verb == "rewind":
		return session.requireActive()
	}
	return nil
}

func (tx *tx) requireCancellable(m *Message, session *Session) error {
	need, action := mayNote, "cancel a message"
	if m.FromID != tx.actor.SessionID {
		need, action = mayOwn, "cancel another's message"
	}
	switch err := tx.actor.require(need, action); {
	case err != nil || m.Status == MessageQueued:
		return err
	case !m.Status.inFlight():
		return Errorf(Conflict, "%s is %s, so there is nothing to cancel", m.ID, m.Status)
	}
	return tx.requireStoppable(session, m)
}

func (tx *tx) requireStoppable(session *Session, m *Message) error {
	// Any host can be asked to take back what it has not started; it says if it could not.
	if session.Mode != ModeManaged && m.Status == MessageDelivered {
		if err := tx.requireAbility(session, AbilityStop); err != nil {
			return err
		}
	}
	if m.Into != 0 || m.Mirrored {
		return Errorf(Conflict, "%s is not a turn that wb started; stop its session's turn where it runs, or with `wb session stop`", m.ID)
	}
	return nil
}

// holdsTurn reports whether a message had a turn of its own, now over, in the host's present conversation.
func (s *Session) holdsTurn(m *Message) bool {
	over := m.Status == MessageAnswered || (!m.DeliveredAt.IsZero() && !m.Status.Pending() && m.Status != MessageUnknown)
	return over && m.ID > s.UnboundAt && m.Into == 0 && m.Dropped == ""
}

func notATurn(id MessageID) error {
	return Errorf(NotFound, "%s is not a turn of this conversation; see `wb session history`", id)
}

// presentMessages explains messages, and adds what the caller could do with each.
func (tx *tx) presentMessages(messages []Message) (err error) {
	sessions := map[SessionID]*Session{}
	for i := range messages {
		m := &messages[i]
		if sessions[m.SessionID] == nil {
			if sessions[m.SessionID], err = tx.session(m.SessionID); err != nil {
				return err
			}
		}
		for _, verb := range []string{"cancel", "resolve", "rewind"} {
			switch err := tx.permitOnMessage(verb, m, sessions[m.SessionID]); {
			case err == nil:
				m.Verbs = append(m.Verbs, verb)
			case CodeOf(err) == Internal:
				return err
			}
		}
		if err := tx.explain(m); err != nil {
			return err
		}
	}
	return nil
}
