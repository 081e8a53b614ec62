package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// startPlan creates the tasks of a plan that was just approved, and says what came of that.
func (tx *tx) startPlan(spec *Spec) (string, error) {
	result, err := tx.createPlanTasks(spec)
	if err != nil {
		return "", err
	}
	var added, differing []string
	for _, outcome := range result.Tasks {
		id, _ := parseTaskID(outcome.ID)
		if spec.Tasks = append(spec.Tasks, id); outcome.Added {
			added = append(added, outcome.ID)
		} else if len(outcome.Differs) > 0 {
			differing = append(differing, outcome.ID+" ("+strings.Join(outcome.Differs, ", ")+")")
		}
	}
	says := fmt.Sprintf("Tasks added: %s.", orNone(strings.Join(added, ", ")))
	if len(differing) > 0 {
		says += " An earlier version made these, and they are left as they are, though the plan differs: " + strings.Join(differing, ", ") + "."
	}
	if err := tx.Specs.LinkTasks(spec.ID, spec.Tasks); err != nil {
		return "", err
	}
	return says, tx.followPlanTasks(spec)
}

// createPlanTasks adds those that no earlier version made. Each key is put under the plan's name,
// so that two plans can both have a task called tests.
func (tx *tx) createPlanTasks(spec *Spec) (PlanResult, error) {
	_, plan, err := tx.Specs.Text(spec.ID)
	if err != nil {
		return PlanResult{}, err
	}
	prefix, listed := spec.Name+"/", map[string]bool{}
	for i := range plan.Tasks {
		task := &plan.Tasks[i]
		task.Key = prefix + cmp.Or(strings.TrimSpace(task.Key), strings.TrimSpace(task.Title))
		listed[strings.ToLower(task.Key)] = true
	}
	qualify := func(name *string) {
		key := prefix + strings.TrimSpace(*name)
		if key == prefix || err != nil {
			return
		}
		var earlier *Task
		if earlier, err = tx.Tasks.ByKey(key); earlier != nil || listed[strings.ToLower(key)] {
			*name = key
		}
	}
	for i := range plan.Tasks {
		qualify(&plan.Tasks[i].Parent)
		for j := range plan.Tasks[i].Needs {
			qualify(&plan.Tasks[i].Needs[j])
		}
	}
	if err != nil {
		return PlanResult{}, err
	}
	a := application{tx: tx, ids: map[string]TaskID{}, keys: map[TaskID]string{}}
	err = a.apply(plan)
	return a.result, err
}

// followPlanTasks moves a plan on by how its tasks stand. It never moves one back.
func (tx *tx) followPlanTasks(spec *Spec) error {
	statuses, err := tx.Specs.TaskStatuses(spec.ID)
	if err != nil {
		return err
	}
	started := slices.ContainsFunc(statuses, func(s TaskStatus) bool { return s != TaskTodo && s != TaskCancelled })
	if spec.Status == SpecApproved && started {
		spec.Status = SpecExecuting
		err = tx.recordSpec(spec, "executing", "")
	}
	if err != nil || !started || slices.ContainsFunc(statuses, TaskStatus.Open) {
		return err
	}
	spec.Status = SpecCompleted
	return tx.recordSpec(spec, "completed", "")
}

func (tx *tx) advanceSpecs(event Event) error {
	switch event.Kind {
	case "task.claimed", "task.accepted", "task.cancelled":
		return tx.eachSpec(SpecFilter{Task: event.Task, Statuses: []SpecStatus{SpecApproved, SpecExecuting}}, tx.followPlanTasks)
	case "message.answered":
		return tx.answerCommentsFromTurn(event.Subject)
	}
	return nil
}
