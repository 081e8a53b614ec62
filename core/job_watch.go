package core

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

const (
	noticeLogLines = 12
	noticeLogBytes = 400
	// A job that has left the queue is unknown once accounting has failed this many polls running.
	accountingTries = 5
)

// jobWatch follows the linked jobs through the scheduler's polls.
type jobWatch struct {
	engine    *engine
	scheduler ClusterWatcher
	// polled is the time of the last poll that was taken in, and failures counts by job.
	polled   time.Time
	failures map[string]int
}

// takeIn brings the linked jobs up to date with a poll of the queue, and links those whose comment asks for it.
func (w *jobWatch) takeIn(ctx context.Context, rows []Job, at time.Time) error {
	live, err := w.engine.liveJobs(ctx)
	if err != nil {
		return err
	}
	for _, was := range live {
		// A poll that began before the job was last seen may not have it yet.
		if was.SeenAt.After(at) {
			continue
		}
		if err := w.follow(ctx, &was, rowsOf(was.ID, rows)); err != nil {
			return err
		}
	}
	for _, job := range foldAll(rows) {
		if err := w.linkByComment(ctx, &job); err != nil {
			return err
		}
	}
	w.polled = at
	return nil
}

func (e *engine) liveJobs(ctx context.Context) ([]Job, error) {
	list, err := JobService{e}.List(ctx, system(), JobList{Page: Page{Limit: new(0)}})
	return list.Items, err
}

func (w *jobWatch) follow(ctx context.Context, was *Job, rows []Job) error {
	// An id that was used again has a later time of submission. So has a job that was requeued,
	// but it keeps its name.
	another := func(row Job) bool {
		return row.SubmittedAt.After(was.SubmittedAt) && row.Name != "" && was.Name != "" && row.Name != was.Name
	}
	rows = slices.DeleteFunc(rows, another)
	now := was.updated(rows)
	if now.Status == JobUnknown || (now.Tally[JobUnknown] > 0 && !now.Status.Live()) {
		accounted, err := w.scheduler.Accounted(ctx, was.ID)
		if w.failures[was.ID]++; err != nil && w.failures[was.ID] < accountingTries {
			return nil
		}
		accounted = slices.DeleteFunc(rowsOf(was.ID, accounted), func(row Job) bool {
			return slices.ContainsFunc(rows, func(queued Job) bool { return queued.ID == row.ID }) || row.SubmittedAt.Before(was.SubmittedAt)
		})
		// Accounting can lag behind the queue.
		if slices.ContainsFunc(accounted, func(row Job) bool { return row.Status.Live() }) && w.failures[was.ID] < accountingTries {
			return nil
		}
		now = was.updated(append(rows, slices.DeleteFunc(accounted, func(row Job) bool { return row.Status.Live() })...))
	}
	delete(w.failures, was.ID)
	tail := ""
	if now.Status != was.Status {
		tail = w.engine.tailIfNews(ctx, &now)
	}
	return w.engine.commit(ctx, system(), func(tx *tx) error {
		current, err := tx.Jobs.Find(was.ID, was.SubmittedAt)
		if err != nil {
			return err
		}
		now.Cancellation = current.Cancellation
		return tx.recordJob(current, &now, tail)
	})
}

// linkByComment takes wb:T-14, or wb:NAME:T-14 where one person has several workbenches.
func (w *jobWatch) linkByComment(ctx context.Context, job *Job) error {
	e := w.engine
	for word := range strings.FieldsSeq(strings.ToLower(strings.NewReplacer(",", " ", ";", " ").Replace(job.Comment))) {
		if name, found := strings.CutPrefix(word, "wb:"); found && job.Task == 0 {
			job.Task, _ = parseTaskID(strings.TrimPrefix(name, strings.ToLower(e.About.Name)+":"))
		}
	}
	if job.Task == 0 {
		return nil
	}
	wanted := func(tx *tx) (bool, error) {
		earlier, err := tx.Jobs.Find(job.ID, time.Time{})
		if err != nil || (earlier != nil && (earlier.Status.Live() || earlier.SubmittedAt.Equal(job.SubmittedAt) || !job.SubmittedAt.After(earlier.SeenAt))) {
			return false, err
		}
		t, err := tx.Tasks.Get(job.Task)
		return t != nil && t.Status.Open() && !job.SubmittedAt.Before(t.CreatedAt.Truncate(time.Second)), err
	}
	if link, err := read(ctx, e, system(), mayRead, "link a job", wanted); err != nil || !link {
		return err
	}
	tail := e.tailIfNews(ctx, job)
	return e.commit(ctx, system(), func(tx *tx) error {
		if link, err := wanted(tx); err != nil || !link {
			return err
		}
		return tx.recordJob(nil, job, tail)
	})
}

// tailIfNews reads the end of an ended job's log, for the notice. It is read before the
// transaction, which does no I/O.
func (e *engine) tailIfNews(ctx context.Context, job *Job) string {
	scheduler, ok := e.Cluster.(ClusterWatcher)
	if !ok || job.Status.Live() || job.LogPath == "" {
		return ""
	}
	text, err := scheduler.Tail(ctx, job.LogPath, noticeLogLines)
	if err != nil {
		return "Its log could not be read: " + err.Error()
	}
	if text = strings.TrimSpace(text); len(text) > noticeLogBytes {
		text = "…" + strings.ToValidUTF8(text[len(text)-noticeLogBytes:], "")
	}
	return "Its log (`wb job log " + job.ID + "`) ends:\n" + orNone(text)
}

// recordJob stores a linked job, and tells its task's session if it has just ended or got stuck.
// was is nil for a new link.
func (tx *tx) recordJob(was, job *Job, tail string) error {
	if err := tx.Jobs.Put(job); err != nil {
		return err
	}
	if was == nil {
		tx.emitJob(job, "linked")
	} else if was.Status == job.Status {
		return nil
	} else if job.Status.Live() {
		tx.emitJob(job, "changed")
	}
	if job.Status == JobPending || job.Status == JobRunning {
		return nil
	}
	t, err := tx.task(job.Task)
	if err != nil {
		return err
	}
	expected := job.Status == JobCancelled && ((was != nil && was.Status == JobStuck) || (job.Cancellation != nil && job.Cancellation.ByID == t.AssigneeID))
	if t.Status.Open() && !expected {
		n := t.notice(NoticeJob, strings.TrimSpace(job.outcome()+". "+tail))
		n.From, n.Level, n.Once = SystemName, LevelTask, fmt.Sprint("job ", job.ID, " ", job.SubmittedAt.Unix(), " ", job.Status)
		tx.notify(n)
	}
	if job.Status.Live() {
		return nil
	}
	tx.emitJob(job, "ended")
	if !t.Stale {
		t.heardFrom(tx.now)
	}
	if err := tx.Tasks.Update(t); err != nil {
		return err
	}
	return tx.Tasks.AddRecord(t, TaskRecord{Stamp: Stamp{By: SystemName, At: tx.now}, Kind: "job", Attempt: t.Attempt, Text: job.outcome()})
}

func (tx *tx) emitJob(job *Job, kind string) {
	tx.emit(Event{Kind: "job." + kind, Subject: job.ID, Task: job.Task, Summary: job.outcome()})
}

// outcome says in English how a job stands.
func (j *Job) outcome() string {
	parts := []string{fmt.Sprintf("job %s %q is %s", j.ID, clip(j.Name, 40), strings.ReplaceAll(string(j.Status), "_", " "))}
	switch {
	case j.Status == JobStuck:
		parts[0] += " and can never start: " + j.Reason
	case j.Status == JobUnknown:
		parts[0] += ": " + j.Reason
	case j.State != "" && !strings.EqualFold(j.State, string(j.Status)):
		parts[0] += " (" + j.State + ")"
	}
	if j.ExitCode != nil {
		parts = append(parts, fmt.Sprint("exit code ", *j.ExitCode))
	}
	if j.Signal != 0 {
		parts = append(parts, fmt.Sprint("signal ", j.Signal))
	}
	if j.Seconds != nil && !j.Status.Live() {
		parts = append(parts, "ran "+(time.Duration(*j.Seconds)*time.Second).String())
	}
	for _, status := range slices.Sorted(maps.Keys(j.Tally)) {
		parts = append(parts, fmt.Sprint(j.Tally[status], " ", status))
	}
	return strings.Join(parts, ", ")
}
