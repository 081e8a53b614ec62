package core

import (
	"context"
	"slices"
	"strings"
)

// TaskService holds the use cases of tasks.
type TaskService struct{ engine *engine }

// List gives a page of tasks.
func (s TaskService) List(ctx context.Context, actor Actor, in TaskList) (List[Task], error) {
	return read(ctx, s.engine, actor, mayRead, "list tasks", func(tx *tx) (List[Task], error) {
		window, err := in.window()
		if err != nil {
			return List[Task]{}, err
		}
		filter, err := tx.taskFilter(in)
		if err != nil {
			return List[Task]{}, err
		}
		list, err := tx.tasks(filter, window)
		return sequenced(tx, list, err)
	})
}

// Show gives a task with its history and neighbours.
func (s TaskService) Show(ctx context.Context, actor Actor, in Ref) (TaskDetail, error) {
	return read(ctx, s.engine, actor, mayRead, "read a task", func(tx *tx) (detail TaskDetail, err error) {
		t, err := tx.findTask(in.ID)
		if err != nil {
			return detail, err
		}
		detail.Task = *t
		if detail.History, err = tx.Tasks.History(t.ID); err != nil {
			return detail, err
		}
		if detail.Prerequisites, _, err = tx.briefs(TaskFilter{IDs: t.Needs}, 0); err != nil {
			return detail, err
		}
		if detail.Dependants, _, err = tx.briefs(TaskFilter{Needing: t.ID}, 0); err != nil {
			return detail, err
		}
		if detail.Children, _, err = tx.briefs(TaskFilter{Parent: t.ID}, 0); err != nil {
			return detail, err
		}
		if t.Status == TaskDone {
			if detail.Relay, err = tx.waitingRelay(t.ID.String()); err != nil {
				return detail, err
			}
		}
		detail.Verbs, err = tx.verbsFor(t)
		return detail, err
	})
}

func (tx *tx) taskFilter(in TaskList) (filter TaskFilter, err error) {
	filter.Ready, filter.Label = in.Ready, strings.TrimSpace(in.Label)
	if filter.Search, err = cleanLine("search", in.Search); err != nil {
		return filter, err
	}
	// Every screen prints "ready" where a status goes, so it is asked for as one.
	if words := splitList(in.Status); len(words) == 1 && strings.EqualFold(words[0], "ready") {
		filter.Ready, in.Status = true, nil
	} else if slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, "ready") }) {
		return filter, Errorf(Invalid, "ready tasks are those among todo that wait for nothing; ask for ready alone, or for todo")
	}
	filter.Statuses, err = parseChoices("task status", in.Status, append(openStatuses(), TaskAccepted, TaskCancelled)...)
	if err != nil {
		return filter, err
	}
	if filter.Statuses == nil && !in.All && !filter.Ready {
		filter.Statuses = openStatuses()
	}
	if strings.TrimSpace(in.Version) != "" {
		version, err := tx.findVersion(in.Version)
		if err != nil {
			return filter, err
		}
		filter.Version = version.ID
	}
	switch name := strings.TrimSpace(in.Assignee); {
	case strings.EqualFold(name, OwnerName):
		filter.Assignee = OwnerName
	case name != "":
		session, err := tx.findSession(name)
		if err != nil {
			return filter, err
		}
		filter.AssigneeID = session.ID
	}
	return filter, nil
}

func (tx *tx) findTask(text string) (*Task, error) {
	id, err := parseTaskID(text)
	if err != nil {
		return nil, err
	}
	return tx.task(id)
}

func (tx *tx) task(id TaskID) (*Task, error) {
	t, err := tx.Tasks.Get(id)
	if err != nil {
		return nil, err
	}
	if t == nil {
		return nil, Errorf(NotFound, "there is no task %s; see `wb task list --all`", id)
	}
	t.derive()
	return t, nil
}

func (tx *tx) tasks(filter TaskFilter, window Window) (List[Task], error) {
	list, err := tx.Tasks.List(filter, window)
	for i := range list.Items {
		list.Items[i].derive()
	}
	return list, err
}

// eachTask calls do with every task that matches, as it stands when its turn comes.
func (tx *tx) eachTask(filter TaskFilter, do func(*Task) error) error {
	ids, err := tx.Tasks.IDs(filter)
	if err != nil {
		return err
	}
	for _, id := range ids {
		t, err := tx.task(id)
		if err != nil {
			return err
		}
		if err := do(t); err != nil {
			return err
		}
	}
	return nil
}

// briefs gives the first tasks that match, and how many do.
func (tx *tx) briefs(filter TaskFilter, limit int) ([]TaskBrief, int, error) {
	list, err := tx.tasks(filter, Window{Limit: limit})
	briefs := make([]TaskBrief, len(list.Items))
	for i := range list.Items {
		briefs[i] = list.Items[i].TaskBrief
	}
	return briefs, list.Total, err
}
