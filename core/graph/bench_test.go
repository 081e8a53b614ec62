package graph_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"wb/core/graph"
)

// shape builds n open tasks, spread over ten versions, with the given needs.
func shape(n int64, needs func(id int64) []int64) ([]graph.Version, []graph.Task) {
	versions := make([]graph.Version, 10)
	for i := range versions {
		versions[i].Name = fmt.Sprint("v", i)
	}
	tasks := make([]graph.Task, n)
	for i := range n {
		tasks[i] = graph.Task{ID: i + 1, Version: versions[i*10/n].Name, Open: true}
		if i > 0 {
			tasks[i].Needs = needs(i + 1)
		}
	}
	return versions, tasks
}

func eachShape(b *testing.B, run func(*testing.B, []graph.Version, []graph.Task)) {
	random := rand.New(rand.NewPCG(1, 2))
	shapes := []struct {
		name  string
		needs func(id int64) []int64
	}{
		{"chain", func(id int64) []int64 { return []int64{id - 1} }},
		{"fan", func(int64) []int64 { return []int64{1} }},
		{"tangle", func(id int64) []int64 {
			return []int64{1 + random.Int64N(id-1), 1 + random.Int64N(id-1), id - 1 - random.Int64N(min(id-1, 10))}
		}},
	}
	for _, s := range shapes {
		for _, n := range []int64{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", s.name, n), func(b *testing.B) {
				versions, tasks := shape(n, s.needs)
				b.ReportAllocs()
				run(b, versions, tasks)
			})
		}
	}
}

func BenchmarkLayout(b *testing.B) {
	eachShape(b, func(b *testing.B, versions []graph.Version, tasks []graph.Task) {
		for b.Loop() {
			graph.New(versions, tasks, graph.Options{})
		}
	})
}

func BenchmarkRestatedAfterAnAcceptance(b *testing.B) {
	eachShape(b, func(b *testing.B, versions []graph.Version, tasks []graph.Task) {
		l, next := graph.New(versions, tasks, graph.Options{}), 0
		for b.Loop() {
			next++
			l = l.Restated([]graph.Task{{ID: int64(len(tasks)/5 + next), Merged: true}}, graph.Options{})
		}
	})
}

func BenchmarkWindowWithHighlight(b *testing.B) {
	eachShape(b, func(b *testing.B, versions []graph.Version, tasks []graph.Task) {
		l := graph.New(versions, tasks, graph.Options{})
		for b.Loop() {
			l.Window(l.Len()/2, 50, int64(len(tasks)/2))
		}
	})
}
