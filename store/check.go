package store

import "wb/core"

type checks struct{ *conn }

func checkRunColumns(r *core.CheckRun) columns {
	return columns{
		{"id", &r.ID}, {"task", &r.Task}, {"attempt", &r.Attempt}, {"integrating", &r.Integrating}, {"check_name", &r.Check},
		{"repo", &r.Repo}, {"bridge", &r.Bridge}, {"order_id", &r.Order}, {"at", millis{&r.At}},
		{"status", &r.Status}, {"branch", &r.Branch}, {"outcome", asJSON{&r.CheckOutcome}},
	}
}

func (s checks) Put(run *core.CheckRun) (err error) {
	values := checkRunColumns(run)[1:]
	if run.ID != 0 {
		return s.updateRow("check_runs", values, column{"id", run.ID})
	}
	run.ID, err = s.insertRow("check_runs", values)
	return err
}

func (s checks) OfTask(task core.TaskID, limit int) ([]core.CheckRun, error) {
	return every(s.conn, "check_runs", checkRunColumns, "task = ? ORDER BY id DESC LIMIT ?", task, limit)
}

func (s checks) Open() ([]core.CheckRun, error) {
	return every(s.conn, "check_runs", checkRunColumns, "status IN ('waiting', 'running') ORDER BY id")
}

func (s checks) Merged(branch string) ([]core.CheckRun, error) {
	return every(s.conn, "check_runs", checkRunColumns, "status = 'merged' AND branch = ? GROUP BY bridge, repo ORDER BY bridge, repo", branch)
}

func (s checks) AnyMerged(branch string) (bool, error) {
	return scalar[bool](s.conn, "SELECT EXISTS (SELECT 1 FROM check_runs WHERE status = 'merged' AND branch = ?)", branch)
}

func (s checks) Judged(task core.TaskID) (bool, error) {
	const query = `SELECT EXISTS (SELECT 1 FROM check_runs WHERE task = ? AND check_name != '' AND status IN ('passed', 'merged', 'failed', 'timed_out'))`
	return scalar[bool](s.conn, query, task)
}

func diffColumns(d *core.Diff) columns {
	return columns{{"status", &d.Status}, {"order_id", &d.Order}, {"body", asJSON{d}}}
}

func (s checks) Diff(task core.TaskID) (*core.Diff, error) {
	return first(s.conn, "task_diffs", diffColumns, "task = ?", task)
}

func (s checks) ReadingDiff(task core.TaskID) (bool, error) {
	return scalar[bool](s.conn, "SELECT status = 'reading' FROM task_diffs WHERE task = ?", task)
}

func (s checks) PutDiff(task core.TaskID, diff *core.Diff) error {
	if diff == nil {
		return s.exec("DELETE FROM task_diffs WHERE task = ?", task)
	}
	return s.replaceRow("task_diffs", append(diffColumns(diff), column{"task", task}))
}

func (s checks) Unfinished() ([]core.TaskID, error) {
	const query = `SELECT task FROM task_diffs WHERE status = 'reading'
		UNION SELECT id FROM tasks WHERE worktree ->> 'status' IN ('making', 'removing')`
	return all(s.conn, itself[core.TaskID], query)
}
