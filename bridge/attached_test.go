package bridge

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"wb/bridge/internal/codex"
	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/api"
	"wb/internal/fakemodel"
)

// openClaude opens the real terminal UI, has one exchange there, and returns its conversation's id.
func (r *rig) openClaude() (*agenttest.ClaudeUI, string) {
	r.t.Helper()
	id := uuid.NewString()
	ui := r.machine.OpenClaudeUI(r.t, r.project, "--session-id", id)
	ui.Say("before attaching")
	ui.WaitFor("echo: before attaching")
	return ui, id
}

func (r *rig) attachAs(name, nativeID string, history bool) {
	r.t.Helper()
	call(r, api.SessionAdopt, core.SessionAdopt{
		HostQuery: core.HostQuery{Host: r.host}, NativeID: nativeID, SessionAttach: core.SessionAttach{Name: name, History: history},
	})
}

// mirrored waits until a turn that the person typed is answered, and returns all that they typed.
func (r *rig) mirrored(session, last string) (typed []string) {
	r.t.Helper()
	history := await(r, api.SessionHistory, core.SessionHistory{ID: session}, "the mirror of "+last, func(l core.List[core.Message]) bool {
		return slices.ContainsFunc(l.Items, func(m core.Message) bool { return m.Text == last && m.Status == core.MessageAnswered && m.Reply != "" })
	})
	for _, m := range history.Items {
		if m.Mirrored {
			typed = append(typed, m.Text)
		}
	}
	return typed
}

func TestWhatThePersonTypesIsMirroredOnceFromTheMomentOfAttaching(t *testing.T) {
	t.Parallel()
	r := newRigOn(t, "claude")
	ui, id := r.openClaude()
	kill := r.spawnBridge()
	r.attachAs("lead", id, false)
	say := func(text string) {
		ui.Say(text)
		ui.WaitFor("echo: " + text)
	}

	say("my key is ghp_" + strings.Repeat("Q7Z9", 9))
	r.mirrored("lead", "my key is [masked by wb]")
	r.converse("lead", "from wb")
	ui.WaitFor("from wb")

	unacknowledged := r.wire.hold(fromServer, "/mirror", "echo: as it dies")
	say("as it dies")
	r.waitOn("the mirror's post", unacknowledged.sprung)
	kill()
	r.awaitBridge(core.BridgeOffline)
	say("while it is dead")
	r.runBridge()

	want := []string{"my key is [masked by wb]", "as it dies", "while it is dead"}
	if got := r.mirrored("lead", "while it is dead"); !slices.Equal(got, want) {
		t.Errorf("mirrored %q, want %q", got, want)
	}
	if n := r.wire.count(toServer, "Q7Z9") + r.wire.count(toServer, "before attaching"); n > 0 {
		t.Errorf("a secret or an earlier turn reached the server %d times", n)
	}

	r.model.On("ask me", fakemodel.Run("touch asked"))
	ui.Say("ask me")
	await(r, api.SessionShow, core.Ref{ID: "lead"}, "where to answer", func(s core.Session) bool {
		return s.Activity == core.ActivityNeedsYou && strings.Contains(s.Why, "terminal")
	})
	if n := r.wire.count(toServer, "touch asked"); n > 0 {
		t.Errorf("a step that nobody asked for reached the server %d times", n)
	}
}

func TestTheWorkerAndTheMirrorRunApart(t *testing.T) {
	t.Parallel()
	r := newRigOn(t, "claude")
	ui, id := r.openClaude()
	worker := r.setup.config(t.Output())
	worker.Only = Worker
	r.runBridgeWith(worker)
	r.attachAs("lead", id, true)
	r.converse("lead", "from wb")
	if n := r.wire.count(toServer, "/mirror"); n > 0 {
		t.Errorf("the worker mirrored %d times", n)
	}

	mirror := r.setup.config(t.Output())
	mirror.Only = Mirror
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- Run(ctx, mirror) }()
	ui.Say("after attaching")

	if got, want := r.mirrored("lead", "after attaching"), []string{"before attaching", "after attaching"}; !slices.Equal(got, want) {
		t.Errorf("mirrored %q, want %q", got, want)
	}
	r.converse("lead", "still there?")
	if stop(); <-ended != nil {
		t.Error("the mirror did not end well")
	}
}

func TestNoFaultAtAnyStepOfAnAttachedDeliveryLosesOrRepeatsIt(t *testing.T) {
	t.Parallel()
	r := newRigOn(t, "claude")
	_, id := r.openClaude()
	kill := r.spawnBridge()
	r.attachAs("lead", id, false)
	faults := map[string]func(*trap){
		"cut": func(trap *trap) {
			r.wire.cut()
			trap.verdict <- false
			r.awaitBridge(core.BridgeOffline)
		},
		"kill": func(trap *trap) {
			kill()
			trap.verdict <- false
			r.awaitBridge(core.BridgeOffline)
		},
	}
	for name, fault := range faults {
		for _, s := range []step{
			{name: "order", marks: []string{fromServer, `"kind":"deliver"`}},
			{name: "receipt", marks: []string{toServer, `"delivered"`}, midTurn: true},
			{name: "result", marks: []string{toServer, "/result", answer}},
			{name: "acknowledgement", marks: []string{fromServer, "/result", answer}},
		} {
			text := fmt.Sprintf("%s at the %s", name, s.name)
			message, trap, gate := s.reachWith(r, text)

			fault(trap)
			gate.Open()
			if r.wire.mend(); name == "kill" {
				kill = r.spawnBridge()
			}

			if m := r.settled(message, core.MessageAnswered); m.Reply != answer {
				t.Errorf("%s: reply = %q, want %q", text, m.Reply, answer)
			}
			r.wantSeen(text, 1)
			r.converse("lead", "still there?")
		}
	}
}

func TestAnOpenedCodexThreadIsReachedThroughItsQueueAcrossABridgesDeath(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	kill := r.spawnBridge()
	r.newSession("lead")
	r.converse("lead", "while managed")
	opened := call(r, api.SessionOpen, core.Ref{ID: "lead"})
	if !slices.Contains(opened.Command, opened.NativeID) || opened.Mode != core.ModeAttached {
		t.Fatalf("open = %+v, want an attached session and the command that resumes it", opened)
	}

	withdrawn := r.send("lead", "never mind")
	r.awaitWait(withdrawn, core.WaitNotOpen)
	call(r, api.SessionStop, core.Ref{ID: "lead"})
	r.settled(withdrawn, core.MessageCancelled)
	message := r.send("lead", question)
	r.awaitWait(message, core.WaitNotOpen)
	kill()
	r.awaitBridge(core.BridgeOffline)
	r.runBridge()
	r.wantSeen(question, 0)
	r.holdThread(opened.NativeID)

	if m := r.settled(message, core.MessageAnswered); !strings.Contains(m.Reply, question) {
		t.Errorf("reply = %q, want its echo", m.Reply)
	}
	r.wantSeen(question, 1)
	r.wantSeen("never mind", 0)
}

func TestAMessageWithNoTraceIsUnknownUntilItsReplyTurnsUp(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	quick := r.setup.config(t.Output())
	quick.poll = time.Millisecond
	b := r.runBridgeWith(quick)
	r.newSession("lead")
	r.converse("lead", "while managed")
	thread := call(r, api.SessionOpen, core.Ref{ID: "lead"}).NativeID
	message := r.send("lead", question)
	r.awaitWait(message, core.WaitNotOpen)
	hidden := core.OrderMessage{UUID: call(r, api.MessageShow, message).UUID, Text: question}
	queue := must(codex.Driver().Attach(t.Context(), host.Spec{
		Session: core.OrderSession{NativeID: thread, Directory: r.project}, Command: []string{filepath.Join(r.machine.Bin, "codex")}, Env: r.machine.Env(),
	}))(t)
	defer queue.Close()

	if !must(queue.(host.Withdrawer).Withdraw(t.Context(), hidden.UUID))(t) {
		t.Fatal("the message was not in the host's queue")
	}

	r.awaitStatus(message, core.MessageUnknown)
	b.stop()
	r.awaitBridge(core.BridgeOffline)
	r.runBridge()
	if err := queue.Send(t.Context(), hidden); err != nil {
		t.Fatal(err)
	}
	r.holdThread(thread)
	r.awaitStatus(message, core.MessageAnswered)
	r.wantSeen(question, 1)
}
