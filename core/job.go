package core

import (
	"cmp"
	"slices"
	"time"
)

// JobStatus is where a scheduler's job stands.
type JobStatus string

// A stuck job is accepted but can never start as it is. An unknown one left the queue with no
// record of how it ended, which is never a success.
const (
	JobPending   JobStatus = "pending"
	JobStuck     JobStatus = "stuck"
	JobRunning   JobStatus = "running"
	JobCompleted JobStatus = "completed"
	JobFailed    JobStatus = "failed"
	JobTimedOut  JobStatus = "timed_out"
	JobCancelled JobStatus = "cancelled"
	JobUnknown   JobStatus = "unknown"
)

// Live reports whether the job is still in the scheduler's hands.
func (s JobStatus) Live() bool { return s == JobPending || s == JobStuck || s == JobRunning }

// NoticeJob tells a task's session that a job of the task's ended, or can never start.
const NoticeJob NoticeKind = "job"

// Job is one of the scheduler's, or a whole array of them.
type Job struct {
	// ID is the scheduler's: 8812, or 8812_3 for one task of an array.
	ID     string    `json:"id"`
	Status JobStatus `json:"status"`
	// State is the scheduler's own word, and Reason why the job waits or ended.
	State     string `json:"state"`
	Reason    string `json:"reason,omitempty"`
	Name      string `json:"name"`
	Task      TaskID `json:"task,omitzero"`
	Partition string `json:"partition,omitempty"`
	Nodes     string `json:"nodes,omitempty"`
	GPUs      string `json:"gpus,omitempty"`
	Comment   string `json:"comment,omitempty"`
	// ExitCode and Signal are known only of a job that completed or failed.
	ExitCode *int `json:"exit_code,omitempty"`
	Signal   int  `json:"signal,omitempty"`
	// Seconds is the run time, and LimitSeconds what it may take; absent if unknown or unlimited.
	Seconds      *int64    `json:"seconds,omitempty"`
	LimitSeconds *int64    `json:"limit_seconds,omitempty"`
	SubmittedAt  time.Time `json:"submitted_at,omitzero"`
	// StartAt is when it started or, while it waits, when the scheduler expects it to.
	StartAt time.Time `json:"start_at,omitzero"`
	LogPath string    `json:"log_path,omitempty"`
	// Array is the array that it belongs to, and Count how many of its tasks a waiting range stands for.
	Array string `json:"array,omitempty"`
	Count int    `json:"count,omitempty"`
	// Tally counts the tasks of a folded array by status, and Parts are those tasks.
	Tally map[JobStatus]int `json:"tally,omitempty"`
	Parts []Job             `json:"parts,omitempty"`
	// SeenAt is when the scheduler last told of it.
	SeenAt time.Time `json:"seen_at,omitzero"`
	// Cancellation is who asked wb to cancel it.
	Cancellation *Stamp `json:"cancellation,omitempty"`
	// Verbs lists what the caller could do now, of link and cancel, where jobs or the cluster are listed or shown.
	Verbs []string `json:"verbs,omitempty"`
}

// JobBrief is what a task's row says of a job.
type JobBrief struct {
	ID     string    `json:"id"`
	Status JobStatus `json:"status"`
}

// JobLink ties a job to a task.
type JobLink struct {
	ID   string `json:"id"`
	Task string `json:"task"`
}

// JobList chooses linked jobs, newest first: the live ones, unless All or Task is set.
type JobList struct {
	Page
	Task string `json:"task,omitempty"`
	All  bool   `json:"all,omitempty"`
}

// JobLogQuery asks for the end of a job's log.
type JobLogQuery struct {
	ID    string `json:"id"`
	Lines int    `json:"lines,omitempty" doc:"40 if absent; at most the last 256 KiB are read"`
}

// JobLog is the end of a job's log.
type JobLog struct {
	ID   string `json:"id"`
	Path string `json:"path"`
	Text string `json:"text"`
}

// rowsOf picks the scheduler's rows that make up a job or an array.
func rowsOf(id string, rows []Job) []Job {
	return slices.DeleteFunc(slices.Clone(rows), func(row Job) bool { return row.ID != id && row.Array != id })
}

// fold makes one job of some rows. An array is live while any task is, and otherwise as bad as its worst.
func fold(id string, rows []Job) Job {
	if len(rows) == 1 && rows[0].ID == id {
		return rows[0]
	}
	order := []JobStatus{JobRunning, JobPending, JobStuck, JobFailed, JobTimedOut, JobCancelled, JobUnknown, JobCompleted}
	job := slices.MinFunc(rows, func(a, b Job) int { return cmp.Compare(slices.Index(order, a.Status), slices.Index(order, b.Status)) })
	job.ID, job.Array, job.Count, job.Parts, job.Tally = id, "", 0, rows, map[JobStatus]int{}
	for _, row := range rows {
		job.Tally[row.Status] += max(row.Count, 1)
		if row.Seconds != nil && (job.Seconds == nil || *row.Seconds > *job.Seconds) {
			job.Seconds = row.Seconds
		}
		if !row.SubmittedAt.IsZero() && (job.SubmittedAt.IsZero() || row.SubmittedAt.Before(job.SubmittedAt)) {
			job.SubmittedAt = row.SubmittedAt
		}
	}
	return job
}

// foldAll folds every array, and puts live jobs first, then the newest.
func foldAll(rows []Job) []Job {
	groups := map[string][]Job{}
	for _, row := range rows {
		id := cmp.Or(row.Array, row.ID)
		groups[id] = append(groups[id], row)
	}
	jobs := make([]Job, 0, len(groups))
	for id, group := range groups {
		jobs = append(jobs, fold(id, group))
	}
	sortJobs(jobs)
	return jobs
}

func sortJobs(jobs []Job) {
	place := func(j Job) int {
		return cmp.Or(map[JobStatus]int{JobStuck: 1, JobRunning: 2, JobPending: 3}[j.Status], 4)
	}
	slices.SortFunc(jobs, func(a, b Job) int {
		return cmp.Or(cmp.Compare(place(a), place(b)), b.SubmittedAt.Compare(a.SubmittedAt), cmp.Compare(len(b.ID), len(a.ID)), cmp.Compare(b.ID, a.ID))
	})
}

func size(rows []Job) (tasks int) {
	for _, row := range rows {
		tasks += max(row.Count, 1)
	}
	return tasks
}

func (j *Job) rows() []Job {
	if j.Parts != nil {
		return j.Parts
	}
	return []Job{*j}
}

// updated gives a linked job as some newer rows show it. The scheduler forgets a task some minutes
// after it ends, so one that ended earlier is kept, and one that is simply gone is unknown.
func (j *Job) updated(newer []Job) Job {
	rows := slices.Clone(newer)
	for _, old := range j.rows() {
		i := slices.IndexFunc(rows, func(row Job) bool { return row.ID == old.ID })
		switch {
		case i >= 0:
			rows[i].Name, rows[i].LogPath = cmp.Or(rows[i].Name, old.Name), cmp.Or(rows[i].LogPath, old.LogPath)
		case !old.Status.Live() && old.Status != JobUnknown:
			rows = append(rows, old)
		}
	}
	if missing := size(j.rows()) - size(rows); missing > 0 {
		gone := Job{ID: j.ID, Status: JobUnknown, Reason: "it left the queue, and no accounting says how it ended", Name: j.Name, LogPath: j.LogPath}
		if j.Parts != nil {
			gone.ID, gone.Array, gone.Count = j.ID+"_?", j.ID, missing
		}
		rows = append(rows, gone)
	}
	job := fold(j.ID, rows)
	job.Task, job.SubmittedAt, job.Cancellation, job.Name = j.Task, j.SubmittedAt, j.Cancellation, cmp.Or(job.Name, j.Name)
	return job
}
