package codex

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/fakemodel"
)

func TestATurnReportsItsStepsAndItsOwnTokens(t *testing.T) {
	r := newRig(t)
	r.model.On("work", fakemodel.Reply{Reasoning: "private", Chunks: []string{"Looking."}, Command: "echo $((6*7))"}.Step(), fakemodel.Run("cat nothing"))
	first := r.open("")
	r.say(first, "warm up")
	first.Close()

	e := r.say(r.open(first.id), "work")

	steps, usage := e.last.Steps, e.last.Usage
	if e.Reply != "Looking.\n\ndone" || len(steps) != 2 {
		t.Fatalf("reply = %q with steps %+v, want the visible text and two steps", e.Reply, steps)
	}
	if !strings.Contains(steps[0].Title, "echo $((6*7))") || steps[0].Failed || !steps[1].Failed || steps[0].StartedAt.IsZero() || steps[0].EndedAt.IsZero() {
		t.Errorf("steps = %+v, want each timed, and the second failed", steps)
	}
	if *usage.InputTokens != 300 || *usage.OutputTokens != 60 || *usage.ContextUsed != 120 || *usage.ContextWindow == 0 || usage.CostUSD != nil {
		t.Errorf("used %d in, %d out, context %d; want this turn's three calls (300, 60), 120, and no cost", *usage.InputTokens, *usage.OutputTokens, *usage.ContextUsed)
	}
}

func TestAUsageLimitComesWithItsResetTime(t *testing.T) {
	for prompt, want := range map[string]time.Time{
		limitInHeaders: time.Unix(limitEnds, 0),
		limitInBody:    time.Unix(limitEnds, 0).Truncate(time.Minute).Add(time.Minute),
	} {
		t.Run(prompt, func(t *testing.T) {
			r := newRig(t)
			if zone, set := os.LookupEnv("TZ"); set {
				r.spec.Env = append(r.spec.Env, "TZ="+zone)
			}
			e := <-r.start(r.ctx, r.open(""), prompt)
			if e.Outcome != core.OrderFailed || e.Problem != core.ProblemRateLimited || !e.last.ResetsAt.Equal(want) {
				t.Errorf("result = %+v, resetting at %v; want rate_limited until %v", e.OrderResult, e.last.ResetsAt, want)
			}
		})
	}
}

func TestAResetTimeWithNoDateIsOnTheDayItWasWritten(t *testing.T) {
	written := time.Date(2026, 3, 1, 20, 21, 0, 0, time.UTC)
	if got, want := resetIn("You’ve hit your usage limit. Try again at 9:21 PM.", written), written.Add(61*time.Minute); !got.Equal(want) {
		t.Errorf("reset = %v, want %v", got, want)
	}
	if got := resetIn("Try again later.", written); !got.IsZero() {
		t.Errorf("reset = %v, want unknown", got)
	}
}

func TestSteeringJoinsTheRunningTurnAndNeverStartsOne(t *testing.T) {
	r := newRig(t)
	gate := fakemodel.NewGate()
	r.model.On("slow", fakemodel.Hold(gate, "going ", "left"))
	c, steer := r.open(""), message("turn right")
	if err := c.Steer(r.ctx, message("too early")); !errors.Is(err, host.ErrNotSent) {
		t.Fatalf("Steer when idle = %v, want not sent", err)
	}
	ended := r.start(r.ctx, c, "slow")
	r.await("the reply", gate.Reached())
	until(r, "the turn's id", func() (string, error) { return c.running(), r.ctx.Err() }, func(id string) bool { return id != "" })

	r.ok(c.Steer(r.ctx, steer))
	gate.Open()

	if e := <-ended; !strings.HasSuffix(e.Reply, "echo: turn right") || r.model.Seen("too early") != 0 {
		t.Errorf("reply = %q, want it to end with the answer to the steer", e.Reply)
	}
	if got := must(c.Recall(r.ctx, steer.UUID))(t); got.Outcome != core.OrderDone || got.Reply != "echo: turn right" {
		t.Errorf("Recall of the steer = %+v, want its answer", got)
	}
	if err := c.Rewind(r.ctx, steer.UUID); err == nil {
		t.Error("a rewind to the steer dropped the message before it too")
	}
}

func TestForkRewindAndCompactChangeWhatTheModelSees(t *testing.T) {
	r := newRig(t)
	c := r.open("")
	r.say(c, "apples")
	pears := r.say(c, "pears")
	r.say(c, "plums")
	sees := func(c *thread, prompt string, want ...string) {
		t.Helper()
		r.say(c, prompt)
		if got := r.lastRequest().Prompts; !slices.Equal(got[len(got)-len(want)-1:], append(want, prompt)) {
			t.Errorf("the model saw %q, want it to end with %q and %q", got, want, prompt)
		}
	}

	fork := r.open(must(c.Fork(r.ctx))(t))
	r.ok(c.Rewind(r.ctx, pears.uuid))

	sees(fork, "figs", "apples", "pears", "plums")
	sees(c, "dates", "apples")
	if got := must(c.Recall(r.ctx, pears.uuid))(t); got.Outcome != core.OrderUnknown {
		t.Errorf("Recall of a dropped turn = %+v, want no trace", got)
	}
	r.model.On("", fakemodel.Say("the fruit so far"))
	r.ok(c.Compact(r.ctx))
	r.say(c, "limes")
	if body := r.lastRequest().Body; !strings.Contains(body, "the fruit so far") || strings.Contains(body, "echo: apples") {
		t.Error("after compacting, the model does not see the summary in place of its answers")
	}
	r.model.On("", fakemodel.Refuse(401))
	if err := c.Compact(r.ctx); err == nil {
		t.Error("a compaction that the model refused succeeded")
	}
}

func TestAThreadIsNamedFoundArchivedAndDeleted(t *testing.T) {
	r := newRig(t)
	c := r.open("")
	r.say(c, "hello")
	r.ok(c.Rename(r.ctx, "Coupons 优惠券"))
	spec, elsewhere := r.on(c.id), r.spec
	elsewhere.Session.Directory = r.machine.Project(t, "other")

	found := must(discover(r.ctx, r.spec))(t)
	if len(found) != 1 || found[0].ID != c.id || found[0].Title != "Coupons 优惠券" || found[0].Directory != r.spec.Session.Directory || !found[0].Held {
		t.Errorf("discovered %+v, want the thread by its new name, held", found)
	}
	if found := must(discover(r.ctx, elsewhere))(t); len(found) != 0 {
		t.Errorf("discovered %+v in another directory", found)
	}
	c.Close()
	if got := must(locate(r.ctx, spec))(t); got.Held || got.ID != c.id {
		t.Errorf("located %+v, want the thread, free", got)
	}

	r.ok(errors.Join(archive(r.ctx, spec), archive(r.ctx, spec)))
	if _, err := open(r.ctx, spec); !errors.Is(err, errArchived) {
		t.Errorf("Open after archiving = %v, want it refused as archived", err)
	}
	r.ok(errors.Join(remove(r.ctx, spec), remove(r.ctx, spec)))
	if _, err := locate(r.ctx, spec); !errors.Is(err, host.ErrNoConversation) {
		t.Errorf("Locate after deleting = %v, want no such conversation", err)
	}
}

func TestAListedModelAndEffortReachTheProviderAfterAResume(t *testing.T) {
	r := newRig(t)
	listed := must(models(r.ctx, r.spec))(t)
	if len(listed) < 2 || listed[0].ID != "fake-model" || !listed[0].Default || listed[1].Default || len(listed[1].Efforts) == 0 {
		t.Fatalf("models = %+v, want the configured one as the default, then Codex's with their efforts", listed)
	}
	first := r.open("")
	r.say(first, "hello")
	first.Close()
	r.spec.Model, r.spec.Effort = listed[1].ID, listed[1].Efforts[0]

	r.say(r.open(first.id), "again")

	if body := r.lastRequest().Body; !strings.Contains(body, `"model":"`+r.spec.Model) || !strings.Contains(body, `"effort":"`+r.spec.Effort) {
		t.Errorf("the request does not name %s at %s effort", r.spec.Model, r.spec.Effort)
	}
}

func TestAnImageIsShownToTheModelAndAnotherFileIsNamed(t *testing.T) {
	r := newRig(t)
	var picture bytes.Buffer
	r.ok(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))))
	shot, notes := filepath.Join(r.machine.Home, "shot"), filepath.Join(r.machine.Home, "notes")
	r.ok(errors.Join(os.WriteFile(shot, picture.Bytes(), 0o600), os.WriteFile(notes, []byte("the notes"), 0o600)))
	r.model.On("look", fakemodel.Run("cat "+notes))

	r.say(r.open(""), "look", host.File{Name: "a.png", MediaType: "image/png", Path: shot}, host.File{Name: "b.txt", MediaType: "text/plain", Path: notes})

	if got := r.lastRequest(); !strings.Contains(got.Body, "data:image/png;base64,") || !strings.Contains(got.Body, "is at "+notes) || got.Outputs[0] != "the notes" {
		t.Errorf("the model lacks the image or the file's path, or read %q from the file", got.Outputs)
	}
}

func TestTheInspectorShowsTheToDoListAndSubagents(t *testing.T) {
	r := newRig(t)
	r.machine.ConfigureCodex(t, "[tools.update_plan]\nenabled = true")
	gate := fakemodel.NewGate()
	r.model.On("count the coupons", fakemodel.Hold(gate, "the subagent's ", "words"))
	r.model.On("delegate",
		fakemodel.Call("update_plan", object{"plan": []object{{"step": "count", "status": "in_progress"}}}),
		fakemodel.Call("spawn_agent", object{"message": "count the coupons"}))
	c := r.open("")
	inspect := func() (host.Inspection, error) { return c.Inspect(r.ctx) }
	if got := must(inspect())(t); got.Todos != nil || got.ContextUsed != nil || got.Queue == nil {
		t.Errorf("before any turn the inspector has %+v, want an empty queue and the rest unknown", got)
	}

	e := r.say(c, "delegate")
	r.await("the subagent's reply", gate.Reached())

	got := must(inspect())(t)
	if !slices.Equal(got.Todos, []host.Todo{{Text: "count", Status: "in_progress"}}) || got.Model != "fake-model" || *got.ContextUsed != 120 {
		t.Errorf("inspection = %+v, want the list, the model and the context", got)
	}
	if sub := e.last.Steps[len(e.last.Steps)-1]; !sub.Subagent || sub.Title != "count the coupons" || !sub.EndedAt.IsZero() || e.Reply != "done" {
		t.Errorf("the last step is %+v and the reply %q, want the running subagent and none of its text", sub, e.Reply)
	}
	gate.Open()
	until(r, "the subagent's end", inspect, func(i host.Inspection) bool { return len(i.Subagents) == 1 && !i.Subagents[0].EndedAt.IsZero() })
}

func TestProbingFindsWhatTheInstalledVersionHas(t *testing.T) {
	r := newRig(t)
	if got := must(probe(r.ctx, r.spec))(t); got.Version != "0.169.0" || !slices.Equal(got.Can, host.Abilities()) || got.Login != host.LoginPresent {
		t.Errorf("probed %+v, want the pinned version, logged in, with every ability", got)
	}

	r.filter("s|thread/revert|thread/nothing|")
	r.ok(os.WriteFile(filepath.Join(r.machine.Home, ".codex", "config.toml"), []byte("[features]\nplugins = false\napps = false\n[analytics]\nenabled = false\n"), 0o600))
	got := must(probe(r.ctx, r.spec))(t)

	if len(got.Cannot) != 1 || !strings.Contains(got.Cannot[host.AbilityRewind], "thread/revert") || slices.Contains(got.Can, host.AbilityRewind) {
		t.Errorf("with no thread/revert it cannot %v, want only rewind, with the reason", got.Cannot)
	}
	if got.Login != host.LoginMissing || len(r.model.Requests()) != 0 {
		t.Errorf("login = %q after %d model calls, want missing after none", got.Login, len(r.model.Requests()))
	}
}
