package acp

import (
	"context"
	"errors"
	"strings"
	"testing"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/fakemodel"
)

func TestOnlyEditsInsideAndAgentVerbsNeedNoPrompt(t *testing.T) {
	t.Parallel()
	eachPinned(t, func(r *rig) {
		c := r.open()

		reply, asked := r.play(c, fakemodel.Write(r.path("notes/a.txt"), "a"), fakemodel.Run(`wb task add "a; b"`),
			func(q fakemodel.Request) fakemodel.Reply { return fakemodel.Reply{Chunks: q.Outputs[1:]} })
		if len(asked) != 0 || !r.exists("notes/a.txt") || reply != "task add a; b\n" {
			r.Errorf("an edit and a verb: asked %+v, file made %v, reply %q; want both done unasked", asked, r.exists("notes/a.txt"), reply)
		}
		if body := r.model.Requests()[0].Body; !strings.Contains(body, r.spec.Session.Instructions) {
			r.Error("the model was not given the session's instructions")
		}

		for file, step := range map[string]fakemodel.Step{
			"../outside":  fakemodel.Write(r.path("../outside"), "a"),
			"chained":     fakemodel.Run("wb task list; touch chained"),
			"substituted": fakemodel.Run(`wb task add "$(touch substituted)"`),
		} {
			reply, asked := r.play(c, step)
			if len(asked) != 1 || !strings.Contains(asked[0].Operation, strings.TrimPrefix(file, "../")) || r.exists(file) {
				r.Errorf("%s: asked %+v, made %v; want one prompt that names it, and no file", file, asked, r.exists(file))
			}
			if !strings.Contains(reply, "not on a Friday") {
				r.Errorf("%s: the model echoed %q, want the person's reason", file, reply)
			}
		}
	})
}

func TestAReadOnlySessionChangesNothingAndAsksNothing(t *testing.T) {
	t.Parallel()
	eachPinned(t, func(r *rig) {
		r.spec.Permission = host.PermissionReadOnly
		c := r.open()

		for file, step := range map[string]fakemodel.Step{
			"written":    fakemodel.Write(r.path("written"), "a"),
			"touched":    fakemodel.Run("touch touched"),
			"redirected": fakemodel.Run("echo a > redirected"),
			"bare":       fakemodel.Run("> bare"),
		} {
			if _, asked := r.play(c, step); len(asked) != 0 || r.exists(file) {
				r.Errorf("%s: asked %+v, made %v; want neither", file, asked, r.exists(file))
			}
		}
	})
}

func TestALaterProcessRecallsTurnsAndRepeatsNone(t *testing.T) {
	t.Parallel()
	eachPinned(t, func(r *rig) {
		r.open().Close() // Qwen Code does not store a conversation that has had no turn.
		c := r.open()
		answered, stopped := newMessage("/init is only text"), newMessage("never finished")
		if got, want := r.run(c, answered), "echo: "+answered.Text; got != want {
			r.Errorf("reply = %q, want %q", got, want)
		}
		gate := fakemodel.NewGate()
		r.model.On(stopped.Text, fakemodel.Hold(gate, "half", " more"))
		ctx, stop := context.WithCancel(r.Context())
		defer stop()
		result, err := c.Run(ctx, stopped, func(p host.Progress) {
			if p.Text == "half" {
				stop()
			}
		})
		if err != nil || result.Outcome != core.OrderCancelled || result.Reply != "half" || c.Alive() {
			r.Errorf("a stopped turn = %+v, %v, alive %v; want it cancelled with its text, and the process gone", result, err, c.Alive())
		}

		id := c.NativeID()
		if c = r.open(); c.NativeID() != id {
			r.Errorf("resumed %s, want %s", c.NativeID(), id)
		}
		kept := map[string]core.OrderOutcome{"qwen": core.OrderDone, "opencode": core.OrderUnknown}[r.driver.Name]
		if got, err := c.Recall(r.Context(), answered.UUID); err != nil || got.Outcome != kept || got.Reply != "echo: "+answered.Text {
			r.Errorf("Recall of the answered message = %+v, %v; want %s with its reply alone", got, err, kept)
		}
		got, err := c.Recall(r.Context(), stopped.UUID)
		want := core.OrderCancelled
		if got.Reply != "" {
			want = core.OrderUnknown // If the host stored half a reply before it ended, that looks like a whole one.
		}
		if err != nil || got.Outcome != want {
			r.Errorf("Recall of the stopped message = %+v, %v; want it %s", got, err, want)
		}
		if got, err := c.Recall(r.Context(), newMessage("").UUID); err != nil || got.Outcome != core.OrderUnknown {
			r.Errorf("Recall of a message never sent = %+v, %v; want unknown", got, err)
		}
		if got := r.run(c, newMessage("next")); got != "echo: next" || r.model.Seen(answered.Text) != 1 {
			r.Errorf("the next reply = %q, and the first message was seen %d times; want no history in it, and once", got, r.model.Seen(answered.Text))
		}
		if _, asked := r.play(c, fakemodel.Run("touch later")); len(asked) != 1 {
			r.Errorf("a command after a resume asked %+v, want one prompt", asked)
		}
		c.Close()

		r.spec.Session.NativeID = "5f1c7e0a-0000-4000-8000-000000000000"
		if _, err := r.driver.Open(r.Context(), r.spec); !errors.Is(err, host.ErrNoConversation) {
			r.Errorf("Open of an unknown id = %v, want no such conversation", err)
		}
	})
}
