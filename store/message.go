package store

import (
	"time"

	"wb/core"
)

type messages struct{ *conn }

func messageColumns(m *core.Message) columns {
	return columns{
		{"status", &m.Status}, {"session", &m.SessionID}, {"holds_queue", &m.HoldsQueue}, {"tries", &m.Tries},
		{"retry_at", millis{&m.RetryAt}}, {"uuid", &m.UUID}, {"order_id", &m.Order}, {"author", &m.From}, {"author_id", &m.FromID},
		{"created_at", millis{&m.CreatedAt}}, {"delivered_at", millis{&m.DeliveredAt}}, {"settled_at", millis{&m.SettledAt}},
		{"why", &m.Why}, {"text", &m.Text}, {"reply", &m.Reply},
	}
}

func readMessageColumns(m *core.Message) columns {
	return append(messageColumns(m), column{"id", &m.ID}, column{"(SELECT name FROM sessions WHERE sessions.id = messages.session)", &m.Session})
}

func (s messages) find(clause string, args ...any) (*core.Message, error) {
	return one(s.conn, fieldsOf(readMessageColumns), "SELECT "+namesOf(readMessageColumns)+" FROM messages WHERE "+clause+" LIMIT 1", args...)
}

func (s messages) Get(id core.MessageID) (*core.Message, error) { return s.find("id = ?", id) }

func (s messages) NextQueued(session core.SessionID) (*core.Message, error) {
	return s.find("status = 'queued' AND session = ? ORDER BY id", session)
}

func (s messages) List(filter core.MessageFilter, window core.Window) (core.List[core.Message], error) {
	l := listing[core.Message]{
		table: "messages", columns: namesOf(readMessageColumns), fields: fieldsOf(readMessageColumns),
		order: "id DESC", after: "id < ?1", position: func(m *core.Message) int64 { return int64(m.ID) },
	}
	among(&l.where, "status", filter.Statuses)
	l.where.when(filter.Session != 0, "session = ?", filter.Session)
	l.where.when(!filter.RetryBy.IsZero(), "id IN (SELECT id FROM messages WHERE retry_at <= ? AND retry_at != 0)", millis{&filter.RetryBy})
	l.where.matching("id", "message_search", filter.Search)
	return l.page(s.conn, window)
}

func (s messages) Insert(message *core.Message) error {
	id, err := s.insertRow("messages", messageColumns(message))
	if err != nil {
		return err
	}
	message.ID = core.MessageID(id)
	return s.index("message_search", id, message.Text)
}

func (s messages) Update(message *core.Message) error {
	if err := s.updateRow("messages", messageColumns(message), column{"id", message.ID}); err != nil || message.Reply == "" {
		return err
	}
	return s.index("message_search", int64(message.ID), message.Text, message.Reply)
}

func (s messages) NextRetry() (time.Time, error) {
	return earliest(s.conn, "SELECT min(retry_at) FROM messages WHERE retry_at != 0")
}
