package codex

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"wb/bridge/internal/host"
)

// A bookmark is the newest turn that was read. Its time finds the place again if a rewind drops it.
type bookmark struct {
	turnID    string
	startedAt int64
	// whole says that the turn had ended, and need not be read again.
	whole bool
}

func bookmarkAt(t turn) bookmark { return bookmark{t.ID, t.StartedAt, !t.unfinished()} }

func (b bookmark) String() string { return fmt.Sprintf("%s %d %t", b.turnID, b.startedAt, b.whole) }

// parseBookmark takes anything that it cannot read for the start.
func parseBookmark(cursor string) (b bookmark) {
	if _, err := fmt.Sscan(cursor, &b.turnID, &b.startedAt, &b.whole); err != nil {
		return bookmark{}
	}
	return b
}

// historyAfter is history, down to a bookmark.
func (a *attached) historyAfter(ctx context.Context, b bookmark, visit func(turn) bool) error {
	return a.history(ctx, a.id, func(t turn) bool {
		if t.StartedAt < b.startedAt || (t.ID == b.turnID && b.whole) {
			return false
		}
		return visit(t) && t.ID != b.turnID
	})
}

func (a *attached) Read(ctx context.Context, cursor string) (host.Page, error) {
	seen, err := a.look(ctx)
	if err != nil {
		return host.Page{}, err
	}
	page := host.Page{Cursor: cursor, Activity: seen.activity()}
	page.Wait, page.Detail = seen.wait()
	from := parseBookmark(cursor)
	if from.whole && from.turnID == seen.newest.ID {
		return page, nil
	}
	var turns [][]host.Entry
	err = a.historyAfter(ctx, from, func(t turn) bool {
		if turns == nil {
			page.Cursor = bookmarkAt(t).String()
			if seen.runs(t) {
				page.Steps = t.progress().Steps
			}
		}
		turns = append(turns, t.entries(!seen.runs(t)))
		return true
	})
	if err != nil {
		return host.Page{}, err
	}
	slices.Reverse(turns)
	page.Entries = slices.Concat(turns...)
	return page, nil
}

// entries lets through two types of item and no other.
func (t *turn) entries(over bool) []host.Entry {
	var entries []host.Entry
	var answering string
	last := t.CompletedAt * 1000
	for _, it := range t.Items {
		at := cmp.Or(it.CompletedAtMs, t.StartedAt*1000)
		entry := host.Entry{ID: t.ID + "/" + it.ID, At: time.UnixMilli(at)}
		last = max(last, at)
		switch {
		case it.Type == userMessage:
			entry.Person, entry.Text, entry.MessageUUID = true, typed(it.Content), it.messageUUID()
			answering = cmp.Or(entry.MessageUUID, answering)
		case it.Type == agentMessage && (it.CompletedAtMs != 0 || !t.unfinished()):
			entry.Text, entry.MessageUUID = it.Text, answering
		}
		if entry.Text != "" {
			entries = append(entries, entry)
		}
	}
	if over && entries != nil {
		result := t.ending()
		entries = append(entries, host.Entry{
			ID: t.ID + "/end", At: time.UnixMilli(last), MessageUUID: answering, Ends: result.Outcome, Why: result.Why,
		})
	}
	return entries
}
