package core

import (
	"cmp"
	"context"
)

const reviewRuns = 20

// CheckService holds the use cases in which a bridge works on a task's repository.
type CheckService struct{ engine *engine }

// CheckTable stores check runs, and each task's latest diff.
type CheckTable interface {
	// Put gives a new run its id.
	Put(*CheckRun) error
	// OfTask gives a task's latest runs, newest first.
	OfTask(task TaskID, limit int) ([]CheckRun, error)
	// Open gives the runs that have not ended, oldest first.
	Open() ([]CheckRun, error)
	// Merged gives one run for each bridge and repository in which work reached a branch.
	Merged(branch string) ([]CheckRun, error)
	AnyMerged(branch string) (bool, error)
	// Judged reports whether any of a task's runs came to a verdict on a check.
	Judged(TaskID) (bool, error)

	Diff(TaskID) (*Diff, error)
	// ReadingDiff reports whether a bridge has yet to give a task's diff.
	ReadingDiff(TaskID) (bool, error)
	// PutDiff with nil removes it.
	PutDiff(TaskID, *Diff) error
	// Unfinished lists the tasks whose diff or worktree waits for a bridge.
	Unfinished() ([]TaskID, error)
}

// Verify queues the check of a reported task, unless it is queued already.
func (s CheckService) Verify(ctx context.Context, actor Actor, in Ref) (CheckRun, error) {
	return write(ctx, s.engine, actor, verbVerify.need, verbVerify.action(), in, func(tx *tx) (CheckRun, error) {
		t, err := tx.findTask(in.ID)
		if err != nil {
			return CheckRun{}, err
		}
		if err := tx.permit(verbVerify, t); err != nil {
			return CheckRun{}, err
		}
		if t.Proof != ProofChecking {
			if err := tx.examine(t); err != nil {
				return CheckRun{}, err
			}
		}
		if err := tx.workQueue(); err != nil {
			return CheckRun{}, err
		}
		runs, err := tx.Checks.OfTask(t.ID, 1)
		if err != nil {
			return CheckRun{}, err
		}
		return runs[0], nil
	})
}

// Review gives a task's report with its diff, checks and jobs.
func (s CheckService) Review(ctx context.Context, actor Actor, in Ref) (Review, error) {
	return read(ctx, s.engine, actor, mayRead, "review a task", func(tx *tx) (review Review, err error) {
		t, err := tx.findTask(in.ID)
		if err != nil {
			return review, err
		}
		if review.Verbs, err = tx.verbsFor(t); err != nil {
			return review, err
		}
		review.Task = *t
		if review.Report = cmp.Or(t.Report, t.SentBack); review.Report != nil {
			if review.Diff, err = tx.Checks.Diff(t.ID); err != nil {
				return review, err
			}
		}
		if review.Checks, err = tx.Checks.OfTask(t.ID, reviewRuns); err != nil {
			return review, err
		}
		jobs, err := tx.Jobs.List(false, t.ID, Window{Limit: reviewRuns})
		review.LinkedJobs = jobs.Items
		return review, err
	})
}

// advanceChecks moves the queue on whenever a run may have become able to start.
func (tx *tx) advanceChecks(event Event) error {
	switch event.Kind {
	case "bridge.online", "task.checking", "task.checked", "task.run", "task.accepting", "task.diff":
		return tx.workQueue()
	case "workbench.restored":
		return tx.resumeAfterRestore()
	}
	return nil
}

// resumeAfterRestore picks up the git work whose orders a restore withdrew. The bridge repeats no
// merge that reached its branch. Starting an executor and removing a worktree are not tried again.
func (tx *tx) resumeAfterRestore() error {
	runs, err := tx.Checks.Open()
	for i := 0; err == nil && i < len(runs); i++ {
		runs[i].Status, runs[i].Order = CheckWaiting, ""
		err = tx.Checks.Put(&runs[i])
	}
	if err != nil {
		return err
	}
	ids, err := tx.Checks.Unfinished()
	if err != nil || len(ids) == 0 {
		return err
	}
	const why = "the workbench was restored before the bridge answered"
	return tx.eachTask(TaskFilter{IDs: ids}, func(t *Task) error {
		switch {
		case t.Worktree.is(WorktreeMaking):
			return tx.failStart(t, why)
		case t.Worktree.is(WorktreeRemoving):
			if err := tx.learnOfRemoval(t, why); err != nil {
				return err
			}
		}
		if reading, err := tx.Checks.ReadingDiff(t.ID); err != nil || !reading {
			return err
		}
		return tx.readDiff(t)
	})
}
