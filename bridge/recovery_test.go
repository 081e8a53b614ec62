package bridge

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/fakemodel"
)

const (
	question = "the only question"
	answer   = "The whole answer."
)

// A step is a moment in a delivery, named by the traffic that is then under way.
type step struct {
	name  string
	marks []string
	// midTurn holds the model's reply until the fault has happened.
	midTurn bool
	// afterKill and seenAfterKill are what a bridge killed at this step leaves behind.
	afterKill     core.MessageStatus
	seenAfterKill int
}

func steps() []step {
	return []step{
		{"order on its way", []string{fromServer, `"kind":"deliver"`}, false, core.MessageAnswered, 1},
		{"token on its way", []string{fromServer, "/token"}, false, core.MessageAnswered, 1},
		{"host starting", []string{toHost, "thread/start"}, false, core.MessageAnswered, 1},
		{"message on its way to the host", []string{toHost, "turn/start"}, false, core.MessageUnknown, 0},
		{"receipt on its way", []string{toServer, `"delivered"`}, true, core.MessageFailed, 1},
		{"text streaming", []string{toServer, "/text"}, true, core.MessageFailed, 1},
		{"host finished", []string{fromHost, "turn/completed"}, false, core.MessageAnswered, 1},
		{"result on its way", []string{toServer, "/result", answer}, false, core.MessageAnswered, 1},
		{"acknowledgement on its way", []string{fromServer, "/result", answer}, false, core.MessageAnswered, 1},
	}
}

// reach sends the question and returns when its delivery is held at the step.
func (s step) reach(r *rig) (core.Ref, *trap, *fakemodel.Gate) {
	r.t.Helper()
	return s.reachWith(r, question, func() { r.newSession("lead") })
}

// reachWith is reach for any text. first runs once the trap is set.
func (s step) reachWith(r *rig, text string, first ...func()) (core.Ref, *trap, *fakemodel.Gate) {
	r.t.Helper()
	gate := fakemodel.NewGate()
	r.model.On(text, fakemodel.Hold(gate, answer[:4], answer[4:]))
	if !s.midTurn {
		gate.Open()
	}
	trap := r.wire.hold(s.marks...)
	for _, do := range first {
		do()
	}
	message := r.send("lead", text)
	r.waitOn(s.name, trap.sprung)
	if s.midTurn {
		r.waitOn("the model's reply", gate.Reached())
	}
	return message, trap, gate
}

func TestCuttingTheLinkAtAnyStepLosesAndRepeatsNothing(t *testing.T) {
	t.Parallel()
	for _, s := range steps() {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.tapCodex()
			r.runBridge()
			message, trap, gate := s.reach(r)

			r.wire.cut()
			r.awaitBridge(core.BridgeOffline)
			trap.verdict <- s.marks[0] == toHost || s.marks[0] == fromHost
			gate.Open()
			r.wire.mend()

			if m := r.settled(message, core.MessageAnswered); m.Reply != answer {
				t.Errorf("reply = %q, want %q", m.Reply, answer)
			}
			r.converse("lead", "still there?")
			r.wantSeen(question, 1)
		})
	}
}

func TestKillingTheBridgeAtAnyStepRepeatsNothingAndLosesNoKeptReply(t *testing.T) {
	t.Parallel()
	for _, s := range steps() {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.tapCodex()
			kill := r.spawnBridge()
			message, trap, _ := s.reach(r)

			kill()
			trap.verdict <- false
			r.awaitBridge(core.BridgeOffline)
			r.runBridge()

			m := r.settled(message, s.afterKill)
			if m.Status == core.MessageAnswered && m.Reply != answer {
				t.Errorf("reply = %q, want %q", m.Reply, answer)
			}
			if m.Status != core.MessageAnswered && !strings.Contains(m.Why, "the bridge was interrupted") {
				t.Errorf("why = %q, want it to name the interruption", m.Why)
			}
			r.converse("lead", "still there?")
			r.wantSeen(question, s.seenAfterKill)
		})
	}
}

func TestAnUnreadableJournalEntryIsLookedUpAndNotSentAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	kill := r.spawnBridge()
	r.model.On(question, fakemodel.Say(answer))
	r.startSession("lead")
	trap := r.wire.hold(toServer, "/result", answer)
	message := r.send("lead", question)
	r.waitOn("the result", trap.sprung)
	kill()
	r.awaitBridge(core.BridgeOffline)
	entries := must(filepath.Glob(filepath.Join(r.setup.Home, "bridge", "journal", "*.json")))(t)
	if len(entries) == 0 {
		t.Fatal("the journal has no unsettled entry")
	}
	for _, path := range entries {
		if err := os.Truncate(path, 5); err != nil {
			t.Fatal(err)
		}
	}

	r.runBridge()

	if m := r.settled(message, core.MessageAnswered); m.Reply != answer {
		t.Errorf("reply = %q, want %q", m.Reply, answer)
	}
	r.wantSeen(question, 1)
}

func TestTwentyReconnectsAddNoSecondTurnOrResult(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.runBridge()
	gate := fakemodel.NewGate()
	r.model.On(question, fakemodel.Hold(gate, answer[:4], answer[4:]))
	r.startSession("lead")
	message := r.send("lead", question)
	r.waitOn("the model's reply", gate.Reached())
	reconnect := func(times int) {
		for range times {
			r.wire.cut()
			r.awaitBridge(core.BridgeOffline)
			r.wire.mend()
			r.awaitBridge(core.BridgeOnline)
		}
	}
	aboutMessage := func() (n int) {
		for _, event := range call(r, api.EventList, core.EventList{}).Items {
			if event.Subject == message.ID {
				n++
			}
		}
		return n
	}

	reconnect(10)
	gate.Open()
	r.settled(message, core.MessageAnswered)
	events := aboutMessage()
	reconnect(10)
	r.converse("lead", "still there?")

	r.wantSeen(question, 1)
	if after := aboutMessage(); events == 0 || after != events {
		t.Errorf("the message had %d events when answered and %d after the reconnects", events, after)
	}
}

func TestAKilledHostFailsItsTurnKeepsItsTextAndIsStartedAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	pidFile := filepath.Join(r.machine.Home, "pid")
	r.wrapCodex(`echo $$ >` + pidFile + `; exec codex "$@"`)
	r.runBridge()
	r.model.On(question, fakemodel.Hold(fakemodel.NewGate(), "So far", " and no further"))
	r.newSession("lead")
	message := r.send("lead", question)
	await(r, api.MessageShow, message, "streamed text", func(m core.Message) bool { return m.Reply != "" })

	pid := must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile(pidFile))(t)))))(t)
	if err := syscall.Kill(-must(syscall.Getpgid(pid))(t), syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}

	if m := r.settled(message, core.MessageFailed); m.Reply != "So far" || !strings.Contains(m.Why, "codex exited") {
		t.Errorf("message has reply %q and why %q; want the text so far and the exit", m.Reply, m.Why)
	}
	r.converse("lead", "still there?")
	r.wantSeen(question, 1)
}

func TestATurnOutlivesARestartOfTheServer(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.runBridge()
	gate := fakemodel.NewGate()
	r.model.On(question, fakemodel.Hold(gate, answer[:4], answer[4:]))
	r.newSession("lead")
	message := r.send("lead", question)
	streaming := func(m core.Message) bool { return m.Reply != "" }
	await(r, api.MessageShow, message, "streamed text", streaming)

	r.bench.Stop()
	r.bench.Start()

	await(r, api.MessageShow, message, "the streamed text again", streaming)
	gate.Open()
	if m := r.settled(message, core.MessageAnswered); m.Reply != answer {
		t.Errorf("reply = %q, want %q", m.Reply, answer)
	}
	r.wantSeen(question, 1)
}

// holdThread opens a thread in another Codex, as the person's own terminal would.
func (r *rig) holdThread(id string) (letGo func()) {
	r.t.Helper()
	codex := r.machine.Command(r.project, "codex", "app-server")
	in, out := must(codex.StdinPipe())(r.t), must(codex.StdoutPipe())(r.t)
	if err := codex.Start(); err != nil {
		r.t.Fatal(err)
	}
	letGo = func() { _, _ = in.Close(), codex.Wait() }
	r.t.Cleanup(letGo)
	fmt.Fprintln(in, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"other","version":"1"}}}`)
	fmt.Fprintf(in, `{"id":2,"method":"thread/resume","params":{"threadId":%q}}`+"\n", id)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), `{"id":2,"result"`) {
			go func() { _, _ = io.Copy(io.Discard, out) }()
			return letGo
		} else if strings.HasPrefix(lines.Text(), `{"error"`) {
			r.t.Fatalf("the other Codex said %s", lines.Text())
		}
	}
	r.t.Fatal("the other Codex exited")
	return nil
}

func TestAThreadThatAnotherProgramHoldsIsLeftAloneUntilItIsFree(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	b := r.runBridge()
	thread := r.startSession("lead").NativeID
	b.stop()
	r.awaitBridge(core.BridgeOffline)
	letGo := r.holdThread(thread)
	r.runBridge()
	message := r.send("lead", question)

	await(r, api.MessageShow, message, "why it waits", func(m core.Message) bool { return strings.Contains(m.Why, "another program") })
	r.wantSeen(question, 0)
	letGo()

	r.settled(message, core.MessageAnswered)
	if got := r.session("lead").NativeID; got != thread {
		t.Errorf("thread = %s, want the original %s", got, thread)
	}
}

func TestAfterARestoreAMessageIsLookedForAndNeverSent(t *testing.T) {
	t.Parallel()
	r := newCommandRig(t, obey)
	b := r.runBridge()
	r.startSession("lead")
	b.stop()
	r.awaitBridge(core.BridgeOffline)
	message := r.send("lead", "touch again")
	must(r.bench.Workbench.Restored(t.Context()))(t)

	r.runBridge()

	r.settled(r.send("lead", "true"), core.MessageAnswered)
	r.awaitStatus(message, core.MessageUnknown)
	r.wantFile("again", false)
}

func TestAfterARestoreAReplyThatOnlyTheJournalKeptIsGiven(t *testing.T) {
	t.Parallel()
	r := newCommandRig(t, "echo "+answer)
	kill := r.spawnBridge()
	r.startSession("lead")
	trap := r.wire.hold(toServer, "/result", answer)
	message := r.send("lead", question)
	r.waitOn("the result", trap.sprung)
	kill()
	r.awaitBridge(core.BridgeOffline)
	must(r.bench.Workbench.Restored(t.Context()))(t)

	r.runBridge()

	r.awaitStatus(message, core.MessageAnswered)
	if m := call(r, api.MessageShow, message); m.Reply != answer {
		t.Errorf("reply = %q, want %q", m.Reply, answer)
	}
}
