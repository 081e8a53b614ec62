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
		{"wake_up", &m.WakeUp}, {"awaited", &m.Awaited}, {"timeout_at", millis{&m.TimeoutAt}}, {"wait", &m.Wait}, {"mirrored", &m.Mirrored}, {"mirror_key", &m.MirrorKey},
		{"steered_into", &m.Into}, {"dropped", &m.Dropped}, {"attachments", asJSON{&m.Attachments}}, {"steps", asJSON{&m.Steps}}, {"usage", asJSON{&m.Usage}},
		{"why", &m.Why}, {"text", &m.Text}, {"reply", &m.Reply},
	}
}

func readMessageColumns(m *core.Message) columns {
	return append(messageColumns(m), column{"id", &m.ID}, column{"(SELECT name FROM sessions WHERE sessions.id = messages.session)", &m.Session})
}

func (s messages) find(clause string, args ...any) (*core.Message, error) {
	return first(s.conn, "messages", readMessageColumns, clause, args...)
}

func (s messages) Get(id core.MessageID) (*core.Message, error) { return s.find("id = ?", id) }

func (s messages) NextQueued(session core.SessionID, personOnly bool) (*core.Message, error) {
	return s.find("status = 'queued' AND session = ? AND (author = ? OR author LIKE 'feishu:%' OR NOT ?) ORDER BY id", session, core.OwnerName, personOnly)
}

func (s messages) List(filter core.MessageFilter, window core.Window) (core.List[core.Message], error) {
	l := listingByID("messages", readMessageColumns, true, func(m *core.Message) int64 { return int64(m.ID) })
	among(&l.where, "status", filter.Statuses)
	l.where.when(filter.Session != 0, "session = ?", filter.Session)
	l.where.when(!filter.RetryBy.IsZero(), "id IN (SELECT id FROM messages WHERE retry_at <= ? AND retry_at != 0)", millis{&filter.RetryBy})
	l.where.when(!filter.TimeoutBy.IsZero(), "id IN (SELECT id FROM messages WHERE timeout_at <= ? AND timeout_at != 0)", millis{&filter.TimeoutBy})
	l.where.when(filter.From != "", "(author = ? OR (? AND author LIKE 'feishu:%'))", filter.From, filter.From == core.OwnerName)
	l.where.when(filter.NeedsPerson, "(holds_queue OR NOT wake_up)")
	l.where.when(filter.Kept, "dropped = ''")
	l.where.when(filter.NoWakeUps, "NOT wake_up")
	if filter.Search != "" {
		return l.searchPage(s.conn, search{searchTable: "message_search", typed: filter.Search, key: "id", descending: true}, window)
	}
	return l.page(s.conn, window)
}

func (s messages) Insert(message *core.Message) error {
	id, err := s.insertRow("messages", messageColumns(message))
	if err != nil {
		return err
	}
	message.ID = core.MessageID(id)
	s.index("message_search", id, message.Text)
	return nil
}

func (s messages) Update(message *core.Message) error {
	if err := s.updateRow("messages", messageColumns(message), column{"id", message.ID}); err != nil || message.Reply == "" {
		return err
	}
	s.index("message_search", int64(message.ID), message.Text, message.Reply)
	return nil
}

func (s messages) NextRetry() (time.Time, error) {
	return earliest(s.conn, "SELECT min(retry_at) FROM messages WHERE retry_at != 0")
}

func (s messages) NextTimeout() (time.Time, error) {
	return earliest(s.conn, "SELECT min(timeout_at) FROM messages WHERE timeout_at != 0")
}

func (s messages) ByMirrorKey(session core.SessionID, key string) (*core.Message, error) {
	return s.find("session = ? AND mirror_key = ? AND mirror_key != ''", session, key)
}

func (s messages) Erase(session core.SessionID) error {
	ids, err := numbers(s.conn, "SELECT group_concat(id) FROM messages WHERE session = ?", session)
	if err != nil {
		return err
	}
	for _, id := range ids {
		s.index("message_search", id)
	}
	return s.exec("UPDATE messages SET dropped = 'deleted', text = '', reply = '', steps = 'null', attachments = 'null' WHERE session = ?", session)
}
