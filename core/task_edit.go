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
	defaultPriority = 2
	lastPriority    = 4
)

// Add creates a task. It creates nothing if a prerequisite, parent, version or assignee is unknown.
func (s TaskService) Add(ctx context.Context, actor Actor, in TaskAdd) (Task, error) {
	return write(ctx, s.engine, actor, mayWork, "add a task", in, func(tx *tx) (Task, error) {
		t := tx.blankTask()
		if err := tx.fill(t, in.asEdit()); err != nil {
			return Task{}, err
		}
		if err := tx.Tasks.Insert(t); err != nil {
			return Task{}, err
		}
		if err := tx.link(t); err != nil {
			return Task{}, err
		}
		// Nothing waits for a new task but its parent, so only a parent can close a cycle.
		if t.Parent != 0 {
			if err := tx.refuseCycles([]TaskID{t.ID}, TaskID.String); err != nil {
				return Task{}, err
			}
		}
		err := tx.announce(t)
		return *t, err
	})
}

func (tx *tx) blankTask() *Task {
	return &Task{
		TaskBrief: TaskBrief{Status: TaskTodo, StatusAt: tx.now, Priority: defaultPriority},
		Labels:    []string{}, Paths: []string{}, CreatedBy: tx.actor.Name, CreatedAt: tx.now, UpdatedAt: tx.now,
	}
}

// announce finishes a task that has been inserted and linked.
func (tx *tx) announce(t *Task) error {
	tx.Tasks.Index(t)
	// It was inserted as waiting for nothing.
	if t.derive(); !t.Ready {
		if err := tx.Tasks.Update(t); err != nil {
			return err
		}
	}
	if err := tx.recordSaved(t, "added", ""); err != nil {
		return err
	}
	return tx.holdUp(t.Parent)
}

// holdUp stores that a parent waits for a new child.
func (tx *tx) holdUp(parent TaskID) error {
	if parent == 0 {
		return nil
	}
	t, err := tx.task(parent)
	if err != nil {
		return err
	}
	return tx.Tasks.Update(t)
}

func (in TaskAdd) asEdit() TaskEdit {
	return TaskEdit{
		Title: &in.Title, Body: &in.Body, Criteria: &in.Criteria, Version: &in.Version, Needs: &in.Needs,
		Assignee: &in.Assignee, Parent: &in.Parent, Labels: &in.Labels, Priority: in.Priority,
		Repo: &in.Repo, Paths: &in.Paths, ETA: &in.ETA, Check: &in.Check,
	}
}

// Edit changes a task's description and links, never its status. An executor may edit only its
// own task, and not its check, needs, version or assignee.
func (s TaskService) Edit(ctx context.Context, actor Actor, in TaskEdit) (TaskChange, error) {
	return write(ctx, s.engine, actor, mayWork, "edit a task", in, func(tx *tx) (change TaskChange, err error) {
		t, err := tx.findTask(in.ID)
		if err != nil {
			return change, err
		}
		if !t.assignedTo(actor) {
			if err := actor.require(mayPlan, "edit "+t.ID.String()+", which is not its own"); err != nil {
				return change, err
			}
		}
		before := *t
		if err := tx.fill(t, in); err != nil {
			return change, err
		}
		changed := differences(&before, t)
		if err := tx.permitEdit(&before, t, changed); err != nil {
			return change, err
		}
		if len(changed) > 0 {
			change.BecameReady, err = tx.saveEdit(&before, t, changed)
		}
		change.Task = *t
		return change, err
	})
}

func (tx *tx) permitEdit(before, t *Task, changed []fieldChange) error {
	for _, c := range changed {
		if slices.Contains([]string{"check", "needs", "decisions", "version", "assignee"}, c.field) {
			if err := tx.actor.require(mayPlan, "change a task's "+c.field); err != nil {
				return err
			}
		}
		if err := tx.permitProofEdit(before, t, c.field); err != nil {
			return err
		}
		switch {
		case slices.Contains([]string{"needs", "version", "assignee", "criteria", "check"}, c.field) && t.Status == TaskAccepted:
			return Errorf(Conflict, "%s is accepted, so its %s is on record; reopen it first", t.ID, c.field)
		case c.field == "assignee" && (t.Status == TaskDone || t.Status == TaskCancelled):
			return Errorf(Conflict, "%s is %s, so it cannot change hands; see `wb task show %s`", t.ID, t.Status, t.ID)
		case c.field == "assignee" && t.Status.claimed() && t.Assignee == "":
			return Errorf(Conflict, "%s is held by %s; free it with `wb task unclaim %s`", t.ID, before.Assignee, t.ID)
		}
	}
	return nil
}

func (tx *tx) saveEdit(before, t *Task, changed []fieldChange) (ready []TaskBrief, err error) {
	if err := tx.link(t); err != nil {
		return nil, err
	}
	tx.Tasks.Index(t)
	for id := range before.Decisions {
		if t.Decisions[id] == "" {
			if err := tx.Decisions.Unlink(id, t.ID); err != nil {
				return nil, err
			}
		}
	}
	reassigned := t.Assignee != before.Assignee
	if reassigned && t.Status.claimed() {
		t.Attempt++
	}
	if reassigned || t.assignedTo(tx.actor) {
		t.heardFrom(tx.now)
	}
	lines := make([]string, len(changed))
	for i, c := range changed {
		lines[i] = fmt.Sprintf("%s: %s → %s", c.field, orNone(c.from), orNone(c.to))
	}
	if err := tx.record(t, "edited", strings.Join(lines, "\n")); err != nil {
		return nil, err
	}
	if err := tx.tellOfEdit(before, t, changed); err != nil {
		return nil, err
	}
	if t.Status == TaskDone && (t.Check != before.Check || t.Repo != before.Repo) {
		if err := tx.examine(t); err != nil {
			return nil, err
		}
	}
	if t.Parent != before.Parent || !slices.Equal(t.Needs, before.Needs) {
		if err := tx.refuseCycles([]TaskID{t.ID}, TaskID.String); err != nil {
			return nil, err
		}
	}
	if t.Parent != before.Parent && t.Status.Open() {
		if err := tx.holdUp(t.Parent); err != nil {
			return nil, err
		}
		if ready, err = tx.recount(TaskFilter{IDs: []TaskID{before.Parent}}); err != nil {
			return nil, err
		}
	}
	if t.Ready && !before.Ready {
		tx.becameReady(t)
		ready = append(ready, t.TaskBrief)
	}
	return ready, nil
}

// fieldChange keeps both values whole, so that an edit loses nothing.
type fieldChange struct{ field, from, to string }

func differences(a, b *Task) []fieldChange {
	parent := func(t *Task) string {
		if t.Parent == 0 {
			return ""
		}
		return t.Parent.String()
	}
	eta := func(t *Task) string {
		if t.ETA.IsZero() {
			return ""
		}
		return t.ETA.Format(time.RFC3339)
	}
	return slices.DeleteFunc([]fieldChange{
		{"title", a.Title, b.Title},
		{"version", a.Version, b.Version},
		{"needs", joinIDs(a.Needs, ", "), joinIDs(b.Needs, ", ")},
		{"decisions", joinIDs(slices.Sorted(maps.Keys(a.Decisions)), ", "), joinIDs(slices.Sorted(maps.Keys(b.Decisions)), ", ")},
		{"assignee", a.Assignee, b.Assignee},
		{"parent", parent(a), parent(b)},
		{"labels", strings.Join(a.Labels, ", "), strings.Join(b.Labels, ", ")},
		{"priority", fmt.Sprint(a.Priority), fmt.Sprint(b.Priority)},
		{"repo", a.Repo, b.Repo},
		{"paths", strings.Join(a.Paths, ", "), strings.Join(b.Paths, ", ")},
		{"eta", eta(a), eta(b)},
		{"check", a.Check, b.Check},
		{"criteria", a.Criteria, b.Criteria},
		{"body", a.Body, b.Body},
	}, func(c fieldChange) bool { return c.from == c.to })
}

func orNone(text string) string {
	if text == "" {
		return "(none)"
	}
	return text
}
