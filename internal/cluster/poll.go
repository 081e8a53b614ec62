package cluster

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"sync"
	"time"

	"wb/core"
	"wb/internal/config"
)

const (
	usualInterval = time.Minute
	usualTimeout  = 15 * time.Second
	// A failing source is asked at most this many times less often.
	longestBackoff = 8
	// Repeated failures to log in can get an address blocked.
	loginBackoff = 10
)

// fault is a failure to read a source, with the reason that people are shown.
type fault struct {
	status core.SourceStatus
	detail string
}

func (f fault) Error() string { return f.detail }

func statusOf(err error) core.SourceStatus {
	if f, ok := errors.AsType[fault](err); ok {
		return f.status
	}
	switch {
	case errors.Is(err, fs.ErrPermission):
		return core.SourceNoPermission
	case errors.Is(err, exec.ErrNotFound):
		return core.SourceToolMissing
	}
	return core.SourceFailed
}

// poll reads a slow source for everybody, at a gentle pace. One read is in flight at a time, even
// if it never ends, and nobody waits for any but the first.
type poll[T any] struct {
	name              string
	interval, timeout time.Duration
	read              func(context.Context) (T, error)
	// news is told when a read ends or times out.
	news chan<- struct{}

	mu sync.Mutex
	// started is the start of the last read, and flight is closed when that has ended.
	started      time.Time
	flight       chan struct{}
	value        T
	valueAt      time.Time
	err          error
	failures     int
	failingSince time.Time
}

func newPoll[T any](name string, pace config.Pace, news chan<- struct{}, read func(context.Context) (T, error)) *poll[T] {
	return &poll[T]{name: name, interval: pace.Interval.Or(usualInterval), timeout: pace.Timeout.Or(usualTimeout), news: news, read: read}
}

// refresh starts a read if the last is some intervals old, and says how long it is until the next is due.
func (p *poll[T]) refresh(intervals int) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	every := p.interval * time.Duration(max(intervals, min(1<<min(max(p.failures-1, 0), 8), longestBackoff)))
	if status := statusOf(p.err); status == core.SourceNoPermission || status == core.SourceToolMissing {
		every = max(every, loginBackoff*p.interval)
	}
	if left := time.Until(p.started.Add(every)); left > 0 {
		return left
	}
	if p.flight == nil || closed(p.flight) {
		p.started, p.flight = time.Now(), make(chan struct{})
		go p.fly(p.started, p.flight)
	}
	return every
}

func (p *poll[T]) fly(started time.Time, flight chan struct{}) {
	ctx, cancel := context.WithTimeout(context.Background(), p.timeout)
	defer cancel()
	// A program that hangs in the kernel outlives its deadline, and must be shown as late meanwhile.
	late := time.AfterFunc(p.timeout, func() { p.land(flight, started, *new(T), timedOut(p.timeout), false) })
	value, err := p.read(ctx)
	late.Stop()
	p.land(flight, started, value, err, true)
}

func (p *poll[T]) land(flight chan struct{}, started time.Time, value T, err error, ended bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if closed(flight) {
		return
	}
	if p.err = err; err == nil {
		p.value, p.valueAt, p.failures, p.failingSince = value, started, 0, time.Time{}
	} else if p.failingSince.IsZero() {
		p.failingSince = started
	}
	if ended {
		close(flight)
		if err != nil {
			p.failures++
		}
	}
	select {
	case p.news <- struct{}{}:
	default:
	}
}

func timedOut(after time.Duration) error {
	return fault{core.SourceTimedOut, fmt.Sprintf("timed out after %s", after)}
}

// await waits a moment for a read that is young, so that a first look is not empty.
func (p *poll[T]) await(ctx context.Context) {
	p.mu.Lock()
	flight, left := p.flight, time.Until(p.started.Add(patience))
	p.mu.Unlock()
	if left > 0 {
		select {
		case <-flight:
		case <-ctx.Done():
		case <-time.After(left):
		}
	}
}

// latest gives the last value that was read, or zero, and how the source stands.
func (p *poll[T]) latest() (T, core.Source) {
	p.mu.Lock()
	defer p.mu.Unlock()
	source := core.Source{Name: p.name, Status: core.SourceOK, At: p.valueAt, FirstFailedAt: p.failingSince}
	switch {
	case p.err != nil && p.valueAt.IsZero():
		source.Status, source.Detail = statusOf(p.err), p.err.Error()
	case p.err != nil:
		source.Status, source.Detail = core.SourceStale, p.err.Error()
	case p.valueAt.IsZero():
		source.Status = core.SourceWaiting
	case time.Since(p.valueAt) > 2*p.interval+p.timeout:
		source.Status, source.Detail = core.SourceStale, "not read while nobody was looking"
	}
	return p.value, source
}

func closed(done chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}
