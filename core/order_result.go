package core

import "cmp"

func (r OrderResult) checked() (_ OrderResult, err error) {
	r.Reply, r.Why, r.Details = cutMiddle(r.Reply), clip(r.Why, maxReasonChars), cmp.Or(r.Details, &OrderDetails{})
	r.Outcome, err = parseChoice("outcome", string(r.Outcome),
		OrderWaiting, OrderDelivered, OrderDone, OrderFailed, OrderNotSent, OrderCancelled, OrderUnknown, OrderUnsupported)
	if err == nil && r.Problem != "" {
		r.Problem, err = parseChoice("problem", string(r.Problem),
			ProblemAuthMissing, ProblemRateLimited, ProblemQueueTimeout, ProblemPermissionDenied, ProblemHostMissing, ProblemStartFailed)
	}
	return r, err
}

func (r OrderResult) running() bool { return r.Outcome == OrderWaiting || r.Outcome == OrderDelivered }

// settles reports whether the result is the last word on a turn.
func (r OrderResult) settles() bool { return !r.running() && (r.Outcome != OrderUnknown || r.HostIdle) }

func (tx *tx) applyResult(order *StoredOrder, result OrderResult) error {
	if order.Kind == OrderDeliver || order.Kind == OrderSteer {
		return tx.applyToMessage(order, result)
	}
	if order.Settled || result.running() {
		return nil
	}
	tx.afterCommit(tx.engine.answered.raise)
	if err := tx.Orders.Settle(order.ID, &result); err != nil {
		return err
	}
	switch {
	case order.Kind == OrderGit:
		return tx.learnOfGit(order, result)
	case order.Kind == OrderDefinition:
		return tx.learnOfDefinitions(order, result)
	case order.Kind == OrderScratch:
		return tx.learnOfScratch(order, result)
	case order.Kind == OrderPost:
		return tx.learnOfPost(order, result)
	case order.Session.ID == 0:
		return nil
	}
	session, err := tx.session(order.Session.ID)
	if err != nil {
		return err
	}
	switch order.Kind {
	case OrderRelease:
		return tx.learnOfRelease(session, result)
	case OrderAnswerPrompt:
		return tx.learnOfAnswer(order, result)
	case OrderStart, OrderAttach:
		if result.Outcome != OrderDone {
			result.Problem = cmp.Or(result.Problem, ProblemStartFailed)
		}
		return tx.learn(session, order, result)
	case OrderFork, OrderRewind, OrderCompact, OrderOpen, OrderDelete:
		return tx.endOperation(session, order, result)
	default:
		return nil
	}
}

func (tx *tx) applyToMessage(order *StoredOrder, result OrderResult) error {
	message, err := tx.message(order.Message.ID)
	if err != nil || message.Order != order.ID || (!message.Status.inFlight() && message.Status != MessageUnknown) {
		return err
	}
	if order.Kind == OrderSteer {
		if order.Settled && message.Status != MessageUnknown {
			return nil
		}
		return cmp.Or(tx.Orders.Settle(order.ID, nil), tx.advanceSteered(message, result))
	}
	if result.settles() {
		if err := tx.Orders.Settle(order.ID, nil); err != nil {
			return err
		}
	}
	session, err := tx.session(order.Session.ID)
	if err != nil {
		return err
	}
	if result.Outcome == OrderDone || result.Reply != "" {
		session.Facts.ModelReplied = Fact{Holds: true, At: tx.now}
	}
	if result.settles() && result.Outcome != OrderUnknown {
		session.Usage.add(result.Usage)
		if err := tx.countTurn(message, result); err != nil {
			return err
		}
	}
	if err := tx.learn(session, order, result); err != nil {
		return err
	}
	return tx.advance(message, result)
}

// learn records what a result says of its session, unless the session has left that conversation.
func (tx *tx) learn(session *Session, order *StoredOrder, result OrderResult) (err error) {
	if order.Serial < session.BoundAt {
		return nil
	}
	if result.NativeID != "" && result.NativeID != session.NativeID {
		session.NativeID = result.NativeID
		tx.emitSession(session, "started", session.Host+" "+session.NativeID)
	}
	session.Directory = cmp.Or(result.Directory, session.Directory)
	switch {
	case result.Problem != "":
		err = tx.setProblem(session, result.Problem, result.Why)
	case order.Kind == OrderDeliver && result.Outcome == OrderDone, session.Problem == ProblemQueueTimeout && result.Outcome != OrderWaiting:
		err = tx.setProblem(session, "", "")
	}
	if err := cmp.Or(err, tx.Sessions.Update(session)); err != nil || result.Problem != ProblemRateLimited {
		return err
	}
	return tx.holdHost(session, result.ResetsAt, result.Why)
}

// endOperation lets a session's messages go again, and records what its order changed.
func (tx *tx) endOperation(session *Session, order *StoredOrder, result OrderResult) error {
	session.Operation = ""
	session.Usage.add(result.Usage)
	tx.wake(session.ID)
	if err := cmp.Or(tx.learn(session, order, result), tx.countOperation(session.ID, result.Usage)); err != nil {
		return err
	}
	switch {
	case order.Kind == OrderFork:
		return tx.learnOfFork(session, order, result)
	case result.Outcome != OrderDone:
		tx.emitSession(session, "problem", joinNonBlank(string(order.Kind)+" ended as "+string(result.Outcome), result.Why))
	case order.Kind == OrderRewind:
		return tx.learnOfRewind(session, order)
	case order.Kind == OrderOpen:
		return tx.learnOfOpen(session)
	case order.Kind == OrderDelete:
		return tx.learnOfDelete(session)
	default:
		tx.emitSession(session, "compacted", "")
	}
	return nil
}
