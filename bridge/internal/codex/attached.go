package codex

import (
	"context"
	"encoding/json"
	"fmt"

	"wb/bridge/internal/host"
)

// attached follows a thread that is the person's own. It never resumes it, not
// even in the daemon: that would keep it loaded after the person has closed it,
// and would have Codex put its prompts to wb.
type attached struct {
	// server is the shared daemon if one runs, and else an onlooker.
	*server
	spec    host.Spec
	id      string
	changed chan struct{}
	trail   trail
}

func attach(ctx context.Context, spec host.Spec) (host.Attached, error) {
	// Only Codex knows where its home is, and so which daemon is its own.
	s, err := onlooker(ctx, spec)
	if err != nil {
		return nil, err
	}
	a := &attached{server: s, spec: spec, id: spec.Session.NativeID, changed: make(chan struct{}, 1), trail: trail{sent: map[string]bool{}}}
	if _, err := a.look(ctx); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

func (a *attached) Changed() <-chan struct{} { return a.changed }

func (a *attached) Rename(ctx context.Context, name string) error { return a.rename(ctx, a.id, name) }

// handle hears the little that the daemon tells every client.
func (a *attached) handle(f frame) {
	var about struct{ ThreadID string }
	if json.Unmarshal(f.Params, &about) == nil && about.ThreadID == a.id {
		signal(a.changed)
	}
}

// look first moves to the daemon, if one has started.
func (a *attached) look(ctx context.Context) (seen sighting, err error) {
	if !a.shared {
		if daemon, err := dialDaemon(ctx, a.home, a.spec.Version, a.handle); err == nil {
			a.Close()
			a.server = daemon
		}
	}
	seen.lock = readLock(a.home, a.id)
	if seen.stored, err = a.describe(ctx, a.id); err != nil {
		return seen, fmt.Errorf("read Codex's thread %s: %w", a.id, err)
	}
	err = list(ctx, a.conn, "thread/turns/list", object{"threadId": a.id, "itemsView": "notLoaded", "limit": 1}, func(t turn) bool {
		seen.newest = t
		return false
	})
	return seen, err
}
