package core

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
)

const defaultLogLines = 40

// JobService holds the use cases of the scheduler's jobs.
type JobService struct{ engine *engine }

// List gives a page of the jobs that are linked to tasks.
func (s JobService) List(ctx context.Context, actor Actor, in JobList) (List[Job], error) {
	return read(ctx, s.engine, actor, mayRead, "list jobs", func(tx *tx) (list List[Job], err error) {
		window, err := in.window()
		if err != nil {
			return list, err
		}
		var task TaskID
		if strings.TrimSpace(in.Task) != "" {
			if task, err = parseTaskID(in.Task); err != nil {
				return list, err
			}
		}
		list, err = tx.Jobs.List(!in.All && task == 0, task, window)
		if err == nil {
			err = tx.presentJobs(list.Items)
		}
		return sequenced(tx, list, err)
	})
}

// Show gives a job as the scheduler last told of it, or as wb recorded its end.
func (s JobService) Show(ctx context.Context, actor Actor, in Ref) (Job, error) {
	job, err := s.lookUp(ctx, actor, in)
	if err != nil {
		return job, err
	}
	return read(ctx, s.engine, actor, mayRead, "read a job", func(tx *tx) (Job, error) {
		shown := []Job{job}
		err := tx.presentJobs(shown)
		return shown[0], err
	})
}

func (s JobService) lookUp(ctx context.Context, actor Actor, in Ref) (Job, error) {
	if err := actor.require(mayRead, "read a job"); err != nil {
		return Job{}, err
	}
	id, err := parseJobID(in.ID)
	if err != nil {
		return Job{}, err
	}
	view, err := ViewService(s).Cluster(ctx, actor, None{})
	if err != nil {
		return Job{}, err
	}
	array, _, _ := strings.Cut(id, "_")
	linked, err := s.linked(ctx, actor, array)
	if linked != nil {
		view.Jobs = append(view.Jobs, *linked)
	}
	for _, job := range view.Jobs {
		if job.ID == id {
			return job, err
		}
		if i := slices.IndexFunc(job.Parts, func(part Job) bool { return part.ID == id }); i >= 0 {
			return job.Parts[i], err
		}
	}
	return s.find(ctx, id)
}

func (s JobService) linked(ctx context.Context, actor Actor, id string) (*Job, error) {
	return read(ctx, s.engine, actor, mayRead, "read a job", func(tx *tx) (*Job, error) { return tx.Jobs.Find(id, time.Time{}) })
}

// find asks the scheduler about a job now.
func (s JobService) find(ctx context.Context, id string) (Job, error) {
	scheduler, err := s.scheduler()
	if err != nil {
		return Job{}, err
	}
	rows, err := scheduler.Queued(ctx, id)
	if rows = rowsOf(id, rows); err == nil && len(rows) == 0 {
		rows, err = scheduler.Accounted(ctx, id)
	}
	if rows = rowsOf(id, rows); err != nil || len(rows) == 0 {
		return Job{}, cmp.Or(err, Errorf(NotFound, "the scheduler knows no job %s of this user's; see `wb cluster`", id))
	}
	return fold(id, rows), nil
}

func (s JobService) scheduler() (ClusterWatcher, error) {
	if watcher, ok := s.engine.Cluster.(ClusterWatcher); ok {
		return watcher, nil
	}
	return nil, Errorf(Unsupported, "this server watches no scheduler")
}

// Link ties a job to a task, whose session is then told once when it ends. Linking it again changes nothing.
func (s JobService) Link(ctx context.Context, actor Actor, in JobLink) (Job, error) {
	if err := actor.require(mayWork, "link a job"); err != nil {
		return Job{}, err
	}
	id, err := parseJobID(in.ID)
	if err != nil {
		return Job{}, err
	}
	job, err := s.find(ctx, id)
	if err != nil {
		return Job{}, err
	}
	tail := s.engine.tailIfNews(ctx, &job)
	return write(ctx, s.engine, actor, mayWork, "link a job", in, func(tx *tx) (Job, error) {
		t, err := tx.findTask(in.Task)
		if err != nil {
			return Job{}, err
		}
		if !t.assignedTo(actor) {
			if err := actor.require(mayPlan, "link a job to "+t.ID.String()+", which is not its own"); err != nil {
				return Job{}, err
			}
		}
		earlier, err := tx.Jobs.Find(job.ID, job.SubmittedAt)
		switch {
		case err != nil:
			return Job{}, err
		case earlier != nil && earlier.Task != t.ID:
			return Job{}, Errorf(Conflict, "job %s is linked to %s already", job.ID, earlier.Task)
		case earlier != nil:
			return *earlier, nil
		case !t.Status.Open():
			return Job{}, Errorf(Conflict, "%s is %s, so nobody waits for a job of its", t.ID, t.Status)
		}
		job.Task = t.ID
		return job, tx.recordJob(nil, &job, tail)
	})
}

// Log gives the end of a job's log. For an array that is the log of the task which its status comes from.
func (s JobService) Log(ctx context.Context, actor Actor, in JobLogQuery) (JobLog, error) {
	job, err := s.lookUp(ctx, actor, Ref{ID: in.ID})
	if err != nil {
		return JobLog{}, err
	}
	scheduler, err := s.scheduler()
	if err != nil {
		return JobLog{}, err
	}
	if in.Lines < 0 {
		return JobLog{}, Errorf(Invalid, "lines cannot be negative")
	}
	if job.LogPath == "" {
		return JobLog{}, Errorf(NotFound, "the scheduler names no log for job %s, which is %s", job.ID, job.Status)
	}
	text, err := scheduler.Tail(ctx, job.LogPath, cmp.Or(in.Lines, defaultLogLines))
	return JobLog{ID: job.ID, Path: job.LogPath, Text: text}, err
}

// Cancel asks the scheduler to cancel a linked job, where the config allows that. The job stays
// live until the scheduler says otherwise.
func (s JobService) Cancel(ctx context.Context, actor Actor, in Ref) (Job, error) {
	job, err := read(ctx, s.engine, actor, mayWork, "cancel a job", func(tx *tx) (Job, error) { return valueOf(tx.cancellable(in.ID)) })
	if err != nil || !job.Status.Live() {
		return job, err
	}
	scheduler, err := s.engine.canceller()
	if err == nil {
		err = scheduler.Cancel(ctx, job.ID)
	}
	if err != nil {
		return Job{}, err
	}
	return write(ctx, s.engine, actor, mayWork, "cancel a job", in, func(tx *tx) (Job, error) {
		job, err := tx.cancellable(in.ID)
		if err != nil {
			return Job{}, err
		}
		job.Cancellation = new(tx.stamp())
		tx.emitJob(job, "cancelling")
		return *job, tx.Jobs.Put(job)
	})
}

func (tx *tx) cancellable(text string) (*Job, error) {
	id, err := parseJobID(text)
	if err != nil {
		return nil, err
	}
	job, err := tx.Jobs.Find(id, time.Time{})
	if err != nil || job == nil {
		return nil, cmp.Or(err, Errorf(NotFound, "job %s is not linked to a task, and wb cancels no other; see `wb job list`", id))
	}
	return job, tx.requireOwnJob(job)
}

// parseJobID lets through only digits, so that an id is never an option or a list to the scheduler's tools.
func parseJobID(text string) (string, error) {
	id, _, _ := strings.Cut(strings.TrimSpace(text), ";") // sbatch --parsable adds ";cluster".
	array, index, isPart := strings.Cut(id, "_")
	digits := func(s string) bool { return s != "" && len(s) <= 12 && strings.Trim(s, "0123456789") == "" }
	if !digits(array) || (isPart && !digits(index)) {
		return "", Errorf(Invalid, "%q is not a job's id; write it as 8812, or 8812_3 for one task of an array", clip(text, 40))
	}
	return id, nil
}
