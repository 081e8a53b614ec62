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

// randomPlan has up to 100 tasks, whose edges are short in some plans and long in others.
func randomPlan(random *rand.Rand) ([]graph.Version, []graph.Task) {
	reach, most := 1+random.Int64N(1<<random.IntN(7)), 2+random.IntN(4)
	versions, tasks := shape(10+random.Int64N(90), func(id int64) (needs []int64) {
		for range random.IntN(most) {
			needs = append(needs, id-1-random.Int64N(min(id-1, reach)))
		}
		return needs
	})
	for i := range tasks {
		if tasks[i].Open = random.IntN(3) > 0; random.IntN(20) == 0 {
			tasks[i].Version = tasks[random.IntN(len(tasks))].Version
		}
	}
	versions[0].Released, versions[1].Released = true, true
	return versions[:1<<random.IntN(4)], tasks
}

func TestARestatedLayoutIsTheOneThatNewGives(t *testing.T) {
	t.Parallel()
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		versions, tasks := randomPlan(random)
		o := graph.Options{MaxLanes: 1 + random.IntN(9)}
		first, selected := graph.New(versions, tasks, o.InStretchesOf(1+seed%3)), 1+random.Int64N(int64(len(tasks)))
		got, firstPicture := first, first.Window(0, first.Len(), selected)
		for step := range 12 {
			changed := make([]graph.Task, 1<<random.IntN(4))
			for i := range changed {
				task := &tasks[random.IntN(len(tasks))]
				task.Open, task.Merged = !task.Open, task.Open && random.IntN(3) > 0
				changed[i] = *task
			}
			if random.IntN(6) == 0 {
				o = graph.Options{All: !o.All, MaxLanes: o.MaxLanes + random.IntN(2)}
			}

			got = got.Restated(changed, o.InStretchesOf(1+seed%3))

			want := graph.New(versions, tasks, o)
			whole := want.Window(0, want.Len(), selected)
			if got.Len() != want.Len() || got.Lanes() != want.Lanes() {
				t.Fatalf("seed %d, step %d: %d rows in %d lanes, want %d in %d", seed, step, got.Len(), got.Lanes(), want.Len(), want.Lanes())
			}
			// Each window starts from what was kept of its own part of the picture.
			for from := 0; from < len(whole); from += 5 {
				if !reflect.DeepEqual(got.Window(from, 5, selected), whole[from:min(from+5, len(whole))]) {
					t.Fatalf("seed %d, step %d: the window from row %d differs from a new layout's", seed, step, from)
				}
			}
		}
		if !reflect.DeepEqual(first.Window(0, first.Len(), selected), firstPicture) {
			t.Errorf("seed %d: restating changed the first layout", seed)
		}
	}
}
