package store

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"wb/core"
)

type tasks struct{ *conn }

func taskColumns(t *core.Task) columns {
	return columns{
		{"status", &t.Status}, {"priority", &t.Priority}, {"version", &t.Version}, {"assignee", &t.Assignee},
		{"assignee_id", &t.AssigneeID}, {"parent", &t.Parent}, {"attempt", &t.Attempt},
		{"stale", &t.Stale}, {"stale_at", millis{&t.StaleAt}}, {"eta", millis{&t.ETA}}, {"overdue_at", millis{&t.OverdueAt}},
		{"status_at", millis{&t.StatusAt}},
		{"created_at", millis{&t.CreatedAt}}, {"updated_at", millis{&t.UpdatedAt}}, {"created_by", &t.CreatedBy},
		{"key", &t.Key}, {"origin", asJSON{&t.Origin}}, {"title", &t.Title}, {"labels", asJSON{&t.Labels}}, {"repo", &t.Repo}, {"paths", asJSON{&t.Paths}},
		{"check_name", &t.Check}, {"blocker", &t.Blocker}, {"report", asJSON{&t.Report}}, {"acceptance", asJSON{&t.Acceptance}},
		{"proof", &t.Proof}, {"worktree", asJSON{&t.Worktree}}, {"intent", asJSON{&t.Intent}}, {"sent_back", asJSON{&t.SentBack}}, {"failures", &t.Failures},
		{"integration", asJSON{&t.Integration}}, {"criteria", &t.Criteria}, {"body", &t.Body},
	}
}

func writtenTaskColumns(t *core.Task) columns {
	return append(taskColumns(t), column{"unmet", len(t.WaitsFor) + len(t.WaitsForDecisions)}, column{"folded_key", folded(t.Key)})
}

func selectedTaskColumns() string {
	return "id, " + taskColumns(&core.Task{}).names() + `,
		(SELECT group_concat(n.needs || ':' || p.status) FROM task_needs n JOIN tasks p ON p.id = n.needs WHERE n.task = tasks.id),
		(SELECT group_concat(c.id || ':' || c.status) FROM tasks c
			WHERE c.parent = tasks.id AND c.parent != 0 AND c.status NOT IN ('accepted', 'cancelled')),
		(SELECT nullif(json_group_object('D-' || d.id, d.status), '{}') FROM decision_tasks w JOIN decisions d ON d.id = w.decision WHERE w.task = tasks.id),
		(SELECT nullif(json_group_array(json_object('id', job, 'status', status)), '[]') FROM (SELECT j.job, j.status FROM jobs j
			WHERE j.task = tasks.id AND (j.status IN ('pending', 'stuck', 'running') OR j.id = (SELECT max(l.id) FROM jobs l WHERE l.task = tasks.id))
			ORDER BY j.status NOT IN ('pending', 'stuck', 'running'), j.id LIMIT 5))`
}

func taskFields(t *core.Task) []any {
	return append(append([]any{&t.ID}, taskColumns(t).fields()...), links{t, false}, links{t, true}, asJSON{&t.Decisions}, asJSON{&t.Jobs})
}

// links adds a list of id:status to a task's Links, in order of id.
type links struct {
	task  *core.Task
	child bool
}

func (l links) Scan(value any) error {
	text, ok := value.(string)
	if !ok {
		return nil
	}
	start := len(l.task.Links)
	for pair := range strings.SplitSeq(text, ",") {
		digits, status, _ := strings.Cut(pair, ":")
		id, err := strconv.ParseInt(digits, 10, 64)
		if err != nil {
			return fmt.Errorf("read a task's links: %w", err)
		}
		l.task.Links = append(l.task.Links, core.TaskLink{ID: core.TaskID(id), Status: core.TaskStatus(status), Child: l.child})
	}
	slices.SortFunc(l.task.Links[start:], func(a, b core.TaskLink) int { return cmp.Compare(a.ID, b.ID) })
	return nil
}

func (s tasks) Get(id core.TaskID) (*core.Task, error) {
	return one(s.conn, taskFields, "SELECT "+selectedTaskColumns()+" FROM tasks WHERE id = ?", id)
}

func (s tasks) ByKey(key string) (*core.Task, error) {
	return one(s.conn, taskFields, "SELECT "+selectedTaskColumns()+" FROM tasks WHERE folded_key = ? AND folded_key != ''", folded(key))
}

func (s tasks) Insert(t *core.Task) error {
	id, err := s.insertRow("tasks", writtenTaskColumns(t))
	t.ID = core.TaskID(id)
	return err
}

func (s tasks) Update(t *core.Task) error {
	return s.updateRow("tasks", writtenTaskColumns(t), column{"id", t.ID})
}

func (s tasks) Index(t *core.Task) {
	texts := slices.Concat([]string{t.ID.String(), t.Key, t.Title, t.Body, t.Criteria}, t.Labels, t.Paths)
	if t.Origin != nil {
		texts = append(texts, t.Origin.ID)
	}
	s.index("task_search", int64(t.ID), texts...)
}

func (s tasks) SetNeeds(id core.TaskID, needs []core.TaskID) error {
	if err := s.exec("DELETE FROM task_needs WHERE task = ?", id); err != nil {
		return err
	}
	return s.exec("INSERT INTO task_needs SELECT ?, value FROM json_each(?)", id, idList(needs))
}

func (s tasks) Upstream(id core.TaskID) ([]core.TaskID, error) {
	const query = `SELECT needs FROM task_needs WHERE task = ?1 UNION ALL SELECT id FROM tasks WHERE parent = ?1 AND parent != 0`
	return all(s.conn, itself[core.TaskID], query, id)
}

func (s tasks) Outlines(seq int64) ([]core.TaskOutline, error) {
	// An import makes one event for all of its tasks.
	imported, err := scalar[bool](s.conn, "SELECT EXISTS (SELECT 1 FROM events WHERE seq > ?1 AND ?1 != 0 AND kind = 'workbench.imported')", seq)
	if err != nil {
		return nil, err
	}
	var where conditions
	where.when(seq != 0 && !imported, "id IN (SELECT task FROM events WHERE seq > ?)", seq)
	query := `SELECT id, parent, status, version, eta, status = 'accepted' AND integration != 'null',
		(SELECT group_concat(needs) FROM task_needs WHERE task = tasks.id) FROM tasks` + where.String() + " ORDER BY id"
	texts := map[string]string{}
	return all(s.conn, func(t *core.TaskOutline) []any {
		return []any{(*int64)(&t.ID), (*int64)(&t.Parent), shared{(*string)(&t.Status), texts}, shared{&t.Version, texts}, millis{&t.ETA}, &t.Merged, (*numberList)(&t.Needs)}
	}, query, where.args...)
}

func (s tasks) NextStale() (time.Time, error) {
	return earliest(s.conn, "SELECT min(stale_at) FROM tasks WHERE stale_at != 0")
}

func (s tasks) NextOverdue() (time.Time, error) {
	return earliest(s.conn, "SELECT min(overdue_at) FROM tasks WHERE overdue_at != 0")
}

func recordColumns(r *core.TaskRecord) columns {
	return append(stampColumns(&r.Stamp), columns{{"kind", &r.Kind}, {"attempt", &r.Attempt}, {"text", &r.Text}}...)
}

func (s tasks) AddRecord(t *core.Task, record core.TaskRecord) error {
	var holder core.SessionID
	if t.Status != core.TaskTodo {
		holder = t.AssigneeID
	}
	_, err := s.insertRow("task_records", append(recordColumns(&record), column{"task", t.ID}, column{"holder_id", holder}))
	return err
}

func (s tasks) History(id core.TaskID) ([]core.TaskRecord, error) {
	return every(s.conn, "task_records", recordColumns, "task = ? ORDER BY id", id)
}

func (s tasks) LastAttemptBy(id core.TaskID, session core.SessionID, by time.Time) (int, error) {
	return scalar[int](s.conn, "SELECT coalesce(max(attempt), 0) FROM task_records WHERE task = ? AND holder_id = ? AND at <= ?", id, session, millis{&by})
}
