package core

import (
	"cmp"
	"fmt"
	"time"
)

const (
	maxTries   = 3
	firstRetry = 2 * time.Second
)

// dispatch sends a session's next message, or with none a wake-up, if its bridge is there and
// nothing holds up its queue.
// While the bridge is away a message stays queued, where it can still be cancelled.
func (tx *tx) dispatch(id SessionID) error {
	session, err := tx.session(id)
	if err != nil || session.Status != SessionActive || !session.Facts.BridgeOnline.Holds || session.Head != 0 ||
		session.Operation != "" || !session.ResetsAt.IsZero() {
		return err
	}
	held, err := tx.holdsAutomaticTurns(session)
	if err != nil {
		return err
	}
	message, err := tx.Messages.NextQueued(id, held)
	if err == nil && message == nil && !held {
		message, err = tx.wakeUp(session)
	}
	if err != nil || message == nil || !message.RetryAt.IsZero() {
		return err
	}
	message.Order, err = tx.order(OrderDeliver, session, message.forOrder())
	if err != nil {
		return err
	}
	message.Status, message.Why, message.HoldsQueue, message.TimeoutAt = MessageSending, "", true, tx.dueIn(queueTimeout)
	tx.emitMessage(message, message.Text)
	return tx.Messages.Update(message)
}

func (m *Message) forOrder() *OrderMessage {
	return &OrderMessage{ID: m.ID, UUID: m.UUID, Text: m.prompt(), Attachments: m.Attachments, WakeUp: m.WakeUp}
}

// prompt is what the model sees. A session's words are labelled, so that they cannot pass for the person's.
func (m *Message) prompt() string {
	if m.FromID == 0 {
		return m.Text
	}
	if m.Awaited {
		return fmt.Sprintf("[wb] Request %s from the session %s, not from the person. Your reply goes back to it.\n\n%s", m.ID, m.From, m.Text)
	}
	return fmt.Sprintf("[wb] Message %s from the session %s, not from the person. To answer it, run `wb send %s TEXT`.\n\n%s", m.ID, m.From, m.From, m.Text)
}

// settle ends a message, and sends the session's next.
func (tx *tx) settle(message *Message, status MessageStatus, why string) error {
	message.Status, message.Wait, message.Why, message.SettledAt = status, "", why, tx.now
	hadTurn := message.HoldsQueue || message.WakeUp
	message.HoldsQueue, message.RetryAt = false, time.Time{}
	tx.emitMessage(message, cmp.Or(why, message.Reply))
	if err := tx.Orders.Settle(message.Order, nil); err != nil {
		return err
	}
	if hadTurn {
		if err := cmp.Or(tx.endTurn(message), tx.endSteered(message)); err != nil {
			return err
		}
	}
	return tx.leaveFlight(message)
}

func (tx *tx) leaveFlight(message *Message) error {
	id := message.ID
	tx.afterCommit(func() { tx.engine.feed.endReply(id) })
	tx.wake(message.SessionID)
	message.TimeoutAt = time.Time{}
	return tx.Messages.Update(message)
}

// withdraw cancels a message that is queued, or has its turn stopped. One that has ended is left alone.
func (tx *tx) withdraw(message *Message, why string) error {
	if message.Status == MessageQueued {
		return tx.settle(message, MessageCancelled, why)
	}
	session, err := tx.session(message.SessionID)
	if err != nil || !message.Status.inFlight() {
		return err
	}
	return tx.stopTurn(session, message)
}

func (tx *tx) stopTurn(session *Session, message *Message) error {
	if err := tx.requireStoppable(session, message); err != nil {
		return err
	}
	tx.emitSession(session, "stopping", message.ID.String())
	// A stopped message must not come back as a retry.
	message.Tries = maxTries
	if err := tx.Messages.Update(message); err != nil {
		return err
	}
	_, err := tx.order(OrderStop, session, &OrderMessage{ID: message.ID, UUID: message.UUID})
	return err
}

func (tx *tx) failPendingMessages(session *Session) error {
	pending, err := tx.Messages.List(MessageFilter{Session: session.ID, Statuses: []MessageStatus{MessageQueued, MessageSending, MessageDelivered}}, Window{})
	for i := len(pending.Items) - 1; err == nil && i >= 0; i-- {
		message := &pending.Items[i]
		when, err := tx.whenWithdrawn(message)
		if err != nil {
			return err
		}
		why := session.Name + " was archived " + when
		if message.Status.inFlight() {
			message.Reply, why = tx.engine.feed.replySoFar(message.ID).Text, session.Name+" was archived during this turn; the model may have seen it"
		}
		if err := tx.settle(message, MessageFailed, why); err != nil {
			return err
		}
	}
	return err
}

// advance moves a message on by what its bridge says of it.
func (tx *tx) advance(message *Message, result OrderResult) error {
	message.Reply = cmp.Or(result.Reply, message.Reply)
	if result.settles() {
		message.Steps, message.Usage = cleanSteps(result.Details.Steps), result.Usage
	}
	switch result.Outcome {
	case OrderWaiting:
		return tx.keepWaiting(message, result)
	case OrderDelivered:
		if (message.Status == MessageDelivered && message.Why == result.Why) || !message.HoldsQueue {
			return nil
		}
		message.Status, message.Wait, message.Why = MessageDelivered, "", result.Why
		message.DeliveredAt, message.TimeoutAt = cmp.Or(message.DeliveredAt, tx.now), time.Time{}
		tx.emitMessage(message, cmp.Or(result.Why, message.Text))
		return tx.Messages.Update(message)
	case OrderDone:
		return tx.settle(message, MessageAnswered, "")
	case OrderCancelled:
		return tx.settle(message, MessageCancelled, cmp.Or(result.Why, "the turn was stopped"))
	case OrderUnknown:
		return tx.loseTrack(message, result)
	case OrderNotSent:
		if message.Tries++; message.Tries < maxTries && message.Status == MessageSending && !message.WakeUp {
			return tx.requeue(message, result.Why)
		}
	case OrderFailed, OrderUnsupported:
	}
	return tx.settle(message, MessageFailed, cmp.Or(result.Why, "the bridge said "+string(result.Outcome)+" and gave no reason"))
}

// keepWaiting records why a host has not started a turn. Waiting behind other work is no timeout.
func (tx *tx) keepWaiting(message *Message, result OrderResult) error {
	if message.Status == MessageDelivered || !message.HoldsQueue || (message.Wait == result.Wait && message.Why == result.Why) {
		return nil
	}
	message.Status, message.Wait, message.Why, message.TimeoutAt = MessageSending, result.Wait, result.Why, tx.dueIn(queueTimeout)
	if result.Wait == WaitCapacity || result.Wait == WaitHostBusy || result.Wait == WaitOwnPrompt {
		message.TimeoutAt = time.Time{}
	}
	tx.emitMessage(message, message.Why)
	return tx.Messages.Update(message)
}

func (tx *tx) loseTrack(message *Message, result OrderResult) error {
	holds := message.HoldsQueue && !result.HostIdle
	if message.Status == MessageUnknown && holds == message.HoldsQueue {
		return nil
	}
	message.Status, message.Wait, message.HoldsQueue = MessageUnknown, "", holds
	message.Why = cmp.Or(result.Why, "nothing shows whether the model saw it")
	tx.emitMessage(message, message.Why)
	tx.notify(Notice{Kind: NoticeUnknown, Subject: message.ID.String(), Title: clip(message.Text, maxSummaryChars), Text: message.Why, About: message.SessionID, Once: "unknown " + message.ID.String()})
	if err := cmp.Or(tx.endTurn(message), tx.endSteered(message)); err != nil {
		return err
	}
	return tx.leaveFlight(message)
}

func (tx *tx) requeue(message *Message, why string) error {
	message.Status, message.Wait, message.Why, message.HoldsQueue = MessageQueued, "", why, false
	message.TimeoutAt, message.RetryAt = time.Time{}, tx.dueIn(firstRetry<<(2*(message.Tries-1)))
	tx.emitMessage(message, why)
	return tx.Messages.Update(message)
}

func (tx *tx) retryMessages() error { return tx.retryMessagesDueBy(tx.now) }

func (tx *tx) retryMessagesDueBy(limit time.Time) error {
	due, err := tx.Messages.List(MessageFilter{RetryBy: limit}, Window{})
	for i := 0; err == nil && i < len(due.Items); i++ {
		due.Items[i].RetryAt = time.Time{}
		err = tx.leaveFlight(&due.Items[i])
	}
	return err
}
