package core

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"
)

// order asks something of a session's bridge, and gives the order's id.
func (tx *tx) order(kind OrderKind, session *Session, message *OrderMessage) (string, error) {
	order := tx.newOrder(kind, session)
	order.Message = message
	return order.ID, tx.Orders.Insert(order)
}

// newOrder makes an order for the caller to finish and insert.
func (tx *tx) newOrder(kind OrderKind, session *Session) Order {
	tx.afterCommit(tx.engine.ordered.raise)
	return Order{
		ID: uuid.NewString(), Kind: kind, Bridge: session.Bridge,
		Session: OrderSession{
			ID: session.ID, Name: session.Name, Role: session.Role, Host: session.Host,
			NativeID: session.NativeID, Directory: session.Directory, Instructions: session.instructions(),
		},
	}
}

func (s *Session) instructions() string {
	if s.Role == RoleConsult {
		return consultInstructions(s.Decision)
	}
	return fmt.Sprintf("You are the session %s (role: %s) in a wb workbench, which tracks this project's work, and you are attached already. "+
		"Follow the project-agent-control skill. Run `wb brief` first, and again after a compaction: it gives your role, your tasks and what to do next. "+
		"Run each wb command alone, with no pipe, redirect or variable.", s.Name, s.Role)
}

// Result records what became of an order. Posting a result again changes nothing.
func (s BridgeService) Result(ctx context.Context, actor Actor, in OrderResult) (None, error) {
	actor.Key = "" // The order's own state makes a repeat harmless.
	return write(ctx, s.engine, actor, mayBridge, "post an order's result", None{}, func(tx *tx) (None, error) {
		order, err := tx.ownOrder(in.ID)
		if err != nil {
			return None{}, err
		}
		if in, err = in.checked(); err != nil {
			return None{}, err
		}
		return None{}, tx.applyResult(order, in)
	})
}

func (r OrderResult) checked() (_ OrderResult, err error) {
	r.Reply, r.Reason = cutMiddle(r.Reply), clip(r.Reason, 2000)
	r.Outcome, err = parseChoice("outcome", string(r.Outcome),
		OrderDelivered, OrderDone, OrderFailed, OrderNotSent, OrderCancelled, OrderUnknown, OrderUnsupported)
	if err == nil && r.Problem != "" {
		r.Problem, err = parseChoice("problem", string(r.Problem),
			ProblemAuthMissing, ProblemRateLimited, ProblemQueueTimeout, ProblemPermissionDenied, ProblemHostMissing)
	}
	return r, err
}

func (r OrderResult) settles() bool {
	return r.Outcome != OrderDelivered && (r.Outcome != OrderUnknown || r.HostIdle)
}

func (tx *tx) applyResult(order *StoredOrder, result OrderResult) error {
	var message *Message
	if order.Kind == OrderDeliver {
		var err error
		if message, err = tx.message(order.Message.ID); err != nil {
			return err
		}
		if message.Order != order.ID || (!message.Status.inFlight() && message.Status != MessageUnknown) {
			return nil
		}
	} else if order.Settled {
		return nil
	}
	if result.settles() {
		if err := tx.Orders.Settle(order.ID); err != nil {
			return err
		}
	}
	if err := tx.learn(order, result); err != nil || message == nil {
		return err
	}
	return tx.advance(message, result)
}

// learn records what a result says of its session.
func (tx *tx) learn(order *StoredOrder, result OrderResult) error {
	session, err := tx.session(order.Session.ID)
	if err != nil {
		return err
	}
	switch order.Kind {
	case OrderRelease:
		return tx.learnOfRelease(session, result)
	case OrderAnswerPrompt:
		return tx.learnOfAnswer(order, result)
	case OrderStop:
		return nil
	case OrderStart, OrderDeliver:
	}
	if result.NativeID != "" && result.NativeID != session.NativeID {
		session.NativeID = result.NativeID
		tx.emitSession(session, "started", session.Host+" "+session.NativeID)
	}
	session.Directory = cmp.Or(result.Directory, session.Directory)
	if order.Kind == OrderDeliver && (result.Outcome == OrderDone || result.Reply != "") {
		session.Facts.ModelReplied = Fact{Holds: true, At: tx.now}
	}
	if order.Kind == OrderStart && result.Outcome != OrderDone {
		result.Problem = cmp.Or(result.Problem, ProblemHostMissing)
	}
	switch {
	case result.Problem != "":
		err = tx.setProblem(session, result.Problem, result.Reason)
	case order.Kind == OrderDeliver && result.Outcome == OrderDone, session.Problem == ProblemQueueTimeout:
		err = tx.setProblem(session, "", "")
	}
	if err != nil {
		return err
	}
	return tx.Sessions.Update(session)
}

// Text shows a running turn's reply so far. It stores nothing.
func (s BridgeService) Text(ctx context.Context, actor Actor, in OrderText) (None, error) {
	return read(ctx, s.engine, actor, mayBridge, "post a turn's text", func(tx *tx) (None, error) {
		order, err := tx.ownOrder(in.ID)
		if err == nil && !order.Settled && order.Kind == OrderDeliver {
			s.engine.feed.setReply(LiveReply{Session: order.Session.ID, Message: order.Message.ID, Text: cutMiddle(in.Text)})
		}
		return None{}, err
	})
}

func (tx *tx) ownOrder(id string) (*StoredOrder, error) {
	order, err := tx.Orders.Get(id)
	if err == nil && (order == nil || order.Bridge != tx.actor.Name) {
		err = Errorf(NotFound, "bridge %s has no order %s", tx.actor.Name, clip(id, 40))
	}
	return order, err
}

// cutMiddle brings a reply within the limit on text. Refusing it would lose all of it.
func cutMiddle(text string) string {
	const mark = "\n\n[wb cut the middle of this reply, which passed 1 MiB; the host has all of it]\n\n"
	if len(text) <= MaxTextBytes {
		return text
	}
	half := (MaxTextBytes - len(mark)) / 2
	return strings.ToValidUTF8(text[:half], "") + mark + strings.ToValidUTF8(text[len(text)-half:], "")
}
