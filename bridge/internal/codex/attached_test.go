package codex

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/fakemodel"
)

// inDaemon is the person's conversation in the shared daemon, with a client in place of their terminal.
func (r *rig) inDaemon() *thread {
	r.t.Helper()
	r.machine.StartCodexDaemon(r.t)
	person := newThread(r.spec)
	person.server = *must(dialDaemon(r.ctx, filepath.Join(r.machine.Home, ".codex"), "test", person.handle))(r.t)
	r.t.Cleanup(person.Close)
	r.ok(person.load(r.ctx))
	return person
}

func (r *rig) attach(id string) *attached {
	r.t.Helper()
	a := must(attach(r.ctx, r.on(id)))(r.t)
	r.t.Cleanup(a.Close)
	return a.(*attached)
}

func (r *rig) send(a *attached, text string) core.OrderMessage {
	r.t.Helper()
	m := message(text)
	r.ok(a.Send(r.ctx, m))
	return m
}

// reaches also holds that a message, once sent, is never absent.
func (r *rig) reaches(a *attached, m core.OrderMessage, stage host.Stage) host.Delivery {
	r.t.Helper()
	d := until(r, "the next stage of "+m.Text, func() (host.Delivery, error) { return a.Track(r.ctx, m.UUID) },
		func(d host.Delivery) bool { return d.Stage >= stage || d.Stage == host.StageAbsent })
	if d.Stage != stage {
		r.t.Fatalf("%q is %+v, want stage %d", m.Text, d, stage)
	}
	return d
}

func (r *rig) waits(a *attached, m core.OrderMessage, wait core.Wait, why string) {
	r.t.Helper()
	if d := r.reaches(a, m, host.StageQueued); !strings.Contains(d.Why, why) || d.Wait != wait {
		r.t.Errorf("%q waits because %q (%s), want %q (%s)", m.Text, d.Why, d.Wait, why, wait)
	}
}

func (r *rig) answered(a *attached, m core.OrderMessage) {
	r.t.Helper()
	if got := r.reaches(a, m, host.StageEnded).Result; got.Outcome != core.OrderDone || !strings.HasPrefix(got.Reply, "echo: "+m.Text) {
		r.t.Errorf("the result of %q = %+v, want its own answer", m.Text, got)
	}
	if seen := r.model.Seen(m.Text); seen != 1 {
		r.t.Errorf("the model saw %q %d times, want once", m.Text, seen)
	}
}

// busy has the person start a turn that lasts until the gate opens.
func (r *rig) busy(person *thread) (*fakemodel.Gate, <-chan ending) {
	r.t.Helper()
	gate := fakemodel.NewGate()
	r.model.On("slow", fakemodel.Hold(gate, "half ", "done"))
	ended := r.start(r.ctx, person, "slow")
	r.await("the slow turn", gate.Reached())
	until(r, "its id", func() (string, error) { return person.running(), r.ctx.Err() }, func(id string) bool { return id != "" })
	return gate, ended
}

func (r *rig) interrupt(person *thread, a *attached) {
	r.t.Helper()
	_, ended := r.busy(person)
	r.ok(person.call(r.ctx, "turn/interrupt", object{"threadId": person.id, "turnId": person.running()}, nil))
	<-ended
	until(r, "the interrupt", func() (sighting, error) { return a.look(r.ctx) }, sighting.paused)
}

func TestAMessageWaitsItsTurnInTheDaemonAndIsNeverQueuedTwice(t *testing.T) {
	r := newRig(t)
	person := r.inDaemon()
	a := r.attach(person.id)
	gate, _ := r.busy(person)

	m, unwanted := r.send(a, "apples"), r.send(a, "pears")
	r.waits(a, m, core.WaitHostBusy, "busy with another turn")
	afterACrash := r.attach(person.id)
	r.ok(afterACrash.Send(r.ctx, m))
	if !must(a.Withdraw(r.ctx, unwanted.UUID))(t) {
		t.Error("a queued message could not be withdrawn")
	}
	if got := must(a.Inspect(r.ctx))(t).Queue; !slices.Equal(got, []string{"apples"}) {
		t.Errorf("queue = %q, want the one message", got)
	}
	gate.Open()
	r.await("a sign from the daemon", a.Changed())
	r.answered(a, m)

	r.ok(r.attach(person.id).Send(r.ctx, m))
	r.answered(a, r.send(a, "plums"))
	r.answered(afterACrash, m)
	if d := must(a.Track(r.ctx, unwanted.UUID))(t); d.Stage != host.StageAbsent || r.model.Seen("pears") != 0 {
		t.Errorf("the withdrawn message is %+v, want it absent and unseen", d)
	}
}

func TestAQueuePausedByAnInterruptSaysSoAndRestarts(t *testing.T) {
	r := newRig(t)
	person := r.inDaemon()
	a := r.attach(person.id)
	r.model.On("endless", fakemodel.Hold(fakemodel.NewGate(), "on ", "and on"))
	endless := r.send(a, "endless")
	r.reaches(a, endless, host.StageRunning)
	if !must(a.Withdraw(r.ctx, endless.UUID))(t) {
		t.Fatal("wb could not interrupt its own message's turn")
	}
	if got := r.reaches(a, endless, host.StageEnded).Result; got.Outcome != core.OrderCancelled {
		t.Errorf("the interrupted turn ended %+v, want cancelled", got)
	}

	m := r.send(a, "apples")
	r.waits(a, m, core.WaitQueuePaused, "an interrupt paused")
	r.ok(a.RestartQueue(r.ctx))

	r.answered(a, m)
}

func TestAThreadOutsideTheDaemonIsReachedOnlyThroughItsQueue(t *testing.T) {
	r := newRig(t)
	person := r.open("")
	r.machine.StartCodexDaemon(t)
	a := r.attach(person.id)
	r.interrupt(person, a)

	m := r.send(a, "apples")
	r.waits(a, m, core.WaitQueuePaused, "outside its shared daemon")
	if err := a.RestartQueue(r.ctx); err == nil || !strings.Contains(err.Error(), "send any message") {
		t.Errorf("RestartQueue = %v, want it to say what the person must do", err)
	}
	gate, _ := r.busy(person)
	until(r, "the person's turn", func() (sighting, error) { return a.look(r.ctx) }, sighting.busy)
	r.waits(a, m, core.WaitHostBusy, "busy with another turn")
	gate.Open()

	r.answered(a, m)
	if page := must(a.Read(r.ctx, ""))(t); page.Wait != core.WaitHeld {
		t.Errorf("the idle thread shows %q (%s), want it held", page.Wait, page.Detail)
	}
	if seen := must(a.look(r.ctx))(t); !a.shared || seen.inDaemon() {
		t.Errorf("the daemon has the thread as %s, want it never loaded there", seen.Status.Type)
	}
}

func TestAnUnloadedThreadWaitsForThePersonToOpenIt(t *testing.T) {
	r := newRig(t)
	person := r.open("")
	r.say(person, "hello")
	person.Close()
	a := r.attach(person.id)

	m := r.send(a, "apples")
	r.waits(a, m, core.WaitNotOpen, "codex resume "+person.id)
	if err := a.RestartQueue(r.ctx); err == nil || !readLock(a.home, a.id).free {
		t.Errorf("RestartQueue = %v, want a refusal that leaves the thread unloaded", err)
	}
	person = r.open(person.id)
	r.answered(a, m)

	person.Close()
	r.ok(archive(r.ctx, r.on(person.id)))
	if err := a.Send(r.ctx, message("pears")); !errors.Is(err, host.ErrNotSent) || !strings.Contains(err.Error(), "unarchive") {
		t.Errorf("Send to an archived thread = %v, want not sent, with the fix", err)
	}
	if _, err := attach(r.ctx, r.on(m.UUID)); !errors.Is(err, host.ErrNoConversation) {
		t.Errorf("Attach to an unknown thread = %v, want no such conversation", err)
	}
}

func TestATurnWhoseCodexWasKilledIsNotShownAsRunning(t *testing.T) {
	r := newRig(t)
	r.model.On("endless", fakemodel.Hold(fakemodel.NewGate(), "on ", "and on"))
	watcher := r.spec
	pidFile := filepath.Join(r.machine.Home, "pid")
	r.spec.Command = []string{filepath.Join(r.machine.Bin, "sh"), "-c", `echo $$ >"$0"; exec codex "$@"`, pidFile}
	person := r.open("")
	r.spec = watcher
	a := r.attach(person.id)
	m := message("endless")
	go func() { _, _ = person.Run(r.ctx, m, func(host.Progress) {}) }()
	until(r, "the turn", func() (host.Delivery, error) { return a.Track(r.ctx, m.UUID) }, func(d host.Delivery) bool { return d.Stage == host.StageRunning })

	pid := must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile(pidFile))(t)))))(t)
	group := must(syscall.Getpgid(pid))(t)
	r.ok(syscall.Kill(-group, syscall.SIGKILL))

	if d := r.reaches(a, m, host.StageEnded); d.Result.Outcome != core.OrderFailed || !d.Idle {
		t.Errorf("delivery = %+v, want it failed and the host idle", d)
	}
	next := r.send(a, "apples")
	r.open(person.id)
	if d := r.reaches(a, m, host.StageEnded); d.Result.Outcome != core.OrderFailed {
		t.Errorf("once the thread is open again the delivery is %+v, want it still failed", d)
	}
	r.answered(a, next)
}

func TestAPromptInThePersonsTerminalIsShownAndLeftToThem(t *testing.T) {
	r := newRig(t)
	r.model.On("break out", fakemodel.Escalate("touch made"))
	asked, allow := make(chan struct{}), make(chan struct{})
	r.spec.Ask = func(ctx context.Context, _ host.Prompt) host.Answer {
		close(asked)
		select {
		case <-allow:
		case <-ctx.Done():
			t.Error("the prompt was settled without the person")
		}
		return host.Answer{Allow: true}
	}
	person := r.inDaemon()
	a := r.attach(person.id)

	m := r.send(a, "break out")
	r.await("the prompt", asked)

	page := until(r, "needs you", func() (host.Page, error) { return a.Read(r.ctx, "") }, func(p host.Page) bool { return p.Activity == core.ActivityNeedsYou })
	if !strings.Contains(page.Detail, "answer it in the Codex window") {
		t.Errorf("detail = %q, want where to answer", page.Detail)
	}
	r.waits(r.attach(person.id), r.send(a, "apples"), core.WaitOwnPrompt, "a prompt of its own")
	close(allow)
	if got := r.reaches(a, m, host.StageEnded).Result; got.Outcome != core.OrderDone || !exists(filepath.Join(r.machine.Home, "made")) {
		t.Errorf("after the person's yes the result is %+v, want the command run", got)
	}
}

func TestTheMirrorHasOnlyFinishedVisibleText(t *testing.T) {
	r := newRig(t)
	r.spec.Session.Instructions = "system text"
	gate := fakemodel.NewGate()
	r.model.On("typed", fakemodel.Reply{Reasoning: "thought", Chunks: []string{"Looking."}, Command: "echo tool output"}.Step(), fakemodel.Hold(gate, "All ", "well."))
	person := r.inDaemon()
	a := r.attach(person.id)
	m := r.send(a, "apples")
	r.answered(a, m)
	var cursor string
	var mirrored []string
	seen := map[string]bool{}
	read := func() (host.Page, error) {
		page, err := a.Read(r.ctx, cursor)
		for _, e := range page.Entries {
			if e.At.Unix() <= 0 {
				t.Errorf("%+v has no time", e)
			}
			if !seen[e.ID] {
				mirrored = append(mirrored, map[bool]string{true: "> "}[e.Person]+e.Text+string(e.Ends)+e.MessageUUID)
			}
			seen[e.ID] = true
		}
		cursor = page.Cursor
		return page, err
	}
	types := func(text string) {
		r.ok(person.call(r.ctx, "turn/start", object{"threadId": person.id, "clientUserMessageId": text, "input": []object{textBlock(text)}}, nil))
	}
	quiet := func(p host.Page) bool { return p.Activity == core.ActivityIdle && len(p.Entries) == 0 }

	types("typed")
	r.await("the last reply", gate.Reached())
	until(r, "the running turn's step", read, func(p host.Page) bool { return p.Activity == core.ActivityWorking && len(p.Steps) == 1 })
	gate.Open()
	until(r, "the turn's end", read, quiet)
	r.ok(person.Rewind(r.ctx, m.UUID))
	types("after a rewind")
	a = r.attach(person.id)
	until(r, "the new turn", read, func(p host.Page) bool { return len(mirrored) > 7 && quiet(p) })

	want := []string{
		"> apples" + m.UUID, "echo: apples" + m.UUID, "done" + m.UUID,
		"> typed", "Looking.", "All well.", "done",
		"> after a rewind", "echo: after a rewind", "done",
	}
	if !slices.Equal(mirrored, want) {
		t.Errorf("mirrored %q, want %q", mirrored, want)
	}
}

func TestWithNoQueueMethodAMessageGoesByCommandWithAMarker(t *testing.T) {
	r := newRig(t)
	person := r.open("")
	r.say(person, "hello")
	person.Close()
	whole := r.spec
	r.filter(`s|"experimentalApi":true|"experimentalApi":false|`)
	a := r.attach(person.id)

	m := r.send(a, "--apples")
	r.spec = whole
	r.open(person.id)

	until(r, "the answer", func() (host.Delivery, error) { return a.Track(r.ctx, m.UUID) }, func(d host.Delivery) bool { return d.Stage == host.StageEnded })
	r.answered(a, m)
	if got := r.lastRequest().Prompt(); got != marked(m.Text, m.UUID) || must(a.Inspect(r.ctx))(t).Queue != nil {
		t.Errorf("the model saw %q, want the marker, and the queue unknown", got)
	}
}
