package core

import (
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
	return Order{ID: uuid.NewString(), Kind: kind, Bridge: session.Bridge, Session: session.forOrder()}
}

// newBridgeOrder is newOrder for work that concerns no session.
func (tx *tx) newBridgeOrder(kind OrderKind, bridge string) Order {
	tx.afterCommit(tx.engine.ordered.raise)
	return Order{ID: uuid.NewString(), Kind: kind, Bridge: bridge}
}

func (s *Session) forOrder() OrderSession {
	described := OrderSession{
		ID: s.ID, Name: s.Name, Role: s.Role, Mode: s.Mode, Host: s.Host, Agent: s.Agent, NativeID: s.NativeID, Directory: s.Directory,
		Model: s.Model, Effort: s.Effort, MirrorStartAt: s.MirrorStartAt, ShowSteps: s.ShowSteps,
	}
	if s.Mode == ModeManaged && s.ID != 0 {
		described.Instructions = s.instructions()
	}
	return described
}

// Capped reports whether a bridge's max_turns counts the session's turns. The person is waiting for
// those of the controller and of a consult, so they do not queue behind the executors' work.
func (s OrderSession) Capped() bool { return s.Role != RoleController && s.Role != RoleConsult }

func (s *Session) instructions() string {
	if s.Role == RoleConsult {
		return consultInstructions(s.Decision)
	}
	if s.Guest && s.Role == RoleExecutor {
		return fmt.Sprintf("You are the session %s in a wb workbench, started to answer the requests that it relays. Do what each asks and put the result "+
			"in your reply, which goes back to whoever asked. Take no workbench task unless a request tells you to. "+
			"Run any wb command alone, with no pipe, redirect or variable.", s.Name)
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

// Text shows a running turn's reply so far. It stores nothing.
func (s BridgeService) Text(ctx context.Context, actor Actor, in OrderText) (None, error) {
	return read(ctx, s.engine, actor, mayBridge, "post a turn's text", func(tx *tx) (None, error) {
		order, err := tx.ownOrder(in.ID)
		if err == nil && !order.Settled && order.Kind == OrderDeliver {
			s.engine.feed.setReply(LiveReply{SessionID: order.Session.ID, Message: order.Message.ID, Text: cutMiddle(in.Text), Steps: cleanSteps(in.Steps)})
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
