package claude

import (
	"context"
	"errors"
	"net/http"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/fakemodel"
)

func TestATurnStreamsVisibleTextWithStepsAndUsage(t *testing.T) {
	r := newRig(t)
	gate := fakemodel.NewGate()
	r.model.On("look",
		fakemodel.Reply{Reasoning: "private thought", Chunks: []string{"First ", "part."}, Gate: gate, Command: "echo output"}.Step(),
		fakemodel.Say("第二."))
	c := r.open()
	if calls := len(r.model.Requests()); calls != 0 {
		t.Fatalf("opening made %d model calls, want none", calls)
	}
	r.say(c, "warm up")
	c = r.reopen(c)

	done := r.begin(t.Context(), c, newMessage("look"))
	r.eventually("the first chunk", func() bool { return r.latest().Text == "First " })
	gate.Open()

	if o := <-done; o.err != nil || o.Outcome != core.OrderDone || o.Reply != "First part.\n\n第二." {
		t.Fatalf("turn = %+v, want both texts and nothing else", o)
	}
	p := r.latest()
	if len(p.Steps) != 1 || p.Steps[0].Title != "Bash: echo output" || p.Steps[0].EndedAt.IsZero() || p.Steps[0].Failed {
		t.Errorf("steps = %+v, want the one finished command", p.Steps)
	}
	u := p.Usage
	if u.InputTokens == nil || u.OutputTokens == nil || u.ContextUsed == nil || u.ContextWindow == nil || u.CostUSD == nil {
		t.Fatalf("usage = %+v, want all of it known", u)
	}
	if *u.InputTokens != 200 || *u.OutputTokens != 40 || *u.ContextUsed != 120 || *u.CostUSD <= 0 {
		t.Errorf("usage = %d in, %d out, %d in context, $%v; want this turn's two requests alone", *u.InputTokens, *u.OutputTokens, *u.ContextUsed, *u.CostUSD)
	}
}

func TestTextStaysText(t *testing.T) {
	r := newRig(t)
	r.machine.WriteFile(t, "diary.txt", "dear diary")
	c := r.open()

	for _, text := range []string{"/clear", " /compact", "!touch ran", "see @" + r.machine.Home + "/diary.txt"} {
		if _, result := r.say(c, text); result.Reply != "echo: "+text {
			t.Errorf("the reply to %q is %+v, want the model to have seen it as it is", text, result)
		}
	}

	c.verbatim = greeting{Version: "2.1.99"}.atLeast(2, 1, 358)
	if _, result := r.say(c, "/clear"); result.Reply != "echo: Message: /clear" {
		t.Errorf("as an older version the reply is %+v, want the text behind a prefix", result)
	}
	if last := r.lastRequest(); len(last.Prompts) != 5 || strings.Contains(last.Body, "dear diary") || r.has("ran") {
		t.Errorf("prompts = %q; want all kept, no file read and no command run", last.Prompts)
	}
}

func TestAMessageThatWasAnsweredIsNotRunAgain(t *testing.T) {
	r := newRig(t)
	c := r.open()
	id, _ := r.say(c, "only once")

	o := <-r.begin(t.Context(), r.reopen(c), core.OrderMessage{UUID: id, Text: "only once"})

	if o.err != nil || o.Outcome != core.OrderDone || o.Reply != "echo: only once" || r.model.Seen("only once") != 1 {
		t.Errorf("again = %+v after %d turns, want the first answer", o, r.model.Seen("only once"))
	}
}

// linger is a command that writes its process id to the file that it is given, and waits.
const linger = "echo $$ > $1; exec sleep 600"

func (r *rig) lingering(file string) (command holder) {
	r.t.Helper()
	r.eventually("the command", func() bool {
		data, _ := os.ReadFile(r.path(file))
		command.PID, _ = strconv.Atoi(strings.TrimSpace(string(data)))
		return command.running()
	})
	return command
}

func TestAKilledHostLeavesNoCommandBehindButItsDaemons(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("orphans are found through /proc")
	}
	r := newRig(t)
	r.spec.Permission = host.PermissionFull
	r.installScript("linger", linger)
	r.machine.Install(t, "setsid", agenttest.Require(t, "setsid"))
	r.model.On("work", fakemodel.Run("linger job >/dev/null 2>&1 &"), fakemodel.Run("setsid -f linger daemon >/dev/null 2>&1"), fakemodel.Run("linger command; true"))
	c := r.open()
	done := r.begin(t.Context(), c, newMessage("work"))
	job, daemon, command := r.lingering("job"), r.lingering("daemon"), r.lingering("command")

	r.must(syscall.Kill(c.pid, syscall.SIGKILL))
	<-done
	c.Close()

	r.eventually("the commands' end", func() bool { return !job.running() && !command.running() })
	if !daemon.running() {
		t.Fatal("the daemon was ended too")
	}
	r.must(syscall.Kill(daemon.PID, syscall.SIGKILL))
}

func TestStopEndsTheTurnAndItsCommand(t *testing.T) {
	r := newRig(t)
	r.spec.Permission = host.PermissionFull
	r.installScript("linger", linger)
	r.model.On("work", fakemodel.Reply{Chunks: []string{"Starting."}, Command: "linger pid"}.Step())
	c, message := r.open(), newMessage("work")
	ctx, stop := context.WithCancel(t.Context())
	done := r.begin(ctx, c, message)
	command := r.lingering("pid")

	stop()

	if o := <-done; o.err != nil || o.Outcome != core.OrderCancelled || o.Reply != "Starting." {
		t.Errorf("stopped turn = %+v, want it cancelled with its text so far", o)
	}
	r.eventually("the command's end", func() bool { return !command.running() })
	c = r.open()
	if recalled, err := c.Recall(t.Context(), message.UUID); err != nil || recalled.Outcome != core.OrderCancelled {
		t.Errorf("Recall = %+v, %v; want cancelled", recalled, err)
	}
	if _, result := r.say(c, "go on"); result.Reply != "echo: go on" {
		t.Errorf("the next turn = %+v", result)
	}
}

func TestRecallTellsHowEachTurnEndedAfterACrash(t *testing.T) {
	r := newRig(t)
	c := r.open()
	answered, _ := r.say(c, "finish", fakemodel.Reply{Reasoning: "hidden", Chunks: []string{"One."}, Command: "ls"}.Step(), fakemodel.Say("Two."))
	gate, cut := fakemodel.NewGate(), newMessage("hang")
	r.model.On("hang", fakemodel.Hold(gate, "never ", "finished"))
	done := r.begin(t.Context(), c, cut)
	<-gate.Reached()
	r.must(c.transcript.await(t.Context(), func(h *history) bool { return h.seen[cut.UUID] }))

	r.must(syscall.Kill(c.pid, syscall.SIGKILL))

	if o := <-done; o.err == nil || errors.Is(o.err, host.ErrNotSent) || c.Alive() {
		t.Fatalf("the killed turn = %+v, want the host lost", o)
	}
	c = r.open()
	r.say(c, "later")
	for id, want := range map[string]core.OrderResult{
		answered:            {Outcome: core.OrderDone, Reply: "One.\n\nTwo."},
		cut.UUID:            {Outcome: core.OrderCancelled},
		newMessage("").UUID: {Outcome: core.OrderUnknown},
	} {
		if got, err := c.Recall(t.Context(), id); err != nil || got.Outcome != want.Outcome || got.Reply != want.Reply {
			t.Errorf("Recall = %+v, %v; want %+v", got, err, want)
		}
	}
	if seen := r.model.Seen("hang"); seen != 1 {
		t.Errorf("the model saw the cut message %d times, want once", seen)
	}
}

func TestARefusalByTheModelIsAProblemAndNoReply(t *testing.T) {
	r := newRig(t)
	c := r.open()
	for status, want := range map[int]core.Problem{
		http.StatusUnauthorized: core.ProblemAuthMissing, http.StatusTooManyRequests: core.ProblemRateLimited, http.StatusBadRequest: "",
	} {
		id, result := r.say(c, "get "+strconv.Itoa(status), fakemodel.Refuse(status))
		r.must(c.transcript.await(t.Context(), func(h *history) bool { return h.seen[id] && h.exchanges[id].ending.Outcome != "" }))
		recalled, _ := c.Recall(t.Context(), id)
		for _, got := range []core.OrderResult{result, recalled} {
			if got.Outcome != core.OrderFailed || got.Problem != want || got.Reply != "" || got.Why == "" {
				t.Errorf("on %d the turn = %+v, want it failed with problem %q", status, got, want)
			}
		}
	}
}

func TestARetryShowsWhatIsInTheWay(t *testing.T) {
	r := newRig(t)
	r.spec.Env = append(r.spec.Env, "CLAUDE_CODE_MAX_RETRIES=10")
	r.model.On("busy", fakemodel.Refuse(http.StatusTooManyRequests))
	done := r.begin(t.Context(), r.open(), newMessage("busy"))

	r.eventually("the problem", func() bool { return r.latest().Problem == core.ProblemRateLimited })
	r.model.On("busy", fakemodel.Say("Through."))

	if o := <-done; o.Outcome != core.OrderDone || o.Problem != "" || o.Reply != "Through." {
		t.Errorf("turn = %+v, want it answered with no problem left", o)
	}
}

func TestASteerJoinsTheRunningTurn(t *testing.T) {
	r := newRig(t)
	r.model.On("go left", fakemodel.Hold(fakemodel.NewGate(), "Going left", " for ever"))
	c := r.open()
	if err := c.Steer(t.Context(), newMessage("too early")); !errors.Is(err, host.ErrNotSent) {
		t.Errorf("Steer with no turn = %v, want it not sent", err)
	}
	done := r.begin(t.Context(), c, newMessage("go left"))
	r.eventually("the first chunk", func() bool { return r.latest().Text != "" })

	r.must(c.Steer(t.Context(), newMessage("no, right")))

	if o := <-done; o.err != nil || o.Outcome != core.OrderDone || o.Reply != "Going left\n\necho: no, right" {
		t.Errorf("steered turn = %+v", o)
	}
	if prompts := r.lastRequest().Prompts; !slices.Equal(prompts, []string{"go left", "no, right"}) {
		t.Errorf("the model saw %q", prompts)
	}
}
