package store

import (
	"slices"
	"strings"

	"wb/core"
)

// A position in ready order holds the priority above this many bits of id.
const priorityShift = 48

func (s tasks) List(filter core.TaskFilter, window core.Window) (core.List[core.Task], error) {
	l := listing[core.Task]{
		table: "tasks", columns: selectedTaskColumns(), fields: taskFields,
		order: taskOrder(filter), after: "id > ?1", position: func(t *core.Task) int64 { return int64(t.ID) },
	}
	if filter.Search != "" && l.order == "id" {
		var found search
		found, l.where = taskSearch(filter)
		return l.searchPage(s.conn, found, window)
	}
	where, counted, err := s.conditions(filter)
	if l.where = where; err != nil {
		return core.List[core.Task]{}, err
	}
	if filter.Ready {
		l.after = "(priority, id) > (?1 >> 48, ?1 & 0xffffffffffff)"
		l.position = func(t *core.Task) int64 { return int64(t.Priority)<<priorityShift | int64(t.ID) }
	}
	if counted {
		l.total = func() (int, error) {
			return scalar[int](s.conn, "SELECT coalesce(sum(count), 0) FROM task_counts"+where.String(), where.args...)
		}
	}
	return l.page(s.conn, window)
}

func (s tasks) IDs(filter core.TaskFilter) ([]core.TaskID, error) {
	if filter.Search != "" && taskOrder(filter) == "id" {
		return s.matches(filter)
	}
	where, _, err := s.conditions(filter)
	if err != nil {
		return nil, err
	}
	return all(s.conn, itself[core.TaskID], "SELECT id FROM tasks"+where.String()+" ORDER BY "+taskOrder(filter), where.args...)
}

// conditions turns a search into the list of its matches.
func (s tasks) conditions(f core.TaskFilter) (w conditions, counted bool, err error) {
	if f.Search != "" {
		f.IDs, err = s.matches(f)
	}
	w, counted = taskConditions(f)
	return w, counted, err
}

// matches lists by id all the tasks that a filter with a search keeps.
func (s tasks) matches(filter core.TaskFilter) ([]core.TaskID, error) {
	found, where := taskSearch(filter)
	query, err := found.query(s.conn)
	if err != nil {
		return nil, err
	}
	matches, err := found.ids(s.conn, query, "tasks", where, 0, -1)
	ids := make([]core.TaskID, len(matches))
	for i, id := range matches {
		ids[i] = core.TaskID(id)
	}
	return ids, err
}

// taskSearch takes statuses from their index, since most matches in an old workbench are closed.
// It also gives the conditions that are left.
func taskSearch(f core.TaskFilter) (search, conditions) {
	s := search{searchTable: "task_search", typed: f.Search, key: "id"}
	if f.Ready && f.Statuses == nil {
		f.Statuses = []core.TaskStatus{core.TaskTodo}
	}
	for _, status := range f.Statuses {
		s.withinArgs = append(s.withinArgs, string(status))
	}
	s.within = strings.Join(slices.Repeat([]string{"SELECT id AS found FROM tasks WHERE status = ?"}, len(f.Statuses)), " UNION ALL ")
	f.Statuses = nil
	where, _ := taskConditions(f)
	return s, where
}

func taskOrder(filter core.TaskFilter) string {
	switch {
	case filter.Ready:
		return "priority, id"
	case !filter.StaleBy.IsZero():
		return "stale_at, id"
	}
	return "id"
}

// taskConditions leaves out the search, and says whether task_counts has every column that they name.
// A clause such as "parent != 0" is there to let SQLite use a partial index.
func taskConditions(f core.TaskFilter) (w conditions, counted bool) {
	status := "status"
	if f.Needing != 0 || f.NeedsCancelled || f.IDs != nil {
		status = "+status" // These narrow the tasks down better than the index on status.
	}
	among(&w, status, f.Statuses)
	w.when(f.Ready, "ready")
	w.when(f.Version != "", "version = ? AND version != ''", f.Version)
	countable := len(w.clauses)

	w.when(f.IDs != nil, "id IN (SELECT value FROM json_each(?))", idList(f.IDs))
	w.when(f.Assignee != "", "assignee = ? AND assignee_id = 0 AND assignee != ''", f.Assignee)
	w.when(f.Unassigned, "assignee = ''")
	w.when(f.AssigneeID != 0, "assignee_id = ? AND assignee != ''", f.AssigneeID)
	w.when(f.NotAssigneeID != 0, "assignee_id != ?", f.NotAssigneeID)
	w.when(f.Label != "", "EXISTS (SELECT 1 FROM json_each(labels) WHERE value = ? COLLATE NOCASE)", f.Label)
	w.when(f.Needing != 0, "id IN (SELECT task FROM task_needs WHERE needs = ?)", f.Needing)
	w.when(f.Parent != 0, "parent = ? AND parent != 0", f.Parent)
	w.when(f.Stale, "stale")
	w.when(f.AwaitsReview, "proof NOT IN ('checking', 'integration_pending')")
	w.when(!f.StaleBy.IsZero(), "stale_at <= ? AND stale_at != 0", millis{&f.StaleBy})
	w.when(!f.OverdueBy.IsZero(), "id IN (SELECT id FROM tasks WHERE overdue_at <= ? AND overdue_at != 0)", millis{&f.OverdueBy})
	w.when(f.NeedsCancelled, "id IN (SELECT n.task FROM tasks p CROSS JOIN task_needs n ON n.needs = p.id WHERE p.status = 'cancelled')")
	return w, len(w.clauses) == countable
}

func (s tasks) Counts() (map[string]core.TaskCounts, error) {
	type row struct {
		version string
		core.TaskCounts
	}
	const query = `SELECT version, sum(count * (status != 'cancelled')), sum(count * (status = 'todo')), sum(count * ready),
		sum(count * (status = 'doing')), sum(count * (status = 'blocked')), sum(count * (status = 'done')),
		sum(count * (status = 'accepted')), sum(count * (status = 'cancelled')) FROM task_counts GROUP BY version`
	rows, err := all(s.conn, func(r *row) []any {
		return []any{&r.version, &r.Total, &r.Todo, &r.Ready, &r.Doing, &r.Blocked, &r.Done, &r.Accepted, &r.Cancelled}
	}, query)
	counts := make(map[string]core.TaskCounts, len(rows))
	for _, r := range rows {
		counts[r.version] = r.TaskCounts
	}
	return counts, err
}
