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

// AddTasks fills one table at a time: a prerequisite may come later than its dependant, and FTS5
// writes out a segment whenever a statement with a trigger comes between two of its rows.
func (s transfers) AddTasks(added []*core.ExportedTask) error {
	table := tasks(s)
	for _, add := range []func(*core.ExportedTask) error{
		func(t *core.ExportedTask) error {
			_, err := s.insertRow("tasks", append(writtenTaskColumns(&t.Task), column{"id", t.ID}))
			return err
		},
		func(t *core.ExportedTask) (err error) {
			for i := 0; err == nil && i < len(t.Needs); i++ {
				err = s.exec("INSERT INTO task_needs VALUES (?, ?)", int64(t.ID), int64(t.Needs[i]))
			}
			for i := 0; err == nil && i < len(t.History); i++ {
				err = table.AddRecord(&t.Task, t.History[i])
			}
			return err
		},
		func(t *core.ExportedTask) error { return table.Index(&t.Task) },
	} {
		for _, t := range added {
			if err := add(t); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s transfers) Wait(task core.TaskID, decision core.DecisionID) error {
	return s.exec("INSERT OR IGNORE INTO decision_tasks VALUES (?, ?)", task, decision)
}
