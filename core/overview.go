package core

import (
	"context"
	"slices"
)

const (
	overviewRows   = 50
	overviewEvents = 20
)

// ViewService holds the views that both screens show.
type ViewService struct{ engine *engine }

// Status gives the workbench's state, and who the caller is. Any valid token may ask.
func (s ViewService) Status(ctx context.Context, actor Actor, _ None) (Status, error) {
	e := s.engine
	return read(ctx, e, actor, mayAskStatus, "read the status", func(tx *tx) (status Status, err error) {
		status = Status{About: e.About, Position: Position{Epoch: e.epoch}, StartedAt: e.startedAt, Caller: actor.Caller}
		if status.Seq, err = tx.Events.Seq(); err != nil {
			return status, err
		}
		if status.Bridges = []Bridge{}; actor.Role == RoleConsult {
			return status, nil
		}
		if status.Paused, err = tx.Sessions.AllPaused(); err != nil {
			return status, err
		}
		open, err := tx.Decisions.List(cardsForThePerson(), Window{Limit: 1})
		if status.Decisions = open.Total; err != nil {
			return status, err
		}
		if status.Bridges, err = tx.Bridges.List(); err != nil {
			return status, err
		}
		status.Tasks, err = tx.totalCounts()
		return status, err
	})
}

// Seen records how far the person has looked.
func (s ViewService) Seen(ctx context.Context, actor Actor, in OverviewSeen) (None, error) {
	return write(ctx, s.engine, actor, mayOwn, "mark changes as seen", in, func(tx *tx) (None, error) {
		seq, err := tx.Events.Seq()
		if err != nil {
			return None{}, err
		}
		return None{}, tx.Events.MarkSeen(min(in.Seq, seq))
	})
}

// Overview gives the first tab.
func (s ViewService) Overview(ctx context.Context, actor Actor, in OverviewQuery) (Overview, error) {
	return readWithSkeleton(ctx, s.engine, actor, "read the overview", func(tx *tx, k *skeleton) (view Overview, err error) {
		view.Seq = k.seq
		if view.Changes, err = tx.changes(in.After); err != nil {
			return view, err
		}
		if view.Versions, err = tx.versionsWithProgress(k); err != nil {
			return view, err
		}
		view.Versions = slices.DeleteFunc(view.Versions, func(v Version) bool { return v.Status == VersionReleased })
		if view.Tasks, err = tx.totalCounts(); err != nil {
			return view, err
		}
		sessions, err := tx.sessions(false, Window{})
		if err != nil {
			return view, err
		}
		view.Sessions = sessions.Items
		if view.Claimed, _, err = tx.briefs(TaskFilter{Statuses: claimedStatuses()}, overviewRows); err != nil {
			return view, err
		}
		if view.Bridges, err = tx.Bridges.List(); err != nil {
			return view, err
		}
		if view.Usage, err = tx.usageSummary(); err != nil {
			return view, err
		}
		if err = tx.needsYou(&view); err != nil {
			return view, err
		}
		waiting := hostAttention(view.Sessions)
		view.NeedsYou, view.NeedsYouTotal = slices.Insert(view.NeedsYou, 0, waiting...), view.NeedsYouTotal+len(waiting)
		view.Problems, err = tx.problems(view.Sessions, view.Bridges)
		return view, err
	})
}

func (tx *tx) totalCounts() (total TaskCounts, err error) {
	byVersion, err := tx.Tasks.Counts()
	for _, c := range byVersion {
		total = TaskCounts{
			Total: total.Total + c.Total, Todo: total.Todo + c.Todo, Ready: total.Ready + c.Ready, Doing: total.Doing + c.Doing,
			Blocked: total.Blocked + c.Blocked, Done: total.Done + c.Done, Accepted: total.Accepted + c.Accepted, Cancelled: total.Cancelled + c.Cancelled,
		}
	}
	return total, err
}

func (tx *tx) changes(since *int64) (changes Changes, err error) {
	if since != nil {
		changes.After = *since
	} else if changes.After, err = tx.Events.Seen(); err != nil {
		return changes, err
	}
	list, err := tx.Events.List(EventFilter{
		After: changes.After, NotActor: OwnerName,
		Kinds: []string{"task", "version", "decision", "spec.approved", "pipeline.completed", "pipeline.failed"},
		// These are steps on the way to a change, and would crowd the changes out.
		NotKinds: []string{"task.starting", "task.worktree", "task.diff", "task.checking", "task.run"},
	}, Window{Limit: overviewEvents})
	slices.Reverse(list.Items)
	changes.Total, changes.Latest = list.Total, list.Items
	return changes, err
}
