package bridge

import (
	"context"
	"fmt"
	"time"

	"wb/core"
	"wb/internal/api"
)

// mirrorAnew has the list of attached sessions read again.
func (b *bridge) mirrorAnew() {
	select {
	case b.attachments <- struct{}{}:
	default:
	}
}

// A runningMirror is the goroutine that mirrors one session.
type runningMirror struct {
	session core.OrderSession
	stop    func()
}

// runMirrors keeps a mirror on each attached session until ctx ends or the server refuses the token.
func (b *bridge) runMirrors(ctx context.Context) error {
	running := map[core.SessionID]runningMirror{}
	defer b.reconcileMirrors(ctx, running, nil)
	for {
		reconnected := b.nextConnection()
		sessions, err := request(ctx, b, api.BridgeSessions, core.None{})
		if ctx.Err() != nil {
			return nil //nolint:nilerr // The call's error only echoes the caller's wish to stop.
		}
		if err != nil {
			return fmt.Errorf("the server turned this mirror away: %w", err)
		}
		b.reconcileMirrors(ctx, running, sessions.Items)
		// Without the worker's orders, only asking tells of a change.
		var again <-chan time.Time
		if b.Only == Mirror {
			again = time.After(b.recheck)
		}
		select {
		case <-b.attachments:
		case <-reconnected:
		case <-again:
		case <-ctx.Done():
		}
	}
}

func (b *bridge) reconcileMirrors(ctx context.Context, running map[core.SessionID]runningMirror, sessions []core.OrderSession) {
	wanted := map[core.SessionID]core.OrderSession{}
	for _, session := range sessions {
		if session.Mode == core.ModeAttached {
			session.MirrorStartAt = session.MirrorStartAt.UTC() // So that equal times compare equal.
			wanted[session.ID] = session
		}
	}
	for id, m := range running {
		if wanted[id] != m.session {
			m.stop()
			delete(running, id)
		}
	}
	for id, session := range wanted {
		if _, ok := running[id]; ok {
			continue
		}
		ctx, cancel := context.WithCancel(ctx)
		ended := make(chan struct{})
		running[id] = runningMirror{session, func() { cancel(); <-ended }}
		go func() {
			defer close(ended)
			b.mirror(ctx, session)
		}()
	}
}
