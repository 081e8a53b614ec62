package core

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"
)

const (
	// A smaller step back only delays what is due by as much.
	clockSlack = time.Minute
	// As in cron, a larger step back corrects a clock that was wrong, and does not repeat an hour.
	clockCorrection = 3 * time.Hour

	clockIncident = "clock-set-back"
)

// clockWatch notices a clock that was set back. One that jumps ahead cannot be told from a machine
// that slept, and needs nothing: what has fallen due is done.
type clockWatch struct {
	mutex sync.Mutex
	// seen is the latest time that the clock is known to have shown.
	seen time.Time
}

// recall counts the time of the last event, which an earlier server may have written.
func (c *clockWatch) recall(tables Tables) error {
	last, err := tables.Events.List(EventFilter{}, Window{Limit: 1})
	if len(last.Items) > 0 && last.Items[0].At.After(c.seen) {
		c.seen = last.Items[0].At
	}
	return err
}

// watchClock keeps work from waiting for times that were set before the clock went back.
func (e *engine) watchClock(ctx context.Context) error {
	e.clock.mutex.Lock()
	defer e.clock.mutex.Unlock()
	err := e.Storage.Read(ctx, e.clock.recall)
	now, seen := e.now(), e.clock.seen
	if err == nil && seen.Sub(now) > clockSlack {
		err = e.commit(ctx, system(), func(tx *tx) error { return tx.followClockBack(seen) })
	}
	if err == nil {
		e.clock.seen = now
	}
	return err
}

func (tx *tx) followClockBack(from time.Time) error {
	detail := fmt.Sprintf("the server's clock went back from %s; the log keeps its order, but not all of its times are right", from.Format(time.RFC3339))
	incident, err := tx.raiseIncident(clockIncident, detail, LevelLog)
	if err != nil {
		return err
	}
	if err := cmp.Or(tx.endBackOffs(from), tx.rewindSchedules(from)); err != nil {
		return err
	}
	return tx.recoverIncident(incident, "what waited to be tried again is tried now")
}

func (tx *tx) endBackOffs(from time.Time) error {
	if err := cmp.Or(tx.retryMessagesDueBy(from.Add(time.Hour)), tx.Channels.HurryPosts(tx.now)); err != nil {
		return err
	}
	tx.afterCommit(tx.engine.due.raise)
	sessions, err := tx.sessions(false, Window{})
	for i := 0; err == nil && i < len(sessions.Items); i++ {
		if session := &sessions.Items[i]; !session.WakeAt.IsZero() {
			session.WakeAt = tx.now
			err = tx.Sessions.Update(session)
		}
	}
	return err
}

// rewindSchedules does not trust a clock that shows a time before the schedule was made.
func (tx *tx) rewindSchedules(from time.Time) error {
	if from.Sub(tx.now) <= clockCorrection {
		return nil
	}
	return tx.eachSchedule(ScheduleFilter{Statuses: []ScheduleStatus{ScheduleActive}}, func(s *Schedule) error {
		next, err := tx.dueTimesOf(s.Rule)
		if err != nil || s.Rule.Kind == ScheduleOnce || tx.now.Before(s.Created.At) {
			return err
		}
		s.NextAt = next(tx.now)
		return tx.Schedules.Update(s)
	})
}
