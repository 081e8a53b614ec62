// Package codex drives managed Codex sessions, each through a `codex app-server` of its own.
package codex

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"wb/bridge/internal/host"
	"wb/bridge/internal/process"
)

// Driver returns the Codex host.
func Driver() host.Driver {
	return host.Driver{Name: "codex", Install: "npm install -g @openai/codex", Open: open}
}

// thread is a Codex conversation.
type thread struct {
	id      string
	process *process.Process
	conn    *conn
	// changed is signalled when turns changes.
	changed chan struct{}

	mu sync.Mutex
	// turns holds every turn heard of since Run began, because a turn's first
	// notifications can come before the reply that names it.
	turns map[string]*turn
	// declined is the latest permission prompt since Run began, a subagent's included.
	declined string
}

func open(ctx context.Context, spec host.Spec) (host.Conversation, error) {
	p, err := process.Start(append(slices.Clone(spec.Command), "app-server"), spec.Session.Directory, spec.Env)
	if err != nil {
		return nil, fmt.Errorf("start codex: %w", err)
	}
	t := &thread{process: p, conn: newConn(p.Stdin), changed: make(chan struct{}, 1), turns: map[string]*turn{}}
	go func() {
		t.conn.read(p.Stdout, t.handle)
		p.End()
	}()
	if err := t.load(ctx, spec); err != nil {
		t.Close()
		if words := p.LastWords(); errors.Is(err, errExited) && words != "" {
			err = fmt.Errorf("%w: %s", err, words)
		}
		return nil, err
	}
	return t, nil
}

func (t *thread) load(ctx context.Context, spec host.Spec) error {
	hello := object{
		"clientInfo":   object{"name": "wb", "version": spec.Version},
		"capabilities": object{"experimentalApi": true},
	}
	if err := t.conn.call(ctx, "initialize", hello, nil); err != nil {
		return err
	}
	t.conn.send(object{"method": "initialized"})

	// A login shell may reset PATH and so lose wb, and the person's config may
	// filter the variables that commands inherit.
	config := object{"allow_login_shell": false}
	for name, value := range spec.AgentEnv {
		config["shell_environment_policy.set."+name] = value
	}
	// Codex forgets these when it unloads a thread, so a resume sends them too.
	// The directory is left to be the process's own: naming it makes Codex mark the
	// project as trusted in the person's config.
	settings := object{"sandbox": "workspace-write", "approvalPolicy": "on-request", "config": config}
	if spec.Session.Instructions != "" {
		settings["developerInstructions"] = spec.Session.Instructions
	}
	if spec.Session.NativeID != "" {
		return t.resume(ctx, spec.Session.NativeID, settings)
	}
	return t.create(ctx, spec.Session.Name, settings)
}

func (t *thread) create(ctx context.Context, name string, settings object) error {
	var started struct{ Thread struct{ ID string } }
	if err := t.conn.call(ctx, "thread/start", settings, &started); err != nil {
		return err
	}
	t.id = started.Thread.ID
	// Codex stores a thread only once it has a turn or a name.
	return t.conn.call(ctx, "thread/name/set", object{"threadId": t.id, "name": "wb " + name}, nil)
}

// resume takes Codex's lock on the thread, which proves that no earlier process
// still runs a turn in it. The host of a killed bridge holds it a moment longer.
func (t *thread) resume(ctx context.Context, id string, settings object) error {
	const tries, pause = 20, 250 * time.Millisecond
	t.id, settings["threadId"], settings["excludeTurns"] = id, id, true
	for range tries {
		err := t.conn.call(ctx, "thread/resume", settings, nil)
		if refused, ok := errors.AsType[*refusal](err); !ok || !strings.Contains(refused.Message, "active writer") {
			return err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return host.ErrHeld
}

func (t *thread) NativeID() string { return t.id }

func (t *thread) Alive() bool {
	select {
	case <-t.conn.closed:
		return false
	default:
		return true
	}
}

func (t *thread) Close() {
	t.process.End()
	<-t.conn.closed
}
