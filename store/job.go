package store

import (
	"time"

	"wb/core"
)

type jobs struct{ *conn }

type numberedJob struct {
	core.Job
	serial int64
}

func jobColumns(j *numberedJob) columns { return columns{{"id", &j.serial}, {"body", asJSON{&j.Job}}} }

func (s jobs) Find(id string, submitted time.Time) (*core.Job, error) {
	found, err := first(s.conn, "jobs", jobColumns, "job = ? AND ? IN (0, submitted_at) ORDER BY id DESC", id, millis{&submitted})
	if found == nil {
		return nil, err
	}
	return &found.Job, nil
}

func (s jobs) List(live bool, task core.TaskID, window core.Window) (core.List[core.Job], error) {
	l := listingByID("jobs", jobColumns, true, func(j *numberedJob) int64 { return j.serial })
	l.where.when(live, "status IN ('pending', 'stuck', 'running')")
	l.where.when(task != 0, "task = ?", task)
	page, err := l.page(s.conn, window)
	list := core.List[core.Job]{Items: make([]core.Job, len(page.Items)), Total: page.Total, TotalCapped: page.TotalCapped, Next: page.Next}
	for i := range page.Items {
		list.Items[i] = page.Items[i].Job
	}
	return list, err
}

func (s jobs) Put(job *core.Job) error {
	const query = `INSERT INTO jobs (job, submitted_at, task, status, body) VALUES (?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET status = excluded.status, body = excluded.body`
	return s.exec(query, job.ID, millis{&job.SubmittedAt}, job.Task, job.Status, asJSON{job})
}
