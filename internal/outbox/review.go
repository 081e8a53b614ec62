package outbox

import (
	"context"
	"strings"

	"wb/core"
	"wb/internal/client"
)

// List gives an author's entries, or with none everyone's, oldest first.
func (o Outbox) List(author *Author) ([]Entry, error) {
	lane := ""
	if author != nil {
		lane = author.lane()
	}
	files, err := o.files(lane)
	entries := []Entry{}
	for _, f := range files {
		if e := o.read(f); e != nil {
			entries = append(entries, *e)
		}
	}
	return entries, err
}

// Find gives the entry with an id, among those that List gives.
func (o Outbox) Find(author *Author, id string) (Entry, error) {
	entries, err := o.List(author)
	if err != nil {
		return Entry{}, err
	}
	id = strings.TrimSpace(id)
	for _, e := range entries {
		if strings.EqualFold(e.ID, id) || strings.EqualFold(e.ID, "O-"+id) {
			return e, nil
		}
	}
	return Entry{}, core.Errorf(core.NotFound, "%q is not in the outbox; see `wb outbox`", id)
}

// Retry sends an entry again, after those of its author's that are ahead of it, and gives it as it
// then stands. Asking for a refused one vouches that it holds for the database that answers now.
func (o Outbox) Retry(ctx context.Context, via *client.Client, e Entry) (Entry, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return o.change(ctx, e, func(e *Entry) error {
		if e.Status == Damaged {
			return e.Problem
		}
		if e.Status == Refused {
			e.Status, e.Epoch, e.Tries, e.Problem = Stored, "", 0, nil
			if err := o.save(e); err != nil {
				return err
			}
		}
		err := o.sendBefore(ctx, via, e.file, nil)
		if err == nil {
			err = o.sendStored(ctx, via, e.file, func(left Entry) { *e = left })
		}
		if err != nil {
			e.note(err)
		}
		return nil
	})
}

// Drop removes an entry for good, and gives what it held.
func (o Outbox) Drop(ctx context.Context, e Entry) (Entry, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return o.change(ctx, e, func(e *Entry) error {
		e.Status = Dropped
		return o.remove(e)
	})
}

func (o Outbox) change(ctx context.Context, e Entry, do func(*Entry) error) (Entry, error) {
	unlock, err := o.lock(ctx, e.file.lane)
	if err != nil {
		return e, err
	}
	defer unlock()
	current := o.read(e.file)
	if current == nil {
		return e, core.Errorf(core.NotFound, "%s has just been delivered or dropped; see `wb outbox`", e.ID)
	}
	err = do(current)
	return *current, err
}
