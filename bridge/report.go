package bridge

import (
	"context"
	"slices"
	"sync"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

const (
	// textInterval spaces the posts of a streaming reply.
	textInterval = 100 * time.Millisecond
	// farewell is how long an ending bridge keeps trying to post results.
	farewell = 2 * time.Second
)

// A report is the latest that the server should hear of one order. Writing to it
// never blocks, so a slow or absent server cannot hold up a host.
type report struct {
	orderID  string
	changed  chan struct{}
	finished chan struct{}
	result   core.OrderResult // Set before finished is closed.

	mu sync.Mutex
	// state is OrderWaiting or OrderDelivered.
	state     core.OrderResult
	live      core.OrderText
	liveIsNew bool
}

func newReport(orderID string) *report {
	return &report{orderID: orderID, changed: make(chan struct{}, 1), finished: make(chan struct{})}
}

func (r *report) progress(sent entry, p host.Progress) {
	r.update(func() {
		r.state = core.OrderResult{
			ID: r.orderID, Outcome: core.OrderDelivered, NativeID: sent.NativeID, Directory: sent.Directory,
			Problem: p.Problem, Why: p.Reason, ResetsAt: p.ResetsAt,
		}
		steps := wireSteps(p.Steps)
		r.liveIsNew = r.liveIsNew || p.Text != r.live.Text || !slices.EqualFunc(steps, r.live.Steps, sameStep)
		r.live = core.OrderText{ID: r.orderID, Text: p.Text, Steps: steps}
	})
}

func (r *report) waiting(wait core.Wait, why string) {
	r.update(func() { r.state = core.OrderResult{ID: r.orderID, Outcome: core.OrderWaiting, Wait: wait, Why: why} })
}

// repeatText has the text posted again, since a restarted server has forgotten it.
func (r *report) repeatText() {
	r.update(func() { r.liveIsNew = r.live.Text != "" || len(r.live.Steps) > 0 })
}

func (r *report) update(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

// unposted returns the state, and the live text if it is new.
func (r *report) unposted() (state core.OrderResult, live core.OrderText) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.liveIsNew {
		live, r.liveIsNew = r.live, false
	}
	return r.state, live
}

func (r *report) finish(result core.OrderResult) {
	r.result = result
	close(r.finished)
}

// post tells the server of each change in r, and returns r's result once that is posted too.
func (b *bridge) post(ctx context.Context, r *report) (core.OrderResult, error) {
	var posted core.OrderResult
	for {
		select {
		case <-r.finished:
			// A turn that fails at once was still delivered, and its host's history has it.
			if state, _ := r.unposted(); state.Outcome == core.OrderDelivered && posted.Outcome != core.OrderDelivered && r.result.Outcome != core.OrderDone {
				_ = b.postResult(ctx, b.fit(state))
			}
			return r.result, b.postLast(ctx, r.result)
		case <-r.changed:
		}
		// What fails to be posted here is made good by the result.
		state, live := r.unposted()
		if state != posted && b.postResult(ctx, b.fit(state)) == nil {
			posted = state
		}
		if live.ID != "" {
			live.Text, live.Steps = clip(b.masker().Unfinished(live.Text), maxPostedBytes), maskSteps(b.masker(), live.Steps)
			_, _ = client.Call(ctx, b.Client, api.OrderText, live)
			select {
			case <-time.After(textInterval):
			case <-r.finished:
			}
		}
	}
}

// postLast outlives the bridge by a moment, so that a turn cut short by its end is shown as such.
func (b *bridge) postLast(ctx context.Context, result core.OrderResult) error {
	if result.Outcome == "" {
		return nil
	}
	err := b.postResult(ctx, result)
	if err != nil && ctx.Err() != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewell)
		defer cancel()
		_, err = client.Call(ctx, b.Client, api.OrderResult, result)
	}
	return err
}

func (b *bridge) postResult(ctx context.Context, result core.OrderResult) error {
	_, err := request(ctx, b, api.OrderResult, result)
	return err
}
