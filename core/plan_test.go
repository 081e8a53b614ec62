package core_test

import (
	"fmt"
	"testing"

	"wb/core"
)

func planned(key, title string, needs ...string) core.PlanTask {
	return core.PlanTask{Key: key, TaskAdd: core.TaskAdd{Title: title, Version: "v1", Needs: needs}}
}

func TestApplyingAPlanTwiceAddsNothing(t *testing.T) {
	w := newWorld(t)
	child := planned("", "A child")
	child.Parent = "ship"
	plan := core.Plan{
		Versions: []core.VersionAdd{{Name: "v1"}},
		Tasks:    []core.PlanTask{planned("ship", "Ship", "BUILD", w.add("older")), planned("build", "Build"), child},
	}
	equal(w, "added", do(w, w.Tasks.Apply, w.owner, plan).Added, 4)
	equal(w, "ship waits for", fmt.Sprint(w.task("2").WaitsFor), "[T-1 T-3 T-4]")
	equal(w, "ready", do(w, w.Tasks.List, w.owner, core.TaskList{Ready: true}).Total, 3)
	do(w, w.Tasks.Edit, w.owner, core.TaskEdit{ID: "3", Body: new("edited since")})
	before := w.seq()

	again := do(w, w.Tasks.Apply, w.owner, plan)

	equal(w, "the second time", fmt.Sprint(again.Added, again.Existing, again.Tasks[0].Differs, again.Tasks[1].Differs), "0 4 [] [body]")
	equal(w, "seq", w.seq(), before)
}

func TestABadPlanAddsNothingAndNamesItsPlace(t *testing.T) {
	w := newWorld(t)
	apply := func(code core.Code, says string, tasks ...core.PlanTask) {
		t.Helper()
		refused(w, w.Tasks.Apply, w.owner, core.Plan{Versions: []core.VersionAdd{{Name: "v1"}}, Tasks: tasks}, code, says)
	}
	apply(core.NotFound, `task 2 (b) of the plan: "typo"`, planned("a", "A"), planned("b", "B", "typo"))
	apply(core.NotFound, `"T-1"`, planned("a", "A"), planned("b", "B", "T-1"))
	apply(core.Conflict, "a → b → a", planned("a", "A", "b"), planned("b", "B", "a"))
	apply(core.Invalid, "key", planned("a", "A"), planned("A", "B"))
	equal(w, "versions", do(w, w.Versions.List, w.owner, core.None{}).Total, 0)

	do(w, w.Tasks.Apply, w.owner, core.Plan{Tasks: []core.PlanTask{{Key: "tests", TaskAdd: core.TaskAdd{Title: "Test the parser"}}}})
	apply(core.Conflict, "already names T-1", planned("tests", "Test the decoder"))
}
