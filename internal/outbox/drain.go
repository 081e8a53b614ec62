package outbox

import (
	"context"
	"errors"
	"time"

	"wb/core"
	"wb/internal/client"
)

const (
	// maxTries bounds the faults of the server's own that one entry may meet.
	maxTries = 5
	// patience is how long a silent server is waited for before it counts as away.
	patience = 20 * time.Second
)

// Drain sends every stored entry to the server that via reaches, each as its own author, and gives
// those that it delivered or set aside. An error means that some remain, so call it again later.
// With nothing stored it reads one directory and makes no call.
func (o Outbox) Drain(ctx context.Context, via *client.Client) (left []Entry, err error) {
	defer func() { o.RememberEpoch(via.Epoch()) }()
	files, err := o.files("")
	// One entry at a time, so that different authors' also arrive as they were written.
	heldUp := map[string]bool{}
	for _, f := range files {
		if heldUp[f.lane] {
			continue
		}
		failure := o.drainThrough(ctx, via, f, func(e Entry) { left = append(left, e) })
		if outage(failure) {
			return left, failure
		}
		heldUp[f.lane], err = failure != nil, errors.Join(err, failure)
	}
	return left, err
}

func (o Outbox) drainThrough(ctx context.Context, via *client.Client, f file, left func(Entry)) error {
	if e := o.read(f); e == nil || e.Status != Stored {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	unlock, err := o.lock(ctx, f.lane)
	if err != nil {
		return err
	}
	defer unlock()
	return o.sendStored(ctx, via, f, left)
}

func (o Outbox) drainLane(ctx context.Context, via *client.Client, lane string, left func(Entry)) error {
	files, err := o.files(lane)
	for i := 0; err == nil && i < len(files); i++ {
		err = o.drainThrough(ctx, via, files[i], left)
	}
	return err
}

// sendBefore sends the entries that are ahead of next in its lane, whose lock the caller holds.
func (o Outbox) sendBefore(ctx context.Context, via *client.Client, next file, left func(Entry)) error {
	files, err := o.files(next.lane)
	for i := 0; err == nil && i < len(files) && files[i].name() < next.name(); i++ {
		err = o.sendStored(ctx, via, files[i], left)
	}
	return err
}

// sendStored gives an error only if the entry is still stored, and so holds up its lane.
func (o Outbox) sendStored(ctx context.Context, via *client.Client, f file, left func(Entry)) error {
	e := o.read(f)
	if e == nil || e.Status != Stored {
		return nil
	}
	err := silence(ctx, e.sendLate(ctx, via))
	switch {
	case outage(err):
		return err
	case err == nil:
		e.Status, e.Problem = Delivered, nil
		err = o.remove(e)
	default:
		e.note(err)
		if transient(err) {
			if e.Tries++; e.Tries < maxTries {
				return errors.Join(err, o.save(e))
			}
		}
		e.Status = Refused
		err = o.save(e)
	}
	if err == nil && left != nil {
		left(*e)
	}
	return err
}

// outage reports whether the server can take no entry now, which is no fault of this one.
func outage(err error) bool {
	refusal, ok := errors.AsType[*core.Error](err)
	return ok && (refusal.Code == core.Unreachable || refusal.Storage)
}

func transient(err error) bool {
	return core.CodeOf(err) == core.Unreachable || core.CodeOf(err) == core.Internal
}

// silence takes a call that was given up on for one whose server is away.
func silence(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return core.Errorf(core.Unreachable, "the server has not answered; see `wb status`")
	}
	return err
}
