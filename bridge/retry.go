package bridge

import (
	"context"
	"math/rand/v2"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

// backoff spaces out retries. Its zero value starts from the shortest pause.
type backoff struct{ pause time.Duration }

func (b *backoff) next() time.Duration {
	const shortest, longest = 100 * time.Millisecond, 5 * time.Second
	b.pause = min(max(2*b.pause, shortest), longest)
	return b.pause/2 + rand.N(b.pause/2)
}

// wait pauses, or less if sooner is closed, and reports whether ctx lasted.
func (b *backoff) wait(ctx context.Context, sooner <-chan struct{}) bool {
	return pause(ctx, b.next(), sooner)
}

// pause waits, or less if sooner gives a sign, and reports whether ctx lasted.
func pause(ctx context.Context, length time.Duration, sooner <-chan struct{}) bool {
	select {
	case <-time.After(length):
	case <-sooner:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// passing reports whether the same call may succeed later.
func passing(err error) bool {
	code := core.CodeOf(err)
	return code == core.Unreachable || code == core.Internal
}

// request repeats a call to the server until it is answered or ctx ends.
func request[In, Out any](ctx context.Context, b *bridge, endpoint api.Endpoint[In, Out], in In) (Out, error) {
	return persist(ctx, b, func() (Out, error) { return client.Call(ctx, b.Client, endpoint, in) })
}

func persist[Out any](ctx context.Context, b *bridge, call func() (Out, error)) (Out, error) {
	var retry backoff
	for {
		reconnected := b.nextConnection()
		if out, err := call(); !passing(err) || !retry.wait(ctx, reconnected) {
			return out, err
		}
	}
}
