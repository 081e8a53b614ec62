package bridge

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/fakemodel"
)

// A lifeline is a named pipe. It tells when the processes that opened it, and
// all that inherited it, have ended.
type lifeline struct{ held, released chan struct{} }

func (r *rig) newLifeline(path string) lifeline {
	r.t.Helper()
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		r.t.Fatal(err)
	}
	l := lifeline{make(chan struct{}), make(chan struct{})}
	go func() {
		pipe, err := os.Open(path)
		if err != nil {
			return
		}
		close(l.held)
		_, _ = io.Copy(io.Discard, pipe)
		_ = pipe.Close()
		close(l.released)
	}()
	return l
}

// lingering starts a turn whose command, and a stray child of whose host, would run for ten minutes.
func (r *rig) lingering() (message core.Ref, allEnded func()) {
	r.t.Helper()
	group, command := r.newLifeline(filepath.Join(r.project, "group")), r.newLifeline(filepath.Join(r.project, "command"))
	r.model.On("linger", fakemodel.Run("exec 3>command; sleep 600 & sleep 600"))
	r.newSession("lead")
	message = r.send("lead", "linger")
	r.waitOn("the host's child", group.held)
	r.waitOn("the command", command.held)
	return message, func() {
		r.t.Helper()
		r.waitOn("the command's end", command.released)
		r.waitOn("the end of the host's process group", group.released)
	}
}

// strayChild is a wrapper for Codex that leaves a child behind the first time it can.
const strayChild = `if [ -p group ] && mkdir once 2>/dev/null; then sleep 600 >group 2>&1 </dev/null & fi; exec codex "$@"`

func TestStoppingATurnEndsAllItsProcessesAndNoOthers(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.wrapCodex(strayChild)
	r.runBridge()
	gate := fakemodel.NewGate()
	r.model.On("bystand", fakemodel.Hold(gate, "Still ", "here."))
	r.newSession("other")
	bystander := r.send("other", "bystand")
	r.waitOn("the other session's turn", gate.Reached())
	message, allEnded := r.lingering()
	queued := r.send("lead", "after the stop")

	call(r, api.SessionStop, core.Ref{ID: "lead"})

	r.settled(message, core.MessageCancelled)
	allEnded()
	gate.Open()
	r.settled(bystander, core.MessageAnswered)
	r.settled(queued, core.MessageAnswered)
	r.wantSeen("linger", 1)
}

func TestAStopDoesNotWaitForAHostThatIsStillStarting(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.tapCodex()
	b := r.runBridge()
	r.startSession("lead")
	b.stop()
	r.awaitBridge(core.BridgeOffline)
	r.runBridge()
	trap := r.wire.hold(toHost, "thread/resume")
	message := r.send("lead", "too late")
	r.waitOn("the resume", trap.sprung)

	call(r, api.SessionStop, core.Ref{ID: "lead"})

	r.settled(message, core.MessageCancelled)
	r.converse("lead", "still there?")
	r.wantSeen("too late", 0)
}

func TestArchivingASessionEndsItsProcesses(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.wrapCodex(strayChild)
	r.runBridge()
	_, allEnded := r.lingering()

	call(r, api.SessionArchive, core.Ref{ID: "lead"})

	allEnded()
}

func TestAnIdleSessionsProcessesAreReleasedAndItsConversationKept(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.wrapCodex(strayChild)
	r.setup.Settings.IdleRelease = "10ms"
	r.runBridge()
	group := r.newLifeline(filepath.Join(r.project, "group"))
	started := r.startSession("lead")

	r.waitOn("the end of the host's process group", group.released)

	r.converse("lead", "still there?")
	if got := r.session("lead").NativeID; got != started.NativeID {
		t.Errorf("thread = %s, want the original %s", got, started.NativeID)
	}
}

func TestStoppingTheBridgeEndsItsProcessesAndSaysSo(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.wrapCodex(strayChild)
	b := r.runBridge()
	message, allEnded := r.lingering()

	b.stop()

	allEnded()
	if m := r.settled(message, core.MessageFailed); b.err != nil || !strings.Contains(m.Why, "the bridge was stopped") {
		t.Errorf("Run = %v and why = %q; want nil, and the stop named", b.err, m.Why)
	}
}

func TestKillingTheBridgeEndsItsProcesses(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.wrapCodex(strayChild)
	kill := r.spawnBridge()
	_, allEnded := r.lingering()

	kill()

	allEnded()
}

func TestABridgeThatIsTurnedAwayStops(t *testing.T) {
	t.Parallel()
	for want, turnAway := range map[core.Code]func(*rig){
		core.Unauthenticated: func(r *rig) { call(r, api.TokenRevoke, core.Ref{ID: "desk"}) },
		core.Conflict:        func(r *rig) { r.setup.Home += "-newer"; r.runBridge() },
	} {
		t.Run(string(want), func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			b := r.runBridge()

			turnAway(r)

			r.waitOn("the bridge's end", b.ended)
			if core.CodeOf(b.err) != want {
				t.Errorf("Run = %v, want %s", b.err, want)
			}
		})
	}
}
