package outbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

// Sender makes one author's writes, through the server that Via reaches.
type Sender struct {
	Outbox Outbox
	Via    *client.Client
	Author Author
	// Key is the write's idempotency key; a random one if it is empty.
	Key string
	// Left is told of each earlier entry that a write delivers or sets aside.
	Left func(Entry)
}

// Send makes any write, after the author's stored entries. A report, progress, blocker or escalation
// is stored first, and if it cannot be delivered now its entry is returned in place of a result.
// A refusal is an error, and leaves nothing behind.
func Send[In, Out any](ctx context.Context, s Sender, endpoint api.Endpoint[In, Out], in In) (out Out, stored *Entry, err error) {
	e := describe(endpoint.Path, in)
	e.Author, e.Key = s.Author, cmp.Or(s.Key, rand.Text())
	call := func(ctx context.Context) (err error) {
		out, err = client.Call(client.WithKey(ctx, e.Key), s.Via, endpoint, in)
		return err
	}
	// With no text there is nothing to lose, and to call it stored would only hide its refusal.
	if strings.TrimSpace(e.Text) == "" {
		err = s.callDirectly(ctx, call)
		return out, nil, err
	}
	if e.Input, err = json.Marshal(in); err == nil {
		err = s.Outbox.add(&e)
	}
	if unstored := err; unstored != nil {
		if err = s.callDirectly(ctx, call); core.CodeOf(err) == core.Unreachable {
			err = fmt.Errorf("this was neither delivered nor stored (%v): %w", unstored, err) //nolint:errorlint // The code is the call's.
		}
		return out, nil, err
	}
	stored, err = s.callStored(ctx, &e, call)
	return out, stored, err
}

// callDirectly does not let an entry that the server keeps failing on hold up other kinds of write.
func (s Sender) callDirectly(ctx context.Context, call func(context.Context) error) error {
	if err := s.Outbox.drainLane(ctx, s.Via, s.Author.lane(), s.Left); core.CodeOf(err) == core.Unreachable {
		return err
	}
	return call(ctx)
}

func (s Sender) callStored(ctx context.Context, e *Entry, call func(context.Context) error) (*Entry, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	unlock, err := s.Outbox.lock(ctx, e.file.lane)
	if err == nil {
		defer unlock()
		err = s.Outbox.sendBefore(ctx, s.Via, e.file, s.Left)
	}
	if err == nil {
		// If a drain took the entry meanwhile, its key gives the same answer here.
		if err = silence(ctx, call(ctx)); !transient(err) {
			if removal := s.Outbox.remove(e); removal != nil && err != nil {
				err = fmt.Errorf("%w (%v)", err, removal) //nolint:errorlint // The code is the refusal's.
			}
			return nil, err
		}
	}
	e.note(err)
	return e, nil
}
