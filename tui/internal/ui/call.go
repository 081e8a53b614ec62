package ui

import (
	"context"
	"crypto/rand"
	"time"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

const callTimeout = 20 * time.Second

// Request is a call that has not been made yet. It gives what to do with the answer.
type Request func(context.Context, *client.Client) (Step, error)

// Call describes a call. If it succeeds, then (which may be nil) runs on the UI loop.
func Call[In, Out any](endpoint api.Endpoint[In, Out], in In, then func(Out) tea.Cmd) Request {
	return func(ctx context.Context, c *client.Client) (Step, error) {
		out, err := client.Call(ctx, c, endpoint, in)
		return func() tea.Cmd {
			if then == nil {
				return nil
			}
			return then(out)
		}, err
	}
}

// Keep describes a call that keeps a list's items.
func Keep[In, Item any](endpoint api.Endpoint[In, core.List[Item]], in In, items *[]Item) Request {
	return Call(endpoint, in, func(list core.List[Item]) tea.Cmd {
		*items = list.Items
		return nil
	})
}

// Then adds a step, which runs after the request's own if it succeeds.
func (r Request) Then(next Step) Request {
	return func(ctx context.Context, c *client.Client) (Step, error) {
		step, err := r(ctx, c)
		return func() tea.Cmd { return tea.Batch(step(), next()) }, err
	}
}

// run makes the request off the UI loop, then calls done on it, ahead of the request's own step.
func (e *Env) run(request Request, key string, done func(error) tea.Cmd) tea.Cmd {
	parent, c, silent := e.Context, e.Client, e.T("shell.silent")
	return func() tea.Msg {
		ctx, cancel := context.WithTimeout(client.WithKey(parent, key), callTimeout)
		defer cancel()
		step, err := request(ctx, c)
		if code := core.CodeOf(err); err != nil && ctx.Err() != nil && (code == core.Unreachable || code == core.Internal) {
			err = core.Errorf(core.Unreachable, "%s", silent)
		}
		return Step(func() tea.Cmd {
			if err != nil {
				return done(err)
			}
			return tea.Batch(done(nil), step())
		})
	}
}

// Do makes a write that needs no form. A refusal is shown as a notice.
func (e *Env) Do(request Request) tea.Cmd {
	return e.run(request, "", func(err error) tea.Cmd {
		if err != nil {
			return Fail(err)
		}
		return Send(Wrote{})
	})
}

// Try makes a request whose failure the caller shows.
func (e *Env) Try(request Request, failed func(error)) tea.Cmd {
	return e.run(request, "", func(err error) tea.Cmd {
		if err != nil {
			failed(err)
		}
		return nil
	})
}

// Refuse is the request of a form whose input cannot be sent at all.
func Refuse(why string) Request {
	return func(context.Context, *client.Client) (Step, error) { return nil, core.Errorf(core.Invalid, "%s", why) }
}

// Writer makes writes that the person may try again. If no answer came, the same input goes
// with the same idempotency key, so that it counts once. The zero value is ready.
type Writer struct {
	Busy bool
	// Err is why the last write failed.
	Err        error
	key, input string
}

// Write makes the request, unless one is under way. input stands for all that the person entered.
func (w *Writer) Write(e *Env, input string, request Request) tea.Cmd {
	if w.Busy {
		return nil
	}
	if core.CodeOf(w.Err) != core.Unreachable || input != w.input {
		w.key, w.input = rand.Text(), input
	}
	w.Busy, w.Err = true, nil
	return e.run(request, w.key, func(err error) tea.Cmd {
		if w.Busy, w.Err = false, err; err != nil {
			return nil
		}
		return Send(Wrote{})
	})
}

// Loader fetches one view. It has one request under way, and keeps only the latest of those asked
// for meanwhile, so answers come in order and a slow server is never flooded. The zero value is ready.
type Loader struct {
	// Loaded says that some fetch has succeeded.
	Loaded bool
	// Err is why the last fetch failed.
	Err  error
	busy bool
	next Request
}

// Fetch makes the request. A failure leaves the view as it is, and is shown as a notice unless the
// screen already says that it is stale.
func (l *Loader) Fetch(e *Env, request Request) tea.Cmd {
	if l.busy {
		l.next = request
		return nil
	}
	l.busy = true
	first := !l.Loaded
	if first {
		e.firstLoads++
	}
	afterTheFrame := func(ctx context.Context, c *client.Client) (Step, error) {
		if !first {
			e.Screen.awaitFrame()
		}
		return request(ctx, c)
	}
	return e.run(afterTheFrame, "", func(err error) tea.Cmd {
		if first {
			e.firstLoads--
		}
		next := l.next
		l.busy, l.next, l.Err, l.Loaded = false, nil, err, l.Loaded || err == nil
		switch {
		case next != nil:
			return l.Fetch(e, next)
		case err != nil && l.Loaded && !e.Stale:
			return Send(Notice{Text: err.Error(), Failed: true, Fetch: true})
		}
		return nil
	})
}
