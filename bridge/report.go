package bridge

import (
	"context"
	"strings"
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
	// maxPostedBytes lets a text fit in a request however much JSON escapes it.
	maxPostedBytes = core.MaxRequestBytes / 16
)

// A report is the latest that the server should hear of one order. Writing to it
// never blocks, so a slow or absent server cannot hold up a host.
type report struct {
	orderID  string
	changed  chan struct{}
	finished chan struct{}
	result   core.OrderResult // Set before finished is closed.

	mu        sync.Mutex
	delivered core.OrderResult
	text      string
	textIsNew bool
}

func newReport(orderID string) *report {
	return &report{orderID: orderID, changed: make(chan struct{}, 1), finished: make(chan struct{})}
}

func (r *report) progress(sent entry, p host.Progress) {
	r.update(func() {
		r.delivered = core.OrderResult{
			ID: r.orderID, Outcome: core.OrderDelivered, NativeID: sent.NativeID, Directory: sent.Directory,
			Problem: p.Problem, Reason: p.Reason,
		}
		r.text, r.textIsNew = p.Text, r.textIsNew || p.Text != r.text
	})
}

// repeatText has the text posted again, since a restarted server has forgotten it.
func (r *report) repeatText() {
	r.update(func() { r.textIsNew = r.text != "" })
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

// unposted returns the delivery, and the text if it is new.
func (r *report) unposted() (delivered core.OrderResult, text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.textIsNew {
		text, r.textIsNew = r.text, false
	}
	return r.delivered, text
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
			return r.result, b.postLast(ctx, r.result)
		case <-r.changed:
		}
		// What fails to be posted here is made good by the result.
		delivered, text := r.unposted()
		if delivered != posted && b.postResult(ctx, b.fit(delivered)) == nil {
			posted = delivered
		}
		if text != "" {
			_, _ = client.Call(ctx, b.Client, api.OrderText, core.OrderText{ID: r.orderID, Text: clip(b.masker().Unfinished(text), maxPostedBytes)})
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

// fit masks a result and brings it within the size of a request.
func (b *bridge) fit(result core.OrderResult) core.OrderResult {
	masker := b.masker()
	mask := masker.Unfinished
	if result.Outcome == core.OrderDone {
		mask = masker.Text
	}
	result.Reply, result.Reason = clip(mask(result.Reply), maxPostedBytes), clip(masker.Text(result.Reason), maxPostedBytes)
	return result
}

// clip cuts the middle out of text that is longer than limit bytes.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	const mark = "\n[… cut by wb …]\n"
	keep := (limit - len(mark)) / 2
	return strings.ToValidUTF8(text[:keep]+mark+text[len(text)-keep:], "")
}
