package graph_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"wb/core/graph"
)

// longTangle has many more tasks in each version than are routed at a time.
func longTangle() ([]graph.Version, []graph.Task) {
	random := rand.New(rand.NewPCG(1, 2))
	return shape(2000, func(id int64) []int64 {
		return []int64{1 + random.Int64N(id-1), id - 1 - random.Int64N(min(id-1, 5))}[:random.IntN(3)]
	})
}

func TestAWindowAnywhereInALongPictureIsASliceOfIt(t *testing.T) {
	t.Parallel()
	versions, tasks := longTangle()
	l := graph.New(versions, tasks, graph.Options{})
	whole := l.Window(0, l.Len(), 1000)

	for from := 0; from < len(whole); from += 13 {
		if got, want := l.Window(from, 20, 1000), whole[from:min(from+20, len(whole))]; !reflect.DeepEqual(got, want) {
			t.Fatalf("the window from row %d = %+v, want %+v", from, got, want)
		}
	}
}

func TestARestatedLayoutIsTheOneThatNewGives(t *testing.T) {
	t.Parallel()
	open, all := graph.Options{}, graph.Options{All: true, MaxLanes: 9}
	for _, o := range [][2]graph.Options{{open, open}, {open, all}, {all, open}, {all, {All: true}}} {
		versions, tasks := longTangle()
		before := graph.New(versions, tasks, o[0])
		pictureBefore := before.Window(0, before.Len(), 1000)
		for i := 0; i < len(tasks); i += 2 {
			tasks[i].Open, tasks[i].Merged = false, i%3 == 0
		}

		got, want := before.Restated(tasks, o[1]), graph.New(versions, tasks, o[1])

		if !reflect.DeepEqual(got.Window(0, got.Len(), 1000), want.Window(0, want.Len(), 1000)) || got.Lanes() != want.Lanes() {
			t.Errorf("with %+v, the restated layout differs from a new one", o)
		}
		if !reflect.DeepEqual(before.Window(0, before.Len(), 1000), pictureBefore) {
			t.Errorf("with %+v, restating changed the earlier layout", o)
		}
	}
}
