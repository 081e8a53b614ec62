package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Apply adds the versions and tasks of a plan that do not exist yet, all or none. A version is
// known by its name and a task by its key. What exists is never changed, since someone may have
// edited it since; the result says where it differs.
func (s TaskService) Apply(ctx context.Context, actor Actor, in Plan) (PlanResult, error) {
	return write(ctx, s.engine, actor, mayWork, "apply a plan", in, func(tx *tx) (PlanResult, error) {
		if len(in.Versions)+len(in.Tasks) == 0 {
			return PlanResult{}, Errorf(Invalid, "the plan has no versions and no tasks")
		}
		a := application{tx: tx, ids: map[string]TaskID{}, keys: map[TaskID]string{}}
		a.result = PlanResult{Versions: []PlanOutcome{}, Tasks: []PlanOutcome{}}
		err := a.apply(in)
		for _, outcome := range slices.Concat(a.result.Versions, a.result.Tasks) {
			if outcome.Added {
				a.result.Added++
			} else {
				a.result.Existing++
			}
		}
		return a.result, err
	})
}

// application is a plan on its way in.
type application struct {
	*tx
	result PlanResult
	// ids is by key in lower case.
	ids  map[string]TaskID
	keys map[TaskID]string
}

// apply places every task before it links any, so that a task can name a later one.
func (a *application) apply(plan Plan) error {
	for i, version := range plan.Versions {
		if err := a.placeVersion(version); err != nil {
			return inPlan(fmt.Sprintf("version %d", i+1), err)
		}
	}
	for i, task := range plan.Tasks {
		if err := a.placeTask(task); err != nil {
			return inPlan(planTaskName(i, task), err)
		}
	}
	var added []TaskID
	for i, task := range plan.Tasks {
		outcome := &a.result.Tasks[i]
		id := a.ids[strings.ToLower(outcome.Key)]
		if err := a.linkTask(id, task, outcome); err != nil {
			return inPlan(planTaskName(i, task), err)
		}
		if outcome.Added {
			added = append(added, id)
		}
	}
	if err := a.refuseCycles(added, func(id TaskID) string { return cmp.Or(a.keys[id], id.String()) }); err != nil {
		return err
	}
	return a.eachTask(TaskFilter{IDs: append([]TaskID{}, added...)}, a.announce)
}

func (a *application) placeVersion(in VersionAdd) error {
	wanted, err := a.newVersion(in)
	if err != nil {
		return err
	}
	existing, err := a.Versions.Get(wanted.ID)
	if err != nil {
		return err
	}
	outcome := PlanOutcome{Key: wanted.ID, ID: wanted.ID, Added: existing == nil}
	if existing == nil {
		err = a.addVersion(wanted, in.Before)
	} else {
		outcome.ID = existing.ID
		if wanted.Goal != "" && wanted.Goal != existing.Goal {
			outcome.Differs = append(outcome.Differs, "goal")
		}
		if wanted.Due != "" && wanted.Due != existing.Due {
			outcome.Differs = append(outcome.Differs, "due")
		}
	}
	a.result.Versions = append(a.result.Versions, outcome)
	return err
}

func (a *application) placeTask(in PlanTask) error {
	key, err := cleanLine("the key or title", cmp.Or(strings.TrimSpace(in.Key), in.Title))
	if err != nil {
		return err
	}
	if _, taken := a.ids[strings.ToLower(key)]; taken {
		return Errorf(Invalid, "an earlier task in the plan has the key %q too; give each its own", key)
	}
	t, err := a.Tasks.ByKey(key)
	if err != nil {
		return err
	}
	outcome := PlanOutcome{Key: key, Added: t == nil}
	if t == nil {
		fields := in.asEdit()
		fields.Needs, fields.Parent = nil, nil
		t = a.blankTask()
		t.Key = key
		if err := a.fill(t, fields); err != nil {
			return err
		}
		if err := a.Tasks.Insert(t); err != nil {
			return err
		}
	} else if t.Title != strings.TrimSpace(in.Title) && !strings.EqualFold(t.Version, strings.TrimSpace(in.Version)) {
		return Errorf(Conflict, "the key %q already names %s (%s), which has another title and version; choose a new key", key, t.ID, clip(t.Title, 60))
	}
	a.ids[strings.ToLower(key)], a.keys[t.ID], outcome.ID = t.ID, key, t.ID.String()
	a.result.Tasks = append(a.result.Tasks, outcome)
	return nil
}

func (a *application) linkTask(id TaskID, in PlanTask, outcome *PlanOutcome) error {
	needs, err := a.resolve(in.Needs)
	if err != nil {
		return err
	}
	parents, err := a.resolve([]string{in.Parent})
	if err != nil {
		return err
	}
	if outcome.Added && len(needs)+len(parents) == 0 {
		return nil
	}
	t, err := a.task(id)
	if err != nil {
		return err
	}
	links := TaskEdit{Needs: &needs, Parent: new(strings.Join(parents, ","))}
	if !outcome.Added {
		return a.compare(t, in, links, outcome)
	}
	if err := a.fillLinks(t, links); err != nil {
		return err
	}
	if err := a.Tasks.SetNeeds(id, t.Needs); err != nil || t.Parent == 0 {
		return err
	}
	return a.Tasks.Update(t)
}

// compare leaves out the assignee and the ETA, which change as the work goes on.
func (a *application) compare(existing *Task, in PlanTask, links TaskEdit, outcome *PlanOutcome) error {
	fields := in.asEdit()
	fields.Needs, fields.Parent, fields.Assignee, fields.ETA, fields.Version = links.Needs, links.Parent, nil, nil, nil
	wanted := *existing
	if err := a.fill(&wanted, fields); err != nil {
		return err
	}
	if !strings.EqualFold(strings.TrimSpace(in.Version), existing.Version) {
		wanted.Version = in.Version
	}
	for _, change := range differences(existing, &wanted) {
		outcome.Differs = append(outcome.Differs, change.field)
	}
	return nil
}

// resolve turns keys, of this plan or an earlier one, into ids. A key wins over an id, and a bare
// number is only ever a key, since a plan may number its own tasks.
func (a *application) resolve(names []string) ([]string, error) {
	if err := withinListLimit("prerequisites", len(names)); err != nil {
		return nil, err
	}
	var ids []string
	for _, name := range names {
		if name = strings.TrimSpace(name); name == "" {
			continue
		}
		if id, found := a.ids[strings.ToLower(name)]; found {
			ids = append(ids, id.String())
			continue
		}
		earlier, err := a.Tasks.ByKey(name)
		if err != nil {
			return nil, err
		}
		if earlier != nil {
			name = earlier.ID.String()
		} else if id, err := parseTaskID(name); err != nil || !strings.EqualFold(name, id.String()) || a.addedHere(id) {
			return nil, Errorf(NotFound, "%q is neither a key in the plan nor the id (T-12) of an existing task", clip(name, 60))
		}
		ids = append(ids, name)
	}
	return ids, nil
}

func (a *application) addedHere(id TaskID) bool {
	return a.keys[id] != "" && slices.ContainsFunc(a.result.Tasks, func(o PlanOutcome) bool { return o.Added && o.Key == a.keys[id] })
}

func planTaskName(i int, task PlanTask) string {
	return fmt.Sprintf("task %d (%s)", i+1, orNone(clip(cmp.Or(task.Key, task.Title), 40)))
}

func inPlan(place string, err error) error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return Errorf(refusal.Code, "%s of the plan: %s; nothing was added", place, refusal.Message)
	}
	return err
}
