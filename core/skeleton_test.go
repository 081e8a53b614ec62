package core_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"wb/core"
)

func TestKeptLayoutsShowWhatANewServerWould(t *testing.T) {
	w := newWorld(t)
	worker := w.register("worker", core.RoleExecutor)
	w.add("first")
	w.add("second", "1")
	w.add("third", "2")
	w.add("last", "3")
	accept := func(id string) {
		w.report(worker, id)
		do(w, w.Tasks.Accept, w.owner, accepting(id))
	}
	graphs := func() (rows [][]core.GraphRow) {
		for _, query := range []core.GraphQuery{{}, {All: true}, {MaxLanes: 2}} {
			rows = append(rows, do(w, w.Views.Graph, w.owner, query).Rows)
		}
		return rows
	}
	// The other two derive from the layout of all history, in which closing a task moves nothing.
	do(w, w.Views.Graph, w.owner, core.GraphQuery{All: true})
	accept("1")
	accept("2")
	equal(w, "the first task shown", graphs()[0][1].Task.ID, 2)
	accept("3")

	kept := graphs()

	w.restart()
	if diff := cmp.Diff(graphs(), kept); diff != "" {
		t.Errorf("the kept layouts differ (-new +kept):\n%s", diff)
	}
}

func TestALongCriticalPathListsItsStartAndTakesItsETAFromAllOfIt(t *testing.T) {
	w := newWorld(t)
	do(w, w.Versions.Add, w.owner, core.VersionAdd{Name: "v1"})
	var needs []string
	for range 22 {
		needs = []string{do(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "step", Needs: needs, ETA: "2h"}).ID.String()}
	}
	do(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "last", Version: "v1", Needs: needs, ETA: "2h"})
	do(w, w.Tasks.Edit, w.owner, core.TaskEdit{ID: "21", ETA: new("3d")})

	v := do(w, w.Versions.Show, w.owner, core.Ref{ID: "v1"})

	equal(w, "the path", fmt.Sprint(v.CriticalPathLength, len(v.CriticalPath), v.CriticalPath[0], v.CriticalPath[19]), "23 20 T-1 T-20")
	equal(w, "its ETA", v.ETA.Format(time.DateTime), "2026-12-04 09:00:00")
}
