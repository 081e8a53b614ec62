package core

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"time"
)

const (
	maxKeyBytes  = 255
	keyRetention = 30 * 24 * time.Hour
)

// tx is one use case's transaction. It does no I/O but SQL.
type tx struct {
	Tables
	engine *engine
	actor  Actor
	now    time.Time
	events []Event
	routing
	// committed runs once the transaction is on disk.
	committed []func()
}

// read runs a use case that changes nothing.
func read[Out any](ctx context.Context, e *engine, actor Actor, need access, action string, do func(*tx) (Out, error)) (out Out, err error) {
	if err := actor.require(need, action); err != nil {
		return out, err
	}
	err = e.Storage.Read(ctx, func(tables Tables) (err error) {
		out, err = do(&tx{Tables: tables, engine: e, actor: actor, now: e.now()})
		return err
	})
	return out, err
}

// write gives a use case its role check, its idempotency, its events and their routing, in one transaction.
// action completes "may not …", and with in it tells one request from another.
func write[Out any](ctx context.Context, e *engine, actor Actor, need access, action string, in any, do func(*tx) (Out, error)) (Out, error) {
	var out, none Out
	if err := actor.require(need, action); err != nil {
		return none, err
	}
	if len(actor.Key) > maxKeyBytes {
		return none, Errorf(TooLarge, "an idempotency key is limited to %d bytes", maxKeyBytes)
	}
	if actor.Epoch != "" && actor.Epoch != e.epoch {
		return none, Errorf(Conflict, "this was written for another database, or before a restore; check that it still holds, and send it again")
	}
	request := sha256.New()
	if err := json.NewEncoder(request).Encode([]any{action, in}); err != nil {
		return none, fmt.Errorf("%s: %w", action, err)
	}
	err := e.commit(ctx, actor, func(tx *tx) error {
		return tx.once(request.Sum(nil), &out, func() (err error) {
			out, err = do(tx)
			return err
		})
	})
	if err != nil {
		return none, err
	}
	return out, nil
}

// once runs do, which fills out, unless the actor's key has a result already.
func (tx *tx) once(request []byte, out any, do func() error) error {
	if tx.actor.Key == "" {
		return do()
	}
	earlier, err := tx.Keys.Get(tx.actor.keyScope(), tx.actor.Key)
	if err != nil {
		return err
	}
	if earlier != nil && tx.now.Sub(earlier.At) <= keyRetention {
		if !bytes.Equal(earlier.Request, request) {
			return Errorf(Conflict, "the key %q was used for another request; choose a new key", tx.actor.Key)
		}
		return json.Unmarshal(earlier.Response, out)
	}
	if err := do(); err != nil {
		return err
	}
	response, err := json.Marshal(out)
	if err != nil {
		return fmt.Errorf("keep the result: %w", err)
	}
	return tx.Keys.Put(tx.actor.keyScope(), tx.actor.Key, KeyedResult{Request: request, Response: response, At: tx.now})
}

func (e *engine) commit(ctx context.Context, actor Actor, do func(*tx) error) error {
	tx := &tx{engine: e, actor: actor}
	err := e.Storage.Write(ctx, func(tables Tables) error {
		tx.Tables, tx.now = tables, e.now()
		if err := do(tx); err != nil {
			return err
		}
		if actor.Role == RoleDeputy {
			if err := tx.Sessions.MarkHeard(actor.SessionID, tx.now); err != nil {
				return err
			}
		}
		if err := tx.finish(); err != nil {
			return err
		}
		for i := range tx.events {
			if err := tx.Events.Append(&tx.events[i]); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, after := range tx.committed {
		after()
	}
	if len(tx.events) > 0 {
		e.feed.committed(tx.events[len(tx.events)-1].Seq)
	}
	return nil
}

// emit adds an event by the transaction's actor.
func (tx *tx) emit(event Event) {
	event.At, event.Actor, event.ActorID = tx.now, tx.actor.Name, tx.actor.SessionID
	event.Summary = clip(event.Summary, maxSummaryChars)
	tx.events = append(tx.events, event)
}

func (tx *tx) stamp() Stamp { return Stamp{By: tx.actor.Name, ByID: tx.actor.SessionID, At: tx.now} }

func (tx *tx) afterCommit(do func()) { tx.committed = append(tx.committed, do) }

// localNow is the time in the zone in which days and times of day are read.
func (tx *tx) localNow() time.Time { return tx.now.In(tx.engine.Now().Location()) }

// sequenced marks a list with the event that it is current to.
func sequenced[T any](tx *tx, list List[T], err error) (List[T], error) {
	if err != nil {
		return list, err
	}
	list.Seq, err = tx.Events.Seq()
	return list, err
}
