package store

import (
	"time"

	"wb/core"
)

type notices struct{ *conn }

func noticeColumns(n *core.Notice) columns {
	return columns{
		{"status", &n.Status}, {"target", &n.ToID}, {"kind", &n.Kind}, {"level", &n.Level}, {"about", &n.About}, {"avoid", &n.Avoid},
		{"author", &n.From}, {"author_id", &n.FromID}, {"subject", &n.Subject}, {"attempt", &n.Attempt}, {"other", &n.Other},
		{"once", &n.Once}, {"wake_up", &n.WakeUp}, {"summary", &n.MovedInto}, {"failures", &n.Failures}, {"quiet", &n.Quiet},
		{"shown", &n.Shown}, {"possibly_seen", &n.PossiblySeen}, {"skip_at", millis{&n.SkipAt}}, {"created_at", millis{&n.CreatedAt}},
		{"settled_at", millis{&n.SettledAt}}, {"why", &n.Why}, {"escalation", asJSON{&n.Escalation}}, {"relay", asJSON{&n.Relay}},
		{"title", &n.Title}, {"text", &n.Text},
	}
}

func readNoticeColumns(n *core.Notice) columns {
	const to = "coalesce((SELECT name FROM sessions WHERE sessions.id = notices.target), '" + core.OwnerName + "')"
	return append(noticeColumns(n), column{"id", &n.ID}, column{to, &n.To})
}

func (s notices) Get(id core.NoticeID) (*core.Notice, error) {
	return first(s.conn, "notices", readNoticeColumns, "id = ?", id)
}

func (s notices) ByOnce(once string) (*core.Notice, error) {
	return first(s.conn, "notices", readNoticeColumns, "once = ? AND once != ''", once)
}

func (s notices) List(filter core.NoticeFilter, window core.Window) (core.List[core.Notice], error) {
	l := listingByID("notices", readNoticeColumns, filter.Newest, func(n *core.Notice) int64 { return int64(n.ID) })
	among(&l.where, "status", filter.Statuses)
	l.where.when(filter.To != nil, "target = ?", filter.To)
	l.where.when(filter.Subjects != nil, "subject IN (SELECT value FROM json_each(?))", asJSON{filter.Subjects})
	l.where.when(filter.Kind != "", "kind = ?", filter.Kind)
	l.where.when(filter.NotKind != "", "kind != ?", filter.NotKind)
	l.where.when(filter.WakeUp != 0, "wake_up = ? AND wake_up != 0", filter.WakeUp)
	l.where.when(filter.Summary != 0, "summary = ? AND summary != 0", filter.Summary)
	l.where.when(filter.Loud, "NOT quiet")
	l.where.when(filter.Untaken, "quiet AND failures > 0 AND level = 'session'")
	l.where.when(!filter.SkipBy.IsZero(), "id IN (SELECT id FROM notices WHERE skip_at <= ? AND skip_at != 0)", millis{&filter.SkipBy})
	if filter.Subjects != nil {
		l.table += " INDEXED BY notices_subject"
	}
	return l.page(s.conn, window)
}

func (s notices) Insert(notice *core.Notice) error {
	id, err := s.insertRow("notices", noticeColumns(notice))
	notice.ID = core.NoticeID(id)
	return err
}

func (s notices) Update(notice *core.Notice) error {
	return s.updateRow("notices", noticeColumns(notice), column{"id", notice.ID})
}

func (s notices) NextSkip() (time.Time, error) {
	return earliest(s.conn, "SELECT min(skip_at) FROM notices WHERE skip_at != 0")
}

type rounds struct{ *conn }

func (s rounds) Add(a, b core.SessionID, rank int) (int, error) {
	const query = `INSERT INTO rounds VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1, rank = excluded.rank RETURNING count`
	return scalar[int](s.conn, query, min(a, b), max(a, b), rank)
}

func (s rounds) Reset(session core.SessionID, lowest, highest int) error {
	return s.exec("DELETE FROM rounds WHERE ? IN (lower, higher) AND rank BETWEEN ? AND ?", session, lowest, highest)
}
