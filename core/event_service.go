package core

import (
	"context"
	"slices"
	"strings"
	"time"
)

// EventService holds the use cases of events.
type EventService struct{ engine *engine }

// List gives a page of events, oldest first.
func (s EventService) List(ctx context.Context, actor Actor, in EventList) (List[Event], error) {
	return read(ctx, s.engine, actor, mayRead, "list events", func(tx *tx) (list List[Event], err error) {
		window, err := in.window()
		if err != nil {
			return list, err
		}
		filter := EventFilter{Kinds: splitList([]string{strings.ToLower(in.Kind)})}
		if filter.Search, err = cleanLine("search", in.Search); err != nil {
			return list, err
		}
		if in.After != nil {
			filter.Forward, filter.After = true, *in.After
		}
		if filter.Session, err = tx.optionalSession(in.Session); err != nil {
			return list, err
		}
		if strings.TrimSpace(in.Task) != "" {
			if filter.Task, err = parseTaskID(in.Task); err != nil {
				return list, err
			}
		}
		list, err = tx.Events.List(filter, window)
		if !filter.Forward {
			slices.Reverse(list.Items)
		}
		return sequenced(tx, list, err)
	})
}

// EventStream follows the events. It is for one goroutine. Since it pulls, a slow one holds up nobody.
type EventStream struct {
	// Position is the last event given, or where the stream starts.
	Position Position
	// Reset says that the position asked for is not in this database, so the stream starts at the present.
	Reset bool

	watch tokenWatch
	// replies is how many changes to live replies the stream has been given.
	replies int64
}

// Follow opens a stream after from, or with nil at the present. An empty epoch stands for the current one.
func (s EventService) Follow(ctx context.Context, actor Actor, from *Position) (*EventStream, error) {
	e := s.engine
	return read(ctx, e, actor, mayRead, "follow events", func(tx *tx) (*EventStream, error) {
		seq, err := tx.Events.Seq()
		stream := &EventStream{Position: Position{Epoch: e.epoch, Seq: seq}, watch: e.watchToken(actor)}
		if from != nil {
			if stream.Reset = (from.Epoch != "" && from.Epoch != e.epoch) || from.Seq > seq; !stream.Reset {
				stream.Position.Seq = from.Seq
			}
		}
		e.feed.committed(seq)
		return stream, err
	})
}

// Next waits for the following events, and the live replies that have changed. It gives neither
// once wait has passed.
func (s *EventStream) Next(ctx context.Context, wait time.Duration) ([]Event, []LiveReply, error) {
	e, quiet := s.watch.engine, time.After(wait)
	for {
		changed := e.feed.changed.next()
		if err := s.watch.check(ctx); err != nil {
			return nil, nil, err
		}
		events, err := e.feed.after(ctx, e.Storage, s.Position.Seq)
		if err != nil {
			return nil, nil, err
		}
		var replies []LiveReply
		replies, s.replies = e.feed.repliesAfter(s.replies)
		if len(events) > 0 {
			s.Position.Seq = events[len(events)-1].Seq
		}
		if len(events)+len(replies) > 0 {
			return events, replies, nil
		}
		select {
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		case <-quiet:
			return nil, nil, nil
		case <-changed:
		}
	}
}
