package cluster

import (
	"context"
	"fmt"
	"sync"
	"time"

	"wb/core"
)

const (
	// freshFor is how long one measurement serves everybody.
	freshFor = time.Second
	// patience is how long after its start a measurement is waited for.
	patience = 750 * time.Millisecond
)

// probe shares one source of numbers among its callers. A read can block in the kernel for ever
// and cannot be cancelled, so at most one is in flight, and a caller waits only while it is young.
type probe[T any] struct {
	read func() (T, error)

	mu     sync.Mutex
	latest *flight[T]
}

// flight is one call of read. Its result is set before done is closed.
type flight[T any] struct {
	started time.Time
	done    chan struct{}
	result  result[T]
}

type result[T any] struct {
	value T
	err   error
	at    time.Time
}

func (p *probe[T]) get(ctx context.Context) result[T] {
	f := p.join()
	select {
	case <-f.done:
	case <-ctx.Done():
	case <-time.After(time.Until(f.started.Add(patience))):
	}
	if f.landed() {
		return f.result
	}
	if ctx.Err() != nil {
		return result[T]{err: fmt.Errorf("not measured: %w", ctx.Err()), at: time.Now()}
	}
	return result[T]{err: fault{core.SourceTimedOut, "no answer for " + time.Since(f.started).Round(time.Second).String()}, at: time.Now()}
}

// join gives the flight that is under way or still fresh, or else starts one.
func (p *probe[T]) join() *flight[T] {
	p.mu.Lock()
	defer p.mu.Unlock()
	if f := p.latest; f != nil && (!f.landed() || time.Since(f.result.at) < freshFor) {
		return f
	}
	f := &flight[T]{started: time.Now(), done: make(chan struct{})}
	p.latest = f
	go func() {
		value, err := p.read()
		f.result = result[T]{value: value, err: err, at: time.Now()}
		close(f.done)
	}()
	return f
}

func (p *probe[T]) busy() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.latest != nil && !p.latest.landed()
}

func (f *flight[T]) landed() bool { return closed(f.done) }

// reading gives one number of the result, or the reason why there is none.
func (r result[T]) reading(pick func(T) float64) core.Reading {
	if r.err != nil {
		return core.Reading{Reason: statusOf(r.err), Unknown: r.err.Error(), At: r.at}
	}
	return core.Reading{Value: new(pick(r.value)), At: r.at}
}
