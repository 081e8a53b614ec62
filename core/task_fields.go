package core

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// fill checks the fields that are present, and sets them on t. It stores nothing.
func (tx *tx) fill(t *Task, in TaskEdit) error {
	err := t.describe(in)
	if err != nil {
		return err
	}
	if in.ETA != nil {
		if err := tx.setETA(t, *in.ETA); err != nil {
			return err
		}
	}
	if in.Version != nil && !strings.EqualFold(strings.TrimSpace(*in.Version), t.Version) {
		if _, err := tx.plannedVersion(t.Version, "move a task out of it"); err != nil {
			return err
		}
		if t.Version, err = tx.plannedVersion(*in.Version, "add a task to it"); err != nil {
			return err
		}
	}
	if in.Assignee != nil && !strings.EqualFold(strings.TrimSpace(*in.Assignee), t.Assignee) {
		if err := tx.assign(t, strings.TrimSpace(*in.Assignee)); err != nil {
			return err
		}
	}
	return tx.fillLinks(t, in)
}

// describe is the part of fill that needs nothing but the task.
func (t *Task) describe(in TaskEdit) error {
	err := cmp.Or(
		set(&t.Title, in.Title, "the title", cleanLine),
		set(&t.Body, in.Body, "the body", cleanText),
		set(&t.Criteria, in.Criteria, "criteria", cleanText),
		set(&t.Labels, in.Labels, "labels", cleanLines),
		set(&t.Repo, in.Repo, "repo", cleanLine),
		set(&t.Paths, in.Paths, "paths", cleanLines),
		set(&t.Check, in.Check, "check", cleanLine),
	)
	if err != nil {
		return err
	}
	if t.Title == "" {
		return Errorf(Invalid, "a task needs a title")
	}
	if in.Priority != nil {
		if t.Priority = *in.Priority; t.Priority < 0 || t.Priority > lastPriority {
			return Errorf(Invalid, "priority %d is out of range; it runs from 0 (first) to %d", t.Priority, lastPriority)
		}
	}
	return nil
}

func (tx *tx) assign(t *Task, name string) error {
	switch {
	case name == "":
		t.Assignee, t.AssigneeID = "", 0
		return nil
	case strings.EqualFold(name, OwnerName):
		t.Assignee, t.AssigneeID = OwnerName, 0
	default:
		session, err := tx.activeSession(name)
		if err != nil {
			return err
		}
		if !(Actor{Caller: session.caller()}).may(mayWork) {
			return Errorf(Conflict, "%s is a %s, which takes no tasks; assign an executor", session.Name, session.Role)
		}
		t.Assignee, t.AssigneeID = session.Name, session.ID
	}
	if t.assignedTo(tx.actor) {
		return nil
	}
	return tx.actor.require(mayPlan, "assign a task to another")
}

func (tx *tx) fillLinks(t *Task, in TaskEdit) error {
	if in.Parent != nil {
		parents, err := tx.taskIDs("parents", []string{*in.Parent})
		if err != nil {
			return err
		}
		if t.Parent = 0; len(parents) > 1 {
			return Errorf(Invalid, "a task has one parent, not %d", len(parents))
		} else if len(parents) == 1 {
			t.Parent = parents[0]
		}
	}
	if len(in.RemoveDecisions) > 0 {
		t.Decisions = maps.Clone(t.Decisions)
	}
	for _, text := range splitList(in.RemoveDecisions) {
		id, err := parseDecisionID(text)
		if err != nil {
			return err
		}
		if t.Decisions[id].undecided() {
			if err := tx.actor.require(mayJudge, "free a task from a decision that is still to be made"); err != nil {
				return err
			}
		}
		delete(t.Decisions, id)
	}
	needs, added := slices.Clone(t.Needs), in.AddNeeds
	if in.Needs != nil {
		needs, added = nil, slices.Concat(*in.Needs, added)
	}
	more, err := tx.taskIDs("prerequisites", added)
	if err != nil {
		return err
	}
	fewer, err := tx.taskIDs("prerequisites", in.RemoveNeeds)
	if err != nil {
		return err
	}
	needs = slices.DeleteFunc(append(needs, more...), func(id TaskID) bool { return slices.Contains(fewer, id) })
	slices.Sort(needs)
	t.Needs = slices.Compact(needs)
	return withinListLimit("prerequisites", len(t.Needs))
}

// taskIDs reads the ids of tasks that must exist, each once, in the order given.
func (tx *tx) taskIDs(what string, texts []string) ([]TaskID, error) {
	words := splitList(texts)
	if err := withinListLimit(what, len(words)); err != nil || len(words) == 0 {
		return nil, err
	}
	var ids []TaskID
	for _, word := range words {
		id, err := parseTaskID(word)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	existing, err := tx.Tasks.IDs(TaskFilter{IDs: ids})
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if _, found := slices.BinarySearch(existing, id); !found {
			return nil, Errorf(NotFound, "there is no task %s (named among the %s); see `wb task list --all`", id, what)
		}
	}
	return ids, nil
}

// link stores t.Needs, and reloads t.Links to match.
func (tx *tx) link(t *Task) error {
	if len(t.Needs) == 0 && len(t.Links) == 0 {
		return nil
	}
	if err := tx.Tasks.SetNeeds(t.ID, t.Needs); err != nil {
		return err
	}
	linked, err := tx.task(t.ID)
	if err == nil {
		t.Links = linked.Links
	}
	return err
}
