package claude

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
)

// recordingLag is how long after its status Claude Code's transcript is taken to be complete.
const recordingLag = 10 * time.Second

// attached is a session in the person's own Claude Code. It needs no hook: the
// transcript is the receipt and the mirror, and the registry tells the present state.
type attached struct {
	id         string
	home       home
	transcript *transcript
}

func attach(_ context.Context, spec host.Spec) (host.Attached, error) {
	h, err := findHome(spec)
	if err != nil {
		return nil, err
	}
	id := spec.Session.NativeID
	if _, running := h.holder(id); !running {
		if _, err := h.find(id); err != nil {
			return nil, err
		}
	}
	return &attached{id: id, home: h, transcript: &transcript{home: h, id: id}}, nil
}

func (a *attached) Send(ctx context.Context, message core.OrderMessage) error {
	// The inbox would take the same message twice.
	delivery, err := a.Track(ctx, message.UUID)
	if err != nil {
		return fmt.Errorf("%w: %w", host.ErrNotSent, err)
	}
	if delivery.Stage != host.StageAbsent {
		return nil
	}
	p, running := a.home.holder(a.id)
	if _, why := a.home.closedInbox(a.id, p, running); why != "" {
		return fmt.Errorf("%w: %s", host.ErrNotSent, why)
	}
	return post(ctx, p, message)
}

func (a *attached) Track(_ context.Context, messageUUID string) (d host.Delivery, err error) {
	// The status is read first: what a process did before it went idle or ended is then on record.
	p, running := a.home.holder(a.id)
	rested := p.Status == "idle" && time.Since(time.UnixMilli(p.StatusUpdatedAt)) > recordingLag
	d.Idle = !running || rested
	ours := func(q queued) bool { return q.heldBy(p) && q.is(messageUUID) }

	err = a.transcript.view(func(h *history) {
		switch e := h.exchanges[messageUUID]; {
		case e != nil:
			result := e.result()
			d.Stage, d.Progress = host.StageRunning, host.Progress{Text: result.Reply}
			outlived := !queued{at: e.at}.heldBy(p)
			if e.closed || outlived || p.Status == "idle" && e.ending.Outcome != "" || rested && time.Since(e.at) > recordingLag {
				d.Stage, d.Result = host.StageEnded, result
				return
			}
			d.Progress.Steps, d.Progress.Reason = slices.Clone(h.steps), waitsFor(p)
		case slices.ContainsFunc(h.queue, ours):
			d.Stage, d.Wait, d.Why = host.StageQueued, core.WaitHostBusy, "Claude Code has it, and takes it when its current step ends"
			if why := waitsFor(p); why != "" {
				d.Wait, d.Why = core.WaitOwnPrompt, why
			}
		case slices.ContainsFunc(h.held, ours):
			d.Stage, d.Wait = host.StageQueued, core.WaitOwnPrompt
			d.Why = `Claude Code holds it back from its model; release it in that terminal, or set crossSessionInbound to "accept"`
		default:
			if d.Wait, d.Why = a.home.closedInbox(a.id, p, running); d.Why == "" {
				d.Why = "Claude Code has not recorded it; its inbox gives no receipt, and is silent when a setting refuses a message"
			}
		}
	})
	return d, err
}

// waitsFor says where the person must act, if Claude Code waits on them.
func waitsFor(p holder) string {
	if p.Status != "waiting" {
		return ""
	}
	what := ""
	if p.WaitingFor != "" {
		what = " (" + p.WaitingFor + ")"
	}
	return fmt.Sprintf("Claude Code waits for you%s; answer in its terminal: process %d, in %s", what, p.PID, p.Cwd)
}

// Read's cursor is the id of the last entry read, which survives a rewrite of the file.
func (a *attached) Read(_ context.Context, cursor string) (host.Page, error) {
	page := host.Page{Cursor: cursor}
	p, running := a.home.holder(a.id)
	page.Wait, page.Detail = a.home.closedInbox(a.id, p, running)
	switch p.Status {
	case "idle":
		page.Activity = core.ActivityIdle
	case "busy":
		page.Activity, page.Wait = core.ActivityWorking, cmp.Or(page.Wait, core.WaitHostBusy)
	case "waiting":
		page.Activity, page.Wait, page.Detail = core.ActivityNeedsYou, core.WaitOwnPrompt, waitsFor(p)
	}
	err := a.transcript.view(func(h *history) {
		from := len(h.entries)
		for from > 0 && h.entries[from-1].ID != cursor {
			from--
		}
		if page.Entries = slices.Clone(h.entries[from:]); len(page.Entries) > 0 {
			page.Cursor = page.Entries[len(page.Entries)-1].ID
		}
		if page.Activity == core.ActivityWorking || page.Activity == core.ActivityNeedsYou {
			page.Steps = slices.Clone(h.steps)
		}
	})
	return page, err
}

func (a *attached) Inspect(context.Context) (host.Inspection, error) { return a.transcript.inspect() }

func (a *attached) Changed() <-chan struct{} { return nil }

func (a *attached) Close() {}
