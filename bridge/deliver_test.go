package bridge

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/fakemodel"
	"wb/internal/shell"
)

func TestATurnMirrorsOnlyItsVisibleText(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.runBridge()
	r.model.On("look around",
		fakemodel.Reply{Reasoning: "private thought", Chunks: []string{"Looking."}, Command: "echo tool out''put; touch made"}.Step(),
		fakemodel.Say("你好, ", "all is well."),
	)
	if s := r.startSession("lead"); s.Directory != r.project || s.Facts.ModelReplied.Holds {
		t.Errorf("new session = %+v, want it in %s with no reply yet", s, r.project)
	}

	m := r.settled(r.send("lead", "look around"), core.MessageAnswered)

	if want := "Looking.\n\n你好, all is well."; m.Reply != want {
		t.Errorf("reply = %q, want %q", m.Reply, want)
	}
	if n := r.wire.count(toServer, "private thought") + r.wire.count(toServer, "tool output"); n > 0 {
		t.Errorf("hidden text reached the server %d times", n)
	}
	if len(m.Steps) != 1 || !strings.Contains(m.Steps[0].Title, "touch made") || m.Usage == nil || m.Usage.InputTokens == nil {
		t.Errorf("steps = %+v and usage = %+v, want the command and the tokens", m.Steps, m.Usage)
	}
	if _, err := os.Stat(filepath.Join(r.project, "made")); err != nil {
		t.Errorf("the agent could not write in its directory: %v", err)
	}
	if s := r.session("lead"); !s.Facts.ModelReplied.Holds || s.Activity != core.ActivityIdle {
		t.Errorf("session after the turn = %+v, want idle with a reply", s)
	}
}

func TestTextStreamsWhileLaterMessagesWaitTheirTurn(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.runBridge()
	gate := fakemodel.NewGate()
	r.model.On("first of three", fakemodel.Hold(gate, "Half ", "and half."))
	r.newSession("lead")
	first, second, third := r.send("lead", "first of three"), r.send("lead", "second of three"), r.send("lead", "third of three")

	streaming := await(r, api.MessageShow, first, "streamed text", func(m core.Message) bool { return m.Reply != "" })

	if streaming.Status != core.MessageDelivered || strings.TrimSpace(streaming.Reply) != "Half" {
		t.Errorf("mid-turn message is %s with %q, want delivered with the first half", streaming.Status, streaming.Reply)
	}
	if m := call(r, api.MessageShow, second); m.Status != core.MessageQueued || m.Wait != core.WaitBusy {
		t.Errorf("the next message is %s (%s), want queued because the session is busy", m.Status, m.Wait)
	}
	gate.Open()
	r.settled(third, core.MessageAnswered)
	var order []string
	for _, request := range r.model.Requests() {
		order = append(order, request.Prompt())
	}
	if want := []string{"first of three", "second of three", "third of three"}; !slices.Equal(order, want) {
		t.Errorf("the model was asked %q, want %q", order, want)
	}
	if m := r.settled(first, core.MessageAnswered); m.Reply != "Half and half." {
		t.Errorf("reply = %q, want both halves", m.Reply)
	}
}

func TestAModelsRefusalBecomesTheSessionsProblem(t *testing.T) {
	t.Parallel()
	for status, want := range map[int]core.Problem{401: core.ProblemAuthMissing, 429: core.ProblemRateLimited} {
		t.Run(string(want), func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.runBridge()
			r.model.On("doomed", fakemodel.Refuse(status))
			r.newSession("lead")

			m := r.settled(r.send("lead", "doomed"), core.MessageFailed)

			if s := r.session("lead"); s.Problem != want || s.Facts.ModelReplied.Holds || m.Why == "" {
				t.Errorf("session = %+v and why = %q; want %s, a reason and no reply", s, m.Why, want)
			}
			r.converse("lead", "and now?")
			r.wantSeen("doomed", 1)
		})
	}
}

func TestAUsageLimitHoldsTheHostsOtherSessionsUntilItResets(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	resets := time.Now().Add(3 * time.Hour).Truncate(time.Minute)
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusTooManyRequests)
		fmt.Fprintf(w, `{"error":{"type":"usage_limit_reached","resets_at":%d}}`, resets.Unix())
	}))
	defer provider.Close()
	settings := must(os.ReadFile(filepath.Join(r.machine.Home, ".codex", "config.toml")))(t)
	r.machine.WriteFile(t, ".codex/config.toml", strings.ReplaceAll(string(settings), r.model.URL, provider.URL))
	r.runBridge()
	r.newSession("lead")
	r.newSession("other")

	r.settled(r.send("lead", "one too many"), core.MessageFailed)

	r.awaitWait(r.send("other", "and me?"), core.WaitLimit)
	if until := r.session("other").ResetsAt; until.Sub(resets).Abs() > time.Minute {
		t.Errorf("held until %s, want %s", until, resets)
	}
}

func TestAnAgentHasItsOwnIdentityAndNobodyElses(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.setup.Env = append(r.setup.Env, "WB_TOKEN="+r.setup.Secret, "WB_SESSION=S-99", "CLAUDE_CODE_SESSION_ID=stranger", "KEPT=yes")
	// With no snapshot of the shell, as early in a thread, Codex would run the person's profile.
	r.wrapCodex(`exec codex -c features.shell_snapshot=false "$@"`)
	if err := os.WriteFile(filepath.Join(r.machine.Home, ".profile"), []byte("PATH="+r.machine.Bin), 0o600); err != nil {
		t.Fatal(err)
	}
	r.runBridge()
	r.model.On("who are you", fakemodel.Run("env"))
	r.newSession("lead")
	worker := r.newSession("worker")

	r.settled(r.send("worker", "who are you"), core.MessageAnswered)

	env := strings.Split(r.model.Outputs("who are you")[0], "\n")
	for name, want := range map[string]string{"WB_HOME": r.setup.Home, "WB_SESSION": worker.ID.String(), "KEPT": "yes", "WB_TOKEN": "", "CLAUDE_CODE_SESSION_ID": ""} {
		if got := shell.Getenv(env, name); got != want {
			t.Errorf("%s = %q, want %q", name, got, want)
		}
	}
	if path := filepath.SplitList(shell.Getenv(env, "PATH")); !slices.Contains(path, filepath.Join(r.setup.Home, "bin")) {
		t.Errorf("PATH = %q, want the workbench's bin on it", path)
	}
	tokenFile := shell.Getenv(env, "WB_TOKEN_FILE")
	if mode := must(os.Stat(tokenFile))(t).Mode().Perm(); mode != 0o600 {
		t.Errorf("the token file's mode is %v, want private", mode)
	}
	asAgent := *r
	asAgent.owner = r.bench.Client(strings.TrimSpace(string(must(os.ReadFile(tokenFile))(t))), "")
	task := call(&asAgent, api.TaskAdd, core.TaskAdd{Title: "Sign this"})
	call(&asAgent, api.TaskClaim, core.Ref{ID: task.ID.String()})
	if held := r.session("worker").Tasks; !slices.Equal(held, []core.TaskID{task.ID}) {
		t.Errorf("worker holds %v after a claim with its token, want %v", held, task.ID)
	}
}

func TestAThreadIsResumedAfterARestartAndIdlesWithoutAModelCall(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	restart := func(b *running) *running {
		b.stop()
		r.awaitBridge(core.BridgeOffline)
		return r.runBridge()
	}
	b := r.runBridge()
	created := r.startSession("navigator")
	r.startSession("idler")

	b = restart(b) // The thread has no turn yet.
	r.converse("navigator", "remember the heron")
	restart(b)
	r.converse("navigator", "which bird?")

	requests := r.model.Requests()
	if len(requests) != 2 {
		t.Fatalf("two messages made %d model calls; starting, idling and resuming should make none", len(requests))
	}
	if !slices.Contains(requests[1].Prompts, "remember the heron") || !strings.Contains(requests[1].Body, "navigator") {
		t.Errorf("after the restart the model lacks the history or its own name; its prompts were %q", requests[1].Prompts)
	}
	if got := r.session("navigator").NativeID; got != created.NativeID {
		t.Errorf("thread = %s, want the original %s", got, created.NativeID)
	}
}

func TestAnAgentReadsTheProjectsRulesAndCodexsConfigIsLeftAlone(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	config := filepath.Join(r.machine.Home, ".codex", "config.toml")
	before := string(must(os.ReadFile(config))(t))
	if err := os.WriteFile(filepath.Join(r.project, "AGENTS.md"), []byte("Indent with tabs."), 0o600); err != nil {
		t.Fatal(err)
	}
	r.runBridge()
	r.newSession("lead")

	r.converse("lead", "hello")

	if !strings.Contains(r.model.Requests()[0].Body, "Indent with tabs.") {
		t.Error("the model was not given the project's AGENTS.md")
	}
	if after := string(must(os.ReadFile(config))(t)); after != before {
		t.Errorf("Codex's config became:\n%s", after)
	}
}
