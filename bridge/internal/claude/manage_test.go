package claude

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/fakemodel"
)

func (r *rig) wantPrompts(want ...string) {
	r.t.Helper()
	if got := r.lastRequest().Prompts; !slices.Equal(got, want) {
		r.t.Errorf("the model saw %q, want %q", got, want)
	}
}

func TestAForkHasTheHistoryAndItsOwnIdentity(t *testing.T) {
	r := newRig(t)
	r.spec.Session.Instructions = "You are the original."
	c := r.open()
	r.say(c, "shared")

	id, err := c.Fork(t.Context())
	r.must(err)

	r.spec.Session.NativeID, r.spec.Session.Instructions = id, "You are the copy."
	r.say(r.open(), "in the fork")
	r.wantPrompts("shared", "in the fork")
	if body := r.lastRequest().Body; !strings.Contains(body, "You are the copy.") || strings.Contains(body, "You are the original.") {
		t.Error("the fork was not told who it is, or is still told that it is the original")
	}
	r.say(c, "in the original")
	r.wantPrompts("shared", "in the original")
}

func TestRewindDropsTurnsForGood(t *testing.T) {
	r := newRig(t)
	c := r.open()
	one, _ := r.say(c, "one")
	two, _ := r.say(c, "two")
	three, _ := r.say(c, "three")
	r.say(c, "four")

	r.must(c.Rewind(t.Context(), three))
	r.must(c.Rewind(t.Context(), two))

	c = r.reopen(c)
	r.say(c, "five")
	r.wantPrompts("one", "five")
	if err := c.Rewind(t.Context(), three); err == nil {
		t.Error("Rewind to a dropped turn succeeded")
	}
	r.must(c.Rewind(t.Context(), one))
	r.say(r.reopen(c), "six")
	r.wantPrompts("six")
}

func TestCompactReplacesTheHistoryWithASummary(t *testing.T) {
	r := newRig(t)
	c := r.open()
	id, _ := r.say(c, "a long story")
	r.say(c, "and more")

	r.must(c.Compact(t.Context()))

	r.say(c, "after")
	if last := r.lastRequest(); slices.Contains(last.Prompts, "a long story") || !strings.Contains(last.Body, fakemodel.Aside) {
		t.Errorf("the model saw %q, want the summary in place of the story", last.Prompts)
	}
	if recalled, err := c.Recall(t.Context(), id); err != nil || recalled.Reply != "echo: a long story" {
		t.Errorf("Recall after compacting = %+v, %v", recalled, err)
	}
}

func TestSessionsAreDiscoveredRenamedAndDeleted(t *testing.T) {
	r := newRig(t)
	ctx, here := t.Context(), r.spec.Session.Directory
	r.spec.Session.Directory = r.machine.Project(t, "别处")
	r.open().Close()
	r.spec.Session.Directory, r.spec.Session.NativeID = here, ""
	c := r.open()

	r.must(c.Rename(ctx, "Coupons"))

	var found []host.Native
	r.eventually("the new title", func() bool {
		found, _ = discover(ctx, r.spec)
		return len(found) > 0 && found[0].Title == "Coupons"
	})
	if len(found) != 1 || found[0].ID != c.id || found[0].Directory != here || !found[0].Held {
		t.Errorf("in the project Discover = %+v, want the open session alone", found)
	}
	c.Close()
	r.must(remove(ctx, r.spec))
	r.must(remove(ctx, r.spec))
	if _, err := open(ctx, r.spec); !errors.Is(err, host.ErrNoConversation) {
		t.Errorf("resuming a deleted session = %v, want no such conversation", err)
	}
	r.spec.Session.Directory = ""
	if found, err := discover(ctx, r.spec); err != nil || len(found) != 1 || found[0].Title != "wb builder" || found[0].Held {
		t.Errorf("everywhere Discover = %+v, %v; want the other session", found, err)
	}
	r.spec.Session.NativeID = ".."
	if err := remove(ctx, r.spec); !errors.Is(err, host.ErrNoConversation) {
		t.Errorf("deleting by a path = %v, want it refused", err)
	}
}

func TestTheInspectorShowsToDosAndSubagents(t *testing.T) {
	r := newRig(t)
	c := r.open()
	r.model.On("search the shop", fakemodel.Run("ls"), fakemodel.Say("the subagent's own words"))

	_, result := r.say(c, "delegate",
		fakemodel.ClaudeTool("TaskCreate", object{"subject": "Parse", "description": "coupons"}),
		fakemodel.ClaudeTool("TaskCreate", object{"subject": "Test", "description": "coupons"}),
		fakemodel.ClaudeTool("TaskUpdate", object{"taskId": "1", "status": "in_progress"}),
		fakemodel.ClaudeTool("Agent", object{"description": "Find coupons", "prompt": "search the shop", "subagent_type": "general-purpose"}),
		fakemodel.Say("Found."))

	if outputs := r.model.Outputs("delegate"); result.Reply != "Found." || !strings.Contains(r.lastRequest().Body, "the subagent's own words") {
		t.Errorf("reply = %q after %q, want the subagent done inside the turn and its text hidden", result.Reply, outputs)
	}
	in, err := c.Inspect(t.Context())
	r.must(err)
	if want := []host.Todo{{Text: "Parse", Status: "in_progress"}, {Text: "Test", Status: "pending"}}; !slices.Equal(in.Todos, want) {
		t.Errorf("to-dos = %+v, want %+v", in.Todos, want)
	}
	if len(in.Subagents) != 1 || in.Subagents[0].Title != "Agent: Find coupons" || in.Subagents[0].EndedAt.IsZero() {
		t.Errorf("subagents = %+v, want the finished one", in.Subagents)
	}
	if in.ContextUsed == nil || *in.ContextUsed != 120 || in.ContextWindow == nil || len(in.Queue) != 0 {
		t.Errorf("inspection = %+v, want the context known and the queue empty", in)
	}
}

func TestAttachmentsReachTheModel(t *testing.T) {
	r := newRig(t)
	var picture bytes.Buffer
	r.must(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))))
	var files []host.File
	for name, content := range map[string]string{"shot.png": picture.String(), "note.txt": "short note", "run.log": strings.Repeat("long log\n", maxText)} {
		r.machine.WriteFile(t, "state/"+name, content)
		files = append(files, host.File{Name: name, Path: filepath.Join(r.spec.StateDir, name)})
	}
	r.model.On("see these", fakemodel.ClaudeTool("Read", object{"file_path": filepath.Join(r.spec.StateDir, "run.log"), "limit": 1}))

	result, err := r.open().RunWithFiles(t.Context(), newMessage("see these"), files, r.report)

	if err != nil || result.Outcome != core.OrderDone {
		t.Fatalf("turn = %+v, %v", result, err)
	}
	if body := r.model.Requests()[0].Body; !strings.Contains(body, `"image/png"`) || !strings.Contains(body, "short note") || strings.Contains(body, "long log") {
		t.Error("want the image and the short text in the message, and the long one left out")
	}
	if outputs := r.model.Outputs("see these"); len(r.asked()) != 0 || len(outputs) != 1 || !strings.Contains(outputs[0], "long log") {
		t.Errorf("reading the long file gave %q, want it read unasked", outputs)
	}
}

func TestAListedModelAndEffortAreUsed(t *testing.T) {
	r := newRig(t)
	offered, err := models(t.Context(), r.spec)
	r.must(err)
	i := slices.IndexFunc(offered, func(m host.Model) bool { return m.ID == "haiku" && slices.Contains(m.Efforts, "low") })
	if i < 0 || !offered[0].Default {
		t.Fatalf("models = %+v", offered)
	}
	r.spec.Model, r.spec.Effort = offered[i].ID, "low"

	r.say(r.open(), "quick")

	if body := r.lastRequest().Body; !strings.Contains(body, `"model":"claude-haiku`) || !strings.Contains(body, `"effort":"low"`) {
		t.Error("the request names another model or effort")
	}
}

func TestProbeFindsAbilitiesAndTheLogin(t *testing.T) {
	r := newRig(t)

	probed, err := probe(t.Context(), host.Spec{Command: r.spec.Command, Env: r.spec.Env})

	r.must(err)
	if len(probed.Cannot) != 3 || probed.Cannot[host.AbilityArchive] == "" || probed.Version == "" || probed.Login != host.LoginPresent {
		t.Errorf("probe = %+v, want all but archive, withdraw and restart", probed)
	}
	if found, _ := discover(t.Context(), host.Spec{Env: r.spec.Env}); len(found) != 0 || len(r.model.Requests()) != 0 {
		t.Errorf("probing left sessions %+v, or called the model", found)
	}
	r.spec.Env = slices.DeleteFunc(r.spec.Env, func(v string) bool { return strings.HasPrefix(v, "ANTHROPIC_API_KEY=") })
	if state := login(t.Context(), r.spec); state != host.LoginMissing {
		t.Errorf("with no key the login is %q", state)
	}
	c := r.open()
	if _, result := r.say(c, "hello"); result.Problem != core.ProblemAuthMissing {
		t.Errorf("with no key the turn = %+v", result)
	}
	if err := c.Compact(t.Context()); err == nil {
		t.Error("with no key Compact succeeded")
	}
	if err := c.stream.call(t.Context(), object{"subtype": "levitate"}, nil); !errors.Is(err, host.ErrUnsupported) {
		t.Errorf("a request that it lacks = %v, want unsupported", err)
	}
}
