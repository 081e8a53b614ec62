package codex

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"wb/bridge/internal/host"
)

type object = map[string]any

// A frame is one message of app-server's JSON-RPC: a request has a method and an
// id, a notification only a method, and a reply only an id.
type frame struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  *refusal        `json:"error"`
}

// A refusal is Codex's error reply, which means that it did not do what was asked.
type refusal struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (r *refusal) Error() string { return r.Message }

// Is recognises the refusals that callers act on. They all share one code, so only the text tells.
func (r *refusal) Is(target error) bool {
	switch target {
	case host.ErrHeld:
		return r.says("already has an active writer")
	case host.ErrNoConversation:
		return r.says("no rollout found", "thread not found", "thread not loaded", "invalid thread id", "invalid session id")
	case host.ErrUnsupported:
		return r.Code == methodNotFound || r.says("unknown variant", "requires experimentalApi")
	case errArchived:
		return r.says("is archived")
	}
	return false
}

func (r *refusal) says(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(r.Message, phrase) })
}

func refused(err error) bool {
	_, ok := errors.AsType[*refusal](err)
	return ok
}

const methodNotFound = -32601

var errArchived = errors.New("the thread is archived")

var errExited = errors.New("codex exited")

// conn is a JSON-RPC connection to one app-server.
type conn struct {
	// closed is closed once every frame that Codex wrote has been handled.
	closed chan struct{}

	writing sync.Mutex
	write   func([]byte) error

	mu      sync.Mutex
	lastID  int
	waiting map[string]chan frame
}

func newConn(write func([]byte) error) *conn {
	return &conn{closed: make(chan struct{}), write: write, waiting: map[string]chan frame{}}
}

// read gives handle each request and notification, in order, until next fails.
func (c *conn) read(next func() ([]byte, error), handle func(frame)) {
	defer close(c.closed)
	for {
		line, err := next()
		if err != nil {
			return
		}
		var f frame
		if json.Unmarshal(line, &f) != nil {
			continue // A wrapper script may print lines of its own.
		}
		if f.Method != "" {
			handle(f)
			continue
		}
		c.mu.Lock()
		if reply, ok := c.waiting[string(f.ID)]; ok {
			delete(c.waiting, string(f.ID))
			reply <- f
		}
		c.mu.Unlock()
	}
}

// call sends a request and decodes its reply into result, unless that is nil.
func (c *conn) call(ctx context.Context, method string, params object, result any) error {
	reply := make(chan frame, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.waiting[fmt.Sprint(id)] = reply
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.waiting, fmt.Sprint(id))
	}()

	// A hung Codex stops reading, and that must not outlast ctx. A failed write shows as closed.
	go c.send(object{"id": id, "method": method, "params": params})
	select {
	case <-ctx.Done():
		return fmt.Errorf("%s: %w", method, context.Cause(ctx))
	case f := <-reply:
		return f.decode(result)
	case <-c.closed:
		if len(reply) > 0 {
			return (<-reply).decode(result)
		}
		return errExited
	}
}

func (c *conn) send(message object) {
	data, _ := json.Marshal(message) // Every message is made of plain values.
	c.writing.Lock()
	defer c.writing.Unlock()
	_ = c.write(data)
}

func (f frame) decode(result any) error {
	switch {
	case f.Error != nil:
		return f.Error
	case result == nil:
		return nil
	}
	return json.Unmarshal(f.Result, result)
}

// list calls a paged method, and gives visit each element until it returns false.
func list[T any](ctx context.Context, c *conn, method string, query object, visit func(T) bool) error {
	for {
		var page struct {
			Data       []T
			NextCursor string
		}
		if err := c.call(ctx, method, query, &page); err != nil {
			return err
		}
		for _, element := range page.Data {
			if !visit(element) {
				return nil
			}
		}
		if page.NextCursor == "" {
			return nil
		}
		query = maps.Clone(query)
		query["cursor"] = page.NextCursor
	}
}
