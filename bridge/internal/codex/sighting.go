package codex

import (
	"fmt"
	"path/filepath"
	"slices"

	"wb/core"
)

// A sighting is the state of a thread, as far as it shows from outside.
type sighting struct {
	stored
	lock lock
	// newest has no items, and no ID if there is no turn yet.
	newest turn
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

func (s sighting) activity() core.Activity {
	switch {
	case slices.Contains(s.Status.ActiveFlags, "waitingOnApproval"), slices.Contains(s.Status.ActiveFlags, "waitingOnUserInput"):
		return core.ActivityNeedsYou
	case s.busy():
		return core.ActivityWorking
	}
	return core.ActivityIdle
}

// wait says what keeps a queued message from starting, if anything is known to.
func (s sighting) wait() (core.Wait, string) {
	switch {
	case s.activity() == core.ActivityNeedsYou:
		return core.WaitOwnPrompt, "Codex waits on a prompt of its own; answer it in the Codex window that is open in " + s.Cwd
	case s.busy() && s.inDaemon():
		return core.WaitHostBusy, "Codex is busy with another turn"
	case s.busy():
		return core.WaitHostBusy, "Codex is busy with another turn, outside its shared daemon, so wb cannot see whether it waits on a prompt"
	case s.archived():
		return core.WaitNotOpen, fmt.Sprintf("the conversation is archived in Codex; run `codex unarchive %s`, then `codex resume %[1]s`", s.ID)
	case s.closed() && s.paused():
		return core.WaitNotOpen, fmt.Sprintf("no Codex has the conversation open, and an interrupt paused its queue; run `codex resume %s`, and send any message there", s.ID)
	case s.closed():
		return core.WaitNotOpen, fmt.Sprintf("no Codex has the conversation open; run `codex resume %s`", s.ID)
	case s.paused() && s.inDaemon():
		return core.WaitQueuePaused, "an interrupt paused Codex's queue; restart the queue, or send any message in Codex"
	case s.paused():
		return core.WaitQueuePaused, "an interrupt paused Codex's queue, and wb cannot restart one outside its shared daemon; send any message in Codex"
	case s.inDaemon():
		return "", ""
	case s.lock.held:
		return core.WaitHeld, "a Codex outside the shared daemon has the conversation open, and looks at its queue about every 10 seconds"
	}
	return "", "wb cannot tell whether a Codex has the conversation open"
}

// stuck reports whether a wait lasts until someone acts.
func stuck(wait core.Wait) bool { return wait == core.WaitNotOpen || wait == core.WaitQueuePaused }
