package bridge

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/config"
	"wb/internal/outbox"
)

// obey is a command host that runs its prompt as a shell command.
const obey = `eval "$(cat)"`

// until waits in a shell for a file in the project.
func until(name string) string { return "until [ -e " + name + " ]; do sleep 0.1; done" }

func (r *rig) touch(name string) {
	r.t.Helper()
	if err := os.WriteFile(filepath.Join(r.project, name), nil, 0o600); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) awaitStatus(message core.Ref, want core.MessageStatus) {
	r.t.Helper()
	await(r, api.MessageShow, message, string(want), func(m core.Message) bool { return m.Status == want })
}

func (r *rig) awaitWait(message core.Ref, want core.Wait) {
	r.t.Helper()
	await(r, api.MessageShow, message, "the wait "+string(want), func(m core.Message) bool { return m.Wait == want })
}

func TestACommandHostTakesTextAsTextAndDeclaresNothingMore(t *testing.T) {
	t.Parallel()
	r := newCommandRig(t, `sleep 600 & cat`)
	r.runBridge()
	r.startSession("lead")
	const text = "--help $(touch run) 你好\n'"

	if m := r.settled(r.send("lead", text), core.MessageAnswered); m.Reply != text || m.Usage != nil {
		t.Errorf("reply = %q with usage %v, want the prompt and no usage", m.Reply, m.Usage)
	}

	r.wantFile("run", false)
	if _, err := client.Call(t.Context(), r.owner, api.SessionCompact, core.Ref{ID: "lead"}); core.CodeOf(err) != core.Unsupported || !strings.Contains(err.Error(), "command host") {
		t.Errorf("compact = %v, want unsupported with the reason", err)
	}
	trap := r.wire.hold(toServer, `"unsupported"`, "has not archived")
	call(r, api.SessionArchive, core.Ref{ID: "lead"})
	r.waitOn("word that the host did not archive it", trap.sprung)
}

func TestACommandHostThatFailsOrRunsOnIsEndedAndSaysWhy(t *testing.T) {
	t.Parallel()
	r := newCommandRig(t, obey)
	edit := r.runBridgeOnLiveSettings()
	r.newSession("lead")

	if m := r.settled(r.send("lead", "echo half; echo no credit >&2; exit 3"), core.MessageFailed); m.Reply != "half" || !containsAll(m.Why, "status 3", "no credit") {
		t.Errorf("reply = %q and why = %q, want its output, status and last words", m.Reply, m.Why)
	}

	child := r.newLifeline(filepath.Join(r.project, "child"))
	message := r.send("lead", "sleep 600 >child & wait")
	r.waitOn("the child", child.held)
	call(r, api.SessionStop, core.Ref{ID: "lead"})
	r.settled(message, core.MessageCancelled)
	r.waitOn("the child's end", child.released)

	edit(func(s *config.Bridge) {
		h := s.Hosts[r.host]
		h.TurnTimeout = "100ms"
		s.Hosts[r.host] = h
	})
	if m := r.settled(r.send("lead", "sleep 600"), core.MessageFailed); !strings.Contains(m.Why, "turn_timeout of 100ms") {
		t.Errorf("why = %q, want the host's timeout named", m.Why)
	}
}

func TestNoSecretLeavesTheWorkstation(t *testing.T) {
	t.Parallel()
	r := newCommandRig(t, `printf 'key: sk-ant-Q7Z9'; `+until("go")+`; echo "Q7Z9Q7Z9Q7Z9Q7Z9Q7Z9 and $MODEL_KEY, Q7Z9-in-a-header."; echo "bad $MODEL_KEY" >&2; exit 1`)
	r.setup.Env = append(r.setup.Env, "MODEL_KEY=Q7Z9-of-no-known-shape")
	r.setup.Settings.MCPServers = config.MCPServers{"docs": {URL: "http://127.0.0.1:1", Headers: map[string]string{"Authorization": "Bearer Q7Z9-in-a-header"}}}
	r.runBridge()
	r.newSession("lead")
	message := r.send("lead", "tell me")
	await(r, api.MessageShow, message, "streamed text", func(m core.Message) bool { return m.Reply != "" })
	r.touch("go")

	m := r.settled(message, core.MessageFailed)

	if want := "key: [masked by wb] and [masked by wb], [masked by wb]."; m.Reply != want || r.wire.count(toServer, "Q7Z9") > 0 {
		t.Errorf("reply = %q, and %d requests held a secret; want %q and none", m.Reply, r.wire.count(toServer, "Q7Z9"), want)
	}
}

func TestTheCapHoldsExecutorsAndNotTheController(t *testing.T) {
	t.Parallel()
	r := newCommandRig(t, obey)
	r.setup.Settings.MaxTurns = new(1)
	edit := r.runBridgeOnLiveSettings()
	for _, name := range []string{"lead", "first", "second", "third", "fourth"} {
		r.newSession(name)
	}
	first := r.send("first", until("first"))
	r.awaitStatus(first, core.MessageDelivered)
	second := r.send("second", "touch stopped")
	r.awaitWait(second, core.WaitCapacity)
	third := r.send("third", until("third"))
	r.awaitWait(third, core.WaitCapacity)
	fourth := r.send("fourth", "true")
	r.awaitWait(fourth, core.WaitCapacity)

	r.settled(r.send("lead", "true"), core.MessageAnswered)
	call(r, api.SessionStop, core.Ref{ID: "second"})
	r.settled(second, core.MessageCancelled)
	r.touch("first")
	r.awaitStatus(third, core.MessageDelivered)

	if m := call(r, api.MessageShow, fourth); m.Wait != core.WaitCapacity {
		t.Errorf("the last in line is %s (%s), want it still waiting", m.Status, m.Wait)
	}
	edit(func(s *config.Bridge) { s.MaxTurns = new(2) })
	r.settled(fourth, core.MessageAnswered)
	r.wantFile("stopped", false)
}

func TestAHostAddedOrDisabledNeedsNoRestart(t *testing.T) {
	t.Parallel()
	r := newCommandRig(t, obey)
	edit := r.runBridgeOnLiveSettings()
	r.newSession("lead")
	running := r.send("lead", until("go"))
	r.awaitStatus(running, core.MessageDelivered)

	edit(func(s *config.Bridge) {
		s.Hosts["parrot"] = config.Host{Kind: config.KindCommand, Command: "sh -c", Args: []string{`echo "$WORD"`}, Env: map[string]string{"WORD": "squawk"}}
		s.Hosts[r.host] = config.Host{Disabled: true}
	})

	await(r, api.Status, core.None{}, "the new host", func(s core.Status) bool {
		return slices.ContainsFunc(s.Bridges[0].Hosts, func(h core.Host) bool { return h.Name == "parrot" && h.Available })
	})
	call(r, api.SessionNew, core.SessionNew{Name: "bird", Host: "parrot"})
	if m := r.settled(r.send("bird", "hello"), core.MessageAnswered); m.Reply != "squawk" {
		t.Errorf("reply = %q, want the configured program's", m.Reply)
	}
	r.touch("go")
	r.settled(running, core.MessageAnswered)
	if m := r.settled(r.send("lead", "true"), core.MessageFailed); !strings.Contains(m.Why, "disabled") {
		t.Errorf("why = %q, want the host called disabled", m.Why)
	}
}

func TestEachSessionRunsOnItsOwnBridge(t *testing.T) {
	t.Parallel()
	r := newCommandRig(t, `echo "$WB_HOME"`)
	r.runBridge()
	homes := map[string]string{"desk": r.setup.Home, "laptop": r.setup.Home + "-laptop"}
	r.setup.Home, r.setup.Secret = homes["laptop"], call(r, api.TokenCreate, core.TokenCreate{Name: "laptop", Kind: "bridge"}).Secret
	r.runBridge()
	await(r, api.Status, core.None{}, "both bridges", func(s core.Status) bool { return len(s.Bridges) == 2 })

	for name, home := range homes {
		call(r, api.SessionNew, core.SessionNew{Name: "on-" + name, Host: r.host, Bridge: name})
		if m := r.settled(r.send("on-"+name, "where?"), core.MessageAnswered); m.Reply != home {
			t.Errorf("the session on %s ran in %s", name, m.Reply)
		}
	}
}

func TestTheOutboxIsDrainedAsItsAuthor(t *testing.T) {
	t.Parallel()
	r := newCommandRig(t, obey)
	r.machine.WriteFile(t, "workbench/token", r.bench.OwnerSecret)
	worker := *r
	worker.owner = r.bench.Register("worker", core.RoleExecutor)
	task := core.Ref{ID: call(r, api.TaskAdd, core.TaskAdd{Title: "Parse"}).ID.String()}
	call(&worker, api.TaskClaim, task)
	away := newWire(t, r.bench.URL)
	away.cut()
	sender := outbox.Sender{
		Outbox: outbox.At(r.setup.Home), Via: setup{URL: away.link.URL}.config(t.Output()).Client,
		Author: outbox.Author{TokenFile: filepath.Join(r.setup.Home, "token"), Session: "worker"},
	}
	store := func(_ any, stored *outbox.Entry, err error) {
		t.Helper()
		if stored == nil {
			t.Fatalf("nothing was stored: %v", err)
		}
	}
	awaitTask := func(want core.TaskStatus) {
		await(r, api.TaskShow, task, string(want), func(d core.TaskDetail) bool { return d.Status == want })
	}

	store(outbox.Send(t.Context(), sender, api.TaskBlock, core.TaskReason{ID: task.ID, Why: "before the bridge"}))
	r.runBridgeOnLiveSettings()
	awaitTask(core.TaskBlocked)
	store(outbox.Send(t.Context(), sender, api.TaskReport, core.TaskReport{ID: task.ID, Summary: "while it runs"}))
	awaitTask(core.TaskDone)
}
