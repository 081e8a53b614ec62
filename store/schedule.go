package store

import (
	"time"

	"wb/core"
)

type schedules struct{ *conn }

func scheduleColumns(s *core.Schedule) columns {
	return append(stampColumns(&s.Created), columns{
		{"status", &s.Status}, {"rule", asJSON{&s.Rule}}, {"missed", &s.Missed}, {"tell", &s.Tell}, {"agent", &s.Agent}, {"session", &s.SessionID},
		{"directory", &s.Directory}, {"next_at", millis{&s.NextAt}}, {"start_by", millis{&s.StartBy}}, {"why", &s.Why}, {"text", &s.Text},
	}...)
}

func readScheduleColumns(s *core.Schedule) columns {
	return append(scheduleColumns(s), column{"id", &s.ID}, column{"(SELECT name FROM sessions WHERE sessions.id = schedules.session)", &s.Session})
}

func (s schedules) Get(id core.ScheduleID) (*core.Schedule, error) {
	return first(s.conn, "schedules", readScheduleColumns, "id = ?", id)
}

func (s schedules) List(filter core.ScheduleFilter, window core.Window) (core.List[core.Schedule], error) {
	l := listingByID("schedules", readScheduleColumns, false, func(s *core.Schedule) int64 { return int64(s.ID) })
	among(&l.where, "status", filter.Statuses)
	l.where.when(filter.Session != 0, "session = ?", filter.Session)
	l.where.when(!filter.DueBy.IsZero(), "(next_at BETWEEN 1 AND ? OR start_by BETWEEN 1 AND ?)", millis{&filter.DueBy}, millis{&filter.DueBy})
	return l.page(s.conn, window)
}

func (s schedules) Insert(schedule *core.Schedule) error {
	id, err := s.insertRow("schedules", scheduleColumns(schedule))
	schedule.ID = core.ScheduleID(id)
	return err
}

func (s schedules) Update(schedule *core.Schedule) error {
	return s.updateRow("schedules", scheduleColumns(schedule), column{"id", schedule.ID})
}

func (s schedules) NextDue() (time.Time, error) {
	return earliest(s.conn, `SELECT min(at) FROM (SELECT min(next_at) AS at FROM schedules WHERE next_at != 0
		UNION ALL SELECT min(start_by) FROM schedules WHERE start_by != 0)`)
}

func scheduleRunColumns(r *core.ScheduleRun) columns {
	return columns{
		{"schedule", &r.Schedule}, {"number", &r.ID}, {"status", &r.Status}, {"due_at", millis{&r.DueAt}}, {"last_due_at", millis{&r.LastDueAt}},
		{"count", &r.Count}, {"asked_by", &r.AskedBy}, {"message", &r.Message}, {"ended_at", millis{&r.EndedAt}}, {"why", &r.Why},
	}
}

func readScheduleRunColumns(r *core.ScheduleRun) columns {
	return append(scheduleRunColumns(r), column{"coalesce((SELECT reply FROM messages WHERE messages.id = schedule_runs.message), '')", &r.Reply})
}

func (s schedules) PutRun(run *core.ScheduleRun, keep int) (err error) {
	if run.ID == 0 {
		if run.ID, err = scalar[int](s.conn, "SELECT coalesce(max(number), 0) + 1 FROM schedule_runs WHERE schedule = ?", run.Schedule); err != nil {
			return err
		}
		if err := s.exec("DELETE FROM schedule_runs WHERE schedule = ? AND number <= ?", run.Schedule, run.ID-keep); err != nil {
			return err
		}
	}
	return s.replaceRow("schedule_runs", scheduleRunColumns(run))
}

func (s schedules) Runs(id core.ScheduleID, window core.Window) (core.List[core.ScheduleRun], error) {
	l := listingByID("schedule_runs", readScheduleRunColumns, true, func(r *core.ScheduleRun) int64 { return int64(r.ID) })
	l.order, l.after = "number DESC", "number < ?1"
	l.where.when(true, "schedule = ?", id)
	return l.page(s.conn, window)
}

func (s schedules) LastSent(id core.ScheduleID, before int) (*core.ScheduleRun, error) {
	return first(s.conn, "schedule_runs", readScheduleRunColumns, "schedule = ?1 AND message != 0 AND (number < ?2 OR ?2 = 0) ORDER BY number DESC", id, before)
}

func (s schedules) RunOf(message core.MessageID) (*core.ScheduleRun, error) {
	return first(s.conn, "schedule_runs", readScheduleRunColumns, "message = ? AND message != 0", message)
}
