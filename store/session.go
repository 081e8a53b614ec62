package store

import "wb/core"

type sessions struct{ *conn }

func sessionColumns(s *core.Session) columns {
	return columns{
		{"status", &s.Status}, {"name", &s.Name}, {"role", &s.Role}, {"mode", &s.Mode}, {"host", &s.Host},
		{"native_id", &s.NativeID}, {"bridge", &s.Bridge}, {"directory", &s.Directory},
		{"registered_at", factTime{&s.Facts.Registered}}, {"replied_at", factTime{&s.Facts.ModelReplied}},
		{"verified_at", factTime{&s.Facts.Verified}}, {"problem", &s.Problem}, {"problem_detail", &s.ProblemDetail},
	}
}

func writtenSessionColumns(s *core.Session) columns {
	return append(sessionColumns(s), column{"folded_name", folded(s.Name)})
}

func readSessionColumns(s *core.Session) columns {
	return append(sessionColumns(s), columns{
		{"id", &s.ID},
		{"EXISTS (SELECT 1 FROM bridges b WHERE b.name = sessions.bridge AND b.status = 'online')", &s.Facts.BridgeOnline.Holds},
		{"(SELECT b.since FROM bridges b WHERE b.name = sessions.bridge)", millis{&s.Facts.BridgeOnline.At}},
		{"coalesce((SELECT m.id FROM messages m WHERE m.session = sessions.id AND m.holds_queue), 0)", &s.Head},
		{"coalesce((SELECT m.status FROM messages m WHERE m.session = sessions.id AND m.holds_queue), '')", &s.HeadStatus},
		{"(SELECT count(*) FROM messages m WHERE m.status = 'queued' AND m.session = sessions.id)", &s.Queued},
		{`(SELECT json_group_array('T-' || t.id ORDER BY t.id) FROM tasks t
			WHERE t.assignee_id = sessions.id AND t.assignee != '' AND t.status IN ('doing', 'blocked'))`, asJSON{&s.Tasks}},
	}...)
}

func (s sessions) find(clause string, args ...any) (*core.Session, error) {
	return one(s.conn, fieldsOf(readSessionColumns), "SELECT "+namesOf(readSessionColumns)+" FROM sessions WHERE "+clause+" LIMIT 1", args...)
}

func (s sessions) Get(id core.SessionID) (*core.Session, error) { return s.find("id = ?", id) }

func (s sessions) ByName(name string) (*core.Session, error) {
	return s.find("folded_name = ? ORDER BY status = 'active' DESC, id DESC", folded(name))
}

func (s sessions) ByNativeID(host, nativeID string) (*core.Session, error) {
	return s.find("native_id = ? AND host = ? AND +status = 'active'", nativeID, host)
}

func (s sessions) ByRole(role core.Role) (*core.Session, error) {
	return s.find("status = 'active' AND role = ?", role)
}

func (s sessions) List(all bool, window core.Window) (core.List[core.Session], error) {
	l := listing[core.Session]{
		table: "sessions", columns: namesOf(readSessionColumns), fields: fieldsOf(readSessionColumns),
		order: "id", after: "id > ?1", position: func(s *core.Session) int64 { return int64(s.ID) },
	}
	l.where.when(!all, "status = 'active'")
	return l.page(s.conn, window)
}

func (s sessions) Insert(session *core.Session) error {
	id, err := s.insertRow("sessions", writtenSessionColumns(session))
	session.ID = core.SessionID(id)
	return err
}

func (s sessions) Update(session *core.Session) error {
	return s.updateRow("sessions", writtenSessionColumns(session), column{"id", session.ID})
}
