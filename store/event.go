package store

import "wb/core"

type events struct{ *conn }

func eventColumns(e *core.Event) columns {
	return columns{
		{"at", millis{&e.At}}, {"kind", &e.Kind}, {"actor", &e.Actor}, {"actor_id", &e.ActorID}, {"subject", &e.Subject},
		{"task", &e.Task}, {"session", &e.SessionID}, {"summary", &e.Summary},
	}
}

func readEventColumns(e *core.Event) columns { return append(eventColumns(e), column{"seq", &e.Seq}) }

func (s events) Epoch() (string, error) { return scalar[string](s.conn, "SELECT epoch FROM workbench") }

func (s events) Seq() (int64, error) {
	return scalar[int64](s.conn, "SELECT coalesce(max(seq), 0) FROM events")
}

// Append leaves no gap, since SQLite numbers a row one above the highest and no event is deleted.
func (s events) Append(event *core.Event) (err error) {
	if event.Seq, err = s.insertRow("events", eventColumns(event)); err != nil {
		return err
	}
	s.index("event_search", event.Seq, event.Subject, event.Kind, event.Actor, event.Summary)
	return nil
}

func (s events) List(filter core.EventFilter, window core.Window) (core.List[core.Event], error) {
	l := listing[core.Event]{
		table: "events", columns: namesOf(readEventColumns), fields: fieldsOf(readEventColumns),
		order: "seq DESC", after: "seq < ?1", position: func(e *core.Event) int64 { return e.Seq },
	}
	if filter.Forward {
		l.order, l.after = "seq", "seq > ?1"
	}
	l.where.when(filter.NotActor != "", "actor != ?", filter.NotActor)
	l.where.when(len(filter.Kinds) > 0, "(substr(kind, 1, instr(kind, '.') - 1) IN (SELECT value FROM json_each(?)) OR kind IN (SELECT value FROM json_each(?)))",
		asJSON{filter.Kinds}, asJSON{filter.Kinds})
	l.where.when(len(filter.NotKinds) > 0, "kind NOT IN (SELECT value FROM json_each(?))", asJSON{filter.NotKinds})
	l.where.when(filter.Session != 0, "? IN (session, actor_id)", filter.Session)
	l.where.when(filter.Task != 0, "task = ? AND task != 0", filter.Task)
	if filter.Search != "" {
		return l.searchPage(s.conn, search{
			searchTable: "event_search", wordTable: "event_words", typed: filter.Search, key: "seq", descending: !filter.Forward, above: filter.After,
		}, window)
	}
	if len(l.where.clauses) == 0 {
		l.total = func() (int, error) {
			seq, err := s.Seq()
			return int(max(0, seq-max(0, filter.After))), err
		}
	}
	l.where.when(filter.After > 0, "seq > ?", filter.After)
	return l.page(s.conn, window)
}

func (s events) Seen() (int64, error) { return scalar[int64](s.conn, "SELECT seen_seq FROM workbench") }

func (s events) MarkSeen(seq int64) error {
	return s.exec("UPDATE workbench SET seen_seq = max(seen_seq, ?)", seq)
}

func (s events) RenewEpoch() (string, error) {
	return scalar[string](s.conn, "UPDATE workbench SET epoch = lower(hex(randomblob(8))) RETURNING epoch")
}
