package core

import (
	"context"
	"slices"
	"sync"
	"time"
)

// BridgeService holds the use cases that a bridge calls.
type BridgeService struct{ engine *engine }

// bridgeLinks holds each bridge's current connection. Its lock also orders their comings and goings.
type bridgeLinks struct {
	mutex   sync.Mutex
	current map[string]*OrderStream
}

// OrderStream is one connection of a bridge. It is for one goroutine, and must be closed.
type OrderStream struct {
	watch  tokenWatch
	bridge Bridge
	fenced chan struct{}
	sent   int64
}

// Connect counts a bridge as online, fences off its older connection, and sends what waited for it.
func (s BridgeService) Connect(ctx context.Context, actor Actor, in BridgeHello) (*OrderStream, error) {
	e := s.engine
	e.links.mutex.Lock()
	defer e.links.mutex.Unlock()
	if in.Hosts == nil {
		in.Hosts = []Host{}
	}
	actor.Key = ""
	stream := &OrderStream{watch: e.watchToken(actor), bridge: Bridge{ID: actor.Name, BridgeHello: in}, fenced: make(chan struct{})}
	_, err := write(ctx, e, actor, mayBridge, "connect as a bridge", None{}, func(tx *tx) (None, error) {
		if err := tx.markBridge(stream.bridge, BridgeOnline); err != nil {
			return None{}, err
		}
		sessions, err := tx.sessions(false, Window{})
		for i := 0; err == nil && i < len(sessions.Items); i++ {
			session := &sessions.Items[i]
			if tx.wake(session.ID); session.Mode == ModeAttached && session.readsInbox() && stream.bridge.reaches(session) {
				err = tx.bind(session)
			}
		}
		return None{}, err
	})
	if err != nil {
		return nil, err
	}
	if older := e.links.current[actor.Name]; older != nil {
		close(older.fenced)
	}
	if e.links.current == nil {
		e.links.current = map[string]*OrderStream{}
	}
	e.links.current[actor.Name] = stream
	return stream, nil
}

// Next waits for orders that this connection has not had, first all the unsettled ones. It gives
// none once wait has passed, and Conflict once a newer connection has taken over.
func (s *OrderStream) Next(ctx context.Context, wait time.Duration) ([]Order, error) {
	e, quiet := s.watch.engine, time.After(wait)
	for {
		changed := e.ordered.next()
		select {
		case <-s.fenced:
			return nil, Errorf(Conflict, "another connection of bridge %s has taken over; give each bridge its own token", s.bridge.ID)
		default:
		}
		if err := s.watch.check(ctx); err != nil {
			return nil, err
		}
		var orders []Order
		err := e.Storage.Read(ctx, func(tables Tables) error {
			unsettled, err := tables.Orders.Unsettled(s.bridge.ID, s.sent)
			for _, order := range unsettled {
				orders, s.sent = append(orders, order.Order), order.Serial
			}
			return err
		})
		if err != nil || len(orders) > 0 {
			return orders, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-quiet:
			return nil, nil
		case <-changed:
		case <-s.fenced:
		}
	}
}

// Close counts the bridge as offline, unless a newer connection has taken over.
func (s *OrderStream) Close() {
	e := s.watch.engine
	e.links.mutex.Lock()
	defer e.links.mutex.Unlock()
	if e.links.current[s.bridge.ID] != s {
		return
	}
	delete(e.links.current, s.bridge.ID)
	err := e.commit(context.Background(), s.watch.actor, func(tx *tx) error { return tx.markBridge(s.bridge, BridgeOffline) })
	if err != nil {
		e.Log.Error("record that a bridge went offline", "bridge", s.bridge.ID, "error", err)
	}
}

func (tx *tx) markBridge(bridge Bridge, status BridgeStatus) error {
	bridge.Status, bridge.StatusAt = status, tx.now
	tx.emit(Event{Kind: "bridge." + string(status), Subject: bridge.ID, Summary: bridge.Machine})
	if status == BridgeOffline {
		bridge.AlarmAt = tx.dueIn(tx.engine.Patience.Deputy)
	} else if err := tx.recoverNamed(bridgeIncident(bridge.ID)); err != nil {
		return err
	}
	return tx.Bridges.Put(bridge)
}

// forgetConnections takes offline the bridges that were online when the last server died, and
// gives each the time to come back before that is an incident.
func (tx *tx) forgetConnections() error {
	bridges, err := tx.Bridges.List()
	bridges = slices.DeleteFunc(bridges, func(b Bridge) bool { return b.Status != BridgeOnline && b.AlarmAt.IsZero() })
	for i := 0; err == nil && i < len(bridges); i++ {
		if bridges[i].Status == BridgeOnline {
			bridges[i].Status, bridges[i].StatusAt = BridgeOffline, time.Time{}
		}
		bridges[i].AlarmAt = tx.dueIn(tx.engine.Patience.Deputy)
		err = tx.Bridges.Put(bridges[i])
	}
	return err
}

// SessionToken issues the token of one of the bridge's managed sessions, revoking its last.
func (s BridgeService) SessionToken(ctx context.Context, actor Actor, in Ref) (IssuedToken, error) {
	actor.Key = "" // A repeat must give a secret too.
	return issue(ctx, s.engine, actor, mayBridge, "issue a session's token", in, func(tx *tx) (Token, error) {
		session, err := tx.activeSession(in.ID)
		if err != nil {
			return Token{}, err
		}
		if session.Mode != ModeManaged || session.Bridge != actor.Name {
			return Token{}, Errorf(Forbidden, "%s is not a session that bridge %s started", session.Name, actor.Name)
		}
		return Token{ID: session.ID.String(), Kind: TokenSession, SessionID: session.ID}, tx.revokeNamed(session.ID.String())
	})
}
