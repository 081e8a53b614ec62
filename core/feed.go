package core

import (
	"context"
	"sync"
)

// The feed reads events in batches of this size, and keeps between one and two of them.
const feedBatch = 1024

// feed carries what is new to the open streams. Writers only say how far they got; the first
// stream to wake reads the events for all the others.
type feed struct {
	changed signal

	mutex   sync.Mutex
	seq     int64
	replies map[MessageID]numberedReply
	// replyChanges numbers the changes to replies.
	replyChanges int64

	// tailMutex is apart from mutex, so that no writer waits for a read.
	tailMutex sync.Mutex
	tail      []Event
}

type numberedReply struct {
	LiveReply
	change int64
}

func (f *feed) committed(seq int64) {
	f.mutex.Lock()
	f.seq = max(f.seq, seq)
	f.mutex.Unlock()
	f.changed.raise()
}

// after gives some of the events that follow seq, with no gap. The caller must not change them.
func (f *feed) after(ctx context.Context, storage Storage, seq int64) ([]Event, error) {
	f.mutex.Lock()
	latest := f.seq
	f.mutex.Unlock()
	if seq >= latest {
		return nil, nil
	}
	if latest-seq > feedBatch {
		return readEvents(ctx, storage, seq)
	}
	f.tailMutex.Lock()
	defer f.tailMutex.Unlock()
	n := len(f.tail)
	if n > 0 && f.tail[0].Seq <= seq+1 && seq < f.tail[n-1].Seq {
		return f.tail[seq+1-f.tail[0].Seq : n : n], nil
	}
	events, err := readEvents(ctx, storage, seq)
	if n > 0 && f.tail[n-1].Seq == seq {
		f.tail = append(f.tail[max(0, n-feedBatch):], events...)
	} else {
		f.tail = events[:len(events):len(events)]
	}
	return events, err
}

func readEvents(ctx context.Context, storage Storage, after int64) (events []Event, err error) {
	err = storage.Read(ctx, func(tables Tables) error {
		list, err := tables.Events.List(EventFilter{Forward: true, After: after}, Window{Limit: feedBatch})
		events = list.Items
		return err
	})
	return events, err
}

// setReply keeps one reply a session, so that a text which came after its turn's end cannot pile up.
func (f *feed) setReply(reply LiveReply) {
	f.mutex.Lock()
	if f.replies == nil {
		f.replies = map[MessageID]numberedReply{}
	}
	for id, other := range f.replies {
		if other.SessionID == reply.SessionID {
			delete(f.replies, id)
		}
	}
	f.replyChanges++
	f.replies[reply.Message] = numberedReply{reply, f.replyChanges}
	f.mutex.Unlock()
	f.changed.raise()
}

func (f *feed) endReply(id MessageID) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	delete(f.replies, id)
}

func (f *feed) replySoFar(id MessageID) LiveReply {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.replies[id].LiveReply
}

func (f *feed) repliesAfter(change int64) (replies []LiveReply, latest int64) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, reply := range f.replies {
		if reply.change > change {
			replies = append(replies, reply.LiveReply)
		}
	}
	return replies, f.replyChanges
}
