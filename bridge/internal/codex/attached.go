package codex

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"wb/bridge/internal/host"
	"wb/core"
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

func (a *attached) Close() { a.server.Close() }

func (a *attached) Rename(ctx context.Context, name string) error { return a.rename(ctx, a.id, name) }

// handle hears the little that the daemon tells every client.
func (a *attached) handle(f frame) {
	var about struct{ ThreadID string }
	if json.Unmarshal(f.Params, &about) == nil && about.ThreadID == a.id {
		signal(a.changed)
	}
}

// A sighting is the state of a thread, as far as it shows from outside.
type sighting struct {
	stored
	lock lock
	// newest has no items, and no ID if there is no turn yet.
	newest turn
}

// look first moves to the daemon, if one has started.
func (a *attached) look(ctx context.Context) (seen sighting, err error) {
	if !a.shared {
		if daemon, err := dialDaemon(ctx, a.home, a.spec.Version, a.handle); err == nil {
			a.server.Close()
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

func (s sighting) inDaemon() bool { return s.Status.Type != "notLoaded" }

func (s sighting) closed() bool { return s.lock.free && !s.inDaemon() }

func (s sighting) archived() bool {
	return filepath.Base(filepath.Dir(s.Path)) == "archived_sessions"
}

// runs tells a running turn from one whose process died, which history shows alike.
// Codex keeps a turn's start in whole seconds.
func (s sighting) runs(t turn) bool {
	if t.Status == inProgress {
		return true
	}
	return t.unfinished() && t.StartedAt >= s.newest.StartedAt && t.StartedAt >= s.lock.since.Unix()
}

func (s sighting) busy() bool { return s.Status.Type == "active" || s.runs(s.newest) }

// paused reports whether Codex holds its queue back, as it does after an interrupt.
func (s sighting) paused() bool {
	return !s.busy() && s.newest.Status == interrupted && !s.newest.unfinished()
}

func (s sighting) activity() (core.Activity, string) {
	where := "; answer it in the Codex window that is open in " + s.Cwd
	switch {
	case slices.Contains(s.Status.ActiveFlags, "waitingOnApproval"):
		return core.ActivityNeedsYou, "Codex is asking for permission" + where
	case slices.Contains(s.Status.ActiveFlags, "waitingOnUserInput"):
		return core.ActivityNeedsYou, "Codex is asking a question" + where
	case s.busy() && s.inDaemon():
		return core.ActivityWorking, ""
	case s.busy():
		return core.ActivityWorking, "Codex runs outside its shared daemon, so wb cannot see whether it waits on a prompt"
	case s.closed():
		return core.ActivityIdle, s.reopen()
	}
	return core.ActivityIdle, ""
}

func (s sighting) reopen() string {
	if s.archived() {
		return fmt.Sprintf("the conversation is archived in Codex; run `codex unarchive %s`, then `codex resume %[1]s`", s.ID)
	}
	return fmt.Sprintf("no Codex has the conversation open; run `codex resume %s`", s.ID)
}

// wait says why a queued message has not started, and whether someone must act.
func (s sighting) wait() (why string, stuck bool) {
	activity, detail := s.activity()
	switch {
	case activity == core.ActivityNeedsYou:
		return detail, false
	case s.busy():
		return "Codex is busy with another turn", false
	case s.closed() && s.paused():
		return s.reopen() + ", and send any message there, since an interrupt paused its queue", true
	case s.closed():
		return s.reopen(), true
	case s.paused() && s.inDaemon():
		return "an interrupt paused Codex's queue; restart the queue, or send any message in Codex", true
	case s.paused():
		return "an interrupt paused Codex's queue; send any message in Codex, which runs outside its shared daemon and wb's reach", true
	case s.inDaemon():
		return "Codex is about to take it from its queue", false
	case s.lock.held:
		return "a Codex outside the shared daemon has the conversation open, and looks at its queue about every 10 seconds", false
	}
	return "it is in Codex's queue, and wb cannot tell whether a Codex has the conversation open", false
}
