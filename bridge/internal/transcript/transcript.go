// Package transcript gathers a conversation's visible entries into the turns that the mirror copies.
package transcript

import (
	"time"

	"wb/bridge/internal/host"
	"wb/core"
)

// remembered is how many entries before the latest page are still known if a host repeats them.
const remembered = 512

// Reader is how far a conversation has been read. It can be stored as JSON, and
// reading the same pages from the same Reader gives the same turns.
type Reader struct {
	Cursor string   `json:"cursor"`
	Seen   []string `json:"seen"`
	// Open is the turn that has not ended, if it has a Key.
	Open core.MirrorTurn `json:"open"`
}

// Read takes in a page, and returns the turns that it began, changed or ended.
// It leaves out what is older than from, and wb's own messages with their answers.
func (r *Reader) Read(page host.Page, from time.Time) (changed []core.MirrorTurn) {
	known := map[string]bool{}
	for _, id := range r.Seen {
		known[id] = true
	}
	grew, current := false, 0
	for _, entry := range page.Entries {
		if entry.At.Before(from) {
			continue
		}
		if current++; known[entry.ID] {
			continue
		}
		known[entry.ID], r.Seen = true, append(r.Seen, entry.ID)
		if entry.Person || entry.MessageUUID != "" {
			changed = append(changed, r.Finish()...)
		}
		if entry.MessageUUID != "" {
			continue
		}
		r.add(entry)
		if grew = true; entry.Ends != "" {
			changed = append(changed, r.end(statusOf(entry.Ends), entry.Why)...)
		}
	}
	r.Cursor, r.Seen = page.Cursor, r.Seen[max(0, len(r.Seen)-current-remembered):]
	if grew && r.Open.Key != "" {
		changed = append(changed, r.Open)
	}
	return changed
}

// add begins a turn with the agent's text too, if the person's came before the mirror started.
func (r *Reader) add(entry host.Entry) {
	if r.Open.Key == "" && (entry.Person || entry.Text != "") {
		r.Open = core.MirrorTurn{Key: entry.ID, Status: core.MessageDelivered, At: entry.At}
	}
	switch {
	case entry.Person:
		r.Open.Text = entry.Text
	case r.Open.Reply != "" && entry.Text != "":
		r.Open.Reply += "\n\n" + entry.Text
	default:
		r.Open.Reply += entry.Text
	}
}

// Finish ends the open turn, if any, when its host has not said how it ended.
func (r *Reader) Finish() []core.MirrorTurn {
	if r.Open.Reply == "" {
		return r.end(core.MessageCancelled, "the host shows no reply of its own to it")
	}
	return r.end(core.MessageAnswered, "")
}

func (r *Reader) end(status core.MessageStatus, why string) []core.MirrorTurn {
	turn := r.Open
	if r.Open = (core.MirrorTurn{}); turn.Key == "" {
		return nil
	}
	turn.Status, turn.Why = status, why
	return []core.MirrorTurn{turn}
}

func statusOf(outcome core.OrderOutcome) core.MessageStatus {
	switch outcome {
	case core.OrderDone:
		return core.MessageAnswered
	case core.OrderCancelled:
		return core.MessageCancelled
	default:
		return core.MessageFailed
	}
}
