package core

import (
	"context"
	"slices"
	"strings"
	"time"
)

// Accept accepts reported work on the strength of evidence, and records its integration. A task with a
// check or a wb branch stays done until a bridge has checked and merged it.
func (s TaskService) Accept(ctx context.Context, actor Actor, in TaskAccept) (TaskChange, error) {
	return s.useVerb(ctx, actor, in.verb(), in.ID, in, func(tx *tx, t *Task) ([]TaskBrief, error) {
		return tx.accept(t, in.AcceptTerms)
	})
}

// AcceptMany accepts several tasks on the same terms, or none of them.
func (s TaskService) AcceptMany(ctx context.Context, actor Actor, in TaskAcceptMany) (List[TaskChange], error) {
	return write(ctx, s.engine, actor, mayJudge, verbAccept.action(), in, func(tx *tx) (list List[TaskChange], err error) {
		ids, err := tx.taskIDs("tasks to accept", in.IDs)
		if err != nil {
			return list, err
		}
		if len(ids) == 0 {
			return list, Errorf(Invalid, "name at least one task to accept")
		}
		var changes []TaskChange
		for _, id := range ids {
			t, err := tx.task(id)
			if err != nil {
				return list, err
			}
			if err := tx.permit(in.verb(), t); err != nil {
				return list, err
			}
			ready, err := tx.accept(t, in.AcceptTerms)
			if err != nil {
				return list, err
			}
			changes = append(changes, TaskChange{Task: *t, BecameReady: ready})
		}
		return sequenced(tx, wholeList(changes), nil)
	})
}

func (tx *tx) accept(t *Task, terms AcceptTerms) ([]TaskBrief, error) {
	evidence, err := requiredText("evidence (what you checked, and what you saw)", terms.Evidence)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(terms.Into) != "" {
		if terms.NoMerge {
			return nil, Errorf(Invalid, "work cannot both go into a version and have no merge; choose one")
		}
		if t.Version, err = tx.plannedVersion(terms.Into, "accept work into it"); err != nil {
			return nil, err
		}
	}
	intent := &Intent{Stamp: tx.stamp(), Evidence: evidence, NoMerge: terms.NoMerge, Override: terms.Override}
	if terms.Override {
		if err := tx.override(t); err != nil {
			return nil, err
		}
	}
	if t.waitsForBridge(intent) {
		return nil, tx.intend(t, intent)
	}
	return tx.completeAcceptance(t, intent, nil)
}

func (terms AcceptTerms) verb() verb {
	if terms.Override {
		return verbOverride
	}
	return verbAccept
}

// Reject sends reported work back to its holder as a new attempt, or frees it if the holder is archived.
func (s TaskService) Reject(ctx context.Context, actor Actor, in TaskReason) (TaskChange, error) {
	return s.useVerb(ctx, actor, verbReject, in.ID, in, func(tx *tx, t *Task) ([]TaskBrief, error) {
		why, err := requiredText("why", in.Why)
		if err != nil {
			return nil, err
		}
		return nil, tx.reject(t, why)
	})
}

func (tx *tx) reject(t *Task, why string) error {
	if err := tx.withdrawRuns(t, "the report was rejected"); err != nil {
		return err
	}
	t.Attempt++
	t.Report, t.ETA, t.OverdueAt = nil, time.Time{}, time.Time{}
	t.moveTo(TaskDoing, tx.now)
	if t.AssigneeID != 0 {
		holder, err := tx.session(t.AssigneeID)
		if err != nil {
			return err
		}
		if holder.Status == SessionArchived {
			t.free(tx.now)
		}
	}
	return tx.record(t, "rejected", why)
}

// Cancel gives up an open task. What needs it stays held up.
func (s TaskService) Cancel(ctx context.Context, actor Actor, in TaskReason) (TaskChange, error) {
	return s.useVerb(ctx, actor, verbCancel, in.ID, in, func(tx *tx, t *Task) ([]TaskBrief, error) {
		why, err := cleanText("why", in.Why)
		if err != nil {
			return nil, err
		}
		if err := tx.withdrawRuns(t, "the task was cancelled"); err != nil {
			return nil, err
		}
		t.moveTo(TaskCancelled, tx.now)
		if err := tx.record(t, "cancelled", why); err != nil {
			return nil, err
		}
		if err := tx.retireWorktree(t); err != nil {
			return nil, err
		}
		if err := tx.flagDependants(t, openStatuses(), "was cancelled"); err != nil {
			return nil, err
		}
		return tx.passOn(t)
	})
}

// Reopen makes a closed task todo again, and flags the started work that rests on it.
func (s TaskService) Reopen(ctx context.Context, actor Actor, in TaskReason) (TaskChange, error) {
	return s.useVerb(ctx, actor, verbReopen, in.ID, in, func(tx *tx, t *Task) ([]TaskBrief, error) {
		why, err := cleanText("why", in.Why)
		if err != nil {
			return nil, err
		}
		t.free(tx.now)
		if err := tx.record(t, "reopened", why); err != nil {
			return nil, err
		}
		if err := tx.flagDependants(t, slices.Concat(claimedStatuses(), []TaskStatus{TaskDone, TaskAccepted}), "was reopened"); err != nil {
			return nil, err
		}
		return tx.passOn(t)
	})
}

func (tx *tx) flagDependants(t *Task, statuses []TaskStatus, what string) error {
	return tx.eachTask(TaskFilter{Needing: t.ID, Statuses: statuses}, func(dependant *Task) error {
		return tx.record(dependant, "flagged", "its prerequisite "+t.ID.String()+" "+what)
	})
}
