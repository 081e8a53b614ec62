package core

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

// MessageService holds the use cases of messages.
type MessageService struct{ engine *engine }

// List gives a page of messages, newest first.
func (s MessageService) List(ctx context.Context, actor Actor, in MessageList) (List[Message], error) {
	return read(ctx, s.engine, actor, mayRead, "list messages", func(tx *tx) (list List[Message], err error) {
		window, err := in.window()
		if err != nil {
			return list, err
		}
		filter := MessageFilter{Kept: in.Kept}
		if filter.Search, err = cleanLine("search", in.Search); err != nil {
			return list, err
		}
		filter.Statuses, err = parseChoices("message status", in.Status,
			MessageQueued, MessageSending, MessageDelivered, MessageAnswered, MessageFailed, MessageCancelled, MessageUnknown)
		if err != nil {
			return list, err
		}
		if filter.Session, err = tx.optionalSession(in.Session); err != nil {
			return list, err
		}
		list, err = tx.Messages.List(filter, window)
		if err == nil {
			err = tx.presentMessages(list.Items)
		}
		return sequenced(tx, list, err)
	})
}

// Show gives one message.
func (s MessageService) Show(ctx context.Context, actor Actor, in Ref) (Message, error) {
	return read(ctx, s.engine, actor, mayRead, "read a message", func(tx *tx) (Message, error) {
		id, err := parseMessageID(in.ID)
		if err != nil {
			return Message{}, err
		}
		message, err := tx.message(id)
		if err != nil {
			return Message{}, err
		}
		shown := []Message{*message}
		err = tx.presentMessages(shown)
		return shown[0], err
	})
}

// Send queues text for a session, or for the controller if none is named.
func (s MessageService) Send(ctx context.Context, actor Actor, in MessageSend) (Message, error) {
	return write(ctx, s.engine, actor, mayNote, "send a message", in, func(tx *tx) (Message, error) {
		if in.Wait && actor.SessionID != 0 {
			return Message{}, Errorf(Forbidden, "a session cannot wait for a reply, since two could wait for each other; send without --wait and end your turn")
		}
		text, err := requiredText("the message", in.Text)
		if err != nil {
			return Message{}, err
		}
		target, err := tx.addressee(in.Session)
		if err != nil {
			return Message{}, err
		}
		if err := tx.speakTo(target); err != nil {
			return Message{}, err
		}
		message := Message{From: actor.Name, FromID: actor.SessionID, Text: text}
		if message.Attachments, err = tx.attachments(target, in.Attachments); err != nil {
			return Message{}, err
		}
		if !in.Now {
			return tx.queue(target, message)
		}
		if err := actor.require(mayOwn, "steer a running turn"); err != nil {
			return Message{}, err
		}
		return tx.steer(target, message)
	})
}

func (tx *tx) addressee(name string) (*Session, error) {
	if strings.TrimSpace(name) != "" {
		return tx.activeSession(name)
	}
	controller, err := tx.Sessions.ByRole(RoleController)
	if err == nil && controller == nil {
		err = Errorf(Conflict, "there is no controller to take a request; start one with `wb session new NAME --host codex --role controller`")
	}
	return controller, err
}

func (tx *tx) insertMessage(target *Session, message *Message) error {
	message.UUID, message.Status, message.CreatedAt = uuid.NewString(), MessageQueued, tx.now
	message.Session, message.SessionID = target.Name, target.ID
	return tx.Messages.Insert(message)
}

func (tx *tx) queue(target *Session, message Message) (Message, error) {
	if err := tx.insertMessage(target, &message); err != nil {
		return Message{}, err
	}
	tx.emitMessage(&message, message.Text)
	if target.readsInbox() {
		tx.notices = append(tx.notices, message.inboxNotice())
	}
	if err := tx.dispatch(target.ID); err != nil {
		return Message{}, err
	}
	return tx.explained(message.ID)
}

// Cancel withdraws a queued message, or asks the bridge to stop the turn of one in flight.
func (s MessageService) Cancel(ctx context.Context, actor Actor, in Ref) (Message, error) {
	return s.change(ctx, actor, mayNote, "cancel", in.ID, in, func(tx *tx, message *Message, session *Session) error {
		if message.Status == MessageQueued {
			when, err := tx.whenWithdrawn(message)
			if err != nil {
				return err
			}
			return tx.settle(message, MessageCancelled, "cancelled by "+actor.Name+" "+when)
		}
		return tx.stopTurn(session, message)
	})
}

// readInInbox reports whether `wb inbox` has shown a message that is still queued.
func (tx *tx) readInInbox(message *Message) (bool, error) {
	notices, err := tx.Notices.List(NoticeFilter{Subjects: []string{message.ID.String()}, Kind: NoticeMessage}, Window{})
	return slices.ContainsFunc(notices.Items, func(n Notice) bool { return n.Shown }), err
}

// whenWithdrawn says how far a queued message got, since a session that has read one may act on it.
func (tx *tx) whenWithdrawn(message *Message) (string, error) {
	if read, err := tx.readInInbox(message); !read {
		return "before it was sent", err
	}
	return "after it was read in " + message.Session + "'s inbox, so it may have been acted on", nil
}

// Resolve settles an unknown message on the person's word. Resending gives the new message.
func (s MessageService) Resolve(ctx context.Context, actor Actor, in MessageResolve) (Message, error) {
	return s.change(ctx, actor, mayOwn, "resolve", in.ID, in, func(tx *tx, message *Message, target *Session) error {
		as, err := parseChoice("way to resolve a message", in.As, "answered", "drop", "resend")
		if err != nil {
			return err
		}
		switch as {
		case "answered":
			return tx.settle(message, MessageAnswered, "marked as answered by "+actor.Name+"; wb did not see the reply")
		case "drop":
			return tx.settle(message, MessageCancelled, "dropped by "+actor.Name+"; the model may have seen it")
		}
		if message.WakeUp {
			return tx.settle(message, MessageCancelled, "its notices go in the next wake-up")
		}
		if err := target.requireActive(); err != nil {
			return err
		}
		again, err := tx.queue(target, Message{From: message.From, FromID: message.FromID, Awaited: message.Awaited, Text: message.Text, Attachments: message.Attachments})
		if err == nil {
			err = tx.carryOver(message.ID, again.ID)
		}
		if err != nil {
			return err
		}
		err = tx.settle(message, MessageCancelled, "sent again as "+again.ID.String()+" by "+actor.Name)
		message.ID = again.ID
		return cmp.Or(err, tx.dispatch(target.ID))
	})
}

// change runs do on a message, if the actor may use the verb on it, and gives the one whose id it leaves there.
func (s MessageService) change(ctx context.Context, actor Actor, need access, verb, name string, in any, do func(*tx, *Message, *Session) error) (Message, error) {
	return write(ctx, s.engine, actor, need, verb+" a message", in, func(tx *tx) (Message, error) {
		id, err := parseMessageID(name)
		if err != nil {
			return Message{}, err
		}
		message, err := tx.message(id)
		if err != nil {
			return Message{}, err
		}
		session, err := tx.session(message.SessionID)
		if err != nil {
			return Message{}, err
		}
		if err := tx.permitOnMessage(verb, message, session); err != nil {
			return Message{}, err
		}
		if err := do(tx, message, session); err != nil {
			return Message{}, err
		}
		return tx.explained(message.ID)
	})
}

func (tx *tx) message(id MessageID) (*Message, error) {
	message, err := tx.Messages.Get(id)
	if err == nil && message == nil {
		err = Errorf(NotFound, "there is no message %s; see `wb message list`", id)
	}
	return message, err
}

func (tx *tx) explained(id MessageID) (Message, error) {
	message, err := tx.message(id)
	if err != nil {
		return Message{}, err
	}
	err = tx.explain(message)
	return *message, err
}

// explain adds to a pending message what is true only now: why it waits, and its reply so far.
// The result must not be stored.
func (tx *tx) explain(message *Message) error {
	if !message.Status.Pending() {
		return nil
	}
	session, err := tx.session(message.SessionID)
	if err != nil {
		return err
	}
	if live := tx.engine.feed.replySoFar(message.ID); live.Message != 0 {
		message.Reply, message.Steps = live.Text, live.Steps
	}
	switch {
	case session.readsInbox():
		if read, err := tx.readInInbox(message); read || err != nil {
			message.Wait, message.Why = "", session.Name+" has read it in its inbox, and not yet acknowledged it"
			return err
		}
		message.Wait, message.Why = WaitInbox, session.Name+" is "+string(session.Mode)+", and gets it when it runs `wb inbox`"
	case !session.Facts.BridgeOnline.Holds:
		message.Wait, message.Why = WaitBridgeOffline, "bridge "+session.Bridge+" is offline; start it with `wb up`"
	case message.Status == MessageDelivered && message.Reply == "":
		message.Why = joinNonBlank("no reply for "+tx.now.Sub(message.DeliveredAt).Round(time.Second).String(), message.Why)
	case message.Status != MessageQueued:
	case session.HeadStatus == MessageUnknown:
		message.Wait, message.Why = WaitUnknownAhead, "nothing shows what became of "+session.Head.String()+"; see `wb message resolve --help`"
	case !session.ResetsAt.IsZero():
		message.Wait, message.Why = WaitLimit, session.Host+" has met its usage limit, which resets at "+session.ResetsAt.Format(time.RFC3339)
	case session.Operation != "":
		message.Wait, message.Why = WaitBusy, session.Name+" is busy with an order to "+string(session.Operation)
	case session.Paused && !isPerson(message.From):
		message.Wait, message.Why = WaitPaused, session.Name+" is paused; see `wb resume`"
	case !message.RetryAt.IsZero():
		message.Wait, message.Why = WaitRetry, "it did not reach the host, and will be tried again: "+message.Why
	default:
		message.Wait, message.Why = WaitBusy, session.Name+" has an earlier message to answer"
	}
	return tx.explainBudget(message)
}

func (tx *tx) emitMessage(message *Message, summary string) {
	tx.emit(Event{Kind: "message." + string(message.Status), Subject: message.ID.String(), SessionID: message.SessionID, Summary: summary})
}
