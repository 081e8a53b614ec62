package store

import "wb/core"

type transfers struct{ *conn }

func originFields(o *core.StoredOrigin) []any {
	return []any{&o.ID, &o.Status, millis{&o.CreatedAt}, asJSON{&o.Origin}}
}

func (s transfers) TaskOrigins() ([]core.StoredOrigin, error) {
	return all(s.conn, originFields, "SELECT id, status, created_at, origin FROM tasks ORDER BY id")
}

func (s transfers) DecisionOrigins() ([]core.StoredOrigin, error) {
	return all(s.conn, originFields, "SELECT id, '', asked_at, origin FROM decisions ORDER BY id")
}

// AddTasks stores all tasks before any link, since a prerequisite may come later than its dependant.
func (s transfers) AddTasks(added []*core.ExportedTask) (err error) {
	table := tasks(s)
	for _, t := range added {
		if _, err := s.insertRow("tasks", append(writtenTaskColumns(&t.Task), column{"id", t.ID})); err != nil {
			return err
		}
		table.Index(&t.Task)
	}
	for _, t := range added {
		for i := 0; err == nil && i < len(t.Needs); i++ {
			err = s.exec("INSERT INTO task_needs VALUES (?, ?)", int64(t.ID), int64(t.Needs[i]))
		}
		for i := 0; err == nil && i < len(t.History); i++ {
			err = table.AddRecord(&t.Task, t.History[i])
		}
	}
	return err
}

func (s transfers) Wait(task core.TaskID, decision core.DecisionID) error {
	return s.exec("INSERT OR IGNORE INTO decision_tasks VALUES (?, ?)", task, decision)
}
