package core

import (
	"context"
	"fmt"
	"time"
)

const upcomingShown = 5

// ScheduleService holds the use cases of schedules.
type ScheduleService struct{ engine *engine }

// List gives a page of schedules.
func (s ScheduleService) List(ctx context.Context, actor Actor, in ScheduleList) (List[Schedule], error) {
	return read(ctx, s.engine, actor, mayRead, "list schedules", func(tx *tx) (List[Schedule], error) { return tx.listSchedules(in) })
}

func (tx *tx) listSchedules(in ScheduleList) (list List[Schedule], err error) {
	window, err := in.window()
	if err != nil {
		return list, err
	}
	var filter ScheduleFilter
	if filter.Statuses, err = parseChoices("schedule status", in.Status, ScheduleActive, SchedulePaused, ScheduleCompleted, ScheduleRemoved); err != nil {
		return list, err
	}
	if filter.Statuses == nil && !in.All {
		filter.Statuses = []ScheduleStatus{ScheduleActive, SchedulePaused, ScheduleCompleted}
	}
	list, err = tx.Schedules.List(filter, window)
	for i := 0; err == nil && i < len(list.Items); i++ {
		err = tx.describeSchedule(&list.Items[i])
	}
	return sequenced(tx, list, err)
}

// Show gives a schedule with its next due times.
func (s ScheduleService) Show(ctx context.Context, actor Actor, in Ref) (ScheduleDetail, error) {
	return read(ctx, s.engine, actor, mayRead, "read a schedule", func(tx *tx) (ScheduleDetail, error) { return tx.scheduleDetail(in.ID) })
}

// Logs gives a page of a schedule's runs, with their replies.
func (s ScheduleService) Logs(ctx context.Context, actor Actor, in ScheduleLogs) (List[ScheduleRun], error) {
	return read(ctx, s.engine, actor, mayRead, "read a schedule's log", func(tx *tx) (list List[ScheduleRun], err error) {
		window, err := in.window()
		if err != nil {
			return list, err
		}
		schedule, err := tx.findSchedule(in.ID)
		if err != nil {
			return list, err
		}
		list, err = tx.Schedules.Runs(schedule.ID, window)
		for i := 0; err == nil && i < len(list.Items); i++ {
			err = tx.explainScheduleRun(&list.Items[i])
		}
		return sequenced(tx, list, err)
	})
}

func (tx *tx) findSchedule(text string) (*Schedule, error) {
	id, err := parseScheduleID(text)
	if err != nil {
		return nil, err
	}
	schedule, err := tx.Schedules.Get(id)
	if err == nil && schedule == nil {
		err = Errorf(NotFound, "there is no schedule %s; see `wb schedule list --all`", id)
	}
	return schedule, err
}

func (tx *tx) eachSchedule(filter ScheduleFilter, do func(*Schedule) error) error {
	list, err := tx.Schedules.List(filter, Window{})
	for i := 0; err == nil && i < len(list.Items); i++ {
		err = do(&list.Items[i])
	}
	return err
}

func (tx *tx) scheduleDetail(id string) (detail ScheduleDetail, err error) {
	if detail.Schedule, err = valueOf(tx.findSchedule(id)); err != nil {
		return detail, err
	}
	next, err := tx.dueTimesOf(detail.Rule)
	if err != nil {
		return detail, err
	}
	detail.Upcoming = []time.Time{}
	for at := detail.NextAt; !at.IsZero() && len(detail.Upcoming) < upcomingShown; at = next(at) {
		detail.Upcoming = append(detail.Upcoming, at)
	}
	err = tx.describeSchedule(&detail.Schedule)
	return detail, err
}

// describeSchedule adds what is true of a schedule only now.
func (tx *tx) describeSchedule(s *Schedule) (err error) {
	s.Verbs = []string{}
	for _, verb := range scheduleVerbs() {
		if tx.permitOnSchedule(verb, s) == nil {
			s.Verbs = append(s.Verbs, verb)
		}
	}
	if s.Last, err = tx.openScheduleRun(s); s.Last == nil && err == nil {
		s.Last, err = tx.latestScheduleRun(s)
	}
	if s.Last == nil || err != nil {
		return err
	}
	s.Last.Reply = clip(s.Last.Reply, maxSummaryChars)
	return tx.explainScheduleRun(s.Last)
}

// explainScheduleRun says why a run has not started.
func (tx *tx) explainScheduleRun(run *ScheduleRun) error {
	if run.Status != ScheduleRunPending {
		return nil
	}
	message, err := tx.explained(run.Message)
	run.Why = message.Why
	return err
}

// line says a schedule in English.
func (s Schedule) line() string {
	line := fmt.Sprintf("%s %s, %s, to %s", s.ID, s.Status, s.Rule, s.Session)
	if next := s.NextAt.Local(); !next.IsZero() {
		if zone, err := parseZone(s.Rule.Zone); s.Rule.Zone != "" && err == nil {
			next = next.In(zone)
		}
		line += ", next " + next.Format("2006-01-02 15:04 MST")
	}
	return line + ": " + clip(s.Text, 80)
}
