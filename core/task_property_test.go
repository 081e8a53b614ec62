package core_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"wb/core"
)

// modelTask is a task by the manual, with nothing stored that could be worked out.
type modelTask struct {
	status   core.TaskStatus
	holder   string
	version  string
	needs    []int
	parent   int
	attempt  int
	merged   bool
	everHeld map[string]bool
}

type taskModel struct {
	*world
	tasks    []*modelTask // tasks[0] is unused.
	actors   []core.Actor
	released map[string]bool
}

func (m *taskModel) waitsFor(id int, openOnly bool) (ids []int) {
	for other := 1; other < len(m.tasks); other++ {
		t := m.tasks[other]
		need := slices.Contains(m.tasks[id].needs, other) && (!openOnly || t.status != core.TaskAccepted)
		if need || (t.parent == id && (!openOnly || t.status.Open())) {
			ids = append(ids, other)
		}
	}
	return ids
}

func (m *taskModel) ready(id int) bool {
	return m.tasks[id].status == core.TaskTodo && len(m.waitsFor(id, true)) == 0
}

func (m *taskModel) reaches(from, to int) bool {
	return from == to || slices.ContainsFunc(m.waitsFor(from, false), func(next int) bool { return m.reaches(next, to) })
}

func rank(a core.Actor) int {
	return map[core.Role]int{core.RoleLiaison: 0, core.RoleExecutor: 1, core.RoleDeputy: 2, core.RoleController: 3, "": 4}[a.Role]
}

func (m *taskModel) expect(t *rapid.T, allowed bool, err error, then func()) {
	if allowed != (err == nil) || core.CodeOf(err) == core.Internal {
		t.Fatalf("allowed = %v by the manual, but the error is %v", allowed, err)
	}
	if allowed {
		then()
	}
}

func (m *taskModel) addTask(t *rapid.T) {
	actor := rapid.SampledFrom(m.actors).Draw(t, "actor")
	task := &modelTask{status: core.TaskTodo, version: rapid.SampledFrom([]string{"", "v1", "v2"}).Draw(t, "version"), everHeld: map[string]bool{}}
	in := core.TaskAdd{Title: "task", Version: task.version, Priority: new(rapid.IntRange(0, 4).Draw(t, "priority"))}
	allowed := rank(actor) >= 1 && !m.released[task.version]
	if len(m.tasks) > 1 {
		task.needs = rapid.SliceOfNDistinct(rapid.IntRange(1, len(m.tasks)-1), 0, 2, rapid.ID).Draw(t, "needs")
		if task.parent = rapid.IntRange(-len(m.tasks), len(m.tasks)-1).Draw(t, "parent"); task.parent > 0 {
			in.Parent = fmt.Sprint(task.parent)
		}
	}
	for _, need := range task.needs {
		in.Needs = append(in.Needs, fmt.Sprint(need))
		allowed = allowed && !m.reaches(need, task.parent)
	}
	_, err := m.Tasks.Add(m.ctx, actor, in)
	m.expect(t, allowed, err, func() { m.tasks = append(m.tasks, task) })
}

func (m *taskModel) relink(t *rapid.T) {
	if len(m.tasks) == 1 {
		t.Skip()
	}
	ids := rapid.IntRange(1, len(m.tasks)-1)
	id, other := ids.Draw(t, "task"), ids.Draw(t, "other")
	task, in := m.tasks[id], core.TaskEdit{ID: fmt.Sprint(id)}
	switch {
	case rapid.Bool().Draw(t, "parent"):
		in.Parent = new(fmt.Sprint(other))
		_, err := m.Tasks.Edit(m.ctx, m.owner, in)
		m.expect(t, !m.reaches(id, other), err, func() { task.parent = other })
	case slices.Contains(task.needs, other):
		in.RemoveNeeds = []string{fmt.Sprint(other)}
		_, err := m.Tasks.Edit(m.ctx, m.owner, in)
		m.expect(t, task.status != core.TaskAccepted, err, func() { task.needs = slices.DeleteFunc(task.needs, func(n int) bool { return n == other }) })
	default:
		in.AddNeeds = []string{fmt.Sprint(other)}
		_, err := m.Tasks.Edit(m.ctx, m.owner, in)
		m.expect(t, task.status != core.TaskAccepted && !m.reaches(other, id), err, func() { task.needs = append(task.needs, other) })
	}
}

// useVerb mostly draws the verb that moves the task on, so that runs reach the later statuses.
func (m *taskModel) useVerb(t *rapid.T) {
	if len(m.tasks) == 1 {
		t.Skip()
	}
	id := rapid.IntRange(1, len(m.tasks)-1).Draw(t, "task")
	task, name := m.tasks[id], fmt.Sprint(id)
	onward := map[core.TaskStatus]string{"todo": "claim", "doing": "report", "blocked": "unblock", "done": "accept", "accepted": "reopen", "cancelled": "reopen"}[task.status]
	verb := rapid.SampledFrom([]string{onward, onward, onward, onward, onward, "claim", "block", "unblock", "unclaim", "report", "reject", "accept", "cancel", "reopen"}).Draw(t, "verb")
	actor := rapid.SampledFrom(m.actors).Draw(t, "actor")
	reason := core.TaskReason{ID: name, Why: "because"}
	level, own, claimed := rank(actor), task.holder == actor.Name, task.status == core.TaskDoing || task.status == core.TaskBlocked
	free := func() { task.status, task.holder, task.merged = core.TaskTodo, "", false }
	switch verb {
	case "claim":
		_, err := m.Tasks.Claim(m.ctx, actor, core.Ref{ID: name})
		m.expect(t, level >= 1 && (m.ready(id) || (claimed && own)), err, func() {
			if !claimed {
				task.status, task.holder, task.everHeld[actor.Name] = core.TaskDoing, actor.Name, true
				task.attempt++
			}
		})
	case "block":
		_, err := m.Tasks.Block(m.ctx, actor, reason)
		m.expect(t, task.status == core.TaskDoing && (own || level >= 2), err, func() { task.status = core.TaskBlocked })
	case "unblock":
		_, err := m.Tasks.Unblock(m.ctx, actor, reason)
		m.expect(t, task.status == core.TaskBlocked && (own || level >= 2), err, func() { task.status = core.TaskDoing })
	case "unclaim":
		_, err := m.Tasks.Unclaim(m.ctx, actor, reason)
		m.expect(t, claimed && (own || level >= 2), err, free)
	case "report":
		late := !own && task.everHeld[actor.Name] && level < 4
		out, err := m.Tasks.Report(m.ctx, actor, core.TaskReport{ID: name, Summary: "finished"})
		m.expect(t, late || (claimed && (own || level == 4)), err, func() {
			if equal(m.world, "kept as a note", out.KeptAsNote, late); !late {
				task.status = core.TaskDone
			}
		})
	case "reject":
		_, err := m.Tasks.Reject(m.ctx, actor, reason)
		m.expect(t, task.status == core.TaskDone && level >= 2, err, func() { task.status = core.TaskDoing; task.attempt++ })
	case "accept":
		in := accepting(name)
		in.NoMerge = rapid.Bool().Draw(t, "no merge")
		out, err := m.Tasks.Accept(m.ctx, actor, in)
		m.expect(t, task.status == core.TaskDone && (level == 4 || (level == 3 && !own)), err, func() {
			before := m.readyIDs()
			task.status, task.merged = core.TaskAccepted, task.version != "" && !in.NoMerge
			became := slices.DeleteFunc(m.readyIDs(), func(id core.TaskID) bool { return slices.Contains(before, id) })
			equal(m.world, "became ready", fmt.Sprint(briefIDs(out.BecameReady)), fmt.Sprint(became))
		})
	case "cancel":
		_, err := m.Tasks.Cancel(m.ctx, actor, reason)
		m.expect(t, task.status.Open() && level >= 2, err, func() { task.status = core.TaskCancelled })
	case "reopen":
		_, err := m.Tasks.Reopen(m.ctx, actor, reason)
		m.expect(t, !task.status.Open() && level >= 3 && !m.released[task.version], err, free)
	}
}

func (m *taskModel) release(t *rapid.T) {
	actor := rapid.SampledFrom(m.actors).Draw(t, "actor")
	open := slices.ContainsFunc(m.tasks[1:], func(task *modelTask) bool { return task.version == "v1" && task.status.Open() })
	_, err := m.Versions.Release(m.ctx, actor, core.Ref{ID: "v1"})
	m.expect(t, rank(actor) >= 3 && !open && !m.released["v1"], err, func() { m.released["v1"] = true })
}

func (m *taskModel) readyIDs() (ids []core.TaskID) {
	for id := 1; id < len(m.tasks); id++ {
		if m.ready(id) {
			ids = append(ids, core.TaskID(id))
		}
	}
	return ids
}

func briefIDs(tasks []core.TaskBrief) (ids []core.TaskID) {
	for _, task := range tasks {
		ids = append(ids, task.ID)
	}
	return ids
}

func (m *taskModel) check(*rapid.T) {
	w, everything := m.world, core.Page{Limit: new(0)}
	tasks := do(w, w.Tasks.List, w.owner, core.TaskList{Page: everything, All: true}).Items
	equal(w, "tasks", len(tasks), len(m.tasks)-1)
	accepted := 0
	for i, got := range tasks {
		want := m.tasks[i+1]
		equal(w, got.ID.String(), fmt.Sprint(got.Status, got.Assignee, got.Attempt, got.Merged, got.Ready, len(got.WaitsFor)),
			fmt.Sprint(want.status, want.holder, want.attempt, want.merged, m.ready(i+1), len(m.waitsFor(i+1, true))))
		equal(w, "has an acceptance", got.Acceptance != nil, want.status == core.TaskAccepted)
		if want.status == core.TaskAccepted {
			accepted++
		}
	}
	var ready []core.TaskID
	for _, task := range do(w, w.Tasks.List, w.owner, core.TaskList{Page: everything, Ready: true}).Items {
		ready = append(ready, task.ID)
	}
	slices.Sort(ready)
	equal(w, "the ready index", fmt.Sprint(ready), fmt.Sprint(m.readyIDs()))
	counts := do(w, w.Views.Status, w.owner, core.None{}).Tasks
	equal(w, "the counters", fmt.Sprint(counts.Ready, counts.Accepted, counts.Total+counts.Cancelled), fmt.Sprint(len(ready), accepted, len(tasks)))
	rows := 0
	for _, row := range do(w, w.Views.Graph, w.owner, core.GraphQuery{All: true}).Rows {
		if row.Task != nil {
			rows++
			equal(w, "the merge drawn for "+row.Task.ID.String(), row.Merged, m.tasks[row.Task.ID].merged)
		}
	}
	equal(w, "task rows", rows, len(tasks))
}

func TestNoSequenceOfCommandsBreaksATaskRule(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		w := openWorld(t)
		m := &taskModel{world: w, tasks: []*modelTask{nil}, released: map[string]bool{}, actors: []core.Actor{
			w.register("lead", core.RoleController), w.owner, w.register("one", core.RoleExecutor), w.register("two", core.RoleExecutor),
			w.register("second", core.RoleDeputy), w.register("desk", core.RoleLiaison),
		}}
		do(w, w.Versions.Add, w.owner, core.VersionAdd{Name: "v1"})
		do(w, w.Versions.Add, w.owner, core.VersionAdd{Name: "v2"})
		t.Repeat(map[string]func(*rapid.T){
			"": m.check, "add": m.addTask, "relink": m.relink, "release": m.release,
			"verbs": func(t *rapid.T) {
				for range 6 {
					m.useVerb(t)
				}
			},
			"wait":    func(*rapid.T) { w.pass(90 * time.Minute) },
			"restart": func(*rapid.T) { w.restart() },
		})
		events := do(w, w.Events.List, w.owner, core.EventList{Page: core.Page{Limit: new(0)}}).Items
		for i, event := range events {
			equal(w, "seq", event.Seq, int64(i+1))
		}
	})
}
