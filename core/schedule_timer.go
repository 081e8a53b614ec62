package core

import (
	"cmp"
	"time"
)

// scheduleGrace is how late a run may start and still be on time.
const scheduleGrace = 5 * time.Minute

func dueSchedules() []dueWork {
	return []dueWork{{func(t Tables) (time.Time, error) { return t.Schedules.NextDue() }, (*tx).attendSchedules}}
}

// attendSchedules moves each NextAt on in the transaction that queues its run, which is what makes
// it one run for each due time.
func (tx *tx) attendSchedules() error {
	return tx.eachSchedule(ScheduleFilter{DueBy: tx.now}, func(s *Schedule) error {
		if tx.isDue(&s.StartBy) && s.Missed == scheduleSkip {
			if err := tx.dropLateScheduleRun(s); err != nil {
				return err
			}
		}
		passed, err := tx.takeDueTimes(s)
		if err == nil && len(passed) > 0 {
			err = tx.serveDueTimes(s, passed)
		}
		return cmp.Or(err, tx.saveOrCompleteSchedule(s))
	})
}

// takeDueTimes gives the due times that have come, and moves NextAt past them.
func (tx *tx) takeDueTimes(s *Schedule) (passed []time.Time, err error) {
	next, err := tx.dueTimesOf(s.Rule)
	for ; err == nil && !s.NextAt.IsZero() && !s.NextAt.After(tx.now); s.NextAt = next(s.NextAt) {
		passed = append(passed, s.NextAt)
	}
	return passed, err
}

// serveDueTimes runs the latest, if it may, and logs the others.
func (tx *tx) serveDueTimes(s *Schedule, passed []time.Time) error {
	const why = "wb was not running"
	earlier, latest := passed[:len(passed)-1], passed[len(passed)-1]
	open, err := tx.openScheduleRun(s)
	switch {
	case err != nil:
		return err
	case open != nil:
		return tx.logNoRun(s, ScheduleRunSkipped, passed, "the run before, "+open.Message.String()+", had not ended")
	case s.Missed == scheduleSkip && tx.now.Sub(latest) > scheduleGrace:
		return tx.logNoRun(s, ScheduleRunMissed, passed, why)
	}
	if len(earlier) > 0 {
		if _, err := tx.addIdleEntry(s, ScheduleRunMissed, earlier, why); err != nil {
			return err
		}
	}
	run := s.newRun(latest)
	err = tx.startScheduleRun(s, run)
	if isRefusal(err) {
		// A refusal, such as an agent that no bridge has any more, must not hold up the timer.
		run.Status, run.Why, run.EndedAt = ScheduleRunFailed, err.Error(), tx.now
		return cmp.Or(tx.saveScheduleRun(s, run), tx.tellOfScheduleRun(s, run))
	}
	if s.Missed == scheduleSkip {
		s.StartBy = tx.dueIn(latest.Add(scheduleGrace).Sub(tx.now))
	}
	return err
}

// logNoRun logs due times that got no run. It tells of the first miss in a row, and of a skip only
// if no due time follows.
func (tx *tx) logNoRun(s *Schedule, status ScheduleRunStatus, times []time.Time, why string) error {
	run, err := tx.addIdleEntry(s, status, times, why)
	if err != nil || run.Count > len(times) || (status == ScheduleRunSkipped && !s.NextAt.IsZero()) {
		return err
	}
	return tx.tellOfScheduleRun(s, run)
}

// addIdleEntry extends the latest entry if that says the same.
func (tx *tx) addIdleEntry(s *Schedule, status ScheduleRunStatus, times []time.Time, why string) (*ScheduleRun, error) {
	run, err := tx.latestScheduleRun(s)
	if err != nil {
		return nil, err
	}
	if run == nil || run.Status != status || run.Why != why {
		run = &ScheduleRun{Schedule: s.ID, Status: status, Why: why, DueAt: times[0]}
	}
	run.LastDueAt, run.Count, run.EndedAt = times[len(times)-1], run.Count+len(times), tx.now
	return run, tx.saveScheduleRun(s, run)
}

func (tx *tx) dropLateScheduleRun(s *Schedule) error {
	run, err := tx.withdrawScheduleRun(s, ScheduleRunMissed, "it could not start within five minutes")
	if run == nil || err != nil {
		return err
	}
	if before, err := tx.Schedules.LastSent(s.ID, run.ID); err != nil || (before != nil && before.Status == ScheduleRunMissed) {
		return err
	}
	return tx.tellOfScheduleRun(s, run)
}

// passOverRestoredDueTimes runs none of those between a snapshot and its restore, which may have had their runs.
func (tx *tx) passOverRestoredDueTimes(s *Schedule) error {
	passed, err := tx.takeDueTimes(s)
	if err == nil && len(passed) > 0 {
		err = tx.logNoRun(s, ScheduleRunUnknown, passed, "it fell due after the snapshot that was restored, and may have run")
	}
	return cmp.Or(err, tx.saveOrCompleteSchedule(s))
}

func (tx *tx) saveOrCompleteSchedule(s *Schedule) error {
	open, err := tx.openScheduleRun(s)
	if err != nil || open != nil || s.Status != ScheduleActive || !s.NextAt.IsZero() {
		return cmp.Or(err, tx.Schedules.Update(s))
	}
	s.Status = ScheduleCompleted
	return tx.recordSchedule(s, "completed", s.Text)
}
