// Package awake measures time in which this process could work.
//
// It counts ticks instead of reading a clock. A machine that sleeps, or a
// process that is stopped, misses them all but one, whatever its clocks do.
package awake

import (
	"context"
	"time"
)

// WithTimeout ends its context, with cause, after limit of waking time in which
// paused was false. A limit of 0 is none, and paused may be nil.
func WithTimeout(ctx context.Context, limit time.Duration, cause error, paused func() bool) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	if limit > 0 {
		go func() {
			step := max(min(time.Second, limit/10), 1)
			ticker := time.NewTicker(step)
			defer ticker.Stop()
			count(ctx, ticker.C, int64(limit/step), paused)
			cancel(cause)
		}()
	}
	return ctx, func() { cancel(nil) }
}

// count returns after n ticks that were not paused, or when ctx ends.
func count(ctx context.Context, ticks <-chan time.Time, n int64, paused func() bool) {
	for n > 0 {
		select {
		case <-ticks:
			if paused == nil || !paused() {
				n--
			}
		case <-ctx.Done():
			return
		}
	}
}
