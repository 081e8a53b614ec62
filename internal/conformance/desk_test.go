package conformance

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/fakemodel"
	"wb/internal/home"
	"wb/internal/testbench"
)

// patience bounds every wait. Only a failing test spends it.
const patience = 3 * time.Minute

// desk is a machine with wb running and one host installed.
type desk struct {
	*testing.T
	host    string
	model   *fakemodel.Server
	machine *agenttest.Machine
	project string
	owner   *client.Client
	// session is the one that the cases share.
	session string
}

func newDesk(t *testing.T, host string) *desk {
	return newDeskBy(t, host, func(d *desk) { d.wb("init") })
}

// newDeskBy leaves it to setUp to give the machine its workbench.
func newDeskBy(t *testing.T, host string, setUp func(*desk)) *desk {
	d := &desk{T: t, host: host, model: fakemodel.Start(t), machine: agenttest.NewMachine(t)}
	d.machine.InstallHosts(t, d.model, host)
	d.machine.InstallWB(t)
	d.notePIDs()
	dir := filepath.Join(d.machine.Home, "workbench")
	d.machine.Setenv("WB_HOME", dir)
	d.project = d.machine.Project(t, "app")
	setUp(d)
	d.wb("skill", "install") // The first run offers it, and its rule lets wb out of Codex's sandbox.
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("wb logs:\n%s", d.wb("logs"))
		}
		d.wb("down")
	})
	d.wb("up")

	h, err := home.Open(dir)
	d.must(err)
	d.owner = client.New(client.Config{Dial: h.Dial, Secret: func() (string, error) { return home.ReadSecret(h.TokenFile(core.OwnerTokenName)) }})
	t.Cleanup(d.owner.Close)
	call(d, api.Pause, core.PauseScope{}) // Wake-ups would add turns that no case scripts.
	d.session = d.start()
	return d
}

// notePIDs has the host's program leave its process id in a file named after its session, if it serves one.
func (d *desk) notePIDs() {
	onPath, moved := filepath.Join(d.machine.Bin, d.host), filepath.Join(d.machine.Home, d.host)
	d.must(os.Rename(onPath, moved))
	script := "#!/bin/sh\n[ -z \"$WB_SESSION\" ] || echo $$ >>\"$HOME/pid$WB_SESSION\"\nexec \"$HOME/" + d.host + "\" \"$@\"\n"
	d.must(os.WriteFile(onPath, []byte(script), 0o700))
}

// run runs a case, and then leaves the session idle even if the case has failed.
func (d *desk) run(name string, test func(*desk)) {
	d.Run(name, func(t *testing.T) {
		own := *d
		own.T = t
		test(&own)
	})
	for _, m := range call(d, api.MessageList, core.MessageList{Status: []string{"queued", "sending", "delivered"}}).Items {
		d.Errorf("%s left %s %s (%s)", name, m.ID, m.Status, m.Why)
		_ = try(d, api.MessageCancel, core.Ref{ID: m.ID.String()}) // It may have ended by now.
	}
}

func (d *desk) wb(args ...string) string {
	d.Helper()
	out, err := d.machine.Command(d.project, "wb", args...).CombinedOutput()
	if err != nil {
		d.Fatalf("wb %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

// start makes a session, waits for its host to open it, and returns its id.
func (d *desk) start() string {
	d.Helper()
	id := call(d, api.SessionNew, core.SessionNew{Name: unique("agent"), Host: d.host, Role: string(core.RoleExecutor), Directory: d.project}).ID.String()
	s := await(d, api.SessionShow, core.Ref{ID: id}, "its conversation", func(s core.Session) bool { return s.NativeID != "" || s.Problem != "" })
	if s.Problem != "" {
		d.Fatalf("a new session has the problem %s: %s", s.Problem, s.ProblemDetail)
	}
	return id
}

func (d *desk) show(session string) core.Session {
	d.Helper()
	return call(d, api.SessionShow, core.Ref{ID: session})
}

// script returns a new text, on which the model takes the steps.
func (d *desk) script(steps ...fakemodel.Step) string {
	text := unique("case")
	d.model.On(text, steps...)
	return text
}

func (d *desk) send(session, text string) core.Ref {
	d.Helper()
	return ref(call(d, api.MessageSend, core.MessageSend{Session: session, Text: text}))
}

// hold starts a turn, and returns once wb shows its first word. The rest waits for the gate.
func (d *desk) hold() (message core.Ref, text string, gate *fakemodel.Gate) {
	d.Helper()
	gate = fakemodel.NewGate()
	d.Cleanup(gate.Open)
	text = d.script(fakemodel.Hold(gate, "first ", "second"))
	message = d.send(d.session, text)
	m := await(d, api.MessageShow, message, "its first word", func(m core.Message) bool {
		return m.Status == core.MessageDelivered && m.Reply != "" || !m.Status.Pending()
	})
	if m.Status != core.MessageDelivered || strings.TrimSpace(m.Reply) != "first" {
		d.Fatalf("a held turn is %s (%s) with the reply %q, want it delivered with its first word", m.Status, m.Why, m.Reply)
	}
	return message, text, gate
}

// end waits for a message's end. A permission prompt meanwhile fails the case.
func (d *desk) end(message core.Ref) core.Message {
	d.Helper()
	return await(d, api.MessageShow, message, "its end", func(m core.Message) bool {
		if card, ok := d.prompt(); ok {
			d.Fatalf("the person was asked about %q", card.Operation)
		}
		return !m.Status.Pending()
	})
}

func (d *desk) settled(message core.Ref, want core.MessageStatus) core.Message {
	d.Helper()
	m := d.end(message)
	if m.Status != want {
		d.Fatalf("%s is %s (%s) with the reply %q, want it %s", m.ID, m.Status, m.Why, m.Reply, want)
	}
	return m
}

// play runs a scripted turn of the shared session to its answer.
func (d *desk) play(steps ...fakemodel.Step) core.Message {
	d.Helper()
	return d.settled(d.send(d.session, d.script(steps...)), core.MessageAnswered)
}

// converse checks that a session answers, and returns the message and what the model was sent.
func (d *desk) converse(session string) (core.Message, fakemodel.Request) {
	d.Helper()
	answer := unique("answer")
	m := d.settled(d.send(session, d.script(fakemodel.Say(answer))), core.MessageAnswered)
	if m.Reply != answer {
		d.Errorf("reply = %q, want %q and nothing else", m.Reply, answer)
	}
	return m, d.request(m.Text)
}

// request returns the latest request of the turn that began with text.
func (d *desk) request(text string) (found fakemodel.Request) {
	d.Helper()
	for _, r := range d.model.Requests() {
		if contains(r.Prompt(), text) {
			found = r
		}
	}
	if found.Body == "" {
		d.Fatalf("the model was not given %q", text)
	}
	return found
}

func (d *desk) wantSeenOnce(text string) {
	d.Helper()
	if got := d.model.Seen(text); got != 1 {
		d.Errorf("the model saw %q %d times, want once", text, got)
	}
}

// prompt returns the open approval, if there is one.
func (d *desk) prompt() (core.Decision, bool) {
	d.Helper()
	open := call(d, api.DecisionList, core.DecisionList{Kind: string(core.DecisionApproval), Status: []string{string(core.DecisionOpen)}}).Items
	if len(open) == 0 {
		return core.Decision{}, false
	}
	return open[0], true
}

func (d *desk) answer(card core.Decision, verdict core.Verdict) {
	d.Helper()
	call(d, api.DecisionAnswer, core.DecisionAnswer{ID: card.ID.String(), Revision: card.Revision, Response: core.Response{Verdict: verdict, Text: "the person's reason"}})
}

// until looks again and again, since files, processes and a host's own lists raise no event.
func (d *desk) until(what string, holds func() bool) {
	d.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("waited in vain for %s", what)
		}
	}
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func call[In, Out any](d *desk, endpoint api.Endpoint[In, Out], in In) Out {
	d.Helper()
	return testbench.Call(d, d.owner, endpoint, in)
}

func try[In, Out any](d *desk, endpoint api.Endpoint[In, Out], in In) error {
	_, err := client.Call(d.Context(), d.owner, endpoint, in)
	return err
}

func await[In, Out any](d *desk, endpoint api.Endpoint[In, Out], in In, what string, want func(Out) bool) (out Out) {
	d.Helper()
	reached := false
	defer func() {
		if !reached {
			d.Logf("last saw %+v", out)
		}
	}()
	d.until(what, func() bool {
		out = call(d, endpoint, in)
		return want(out)
	})
	reached = true
	return out
}

func ref(m core.Message) core.Ref { return core.Ref{ID: m.ID.String()} }

func unique(prefix string) string { return prefix + "-" + strings.ToLower(rand.Text()[:10]) }

func contains(text, part string) bool { return part != "" && strings.Contains(text, part) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
