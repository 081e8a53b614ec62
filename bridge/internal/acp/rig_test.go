package acp

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/google/uuid"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/fakemodel"
)

func TestMain(m *testing.M) {
	if declared, ok := os.LookupEnv(parrotVariable); ok {
		parrot(declared)
		return
	}
	os.Exit(agenttest.Isolate(m))
}

// rig is one session of an agent, with a person who refuses whatever is asked.
type rig struct {
	*testing.T
	driver host.Driver
	spec   host.Spec
	model  *fakemodel.Server

	mu    sync.Mutex
	asked []host.Prompt
}

func newRig(t *testing.T, driver host.Driver, dir string, command, env []string) *rig {
	r := &rig{T: t, driver: driver}
	r.spec = host.Spec{
		Session: core.OrderSession{Directory: dir, Instructions: "You are the session zebra."},
		Command: command, Env: env, StateDir: t.TempDir(),
		Ask: func(_ context.Context, prompt host.Prompt) host.Answer {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.asked = append(r.asked, prompt)
			return host.Answer{Reason: "not on a Friday"}
		},
	}
	return r
}

// eachPinned runs a test against the real opencode and Qwen Code. Their wb prints its arguments.
func eachPinned(t *testing.T, test func(*rig)) {
	for _, d := range []*dialect{opencode(), qwen()} {
		t.Run(d.name, func(t *testing.T) {
			t.Parallel()
			model, machine := fakemodel.Start(t), agenttest.NewMachine(t)
			machine.InstallHosts(t, model, d.name)
			machine.Install(t, "wb", agenttest.Require(t, "echo"))
			r := newRig(t, d.driver(), machine.Project(t, "app"), []string{filepath.Join(machine.Bin, d.name)}, machine.Env())
			r.model = model
			test(r)
		})
	}
}

// open starts the session's conversation, or resumes it.
func (r *rig) open() host.Conversation {
	r.Helper()
	c, err := r.driver.Open(r.Context(), r.spec)
	if err != nil {
		r.Fatalf("Open: %v", err)
	}
	r.Cleanup(c.Close)
	r.spec.Session.NativeID = c.NativeID()
	return c
}

func newMessage(text string) core.OrderMessage {
	return core.OrderMessage{UUID: uuid.NewString(), Text: text}
}

// run returns the reply of a turn that must complete.
func (r *rig) run(c host.Conversation, message core.OrderMessage) string {
	r.Helper()
	result, err := c.Run(r.Context(), message, func(host.Progress) {})
	if err != nil || result.Outcome != core.OrderDone {
		r.Fatalf("Run(%q) = %+v, %v; want it done", message.Text, result, err)
	}
	return result.Reply
}

// play runs a turn in which the model takes the steps, and returns its reply and what the person was asked.
func (r *rig) play(c host.Conversation, steps ...fakemodel.Step) (string, []host.Prompt) {
	r.Helper()
	trigger := "play " + uuid.NewString()
	r.model.On(trigger, steps...)
	reply := r.run(c, newMessage(trigger))
	r.mu.Lock()
	defer r.mu.Unlock()
	asked := slices.Clone(r.asked)
	r.asked = nil
	return reply, asked
}

func (r *rig) path(name string) string { return filepath.Join(r.spec.Session.Directory, name) }

func (r *rig) exists(name string) bool {
	_, err := os.Stat(r.path(name))
	return err == nil
}
