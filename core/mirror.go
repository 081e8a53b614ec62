package core

import (
	"cmp"
	"context"
	"time"
)

// Mirror is what a bridge has seen in an attached conversation.
type Mirror struct {
	// ID is the session, and NativeID the conversation that was read. If the session has since
	// moved to another, the post is refused with Conflict.
	ID       string `json:"id"`
	NativeID string `json:"native_id"`
	// Turns are those that the person typed there, oldest first; never one that wb delivered.
	// Posting a turn again only brings it up to date.
	Turns []MirrorTurn `json:"turns,omitempty"`
	State *HostState   `json:"state,omitempty"`
}

// MirrorTurn is one turn's visible text.
type MirrorTurn struct {
	// Key is the host's own, lasting id for it.
	Key    string        `json:"key"`
	Status MessageStatus `json:"status" enum:"delivered,answered,failed,cancelled" doc:"delivered while it runs"`
	Text   string        `json:"text"`
	Reply  string        `json:"reply,omitempty"`
	Why    string        `json:"why,omitempty"`
	At     time.Time     `json:"at,omitzero"`
	Steps  []Step        `json:"steps,omitempty"`
	Usage  *TurnUsage    `json:"usage,omitempty"`
}

// HostState is what an attached conversation is doing.
type HostState struct {
	Activity Activity `json:"activity"`
	// Wait and Why say what would keep a message from starting. With WaitOwnPrompt, Why says where to answer.
	Wait Wait   `json:"wait,omitempty"`
	Why  string `json:"why,omitempty"`
}

// Sessions lists the caller's active sessions, for a mirror that holds no order stream.
func (s BridgeService) Sessions(ctx context.Context, actor Actor, _ None) (List[OrderSession], error) {
	return read(ctx, s.engine, actor, mayBridge, "list a bridge's sessions", func(tx *tx) (List[OrderSession], error) {
		sessions, err := tx.sessions(false, Window{})
		var own []OrderSession
		for _, session := range sessions.Items {
			if session.Bridge == actor.Name {
				own = append(own, session.forOrder())
			}
		}
		return sequenced(tx, wholeList(own), err)
	})
}

// Mirror copies turns of an attached conversation, each once, and records what it is doing.
func (s BridgeService) Mirror(ctx context.Context, actor Actor, in Mirror) (None, error) {
	actor.Key = "" // Each turn's own key makes a repeat harmless.
	return write(ctx, s.engine, actor, mayBridge, "mirror a conversation", None{}, func(tx *tx) (None, error) {
		session, err := tx.activeSession(in.ID)
		if err != nil {
			return None{}, err
		}
		if session.Bridge != actor.Name || session.NativeID != in.NativeID {
			return None{}, Errorf(Conflict, "%s is no longer that conversation on bridge %s; stop mirroring it", session.Name, actor.Name)
		}
		if err := tx.setHostState(session, in.State); err != nil {
			return None{}, err
		}
		for _, turn := range in.Turns {
			if err := tx.mirrorTurn(session, turn); err != nil {
				return None{}, err
			}
		}
		return None{}, nil
	})
}

func (tx *tx) setHostState(session *Session, state *HostState) (err error) {
	if state == nil {
		return nil
	}
	state.Why = clip(state.Why, maxReasonChars)
	if state.Activity, err = parseChoice("activity", string(state.Activity), ActivityWorking, ActivityNeedsYou, ActivityIdle, ActivityUnknown); err != nil || *state == session.HostState {
		return err
	}
	session.HostState = *state
	tx.emitSession(session, "state", joinNonBlank(string(state.Activity), state.Why))
	return tx.Sessions.Update(session)
}

func (tx *tx) mirrorTurn(session *Session, turn MirrorTurn) error {
	status, err := parseChoice("status of a mirrored turn", string(turn.Status), MessageDelivered, MessageAnswered, MessageFailed, MessageCancelled)
	if err != nil {
		return err
	}
	if turn.Key == "" {
		return Errorf(Invalid, "a mirrored turn needs a key")
	}
	key := session.NativeID + "/" + turn.Key
	message, err := tx.Messages.ByMirrorKey(session.ID, key)
	if err != nil || (message != nil && !message.Status.inFlight()) {
		return err
	}
	if message == nil {
		message = &Message{From: OwnerName, Text: cutMiddle(turn.Text), Mirrored: true, MirrorKey: key}
		if err := tx.insertMessage(session, message); err != nil {
			return err
		}
		if err := tx.Rounds.Reset(session.ID, 0, rank(RoleController)); err != nil {
			return err
		}
		if !turn.At.IsZero() && turn.At.Before(tx.now) {
			message.CreatedAt = stored(turn.At)
		}
		message.Status, message.DeliveredAt = MessageDelivered, message.CreatedAt
		tx.emitMessage(message, message.Text)
	}
	message.Reply, message.Steps, message.Usage = cutMiddle(turn.Reply), cleanSteps(turn.Steps), turn.Usage
	if status == MessageDelivered {
		live := LiveReply{SessionID: session.ID, Message: message.ID, Text: message.Reply, Steps: message.Steps}
		tx.afterCommit(func() { tx.engine.feed.setReply(live) })
		return tx.Messages.Update(message)
	}
	return tx.endMirroredTurn(message, status, clip(turn.Why, maxReasonChars))
}

func (tx *tx) endMirroredTurn(message *Message, status MessageStatus, why string) error {
	session, err := tx.session(message.SessionID)
	if err != nil {
		return err
	}
	// A turn from before the session was attached is no sign of life.
	recent := !message.CreatedAt.Before(session.Facts.Registered.At)
	if recent && message.Reply != "" {
		session.Facts.ModelReplied = Fact{Holds: true, At: tx.now}
	}
	var began time.Time
	if recent {
		began = message.CreatedAt
	}
	session.Usage.add(message.Usage)
	if err := cmp.Or(tx.Sessions.Update(session), tx.spend(session.ID, message.Usage, began)); err != nil {
		return err
	}
	if err := tx.settle(message, status, why); err != nil || !recent {
		return err
	}
	return tx.endTurn(message)
}
