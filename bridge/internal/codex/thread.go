package codex

import (
	"context"
	"maps"
	"reflect"
	"sync"
	"time"

	"wb/bridge/internal/host"
)

// thread is a managed conversation, loaded in a server that serves no other.
type thread struct {
	server
	spec      host.Spec
	id, model string
	// changed is signalled when anything under mu does.
	changed chan struct{}

	mu sync.Mutex
	// turns holds every turn heard of since the latest request for one, a subagent's
	// included, because a turn's first notifications can come before the reply that names it.
	turns map[string]*turn
	// latest is the thread's own newest turn.
	latest string
	// prompts withdraws each request that waits for the person, by its id.
	prompts map[string]context.CancelFunc
	// declined is the latest prompt that was refused in this turn.
	declined  string
	meter     meter
	resetsAt  time.Time
	todos     []host.Todo
	subagents []host.Step
}

func newThread(spec host.Spec) *thread {
	return &thread{
		spec: spec, id: spec.Session.NativeID, changed: make(chan struct{}, 1),
		turns: map[string]*turn{}, prompts: map[string]context.CancelFunc{}, meter: meter{totals: map[string]tokens{}},
	}
}

func open(ctx context.Context, spec host.Spec) (host.Conversation, error) {
	t := newThread(spec)
	if err := t.launch(ctx, spec, t.handle); err != nil {
		return nil, err
	}
	go func() {
		<-t.closed
		t.withdrawPrompts()
	}()
	if err := t.load(ctx); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *thread) load(ctx context.Context) error {
	var loaded struct {
		Model  string
		Thread struct{ ID string }
	}
	params := settings(t.spec)
	if t.id != "" {
		// Taking Codex's lock proves that no earlier process still runs a turn in the thread.
		params["threadId"], params["excludeTurns"] = t.id, true
		err := t.callAsWriter(ctx, "thread/resume", params, &loaded)
		if t.model = loaded.Model; err == nil {
			t.reinstruct(ctx)
		}
		return err
	}
	if err := t.call(ctx, "thread/start", params, &loaded); err != nil {
		return err
	}
	t.mu.Lock()
	t.id, t.model = loaded.Thread.ID, loaded.Model
	t.mu.Unlock()
	t.noteInstructed()
	// Codex stores a thread only once it has a turn or a name.
	return t.Rename(ctx, "wb "+t.spec.Session.Name)
}

// settings are forgotten when Codex unloads a thread, so a resume sends them too.
// The directory is left to be the process's own: naming it makes Codex mark the
// project as trusted in the person's config.
func settings(spec host.Spec) object {
	// A login shell may reset PATH and so lose wb, and the person's config may
	// filter the variables that commands inherit.
	config := object{"allow_login_shell": false}
	for name, value := range spec.AgentEnv {
		config["shell_environment_policy.set."+name] = value
	}
	if len(spec.MCP) > 0 {
		wb := object{"command": spec.MCP[0], "args": spec.MCP[1:], "enabled": true, "default_tools_approval_mode": "approve"}
		if spec.AgentEnv != nil {
			wb["env"] = spec.AgentEnv
		}
		config["mcp_servers.wb"] = wb
	}
	for name, s := range spec.Servers {
		server := object{"command": s.Command, "args": s.Args, "env": s.Env, "enabled": true}
		if s.URL != "" {
			server = object{"url": s.URL, "http_headers": s.Headers, "enabled": true}
		}
		maps.DeleteFunc(server, func(_ string, value any) bool { return reflect.ValueOf(value).IsZero() })
		config["mcp_servers."+name] = server
	}
	if len(spec.MCP) > 0 || len(spec.Servers) > 0 {
		// Zero waits out each server's own timeout. The default starts the turn after a second, without their tools.
		config["mcp_optional_startup_grace_ms"] = 0
	}
	if spec.Effort != "" {
		config["model_reasoning_effort"] = spec.Effort
	}
	if len(spec.Writable) > 0 {
		config["sandbox_workspace_write.writable_roots"] = spec.Writable
	}
	sandbox, approval := "workspace-write", "on-request"
	switch spec.Permission {
	case host.PermissionReadOnly:
		sandbox, approval = "read-only", "never"
	case host.PermissionAsk:
		sandbox = "read-only"
	case host.PermissionFull:
		sandbox, approval = "danger-full-access", "never"
	}
	// The person's config may name a model as the reviewer of prompts.
	params := object{"sandbox": sandbox, "approvalPolicy": approval, "approvalsReviewer": "user", "config": config}
	if spec.Model != "" {
		params["model"] = spec.Model
	}
	if spec.Session.Instructions != "" {
		params["developerInstructions"] = spec.Session.Instructions
	}
	return params
}

func (t *thread) NativeID() string { return t.id }
