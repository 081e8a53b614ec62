package soak

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/config"
	"wb/internal/fakemodel"
	"wb/internal/home"
	"wb/internal/outbox"
	"wb/internal/testbench"
)

// site is a login node with the server, and a workstation with the bridge and the agents. The
// workstation and every client reach the server over one wire.
type site struct {
	t              *testing.T
	node           *home.Home
	workstation    *home.Home
	project        string
	server, bridge *process
	wire           *wire
	ledger         ledger
	// observer goes round the wire.
	observer *client.Client
}

func clientName(i int) string { return fmt.Sprintf("client%02d", i) }

// newSite has a session for each client, and for each host one that holds a task. The first of
// those is the controller, so the clients' reports also wake it.
func newSite(t *testing.T, hosts []string) *site {
	s := &site{t: t, ledger: ledger{writes: map[string]bool{}, turns: map[string]int{}}}
	node, workstation, model := newMachine(t), newMachine(t), fakemodel.Start(t)
	workstation.InstallHosts(t, model, hosts...)
	s.project = workstation.Project(t, "project")
	s.script(model)

	s.wb(node, "init", "--port", "0")
	s.node = s.homeOf(node)
	s.wire = newWire(t, s.node.Dial)
	s.observer = client.New(client.Config{Dial: s.node.Dial, Secret: s.ownersSecret})
	t.Cleanup(s.observer.Close)
	s.server = newProcess(t, node, "serve")
	s.await("the server", s.serverAnswers)

	t.Cleanup(func() { s.wb(workstation, "down") })
	s.wb(workstation, "connect", s.wire.url, "--token-file", s.node.TokenFile(core.OwnerTokenName))
	s.workstation = s.homeOf(workstation)
	must(t, config.Set(s.workstation.ConfigFile(), map[string]any{"directories": []string{s.project}, "permission": "full"}))
	s.bridge = newProcess(t, workstation, "bridge")
	s.await("the bridge", func() bool { return len(testbench.Call(t, s.observer, api.Status, core.None{}).Bridges) == 1 })

	for _, host := range hosts {
		s.wb(workstation, "session", "new", host, "--host", host, "--cwd", s.project)
		task := testbench.Call(t, s.observer, api.TaskAdd, core.TaskAdd{Title: "Work of " + host})
		testbench.Call(t, s.client(host), api.TaskClaim, core.Ref{ID: task.ID.String()})
	}
	for i := range clients {
		testbench.Call(t, s.observer, api.SessionRegister, core.SessionRegister{Name: clientName(i)})
	}
	return s
}

func newMachine(t *testing.T) *agenttest.Machine {
	m := agenttest.NewMachine(t)
	m.InstallWB(t)
	m.Setenv("WB_HOME", filepath.Join(m.Home, "wb"))
	return m
}

func (s *site) homeOf(m *agenttest.Machine) *home.Home {
	h, err := home.Open(filepath.Join(m.Home, "wb"))
	must(s.t, err)
	return h
}

func (s *site) wb(m *agenttest.Machine, args ...string) {
	s.t.Helper()
	if out, err := m.Command(m.Home, "wb", args...).CombinedOutput(); err != nil {
		s.t.Fatalf("wb %s: %v\n%s", strings.Join(args, " "), err, out)
	}
}

func (s *site) ownersSecret() (string, error) {
	return home.ReadSecret(s.node.TokenFile(core.OwnerTokenName))
}

// client calls over the wire as a session, or with none as the person.
func (s *site) client(session string) *client.Client {
	c := client.New(client.Config{URL: s.wire.url, Session: session, Secret: s.ownersSecret})
	s.t.Cleanup(c.Close)
	return c
}

func (s *site) serverAnswers() bool {
	_, err := client.Call(s.t.Context(), s.observer, api.Status, core.None{})
	return err == nil
}

// The files in the project to which an agent's command adds its message's mark: as it starts, and
// once wb has acknowledged its write.
const (
	ranFile          = "ran"
	acknowledgedFile = "acknowledged"
)

func request(mark string, task core.TaskID) string {
	return fmt.Sprintf("Record %s on %s.", mark, task)
}
func replyTo(mark string) string    { return "Recorded " + mark }
func progressOf(mark string) string { return mark + "-progress" }

// script has an agent answer a request by recording progress, which goes through the outbox.
func (s *site) script(model *fakemodel.Server) {
	pattern := regexp.MustCompile(`Record (mark-\S+) on (T-\d+)\.`)
	read := func(r fakemodel.Request) (mark, task string) {
		found := pattern.FindAllStringSubmatch(r.Prompt(), -1)
		return found[len(found)-1][1], found[len(found)-1][2]
	}
	model.On("Record mark-",
		func(r fakemodel.Request) fakemodel.Reply {
			mark, task := read(r)
			s.ledger.beginTurn(mark)
			return fakemodel.Reply{Command: fmt.Sprintf("echo %s >>%s; wb task progress %s %s && echo %[1]s >>%[5]s", mark, ranFile, task, progressOf(mark), acknowledgedFile)}
		},
		func(r fakemodel.Request) fakemodel.Reply {
			mark, _ := read(r)
			s.ledger.turnsEnding.Add(1)
			return fakemodel.Reply{Chunks: []string{replyTo(mark)}}
		})
	model.On("Wake-up from wb", fakemodel.Say("Noted."))
}

// comeToRest waits until no message is on its way and no outbox entry waits, and gives the last event.
// The load outruns the controller, so the wake-ups that it has yet to get are held.
func (s *site) comeToRest() (seq int64) {
	testbench.Call(s.t, s.observer, api.Pause, core.PauseScope{})
	s.await("every message settled and the outbox sent", func() bool {
		entries, err := outbox.At(s.workstation.Dir).List(nil)
		must(s.t, err)
		for _, entry := range entries {
			if entry.Status == outbox.Stored {
				return false
			}
			s.t.Logf("set aside in the outbox: %s: %v", entry.Text, entry.Problem)
		}
		pending := testbench.Call(s.t, s.observer, api.MessageList, core.MessageList{Status: []string{"queued", "sending", "delivered"}})
		seq = pending.Seq
		return pending.Total == 0
	})
	return seq
}

// evidence ends the run. The server is killed once more, so the database is read as a crash leaves it.
func (s *site) evidence(streams []follower) evidence {
	s.server.kill()
	e := evidence{database: s.node.Database(), writes: s.ledger.writes, turns: s.ledger.turns, commands: map[string]int{}, repeated: s.ledger.repeated}
	marksIn := func(file string) []string {
		text, err := os.ReadFile(filepath.Join(s.project, file))
		must(s.t, err)
		return strings.Fields(string(text))
	}
	for _, mark := range marksIn(ranFile) {
		e.commands[mark]++
		e.writes[progressOf(mark)] = false
	}
	for _, mark := range marksIn(acknowledgedFile) {
		e.writes[progressOf(mark)] = true
	}
	for i := range streams {
		e.streams = append(e.streams, streams[i].events)
	}
	return e
}

func (s *site) await(what string, holds func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) || s.t.Failed() {
			pending, _ := client.Call(s.t.Context(), s.observer, api.MessageList, core.MessageList{Page: core.Page{Limit: new(6)}})
			for _, m := range pending.Items {
				s.t.Logf("%s to %s is %s: %s", m.ID, m.Session, m.Status, m.Why)
			}
			s.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
