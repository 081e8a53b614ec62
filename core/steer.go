package core

import "cmp"

// steer puts a message into the turn that a session is running. With none running it is an ordinary message.
func (tx *tx) steer(target *Session, message Message) (Message, error) {
	if target.HeadStatus != MessageDelivered {
		return tx.queue(target, message)
	}
	if err := tx.permitOnSession("steer", target); err != nil {
		return Message{}, err
	}
	turn, err := tx.message(target.Head)
	if err != nil {
		return Message{}, err
	}
	if err := tx.insertMessage(target, &message); err != nil {
		return Message{}, err
	}
	order := tx.newOrder(OrderSteer, target)
	order.Message, order.Turn = message.forOrder(), &OrderMessage{ID: turn.ID, UUID: turn.UUID}
	message.Status, message.Into, message.Order = MessageSending, turn.ID, order.ID
	tx.emitMessage(&message, message.Text)
	return message, cmp.Or(tx.Orders.Insert(order), tx.Messages.Update(&message))
}

// advanceSteered moves on a message that was put into another's turn. It ends as that turn does.
func (tx *tx) advanceSteered(message *Message, result OrderResult) error {
	switch result.Outcome {
	case OrderDone, OrderDelivered:
		turn, err := tx.message(message.Into)
		if err != nil {
			return err
		}
		if message.Status, message.DeliveredAt = MessageDelivered, tx.now; !turn.Status.inFlight() {
			return tx.endWith(turn, message)
		}
		tx.emitMessage(message, message.Text)
		return tx.Messages.Update(message)
	case OrderNotSent:
		message.Status, message.Into = MessageQueued, 0
		tx.emitMessage(message, "its turn had ended, so it waits as an ordinary message")
		return tx.leaveFlight(message)
	case OrderUnknown:
		message.Status, message.Why = MessageUnknown, cmp.Or(result.Why, "nothing shows whether the model saw it")
		tx.emitMessage(message, message.Why)
		return tx.Messages.Update(message)
	default:
		return tx.settle(message, MessageFailed, cmp.Or(result.Why, "the bridge said "+string(result.Outcome)))
	}
}

func (tx *tx) endSteered(turn *Message) error {
	steered, err := tx.Messages.List(MessageFilter{Session: turn.SessionID, Statuses: []MessageStatus{MessageDelivered}}, Window{})
	for i := 0; err == nil && i < len(steered.Items); i++ {
		if steered.Items[i].Into == turn.ID {
			err = tx.endWith(turn, &steered.Items[i])
		}
	}
	return err
}

func (tx *tx) endWith(turn, steered *Message) error {
	if turn.Status == MessageAnswered {
		return tx.settle(steered, MessageAnswered, "it went into the turn of "+turn.ID.String()+", which holds the reply")
	}
	return tx.settle(steered, MessageCancelled, "it went into the turn of "+turn.ID.String()+", which is "+string(turn.Status))
}
