package claude

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/fakemodel"
)

const patience = 2 * time.Minute

func TestMain(m *testing.M) { os.Exit(agenttest.Isolate(m)) }

// rig is the real Claude Code on a scratch machine, with a scripted model.
type rig struct {
	t       *testing.T
	model   *fakemodel.Server
	machine *agenttest.Machine
	spec    host.Spec

	mu       sync.Mutex
	answer   host.Answer
	prompts  []host.Prompt
	progress host.Progress
}

func newRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	r := &rig{t: t, model: fakemodel.Start(t), machine: agenttest.NewMachine(t)}
	r.machine.InstallClaude(t, r.model)
	r.spec = host.Spec{
		Session:  core.OrderSession{Name: "builder", Directory: r.machine.Project(t, "shop")},
		Command:  []string{filepath.Join(r.machine.Bin, "claude")},
		Env:      r.machine.Env(),
		StateDir: filepath.Join(r.machine.Home, "state"),
		Ask: func(_ context.Context, p host.Prompt) host.Answer {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.prompts = append(r.prompts, p)
			return r.answer
		},
	}
	r.machine.TrustClaude(t, r.spec.Session.Directory)
	r.must(os.Mkdir(r.spec.StateDir, 0o700))
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// open creates the conversation, or resumes it if it was opened before.
func (r *rig) open() *conversation {
	r.t.Helper()
	c, err := open(r.t.Context(), r.spec)
	r.must(err)
	r.t.Cleanup(c.Close)
	r.spec.Session.NativeID = c.NativeID()
	return c.(*conversation)
}

func (r *rig) reopen(c *conversation) *conversation {
	r.t.Helper()
	c.Close()
	return r.open()
}

func newMessage(text string) core.OrderMessage {
	return core.OrderMessage{UUID: uuid.NewString(), Text: text}
}

func (r *rig) report(p host.Progress) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.progress = p
}

func (r *rig) latest() host.Progress {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.progress
}

// asked returns the prompts since it was last called.
func (r *rig) asked() []host.Prompt {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer func() { r.prompts = nil }()
	return slices.Clone(r.prompts)
}

type outcome struct {
	core.OrderResult
	err error
}

func (r *rig) begin(ctx context.Context, c *conversation, message core.OrderMessage) <-chan outcome {
	done := make(chan outcome, 1)
	go func() {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		result, err := c.Run(ctx, message, r.report)
		done <- outcome{result, err}
	}()
	return done
}

// say runs a turn in which the model follows steps, and returns the message's UUID with the result.
func (r *rig) say(c *conversation, text string, steps ...fakemodel.Step) (string, core.OrderResult) {
	r.t.Helper()
	if len(steps) > 0 {
		r.model.On(text, steps...)
	}
	message := newMessage(text)
	o := <-r.begin(r.t.Context(), c, message)
	r.must(o.err)
	return message.UUID, o.OrderResult
}

func (r *rig) lastRequest() fakemodel.Request {
	requests := r.model.Requests()
	return requests[len(requests)-1]
}

func (r *rig) eventually(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("still waiting for %s", what)
		}
	}
}

// has reports whether a path, relative to the project, exists.
func (r *rig) has(path string) bool {
	_, err := os.Stat(r.path(path))
	return err == nil
}

func (r *rig) path(path string) string { return filepath.Join(r.spec.Session.Directory, path) }

// installScript puts a shell script on the machine's PATH.
func (r *rig) installScript(name, body string) {
	r.t.Helper()
	r.must(os.WriteFile(filepath.Join(r.machine.Bin, name), []byte("#!/bin/sh\n"+body+"\n"), 0o700))
}
