package acp

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	sdk "github.com/coder/acp-go-sdk"

	"wb/bridge/internal/host"
)

// conversation is one session of an agent.
type conversation struct {
	*agent
	spec host.Spec
	// instructed says that the agent has the session's instructions.
	instructed bool
	// changed is signalled when turn changes.
	changed chan struct{}

	mu sync.Mutex
	id sdk.SessionId
	// At most one of turn and replay is set. Text that comes outside both is dropped.
	turn       *turn
	replay     *replay
	inspection host.Inspection
	// cost is the whole conversation's, in dollars, or nil until it is known.
	cost *float64
}

func (d *dialect) open(ctx context.Context, spec host.Spec) (host.Conversation, error) {
	c := &conversation{spec: spec, instructed: d.prepare != nil || spec.Session.Instructions == "", changed: make(chan struct{}, 1)}
	var err error
	if c.agent, err = d.start(ctx, spec, c); err != nil {
		return nil, err
	}
	if err := c.load(ctx); err != nil {
		c.Close()
		return nil, fmt.Errorf("open a conversation of %s: %w", d.name, err)
	}
	return c, nil
}

func (c *conversation) load(ctx context.Context) error {
	if c.spec.Permission == host.PermissionReadOnly {
		if err := c.require(host.AbilityReadOnly); err != nil {
			return err
		}
	}
	if err := c.checkServers(); err != nil {
		return err
	}
	id := c.spec.Session.NativeID
	if id == "" {
		return c.create(ctx)
	}
	err := c.resume(ctx, sdk.SessionId(id))
	// Some agents store a conversation only with its first turn, and then nothing is lost.
	if unused, _ := os.ReadFile(c.unusedFile()); string(unused) == id && (errors.Is(err, host.ErrNoConversation) || errors.Is(err, host.ErrUnsupported)) {
		return c.create(ctx)
	}
	return err
}

// unusedFile holds the conversation's id until the agent has taken a prompt.
func (c *conversation) unusedFile() string { return filepath.Join(c.spec.StateDir, "unused") }

func (c *conversation) create(ctx context.Context) error {
	request := sdk.NewSessionRequest{Cwd: c.spec.Session.Directory, McpServers: c.mcpServers()}
	created, err := call[sdk.NewSessionResponse](ctx, c.agent, sdk.AgentMethodSessionNew, request)
	if err != nil {
		return err
	}
	c.mu.Lock()
	c.id, c.cost = created.SessionId, new(0.0)
	c.mu.Unlock()
	if err := os.WriteFile(c.unusedFile(), []byte(created.SessionId), 0o600); err != nil {
		return err
	}
	return c.chooseModel(ctx, created.ConfigOptions)
}

func (c *conversation) resume(ctx context.Context, id sdk.SessionId) error {
	if c.declares().List != nil {
		stored, err := c.list(ctx, c.spec.Session.Directory)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(stored, func(n host.Native) bool { return n.ID == string(id) }) {
			return fmt.Errorf("%w: %s in %s", host.ErrNoConversation, id, c.spec.Session.Directory)
		}
	}
	c.mu.Lock()
	c.id = id
	c.mu.Unlock()
	switch {
	case c.declares().Resume != nil:
		return c.reopen(ctx, sdk.AgentMethodSessionResume)
	case c.hello.AgentCapabilities.LoadSession:
		return c.reopen(ctx, sdk.AgentMethodSessionLoad)
	}
	return fmt.Errorf("%w: it declares neither session/resume nor session/load; start a new session", host.ErrUnsupported)
}

// reopen resumes or loads, which differ only in that a load replays the history.
func (c *conversation) reopen(ctx context.Context, method string) error {
	request := sdk.LoadSessionRequest{SessionId: c.id, Cwd: c.spec.Session.Directory, McpServers: c.mcpServers()}
	loaded, err := call[sdk.LoadSessionResponse](ctx, c.agent, method, request)
	if err != nil {
		return err
	}
	return c.chooseModel(ctx, loaded.ConfigOptions)
}

func (c *conversation) chooseModel(ctx context.Context, options []sdk.SessionConfigOption) error {
	option, model := modelOption(options), sdk.SessionConfigValueId(c.spec.Model)
	switch {
	case option == nil && model != "":
		return fmt.Errorf("%w: it offers no choice of model", host.ErrUnsupported)
	case option == nil:
		return nil
	case model == "":
		model = option.CurrentValue
	case model != option.CurrentValue:
		choice := sdk.SetSessionConfigOptionRequest{ValueId: &sdk.SetSessionConfigOptionValueId{SessionId: c.id, ConfigId: option.Id, Value: model}}
		if _, err := call[struct{}](ctx, c.agent, sdk.AgentMethodSessionSetConfigOption, choice); err != nil {
			return fmt.Errorf("choose the model %s: %w", model, err)
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.inspection.Model = string(model)
	return nil
}

func (c *conversation) NativeID() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return string(c.id)
}

func (c *conversation) Fork(ctx context.Context) (string, error) {
	if err := c.require(host.AbilityFork); err != nil {
		return "", err
	}
	request := sdk.UnstableForkSessionRequest{SessionId: c.id, Cwd: c.spec.Session.Directory}
	fork, err := call[sdk.UnstableForkSessionResponse](ctx, c.agent, sdk.AgentMethodSessionFork, request)
	return string(fork.SessionId), err
}

func (c *conversation) Rename(ctx context.Context, name string) error {
	if err := c.require(host.AbilityRename); err != nil {
		return err
	}
	_, err := call[struct{}](ctx, c.agent, sdk.AgentMethodSessionSetTitle, sdk.UnstableSetSessionTitleRequest{SessionId: c.id, Title: name})
	return err
}

func (c *conversation) Compact(ctx context.Context) error {
	if err := c.require(host.AbilityCompact); err != nil {
		return err
	}
	request := sdk.PromptRequest{SessionId: c.id, Prompt: []sdk.ContentBlock{sdk.TextBlock(c.compact)}}
	_, err := call[sdk.PromptResponse](ctx, c.agent, sdk.AgentMethodSessionPrompt, request)
	if ctx.Err() != nil {
		c.Close()
	}
	return err
}

func (c *conversation) Inspect(context.Context) (host.Inspection, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.inspection, nil
}

func (c *conversation) Volatile() bool {
	return c.declares().Resume == nil && !c.hello.AgentCapabilities.LoadSession
}
