package claude

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/google/uuid"

	"wb/bridge/internal/host"
)

// conversation is a managed session.
type conversation struct {
	id     string
	spec   host.Spec
	home   home
	stream *stream
	// pid is zero if the version does not say.
	pid int
	// verbatim says that the version is known to honour client_composed.
	verbatim bool
	// changed is signalled when turn changes.
	changed chan struct{}
	// ended is closed once the process and its commands are gone.
	ended chan struct{}

	transcript *transcript
	// typed is how many prompts a person had typed into the session when this process loaded it.
	typed int

	mu   sync.Mutex
	turn *turn
	// last is the UUID of the model's latest message, and window the size of its context.
	last   string
	window *int64
	// asking cancels each open permission prompt, by its request's id.
	asking map[string]context.CancelFunc
	grants grants
}

func open(ctx context.Context, spec host.Spec) (host.Conversation, error) {
	h, err := findHome(spec)
	if err != nil {
		return nil, err
	}
	id := spec.Session.NativeID
	if id == "" {
		return create(ctx, spec, h)
	}
	if _, err := h.find(id); err != nil {
		return nil, err
	}
	if err := h.awaitRelease(ctx, id); err != nil {
		return nil, err
	}
	endOrphans(id) // A killed bridge could not.
	c, err := start(ctx, spec, h, id, "--resume="+id)
	if err != nil {
		return nil, err
	}
	return c, nil
}

// create starts a conversation with a new id, empty unless args say otherwise.
func create(ctx context.Context, spec host.Spec, h home, args ...string) (host.Conversation, error) {
	id := uuid.NewString()
	c, err := start(ctx, spec, h, id, append(args, "--session-id="+id)...)
	if err != nil {
		return nil, err
	}
	// Claude Code stores a session only once it has a turn, and this one needs no model.
	if _, err = c.command(ctx, host.Title("/rename wb "+spec.Session.Name)); err == nil {
		err = c.transcript.await(ctx, func(h *history) bool { return h.title != "" })
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func start(ctx context.Context, spec host.Spec, h home, id string, args ...string) (*conversation, error) {
	c := &conversation{
		id: id, spec: spec, home: h, transcript: &transcript{home: h, id: id},
		changed: make(chan struct{}, 1), ended: make(chan struct{}), asking: map[string]context.CancelFunc{},
	}
	servers, err := serverArgs(spec)
	err = errors.Join(err, c.grants.load(spec.StateDir, id), c.transcript.view(func(h *history) { c.typed = h.typed }))
	if err != nil {
		return nil, err
	}
	spec.Env = append(managedEnv(spec.Env), tag(id))
	if c.stream, err = startStream(spec, slices.Concat(args, managedArgs(spec), servers, permissionArgs(spec, c.grants))...); err != nil {
		return nil, err
	}
	go func() {
		c.stream.read(c.handle)
		c.withdrawPrompts()
		endOrphans(id)
		close(c.ended)
	}()

	var hello greeting
	// A snapshot would go on telling a fork, or a session with a new role, who it used to be.
	err = c.stream.call(ctx, object{"subtype": "initialize", "appendSystemPrompt": spec.Session.Instructions, "systemPromptSnapshot": false}, &hello)
	if err == nil && spec.Permission == host.PermissionReadOnly {
		err = c.revokeAllowances(ctx)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	c.pid, c.verbatim = hello.PID, hello.atLeast(2, 1, 358)
	return c, nil
}

func (c *conversation) handle(f *frame) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case f.Type == "control_request":
		ctx, cancel := context.WithCancel(context.Background())
		c.asking[f.RequestID] = cancel
		go c.answer(ctx, f.RequestID, f.Request)
	case f.Type == "control_cancel_request":
		if cancel := c.asking[f.RequestID]; cancel != nil {
			cancel()
		}
	case c.turn != nil:
		c.turn.note(f)
		select {
		case c.changed <- struct{}{}:
		default:
		}
	}
}

// checkAlone stands in for the lock that Claude Code lacks: a person may have
// opened the session since this process loaded it, and two writers split it in two.
func (c *conversation) checkAlone() error {
	for _, other := range c.home.holders() {
		if other.SessionID == c.id && other.PID != c.pid && (c.pid != 0 || !other.headless()) {
			return other.held()
		}
	}
	var typed int
	if err := c.transcript.view(func(h *history) { typed = h.typed }); err != nil {
		return err
	}
	if typed > c.typed {
		c.Close()
		return fmt.Errorf("the conversation went on in a terminal, so wb must load it again: %w", errExited)
	}
	return nil
}

func (c *conversation) NativeID() string { return c.id }

func (c *conversation) Alive() bool { return c.stream.alive() }

func (c *conversation) Close() {
	c.stream.close()
	<-c.ended
}
