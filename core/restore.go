package core

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"
)

// Snapshot is a closed copy of the database, on the server's machine.
type Snapshot struct {
	Path string    `json:"path"`
	Size int64     `json:"size"`
	At   time.Time `json:"at"`
}

// Restoration is what a restore did, and what it leaves to the person.
type Restoration struct {
	Position
	// Unknown lists the messages that were unfinished. Their bridges look each up, and none is sent again.
	Unknown []MessageID `json:"unknown"`
	// Tokens are those that work now. Any that was revoked after the snapshot has come back to life.
	Tokens []Token `json:"tokens"`
}

// Snapshot has the server write a snapshot.
func (s ViewService) Snapshot(ctx context.Context, actor Actor, _ None) (Snapshot, error) {
	if err := actor.require(mayOwn, "back up the workbench"); err != nil {
		return Snapshot{}, err
	}
	if s.engine.TakeSnapshot == nil {
		return Snapshot{}, Errorf(Unsupported, "this server keeps no snapshots")
	}
	return s.engine.TakeSnapshot(ctx)
}

// Restored begins a new epoch on a database that was just put back from a snapshot. Whatever was
// unfinished in it may have been done since, so nothing is run again: automatic turns are paused,
// and unfinished messages become unknown. Call it before serving.
func (w *Workbench) Restored(ctx context.Context) (done Restoration, err error) {
	e := w.engine
	err = e.commit(ctx, system(), func(tx *tx) (err error) {
		if done.Epoch, err = tx.Events.RenewEpoch(); err != nil {
			return err
		}
		if _, err := tx.setPaused("", true); err != nil {
			return err
		}
		if err := cmp.Or(tx.Orders.SettleAll(), tx.doubtSessions()); err != nil {
			return err
		}
		if done.Unknown, err = tx.doubtMessages(); err != nil {
			return err
		}
		tx.emit(Event{Kind: "workbench.restored", Subject: done.Epoch, Summary: fmt.Sprintf("%d unfinished messages", len(done.Unknown))})
		done.Tokens, err = tx.Tokens.List(false)
		return err
	})
	if err != nil {
		return done, err
	}
	e.epoch = done.Epoch
	err = e.Storage.Read(ctx, func(tables Tables) (err error) {
		done.Seq, err = tables.Events.Seq()
		return err
	})
	return done, err
}

func (tx *tx) doubtSessions() error {
	sessions, err := tx.sessions(false, Window{})
	for i := 0; err == nil && i < len(sessions.Items); i++ {
		sessions.Items[i].Operation, sessions.Items[i].HostState = "", HostState{}
		err = tx.Sessions.Update(&sessions.Items[i])
	}
	return cmp.Or(err, tx.eachNotice(NoticeFilter{Statuses: unsettledStatuses()}, func(n *Notice) error {
		n.PossiblySeen = true
		return tx.Notices.Update(n)
	}))
}

func (tx *tx) doubtMessages() ([]MessageID, error) {
	unknown := []MessageID{}
	list, err := tx.Messages.List(MessageFilter{Statuses: []MessageStatus{MessageQueued, MessageSending, MessageDelivered, MessageUnknown}}, Window{})
	if err != nil {
		return nil, err
	}
	for _, message := range slices.Backward(list.Items) {
		session, err := tx.session(message.SessionID)
		if err != nil {
			return nil, err
		}
		if session.readsInbox() || message.Mirrored || session.Status != SessionActive {
			continue
		}
		order := tx.newOrder(OrderDeliver, session)
		order.Message, order.Recall = &OrderMessage{ID: message.ID, UUID: message.UUID}, true
		message.Order, message.RetryAt, unknown = order.ID, time.Time{}, append(unknown, message.ID)
		err = cmp.Or(tx.Orders.Insert(order), tx.Messages.Update(&message),
			tx.loseTrack(&message, OrderResult{Why: "it was unfinished in the snapshot that was restored, and may have been sent since"}))
		if err != nil {
			return nil, err
		}
	}
	return unknown, nil
}
