package main

import (
	"context"
	"time"

	"wb/core"
	"wb/internal/client"
)

// awaited is something that a command waits for.
type awaited struct {
	// timeout is 0 for none.
	timeout time.Duration
	// concerns reports whether an event may have changed it.
	concerns func(*core.Event) bool
	// look reads it afresh, and reports whether the wait is over.
	look func(context.Context) (over bool, err error)
	// overhear, if set, is first given every frame.
	overhear func(client.Frame) error
}

// await returns nil when the wait is over, its timeout passes or ctx ends. What look last read says which.
func (a *app) await(ctx context.Context, it awaited) error {
	ctx, done := context.WithCancel(ctx)
	defer done()
	if it.timeout != 0 {
		defer time.AfterFunc(it.timeout, done).Stop()
	}
	err := a.follow(ctx, nil, func(frame client.Frame) error {
		if it.overhear != nil {
			if err := it.overhear(frame); err != nil {
				return err
			}
		}
		// The frame that opens a connection has no event, and covers all that came before it.
		if frame.Live != nil || (frame.Event != nil && !it.concerns(frame.Event)) {
			return nil
		}
		over, err := it.look(ctx)
		if over {
			done()
		}
		return err
	})
	if ctx.Err() != nil {
		err = nil
	}
	return err
}
