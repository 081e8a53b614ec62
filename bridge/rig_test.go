package bridge

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/config"
	"wb/internal/fakemodel"
	"wb/internal/testbench"
)

// patience bounds every wait. Only a failing test spends it.
const patience = 2 * time.Minute

// rig is a real server and a real host with a scripted model, ready for a bridge between them.
type rig struct {
	t       *testing.T
	bench   *testbench.Bench
	owner   *client.Client
	model   *fakemodel.Server
	machine *agenttest.Machine
	wire    *wire
	project string
	host    string
	setup   setup
}

func newRig(t *testing.T) *rig {
	t.Helper()
	return newRigOn(t, "codex")
}

// newCommandRig has one host, which is a shell script.
func newCommandRig(t *testing.T, script string) *rig {
	t.Helper()
	r := newRigOn(t, "")
	r.host = "script"
	r.setup.Settings.Hosts[r.host] = config.Host{Kind: config.KindCommand, Command: r.script(r.host, script)}
	return r
}

func newRigOn(t *testing.T, host string) *rig {
	t.Helper()
	bench := testbench.New(t)
	r := &rig{t: t, bench: bench, owner: bench.Owner, model: fakemodel.Start(t), machine: agenttest.NewMachine(t), wire: newWire(t, bench.URL)}
	if r.host = host; host != "" {
		r.machine.InstallHosts(t, r.model, host)
	}
	r.project = r.machine.Project(t, "app")
	if host == "claude" {
		r.machine.TrustClaude(t, r.project)
	}
	token := call(r, api.TokenCreate, core.TokenCreate{Name: "desk", Kind: "bridge"})
	r.setup = setup{
		URL: r.wire.link.URL, Secret: token.Secret, Home: filepath.Join(r.machine.Home, "workbench"),
		Settings: config.Bridge{Hosts: map[string]config.Host{}, Directories: []string{r.project}}, Env: r.machine.Env(),
	}
	return r
}

// running is a bridge in the test's own process.
type running struct {
	ended chan struct{}
	err   error
	stop  func()
}

func (r *rig) runBridge() *running {
	r.t.Helper()
	return r.runBridgeWith(r.setup.config(r.t.Output()))
}

func (r *rig) runBridgeWith(c Config) *running {
	r.t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	b := &running{ended: make(chan struct{})}
	b.stop = func() { cancel(); <-b.ended }
	go func() {
		defer close(b.ended)
		b.err = Run(ctx, c)
	}()
	r.t.Cleanup(b.stop)
	r.awaitBridge(core.BridgeOnline)
	return b
}

// spawnBridge runs a bridge in a process of its own, and returns what kills it with SIGKILL.
func (r *rig) spawnBridge() (kill func()) {
	r.t.Helper()
	cmd := exec.Command(must(os.Executable())(r.t), "bridge")
	cmd.Env, cmd.Stdin, cmd.Stderr = []string{}, bytes.NewReader(must(json.Marshal(r.setup))(r.t)), r.t.Output()
	if err := cmd.Start(); err != nil {
		r.t.Fatal(err)
	}
	kill = sync.OnceFunc(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	r.t.Cleanup(kill)
	r.awaitBridge(core.BridgeOnline)
	return kill
}

// tapCodex lets the wire see and hold what passes between the bridge and Codex.
func (r *rig) tapCodex() {
	r.wrapCodex(fmt.Sprintf("exec '%s' tap %s codex \"$@\"", must(os.Executable())(r.t), r.wire.tap.URL))
}

// wrapCodex has the bridge start Codex's app-server by a shell script.
func (r *rig) wrapCodex(script string) {
	r.t.Helper()
	r.setup.Settings.Hosts["codex"] = config.Host{Command: r.script("wrapped codex", "[ \"$1\" = app-server ] || exec codex \"$@\"\n"+script)}
}

// script writes a shell script in the machine's home, and returns its path.
func (r *rig) script(name, text string) string {
	r.t.Helper()
	path := filepath.Join(r.machine.Home, name)
	// Written by a child: a file that this process holds open while a parallel test forks cannot be run.
	write := exec.Command("/bin/sh", "-c", `printf '#!/bin/sh\n%s\n' "$1" >"$0" && command -p chmod +x "$0"`, path, text)
	must(write.Output())(r.t)
	return path
}

// runBridgeOnLiveSettings runs a bridge that looks often at settings that edit changes.
func (r *rig) runBridgeOnLiveSettings() (edit func(func(*config.Bridge))) {
	r.t.Helper()
	var mu sync.Mutex
	settings, c := r.setup.Settings, r.setup.config(r.t.Output())
	c.recheck = 50 * time.Millisecond
	c.Settings = func() (config.Bridge, error) {
		mu.Lock()
		defer mu.Unlock()
		return settings, nil
	}
	r.runBridgeWith(c)
	return func(change func(*config.Bridge)) {
		mu.Lock()
		defer mu.Unlock()
		settings.Hosts = maps.Clone(settings.Hosts)
		change(&settings)
	}
}

func (r *rig) newSession(name string) core.Session {
	r.t.Helper()
	return call(r, api.SessionNew, core.SessionNew{Name: name, Host: r.host})
}

// startSession makes a session and waits until its host has created the conversation.
func (r *rig) startSession(name string) core.Session {
	r.t.Helper()
	r.newSession(name)
	return await(r, api.SessionShow, core.Ref{ID: name}, "a thread", func(s core.Session) bool { return s.NativeID != "" })
}

func (r *rig) session(name string) core.Session {
	r.t.Helper()
	return call(r, api.SessionShow, core.Ref{ID: name})
}

func (r *rig) send(session, text string) core.Ref {
	r.t.Helper()
	return core.Ref{ID: call(r, api.MessageSend, core.MessageSend{Session: session, Text: text}).ID.String()}
}

func ended(m core.Message) bool { return !m.Status.Pending() }

// settled waits for a message's end, and checks what that is.
func (r *rig) settled(message core.Ref, want core.MessageStatus) core.Message {
	r.t.Helper()
	m := await(r, api.MessageShow, message, "its end", ended)
	if m.Status != want {
		r.t.Fatalf("%s is %s (%s), want %s", m.ID, m.Status, m.Why, want)
	}
	return m
}

// converse checks that the session still answers.
func (r *rig) converse(session, text string) {
	r.t.Helper()
	if m := r.settled(r.send(session, text), core.MessageAnswered); !containsAll(m.Reply, "echo: ", text) {
		r.t.Errorf("the reply to %q is %q, want its echo", text, m.Reply)
	}
}

func (r *rig) wantSeen(text string, want int) {
	r.t.Helper()
	if got := r.model.Seen(text); got != want {
		r.t.Errorf("the model saw %q %d times, want %d", text, got, want)
	}
}

func (r *rig) awaitBridge(want core.BridgeStatus) {
	r.t.Helper()
	await(r, api.Status, core.None{}, "a bridge that is "+string(want), func(s core.Status) bool {
		return slices.ContainsFunc(s.Bridges, func(b core.Bridge) bool { return b.ID == "desk" && b.Status == want })
	})
}

func (r *rig) waitOn(what string, signal <-chan struct{}) {
	r.t.Helper()
	select {
	case <-signal:
	case <-time.After(patience):
		r.t.Fatalf("waited in vain for %s", what)
	}
}

func call[In, Out any](r *rig, endpoint api.Endpoint[In, Out], in In) Out {
	r.t.Helper()
	return testbench.Call(r.t, r.owner, endpoint, in)
}

// await reads endpoint at each frame of the event stream, as a screen does, until want holds.
func await[In, Out any](r *rig, endpoint api.Endpoint[In, Out], in In, what string, want func(Out) bool) (out Out) {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	defer cancel()
	reached := errors.New("reached")
	err := r.owner.Events(ctx, nil, func(client.Frame) error {
		if out = call(r, endpoint, in); want(out) {
			return reached
		}
		return nil
	})
	if !errors.Is(err, reached) {
		r.t.Fatalf("waiting for %s: %v; last saw %+v", what, err, out)
	}
	return out
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}
