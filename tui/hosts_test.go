package tui

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/testbench"
	"wb/tui/internal/tuitest"
)

// testHost can do everything but compact.
func testHost() core.Host {
	host := core.Host{Name: "codex", Available: true, Abilities: []core.Ability{{Name: core.AbilityCompact, Why: "it needs version 9"}}}
	for _, name := range []core.AbilityName{
		core.AbilityStop, core.AbilitySteer, core.AbilityFork, core.AbilityRewind, core.AbilityDelete, core.AbilityOpen,
		core.AbilityModels, core.AbilityInspect, core.AbilityAttachments, core.AbilityDiscover,
	} {
		host.Abilities = append(host.Abilities, core.Ability{Name: name, Supported: true})
	}
	host.Attached = []core.Ability{{Name: core.AbilityDeliver, Supported: true}, {Name: core.AbilityRestartQueue, Supported: true}}
	return host
}

func (c *chatBench) done(kind core.OrderKind, details core.OrderDetails) core.Order {
	c.t.Helper()
	order := c.next(kind)
	c.answer(order, core.OrderResult{Outcome: core.OrderDone, Details: &details})
	return order
}

func (c *chatBench) reply(reply string) core.Order {
	c.t.Helper()
	order := c.next(core.OrderDeliver)
	c.answer(order, core.OrderResult{Outcome: core.OrderDone, Reply: reply})
	c.See(reply, "answered", "? help")
	return order
}

func TestATurnShowsItsStepsTakesAFileAndIsSteered(t *testing.T) {
	t.Parallel()
	c, path := openChat(t, "lead"), filepath.Join(t.TempDir(), "trace.txt")
	if err := os.WriteFile(path, []byte("trace"), 0o600); err != nil {
		t.Fatal(err)
	}
	c.See("tokens unknown · context unknown · cost unknown")
	c.Type("a", filepath.Dir(path), "\r")
	c.See("! ", "regular")
	c.Type("/trace.txt\r")
	c.See("attached: trace.txt", "? help")
	c.Type("\rwhy?\r")
	turn := c.next(core.OrderDeliver)
	if files := turn.Message.Attachments; len(files) != 1 || files[0].Name != "trace.txt" {
		t.Errorf("the message holds %+v, want trace.txt", files)
	}
	c.answer(turn, core.OrderResult{Outcome: core.OrderDelivered})
	testbench.Call(t, c.Bridge, api.OrderText, core.OrderText{ID: turn.ID, Steps: []core.Step{{Title: "go test", StartedAt: time.Now().Add(-7 * time.Minute)}}})
	c.See("◐ go test", "7m", "no reply for", "ctrl+s send now", "Message lead")
	c.Type("skip e2e\x13")
	if steer := c.done(core.OrderSteer, core.OrderDetails{}); steer.Message.Text != "skip e2e" || len(steer.Message.Attachments) > 0 {
		t.Errorf("steered with %+v, want the text alone", steer.Message)
	}
	c.See("went into the turn of M-1")
	c.answer(turn, core.OrderResult{Outcome: core.OrderDone, Reply: "ok", Usage: &core.TurnUsage{ContextUsed: new(int64(50)), ContextSize: new(int64(200))}})
	c.See("tokens unknown · context 25% · cost unknown")
}

func TestWhatAHostCannotDoSaysWhyAndWhatItDoesNotTellIsUnknown(t *testing.T) {
	t.Parallel()
	c := openChat(t, "lead")
	c.Type(":compact")
	c.See("unsupported: it needs version 9")
	c.Type(tuitest.Enter)
	c.See("! compact", "it needs version 9")
	c.Type("i")
	c.done(core.OrderInspect, core.OrderDetails{Inspection: core.Inspection{Todos: []core.Todo{{Text: "write it", Status: "in_progress"}}, Subagents: []core.Step{}}})
	c.See("◐ write it", "Subagents none", "own queue unknown")
}

func TestRewindForkAndDelete(t *testing.T) {
	t.Parallel()
	c := openChat(t, "lead")
	testbench.Call(t, c.Owner, api.MessageSend, core.MessageSend{Text: "count to 3"})
	c.reply("one two three")
	c.Type("E\x7f2\r")
	c.done(core.OrderRewind, core.OrderDetails{})
	if again := c.reply("just two"); again.Message.Text != "count to 2" {
		t.Errorf("resent %q, want the edited text", again.Message.Text)
	}
	c.Gone("one two three")
	c.Type(":regen\r\r")
	c.done(core.OrderRewind, core.OrderDetails{})
	c.reply("another two")
	c.Type("z\t0\r")
	if rewind := c.done(core.OrderRewind, core.OrderDetails{}); rewind.Keep != 0 || rewind.Drop != 1 {
		t.Errorf("the rewind keeps %d and drops %d, want 0 and 1", rewind.Keep, rewind.Drop)
	}
	c.See("No messages yet", "n new session")

	c.Type("F\r")
	c.answer(c.next(core.OrderFork), core.OrderResult{Outcome: core.OrderDone, NativeID: "copy"})
	c.See("Message lead-fork")
	c.Type(tuitest.Esc)
	c.See("n new session")
	c.Type(":delete\r\r")
	c.See("! type lead-fork")
	c.Type("lead-fork\r")
	c.done(core.OrderDelete, core.OrderDetails{})
	c.See("Deleted lead-fork")
}

func TestPickAModelMoveAndOpen(t *testing.T) {
	t.Parallel()
	c := openChat(t, "lead")
	c.Type("M")
	c.done(core.OrderModels, core.OrderDetails{Models: []core.Model{{ID: "small"}, {ID: "large", Efforts: []string{"low", "high"}}}})
	c.See("○ large")
	c.Type("3\r3\r")
	c.See("large high", "? help")
	c.Type(":directory\r/my work\r")
	c.done(core.OrderDetach, core.OrderDetails{})
	c.answer(c.next(core.OrderStart), core.OrderResult{Outcome: core.OrderDone, NativeID: "moved"})
	c.See("idle", "? help")
	c.Type("o\r")
	c.done(core.OrderOpen, core.OrderDetails{Command: []string{"codex", "resume", "moved"}})
	c.See("cd '/my work' && codex resume moved")
}

func TestAnAdoptedSessionIsMirroredTestedAndItsStuckQueueRestarted(t *testing.T) {
	t.Parallel()
	c := openChat(t)
	c.Type("N")
	c.done(core.OrderDiscover, core.OrderDetails{Discovered: []core.Discovered{{ID: "native", Title: "Fix the parser", Directory: "/repo"}}})
	c.See("● Fix the parser")
	c.Type("\tmine\r")
	c.done(core.OrderAttach, core.OrderDetails{})
	testbench.Call(t, c.Bridge, api.Mirror, core.Mirror{ID: "mine", NativeID: "native", Turns: []core.MirrorTurn{{Key: "1", Status: core.MessageAnswered, Text: "hello there", Reply: "hi"}}})
	c.See("hello there", "typed in its own window", "Message mine")
	c.Type(tuitest.Esc)
	c.See("n new session")

	c.Type(":test\r")
	nonce := c.next(core.OrderDeliver)
	c.See("✓ queued", "○ delivered")
	c.answer(nonce, core.OrderResult{Outcome: core.OrderWaiting, Wait: core.WaitQueuePaused, Why: "Esc was pressed"})
	c.See("Esc was pressed")
	c.Type(tuitest.Enter)
	c.See("an interrupt paused its queue", "R restart its queue")
	c.Type("1")
	c.See("Needs you 1", "queue stuck", "R restart its queue")
	c.Type("R")
	c.done(core.OrderRestartQueue, core.OrderDetails{})
	c.See("Restarted the queue of mine")
}
