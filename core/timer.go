package core

import (
	"context"
	"slices"
	"sync"
	"time"
)

// The timer looks at least this often, since the clock can jump and the machine can sleep.
const longestNap = time.Minute

// dueWork is work that falls due at a stored time.
type dueWork struct {
	// next is the earliest such time, or zero.
	next func(Tables) (time.Time, error)
	run  func(*tx) error
}

func allDueWork() []dueWork {
	return slices.Concat([]dueWork{
		{func(t Tables) (time.Time, error) { return t.Tasks.NextStale() }, (*tx).flagStaleClaims},
		{func(t Tables) (time.Time, error) { return t.Messages.NextRetry() }, (*tx).retryMessages},
		{func(t Tables) (time.Time, error) { return t.Tasks.NextOverdue() }, (*tx).tellOfPassedETAs},
		{func(t Tables) (time.Time, error) { return t.Messages.NextTimeout() }, (*tx).timeOutMessages},
		{func(t Tables) (time.Time, error) { return t.Decisions.NextExpiry() }, (*tx).expireDecisions},
		{func(t Tables) (time.Time, error) { return t.Bridges.NextAlarm() }, (*tx).raiseBridgeAlarms},
		{func(t Tables) (time.Time, error) { return t.Incidents.NextRise() }, (*tx).raiseIncidentLevels},
		{func(t Tables) (time.Time, error) { return t.Notices.NextSkip() }, (*tx).hurryEscalations},
		{func(t Tables) (time.Time, error) { return t.Sessions.NextDue() }, (*tx).attendSessions},
		{func(t Tables) (time.Time, error) { return t.Sessions.NextRelease() }, (*tx).liftHolds},
	}, dueRuns(), duePipelines(), dueSchedules())
}

// Run does work as it falls due, watches the cluster and sends posts, until ctx ends.
func (w *Workbench) Run(ctx context.Context) {
	e := w.engine
	var watching sync.WaitGroup
	defer watching.Wait()
	watching.Go(func() { e.watchCluster(ctx) })
	watching.Go(func() { e.sendPosts(ctx) })
	watching.Go(func() { e.readSkeleton(ctx) })
	var swept time.Time
	for {
		changed, nap := e.due.next(), longestNap
		next, err := w.RunDue(ctx)
		// The day is measured as it passes, so that a clock that jumps ahead does not sweep keys that are in use.
		if err == nil && time.Since(swept) > 24*time.Hour {
			swept = time.Now()
			err = e.commit(ctx, system(), func(tx *tx) error { return tx.Keys.DeleteBefore(tx.now.Add(-keyRetention)) })
		}
		if err != nil && ctx.Err() == nil {
			e.Log.Error("do work that is due", "error", err)
		} else if !next.IsZero() {
			nap = min(nap, next.Sub(e.now()))
		}
		select {
		case <-ctx.Done():
			return
		case <-changed:
		case <-time.After(nap):
		}
	}
}

// RunDue does the work that is due by the workbench's clock, and says when more will be, or zero.
func (w *Workbench) RunDue(ctx context.Context) (time.Time, error) {
	e := w.engine
	var earliest time.Time
	if err := e.watchDisk(ctx); err != nil && ctx.Err() == nil {
		e.Log.Error("watch the database's disk", "error", err)
	}
	if err := e.watchClock(ctx); err != nil {
		return time.Time{}, err
	}
	for _, work := range allDueWork() {
		var next time.Time
		look := func(tables Tables) (err error) {
			next, err = work.next(tables)
			return err
		}
		err := e.Storage.Read(ctx, look)
		if err == nil && !next.IsZero() && !next.After(e.now()) {
			err = e.commit(ctx, system(), func(tx *tx) error {
				if err := work.run(tx); err != nil {
					return err
				}
				return look(tx.Tables)
			})
		}
		if err != nil {
			return time.Time{}, err
		}
		if !next.IsZero() && (earliest.IsZero() || next.Before(earliest)) {
			earliest = next
		}
	}
	return earliest, nil
}

// dueIn is a time for the timer to act on.
func (tx *tx) dueIn(wait time.Duration) time.Time {
	if wait < longestNap {
		tx.afterCommit(tx.engine.due.raise)
	}
	return tx.now.Add(wait)
}
