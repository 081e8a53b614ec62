package store

import (
	"time"

	"wb/core"
)

type sessions struct {
	*conn
	// found is what its finders read.
	found func(*core.Session) columns
}

func sessionColumns(s *core.Session) columns {
	return columns{
		{"status", &s.Status}, {"name", &s.Name}, {"role", &s.Role}, {"mode", &s.Mode}, {"host", &s.Host}, {"agent", &s.Agent}, {"guest", &s.Guest},
		{"native_id", &s.NativeID}, {"bridge", &s.Bridge}, {"directory", &s.Directory},
		{"registered_at", factTime{&s.Facts.Registered}}, {"replied_at", factTime{&s.Facts.ModelReplied}},
		{"verified_at", factTime{&s.Facts.Verified}}, {"problem", &s.Problem}, {"problem_detail", &s.ProblemDetail},
		{"paused", &s.Paused}, {"target", &s.Target}, {"unmapped", &s.Unmapped}, {"decision", &s.Decision},
		{"wake_at", millis{&s.WakeAt}}, {"wake_failures", &s.WakeFailures}, {"nudge_at", millis{&s.NudgeAt}}, {"heard_at", millis{&s.HeardAt}},
		{"model", &s.Model}, {"effort", &s.Effort}, {"usage", asJSON{&s.Usage}}, {"machine", &s.Machine}, {"show_steps", &s.ShowSteps},
		{"held_until", millis{&s.ResetsAt}}, {"operation", &s.Operation}, {"host_state", asJSON{&s.HostState}},
		{"mirror_from", millis{&s.MirrorStartAt}}, {"unbound_at", &s.UnboundAt}, {"bound_at", &s.BoundAt},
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
		{"coalesce((SELECT m.wait FROM messages m WHERE m.session = sessions.id AND m.holds_queue), '')", &s.HeadWait},
		{"coalesce((SELECT m.why FROM messages m WHERE m.session = sessions.id AND m.holds_queue), '')", &s.HeadWhy},
		{"(SELECT coalesce(max(m.id), 0) FROM messages m WHERE m.status = 'delivered' AND m.session = sessions.id AND m.mirrored)", &s.Typed},
		{"(SELECT count(*) FROM messages m WHERE m.status = 'queued' AND m.session = sessions.id)", &s.Queued},
		{"(SELECT count(*) FROM notices n WHERE n.status = 'pending' AND n.target = sessions.id)", &s.Notices},
		{"(SELECT coalesce(min(d.id), 0) FROM decisions d WHERE d.status = 'open' AND d.asker_id = sessions.id AND d.prompt_id != '')", &s.Prompt},
		{`(SELECT json_group_array('T-' || t.id ORDER BY t.id) FROM tasks t
			WHERE t.assignee_id = sessions.id AND t.assignee != '' AND t.status IN ('doing', 'blocked'))`, asJSON{&s.Tasks}},
	}...)
}

func (s sessions) Identities() core.SessionTable {
	return sessions{s.conn, func(s *core.Session) columns {
		return columns{{"id", &s.ID}, {"status", &s.Status}, {"name", &s.Name}, {"role", &s.Role}, {"mode", &s.Mode}, {"directory", &s.Directory}, {"decision", &s.Decision}}
	}}
}

func (s sessions) find(clause string, args ...any) (*core.Session, error) {
	return first(s.conn, "sessions", s.found, clause, args...)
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
	l := listingByID("sessions", readSessionColumns, false, func(s *core.Session) int64 { return int64(s.ID) })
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

func (s sessions) Members() ([]core.Member, error) {
	const query = `SELECT s.id, s.name, s.role, iif(s.unmapped, 0, coalesce(t.id, s.id))
		FROM sessions s LEFT JOIN sessions t ON t.id = s.target AND t.status = 'active' WHERE s.status = 'active' ORDER BY s.id`
	return all(s.conn, func(m *core.Member) []any { return []any{&m.ID, &m.Name, &m.Role, &m.Target} }, query)
}

func (s sessions) MarkHeard(id core.SessionID, at time.Time) error {
	return s.exec("UPDATE sessions SET heard_at = ? WHERE id = ?", millis{&at}, id)
}

func (s sessions) NextDue() (time.Time, error) {
	return earliest(s.conn, `SELECT min(at) FROM (SELECT wake_at AS at FROM sessions WHERE status = 'active'
		UNION ALL SELECT nudge_at FROM sessions WHERE status = 'active') WHERE at != 0`)
}

func (s sessions) AllPaused() (bool, error) {
	return scalar[bool](s.conn, "SELECT paused FROM workbench")
}

func (s sessions) SetAllPaused(paused bool) error {
	return s.exec("UPDATE workbench SET paused = ?", paused)
}

func (s sessions) NextRelease() (time.Time, error) {
	return earliest(s.conn, "SELECT min(held_until) FROM sessions WHERE held_until != 0")
}
