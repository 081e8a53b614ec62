package claude

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/fakemodel"
)

// openUI starts a session in the terminal UI, and attaches to it.
func (r *rig) openUI(args ...string) (*agenttest.ClaudeUI, host.Attached) {
	r.t.Helper()
	r.spec.Session.NativeID = uuid.NewString()
	ui := r.machine.OpenClaudeUI(r.t, r.spec.Session.Directory, append(args, "--session-id", r.spec.Session.NativeID)...)
	r.eventually("the inbox", func() bool {
		p, _ := home(r.machine.Home + "/.claude").holder(r.spec.Session.NativeID)
		return p.MessagingSocketPath != ""
	})
	return ui, r.attach()
}

func (r *rig) attach() host.Attached {
	r.t.Helper()
	a, err := attach(r.t.Context(), r.spec)
	r.must(err)
	return a
}

func (r *rig) post(a host.Attached, text string) core.OrderMessage {
	r.t.Helper()
	message := newMessage(text)
	r.must(a.Send(r.t.Context(), message))
	return message
}

func (r *rig) reach(a host.Attached, message core.OrderMessage, stage host.Stage) (d host.Delivery) {
	r.t.Helper()
	r.eventually(fmt.Sprintf("stage %d of %q", stage, message.Text), func() bool {
		d, _ = a.Track(r.t.Context(), message.UUID)
		return d.Stage == stage
	})
	return d
}

func (r *rig) readUntil(a host.Attached, what string, holds func(host.Page) bool) (page host.Page) {
	r.t.Helper()
	r.eventually(what, func() bool {
		page, _ = a.Read(r.t.Context(), "")
		return holds(page)
	})
	return page
}

func (r *rig) awaitReply(a host.Attached, text string) host.Page {
	r.t.Helper()
	return r.readUntil(a, text, func(p host.Page) bool {
		n := len(p.Entries)
		return p.Activity == core.ActivityIdle && n > 1 && p.Entries[n-2].Text == text && p.Entries[n-1].Ends == core.OrderDone
	})
}

func TestTheMirrorHoldsOnlyVisibleTextAndAMessageGoesOnce(t *testing.T) {
	r := newRig(t)
	r.machine.WriteFile(t, "diary.txt", "dear diary")
	r.model.On("typed here", fakemodel.Reply{Reasoning: "hidden", Chunks: []string{"Looking."}, Command: "echo output"}.Step(), fakemodel.Say("Seen."))
	r.model.On("<bash-stdout>", fakemodel.Say("Noted."))
	r.model.On("from afar", fakemodel.Say("Heard."))
	ui, a := r.openUI()
	ui.Say("typed here")
	r.awaitReply(a, "Seen.")
	ui.Press("!")
	ui.Say("echo local")
	before := r.awaitReply(a, "Noted.")

	message := r.post(a, "/clear from afar @"+r.machine.Home+"/diary.txt")

	if d := r.reach(a, message, host.StageEnded); d.Result.Outcome != core.OrderDone || d.Result.Reply != "Heard." {
		t.Errorf("delivery = %+v", d)
	}
	ui.WaitFor("/clear from afar")
	a = r.attach()
	r.must(a.Send(t.Context(), message))
	last := r.post(a, "again from afar")
	r.reach(a, last, host.StageEnded)
	if seen := r.model.Seen("/clear from afar"); seen != 1 || strings.Contains(r.lastRequest().Body, "dear diary") {
		t.Errorf("the model saw the message %d times, or the file that it names; want once, as text", seen)
	}
	page, err := a.Read(t.Context(), before.Cursor)
	r.must(err)
	var got []host.Entry
	for _, e := range slices.Concat(before.Entries, page.Entries) {
		if e.At.IsZero() {
			t.Errorf("%+v has no time", e)
		}
		if e.Ends == "" {
			got = append(got, host.Entry{Person: e.Person, Text: e.Text, MessageUUID: e.MessageUUID})
		}
	}
	want := []host.Entry{
		{Person: true, Text: "typed here"}, {Text: "Looking."}, {Text: "Seen."}, {Text: "Noted."},
		{Person: true, Text: message.Text, MessageUUID: message.UUID}, {Text: "Heard.", MessageUUID: message.UUID},
		{Person: true, Text: last.Text, MessageUUID: last.UUID}, {Text: "Heard.", MessageUUID: last.UUID},
	}
	if !slices.Equal(got, want) {
		t.Errorf("mirror = %+v\nwant %+v", got, want)
	}
}

func TestAMessageWaitsBehindThePersonsPromptAndSaysSo(t *testing.T) {
	r := newRig(t)
	r.model.On("make a repository", fakemodel.Run("git init sub"), fakemodel.Say("Made, and heard."))
	ui, a := r.openUI()
	ui.Say("make a repository")
	r.readUntil(a, "the prompt", func(p host.Page) bool {
		return p.Activity == core.ActivityNeedsYou && strings.Contains(p.Detail, "permission prompt") && len(p.Steps) == 1
	})

	message := r.post(a, "meanwhile")

	if d := r.reach(a, message, host.StageQueued); d.Wait != core.WaitOwnPrompt || !strings.Contains(d.Why, "answer in its terminal") {
		t.Errorf("behind a prompt the delivery = %+v", d)
	}
	if in, err := a.(host.Inspector).Inspect(t.Context()); err != nil || !slices.Equal(in.Queue, []string{"meanwhile"}) {
		t.Errorf("queue = %q, %v", in.Queue, err)
	}
	r.eventually("the person's yes", func() bool {
		ui.Press("Enter") // The dialog ignores keys for its first moments.
		return r.has("sub")
	})
	if d := r.reach(a, message, host.StageEnded); d.Result.Outcome != core.OrderDone || d.Result.Reply != "Made, and heard." {
		t.Errorf("after joining the person's turn the delivery = %+v", d)
	}
}

func TestAnInterruptedTurnIsCancelledAndAKilledQueueIsNotClaimed(t *testing.T) {
	r := newRig(t)
	r.model.On("slowly", fakemodel.Hold(fakemodel.NewGate(), "A first line.\n\n", "never"))
	ui, a := r.openUI()
	interrupted := r.post(a, "slowly, once")
	ui.WaitFor("A first line.")
	ui.Press("Escape")
	if d := r.reach(a, interrupted, host.StageEnded); d.Result.Outcome != core.OrderCancelled {
		t.Errorf("after Esc the delivery = %+v", d)
	}
	running := r.post(a, "slowly, twice")
	r.reach(a, running, host.StageRunning)
	waiting := r.post(a, "behind it")
	if d := r.reach(a, waiting, host.StageQueued); d.Wait != core.WaitHostBusy || d.Idle {
		t.Errorf("behind a turn the delivery = %+v", d)
	}

	ui.Kill()

	if d := r.reach(a, running, host.StageEnded); d.Result.Outcome != core.OrderCancelled {
		t.Errorf("the killed turn = %+v", d)
	}
	if d := r.reach(a, waiting, host.StageAbsent); !d.Idle || !strings.Contains(d.Why, "claude --resume") {
		t.Errorf("what it had queued = %+v", d)
	}
	if err := a.Send(t.Context(), newMessage("anyone?")); !errors.Is(err, host.ErrNotSent) {
		t.Errorf("Send to a closed terminal = %v, want it not sent", err)
	}
}

func TestAnInboxThatHoldsOrRefusesIsExplained(t *testing.T) {
	r := newRig(t)
	ui, a := r.openUI("--settings", `{"crossSessionInbound": "hold"}`)
	ui.Say("hello")
	r.awaitReply(a, "echo: hello")
	if d := r.reach(a, r.post(a, "held"), host.StageQueued); d.Wait != core.WaitOwnPrompt || !strings.Contains(d.Why, "holds it back") {
		t.Errorf("a held delivery = %+v", d)
	}

	r.machine.WriteFile(t, "shop/.claude/settings.local.json", `{"crossSessionInbound": "refuse"}`)
	if err := a.Send(t.Context(), newMessage("refused")); !errors.Is(err, host.ErrNotSent) || !strings.Contains(err.Error(), "settings.local.json") {
		t.Errorf("Send against a setting = %v, want it not sent, and the file named", err)
	}
}

func TestASessionOpenInATerminalIsNeverResumedOrWrittenTo(t *testing.T) {
	r := newRig(t)
	c := r.open()
	r.say(c, "from wb")
	r.must(c.stored(t.Context()))
	ui := r.machine.OpenClaudeUI(t, r.spec.Session.Directory, Driver().OpenCommand(r.spec)[1:]...)
	ui.WaitFor("echo: from wb")
	ui.Say("from the terminal")
	r.awaitReply(r.attach(), "echo: from the terminal")

	_, resumed := open(t.Context(), r.spec)
	sent := (<-r.begin(t.Context(), c, newMessage("beside it"))).err
	for action, err := range map[string]error{"resume": resumed, "send": sent, "delete": remove(t.Context(), r.spec)} {
		if !errors.Is(err, host.ErrHeld) {
			t.Errorf("%s = %v, want it refused as held", action, err)
		}
	}

	ui.Kill()
	r.eventually("the terminal's end", func() bool { return len(c.home.holders()) == 1 })
	if o := <-r.begin(t.Context(), c, newMessage("behind the times")); !errors.Is(o.err, host.ErrNotSent) || c.Alive() {
		t.Errorf("a turn in the outdated process = %+v, want it not sent", o)
	}
	r.say(r.open(), "back in wb")
	r.wantPrompts("from wb", "from the terminal", "back in wb")
}
