package core

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
)

// operate has a session's host do something to its conversation, and gives the session afterwards.
func (s SessionService) operate(ctx context.Context, actor Actor, action string, in any, compose func(*tx) (Order, error)) (Session, error) {
	order, err := ask(ctx, s.engine, actor, mayOwn, action, in, compose)
	if err != nil {
		return Session{}, err
	}
	return s.Show(ctx, actor, Ref{ID: order.Session.ID.String()})
}

// Compact has the host shorten a conversation's context.
func (s SessionService) Compact(ctx context.Context, actor Actor, in Ref) (Session, error) {
	return s.operate(ctx, actor, "compact a session", in, func(tx *tx) (Order, error) {
		session, err := tx.sessionFor("compact", in.ID)
		if err != nil {
			return Order{}, err
		}
		return tx.operate(OrderCompact, session)
	})
}

// Fork gives the new session.
func (s SessionService) Fork(ctx context.Context, actor Actor, in SessionFork) (Session, error) {
	return s.operate(ctx, actor, "fork a session", in, func(tx *tx) (Order, error) {
		from, err := tx.sessionFor("fork", in.ID)
		if err != nil {
			return Order{}, err
		}
		source, err := tx.operate(OrderFork, from)
		if err != nil {
			return Order{}, err
		}
		fork := &Session{Mode: ModeManaged, Host: from.Host, Agent: from.Agent, Bridge: from.Bridge, Model: from.Model, Effort: from.Effort, Operation: OrderFork}
		name, err := tx.nameOr(in.Name, from.Name+"-fork")
		if err == nil {
			err = tx.addSession(fork, name, string(RoleExecutor), from.Directory)
		}
		order := tx.newOrder(OrderFork, fork)
		order.From = &source.Session
		return order, err
	})
}

func (tx *tx) learnOfFork(fork *Session, order *StoredOrder, result OrderResult) error {
	from, err := tx.session(order.From.ID)
	if err != nil {
		return err
	}
	from.Operation = ""
	tx.wake(from.ID)
	if err := tx.Sessions.Update(from); err != nil {
		return err
	}
	if result.Outcome != OrderDone {
		return tx.archive(fork)
	}
	turns, err := tx.turns(from)
	for i := 0; err == nil && i < len(turns); i++ {
		turn := &turns[i]
		turn.SessionID, turn.Order, turn.Usage, turn.Into = fork.ID, "", nil, 0
		err = cmp.Or(tx.Messages.Insert(turn), tx.Messages.Update(turn))
	}
	return err
}

// turns gives the messages that the host's present conversation holds, oldest first.
func (tx *tx) turns(session *Session) ([]Message, error) {
	list, err := tx.Messages.List(MessageFilter{Session: session.ID, Kept: true}, Window{})
	slices.Reverse(list.Items)
	return slices.DeleteFunc(list.Items, func(m Message) bool { return !session.holdsTurn(&m) }), err
}

// Rewind drops a conversation's last turns. wb keeps them, marked, out of the session's history.
func (s SessionService) Rewind(ctx context.Context, actor Actor, in SessionRewind) (Session, error) {
	return s.operate(ctx, actor, "rewind a session", in, func(tx *tx) (Order, error) {
		session, err := tx.sessionFor("rewind", in.ID)
		if err != nil {
			return Order{}, err
		}
		order, err := tx.operate(OrderRewind, session)
		if err != nil {
			return order, err
		}
		turns, err := tx.turns(session)
		if err != nil {
			return order, err
		}
		if order.Keep, err = in.kept(turns); err != nil {
			return order, err
		}
		first := turns[order.Keep]
		order.Drop = len(turns) - order.Keep
		order.Message = &OrderMessage{ID: first.ID, UUID: first.UUID}
		if order.Message.Text, err = cleanText("the text", in.Text); in.Regenerate {
			order.Message.Text = first.Text
		}
		return order, err
	})
}

func (in SessionRewind) kept(turns []Message) (int, error) {
	keep := len(turns) - 1
	switch {
	case (in.Keep != nil && in.Before != "") || (in.Regenerate && in.Text != ""):
		return 0, Errorf(Invalid, "give either keep or before, and either new text or regenerate")
	case in.Keep != nil:
		keep = *in.Keep
	case in.Before != "":
		id, err := parseMessageID(in.Before)
		if keep = slices.IndexFunc(turns, func(m Message) bool { return m.ID == id }); err != nil || keep < 0 {
			return 0, cmp.Or(err, notATurn(id))
		}
	case !in.Regenerate && in.Text == "":
		return 0, Errorf(Invalid, "say how far to rewind: how many turns to keep, or the first message to drop")
	}
	if keep < 0 || keep >= len(turns) {
		return 0, Errorf(Invalid, "the conversation has %d turns, so there is nothing to drop after turn %d", len(turns), max(keep, 0))
	}
	return keep, nil
}

func (tx *tx) learnOfRewind(session *Session, order *StoredOrder) error {
	list, err := tx.Messages.List(MessageFilter{Session: session.ID, Kept: true}, Window{})
	var again Message
	for i := 0; err == nil && i < len(list.Items); i++ {
		if m := &list.Items[i]; m.ID >= order.Message.ID && !m.Status.Pending() {
			m.Dropped, again = "rewound", Message{From: OwnerName, Text: order.Message.Text, Attachments: m.Attachments}
			if m.Text == again.Text {
				again.From, again.FromID = m.From, m.FromID
			}
			err = tx.Messages.Update(m)
		}
	}
	tx.emitSession(session, "rewound", "to before "+order.Message.ID.String())
	if err == nil && again.Text != "" && session.Status == SessionActive {
		_, err = tx.queue(session, again)
	}
	return err
}

// Open hands a managed conversation to its host's own interface, where wb follows it as attached.
func (s SessionService) Open(ctx context.Context, actor Actor, in Ref) (Opened, error) {
	order, err := ask(ctx, s.engine, actor, mayOwn, "open a session", in, func(tx *tx) (Order, error) {
		session, err := tx.sessionFor("open", in.ID)
		if err != nil {
			return Order{}, err
		}
		return tx.operate(OrderOpen, session)
	})
	if err != nil {
		return Opened{}, err
	}
	session, err := s.Show(ctx, actor, Ref{ID: order.Session.ID.String()})
	return Opened{Session: session, Command: order.Result.Details.Command}, err
}

func (tx *tx) learnOfOpen(session *Session) error {
	if session.Mode == ModeAttached || session.Status != SessionActive {
		return nil
	}
	session.Mode, session.MirrorStartAt = ModeAttached, tx.now
	tx.emitSession(session, "opened", "")
	return cmp.Or(tx.revokeNamed(session.ID.String()), tx.Sessions.Update(session), tx.startMirror(session))
}

// Delete removes a conversation from its host, archives the session and erases wb's copy of its
// messages. The log keeps its short summaries.
func (s SessionService) Delete(ctx context.Context, actor Actor, in Ref) (Session, error) {
	return s.operate(ctx, actor, "delete a session", in, func(tx *tx) (Order, error) {
		session, err := tx.sessionFor("delete", in.ID)
		if err != nil {
			return Order{}, err
		}
		return tx.operate(OrderDelete, session)
	})
}

func (tx *tx) learnOfDelete(session *Session) error {
	session.NativeID = ""
	err := tx.Sessions.Update(session)
	if err == nil && session.Status == SessionActive {
		err = tx.archive(session)
	}
	if err != nil {
		return err
	}
	tx.emitSession(session, "deleted", "")
	return tx.Messages.Erase(session.ID)
}

// RestartQueue gets a session's messages moving: it lifts a usage limit's hold, or has the host
// start a queue of its own that has stopped.
func (s SessionService) RestartQueue(ctx context.Context, actor Actor, in Ref) (Session, error) {
	session, err := s.Show(ctx, actor, in)
	if err == nil && !session.ResetsAt.IsZero() {
		return s.change(ctx, actor, "restart", in.ID, in, (*tx).liftHold)
	}
	return s.operate(ctx, actor, "restart a queue", in, func(tx *tx) (Order, error) { return tx.look(OrderRestartQueue, "restart", in.ID) })
}

// Inspect looks inside a conversation.
func (s SessionService) Inspect(ctx context.Context, actor Actor, in Ref) (Inspection, error) {
	order, err := ask(ctx, s.engine, actor, mayPlan, "inspect a session", in, func(tx *tx) (Order, error) { return tx.look(OrderInspect, "inspect", in.ID) })
	if err != nil {
		return Inspection{}, err
	}
	session, err := s.Show(ctx, actor, in)
	inspection := order.Result.Details.Inspection
	session.Usage.add(&TurnUsage{ContextUsed: inspection.Usage.ContextUsed, ContextSize: inspection.Usage.ContextSize})
	inspection.Usage = session.Usage
	return inspection, err
}

// look makes an order that may run beside a turn.
func (tx *tx) look(kind OrderKind, verb, name string) (Order, error) {
	session, err := tx.sessionFor(verb, name)
	if err != nil {
		return Order{}, err
	}
	return tx.newOrder(kind, session), nil
}

// Models lists what a host offers.
func (s SessionService) Models(ctx context.Context, actor Actor, in HostQuery) (List[Model], error) {
	order, err := ask(ctx, s.engine, actor, mayPlan, "list a host's models", in, func(tx *tx) (Order, error) { return tx.askHost(OrderModels, in, AbilityModels) })
	if err != nil {
		return List[Model]{}, err
	}
	return wholeList(order.Result.Details.Models), nil
}

// Discover lists a host's own conversations in the directories that its bridge allows.
func (s SessionService) Discover(ctx context.Context, actor Actor, in HostQuery) (List[Discovered], error) {
	order, err := ask(ctx, s.engine, actor, mayOwn, "discover sessions", in, func(tx *tx) (Order, error) { return tx.askHost(OrderDiscover, in, AbilityDiscover) })
	if err != nil {
		return List[Discovered]{}, err
	}
	return read(ctx, s.engine, actor, mayOwn, "discover sessions", func(tx *tx) (List[Discovered], error) {
		found := order.Result.Details.Discovered
		for i := range found {
			session, err := tx.Sessions.ByNativeID(order.Session.Host, found[i].ID)
			if err != nil {
				return List[Discovered]{}, err
			}
			if found[i].Session = ""; session != nil {
				found[i].Session = session.Name
			}
		}
		return sequenced(tx, wholeList(found), nil)
	})
}

// askHost makes an order that concerns a host, and no session.
func (tx *tx) askHost(kind OrderKind, in HostQuery, ability AbilityName) (_ Order, err error) {
	place := &Session{Mode: ModeManaged, Host: strings.ToLower(strings.TrimSpace(in.Host))}
	if place.Bridge, err = tx.bridgeFor(place.Host, strings.TrimSpace(in.Bridge)); err != nil {
		return Order{}, err
	}
	bridges, err := tx.Bridges.List()
	if slices.ContainsFunc(bridges, func(b Bridge) bool { return b.ID == place.Bridge && b.Status == BridgeOffline }) {
		return Order{}, Errorf(Conflict, "bridge %s is offline; start it with `wb up`, then try again", place.Bridge)
	}
	return tx.newOrder(kind, place), cmp.Or(err, tx.requireAbility(place, ability))
}

// unbind parts a session from its conversation on the host. Its history stays in wb.
func (tx *tx) unbind(session *Session) error {
	latest, err := tx.Messages.List(MessageFilter{Session: session.ID, Statuses: []MessageStatus{MessageAnswered, MessageFailed, MessageCancelled, MessageUnknown}}, Window{Limit: 1})
	if len(latest.Items) > 0 {
		session.UnboundAt = latest.Items[0].ID
	}
	if err == nil && session.Bridge != "" {
		_, err = tx.order(OrderDetach, session, nil)
	}
	if err == nil {
		session.BoundAt, err = tx.Orders.NextSerial()
	}
	session.NativeID, session.HostState, session.MirrorStartAt, session.Facts.ModelReplied = "", HostState{}, time.Time{}, Fact{}
	session.Usage.ContextUsed, session.Problem, session.ProblemDetail = nil, "", ""
	return err
}
