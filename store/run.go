package store

import (
	"time"

	"wb/core"
)

type runs struct{ *conn }

func runColumns(r *core.Run) columns {
	return append(stampColumns(&r.Started), columns{
		{"uuid", &r.ID}, {"status", &r.Status}, {"agent", &r.Agent}, {"key", &r.Key}, {"session", &r.SessionID}, {"message", &r.Message},
		{"job", &r.Job}, {"owed", &r.Owed}, {"stopping", &r.Stopping}, {"why", &r.Why}, {"ended_at", millis{&r.EndedAt}}, {"callback", asJSON{&r.Callback}},
	}...)
}

func (s runs) Get(id string) (*core.Run, error) {
	return first(s.conn, "runs", runColumns, "uuid = ?", id)
}

func (s runs) ByMessage(message core.MessageID) (*core.Run, error) {
	return first(s.conn, "runs", runColumns, "message = ?", message)
}

func (s runs) Unclaimed(session core.SessionID, endedAfter time.Time) ([]core.Run, error) {
	return every(s.conn, "runs", runColumns, "session = ? AND NOT job AND (ended_at = 0 OR (owed AND ended_at > ?)) ORDER BY id", session, millis{&endedAfter})
}

func (s runs) Jobs(newest int) (tally core.RunTally, err error) {
	type count struct {
		status core.RunStatus
		runs   int
	}
	counts, err := all(s.conn, func(c *count) []any { return []any{&c.status, &c.runs} }, "SELECT status, count(*) FROM runs WHERE job GROUP BY status")
	if err != nil {
		return tally, err
	}
	tally.Counts = map[core.RunStatus]int{}
	for _, c := range counts {
		tally.Counts[c.status] = c.runs
	}
	tally.Newest, err = every(s.conn, "runs", runColumns, "job ORDER BY id DESC LIMIT ?", newest)
	return tally, err
}

func (s runs) Insert(run *core.Run) error {
	_, err := s.insertRow("runs", runColumns(run))
	return err
}

func (s runs) Update(run *core.Run) error {
	return s.updateRow("runs", runColumns(run), column{"uuid", run.ID})
}

func stickyColumns(s *core.StickySession) columns {
	return columns{{"session", &s.SessionID}, {"scope", &s.Scope}, {"agent", &s.Agent}, {"key", &s.Key}, {"directory", &s.Directory}, {"used_at", millis{&s.UsedAt}}}
}

func readStickyColumns(s *core.StickySession) columns {
	return append(stickyColumns(s), column{"(SELECT name FROM sessions WHERE sessions.id = sticky_sessions.session)", &s.Session})
}

// Stickies orders by id, since replacing a row gives it the highest.
func (s runs) Stickies(scope string) ([]core.StickySession, error) {
	return every(s.conn, "sticky_sessions", readStickyColumns, "scope = ? ORDER BY id DESC", scope)
}

func (s runs) StickiesUsedBy(at time.Time) ([]core.StickySession, error) {
	return every(s.conn, "sticky_sessions", readStickyColumns, "used_at <= ? ORDER BY id", millis{&at})
}

func (s runs) PutSticky(sticky *core.StickySession) error {
	return s.replaceRow("sticky_sessions", stickyColumns(sticky))
}

func (s runs) TouchSticky(session core.SessionID, at time.Time) error {
	return s.exec("UPDATE sticky_sessions SET used_at = ? WHERE session = ?", millis{&at}, session)
}

func (s runs) DeleteSticky(session core.SessionID) error {
	return s.exec("DELETE FROM sticky_sessions WHERE session = ?", session)
}

func (s runs) OldestUse() (time.Time, error) {
	return earliest(s.conn, "SELECT min(used_at) FROM sticky_sessions")
}

func sharedFileColumns(f *core.SharedFile) columns {
	return columns{{"name", &f.Name}, {"upload", &f.Upload}, {"size", &f.Size}, {"bridge", &f.Bridge}, {"path", &f.Path}}
}

func (s runs) SharedFile(name string) (*core.SharedFile, error) {
	return first(s.conn, "shared_files", sharedFileColumns, "folded_name = ?", folded(name))
}

func (s runs) SharedFiles() ([]core.SharedFile, error) {
	return every(s.conn, "shared_files", sharedFileColumns, "path != '' ORDER BY folded_name")
}

func (s runs) PutSharedFile(file *core.SharedFile) error {
	return s.replaceRow("shared_files", append(sharedFileColumns(file), column{"folded_name", folded(file.Name)}))
}

func (s runs) DeleteSharedFile(name string) error {
	return s.exec("DELETE FROM shared_files WHERE folded_name = ?", folded(name))
}
