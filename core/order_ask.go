package core

import (
	"cmp"
	"context"
	"time"
)

// A caller waits this long for a bridge. The order stands if it takes longer.
const longestAsk = 90 * time.Second

// ask gives a bridge the order that compose makes, and waits for it to be done. What the result
// changes is recorded when the bridge posts it, so it does not depend on the caller's waiting.
func ask(ctx context.Context, e *engine, actor Actor, need access, action string, in any, compose func(*tx) (Order, error)) (*StoredOrder, error) {
	id, err := write(ctx, e, actor, need, action, in, func(tx *tx) (string, error) {
		order, err := compose(tx)
		if err != nil {
			return "", err
		}
		return order.ID, tx.Orders.Insert(order)
	})
	if err != nil {
		return nil, err
	}
	for late := time.After(longestAsk); ; {
		answered := e.answered.next()
		order, err := read(ctx, e, actor, need, action, func(tx *tx) (*StoredOrder, error) { return tx.Orders.Get(id) })
		if err != nil || order.Settled {
			return order, cmp.Or(err, order.refusal())
		}
		select {
		case <-answered:
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-late:
			return nil, Errorf(Conflict, "bridge %s has not answered in %s; the order stands, and `wb session show` tells when it is done", order.Bridge, longestAsk)
		}
	}
}

func (o *StoredOrder) refusal() error {
	switch {
	case o == nil || (o.Result != nil && o.Result.Outcome == OrderDone):
		return nil
	case o.Result == nil:
		return Errorf(Conflict, "the order to %s was withdrawn before the bridge answered", o.Kind)
	case o.Result.Outcome == OrderUnsupported:
		return Errorf(Unsupported, "%s is unsupported: %s", o.Kind, cmp.Or(o.Result.Why, "the bridge does not know that order; it may be older than the server"))
	}
	return Errorf(Conflict, "%s ended as %s: %s", o.Kind, o.Result.Outcome, cmp.Or(o.Result.Why, "the bridge gave no reason"))
}

// operate makes an order that changes a conversation, and holds the session's messages until it is done.
func (tx *tx) operate(kind OrderKind, session *Session) (Order, error) {
	session.Operation = kind
	return tx.newOrder(kind, session), tx.Sessions.Update(session)
}
