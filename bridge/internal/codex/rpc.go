package codex

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
)

type object = map[string]any

// A frame is one line of app-server's JSON-RPC: a request has a method and an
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

var errExited = errors.New("codex exited")

// conn is a JSON-RPC connection to one app-server.
type conn struct {
	// closed is closed once every frame that Codex wrote has been handled.
	closed chan struct{}

	writing sync.Mutex
	out     *json.Encoder

	mu      sync.Mutex
	lastID  int
	waiting map[string]chan frame
}

func newConn(out io.Writer) *conn {
	return &conn{closed: make(chan struct{}), out: json.NewEncoder(out), waiting: map[string]chan frame{}}
}

// read gives handle each request and notification, in order, until in ends.
func (c *conn) read(in io.Reader, handle func(frame)) {
	defer close(c.closed)
	lines := bufio.NewReader(in)
	for {
		line, err := lines.ReadBytes('\n')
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
	c.writing.Lock()
	defer c.writing.Unlock()
	_ = c.out.Encode(message)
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
