package tui

import (
	"context"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/client"
	"wb/tui/internal/ui"
)

const (
	pulseInterval = 250 * time.Millisecond
	firstRetry    = 200 * time.Millisecond
	slowestRetry  = 3 * time.Second
)

// news is a pulse with the state of the link: down says why it is broken, or is nil.
type news struct {
	ui.Pulse
	down error
	live map[core.SessionID]core.LiveReply
}

// link merges the event stream into news. Views are fetched whole, so it keeps no event.
type link struct {
	mu      sync.Mutex
	pending news
	wake    chan struct{}
}

// follow sends news until ctx ends: at once after a quiet spell, and otherwise four times a second.
func follow(ctx context.Context, c *client.Client, send func(tea.Msg)) {
	l := &link{wake: make(chan struct{}, 1)}
	go l.listen(ctx, c)
	for {
		select {
		case <-ctx.Done():
			return
		case <-l.wake:
		}
		l.mu.Lock()
		next := l.pending
		l.pending.Pulse, l.pending.live = ui.Pulse{}, nil
		l.mu.Unlock()
		send(next)
		pause(ctx, pulseInterval)
	}
}

// listen always joins the stream at the present: a reload shows what was missed, without a replay.
func (l *link) listen(ctx context.Context, c *client.Client) {
	epoch := ""
	for retry := firstRetry; ctx.Err() == nil; retry = min(2*retry, slowestRetry) {
		err := c.Events(ctx, nil, func(frame client.Frame) error {
			reset := frame.Reset || epoch != "" && epoch != frame.Position.Epoch
			epoch, retry = frame.Position.Epoch, firstRetry
			l.note(func(n *news) {
				n.down, n.Reset, n.Changed = nil, n.Reset || reset, n.Changed || frame.Live == nil
				if frame.Live != nil {
					if n.live == nil {
						n.live = map[core.SessionID]core.LiveReply{}
					}
					n.live[frame.Live.SessionID] = *frame.Live
				}
			})
			return nil
		})
		l.note(func(n *news) { n.down = err })
		pause(ctx, retry)
	}
}

func (l *link) note(change func(*news)) {
	l.mu.Lock()
	change(&l.pending)
	l.mu.Unlock()
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
