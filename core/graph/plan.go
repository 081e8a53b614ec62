package graph

import "slices"

// none stands for no task, no strand or no version wherever an index would be.
const none int32 = -1

// plan holds the real edges between all tasks, shown or not, by task index.
type plan struct {
	ids        []int64
	version    []int32 // Its index among the versions, or their count if the task has none.
	needs      adjacency
	dependants adjacency
	// absent holds, by task index, the prerequisites that are not among the tasks.
	absent map[int32][]int64
}

// adjacency holds one ascending list of task indexes for each task.
type adjacency struct {
	start []int32
	items []int32
}

func (a adjacency) of(task int32) []int32 { return a.items[a.start[task]:a.start[task+1]] }

func newPlan(versions []Version, tasks []Task) *plan {
	p := &plan{ids: make([]int64, len(tasks)), version: versionIndexes(versions, tasks), absent: map[int32][]int64{}}
	edges := 0
	for i, t := range tasks {
		p.ids[i] = t.ID
		edges += len(t.Needs)
	}
	p.needs = adjacency{start: make([]int32, len(tasks)+1), items: make([]int32, 0, edges)}
	for i, t := range tasks {
		first := len(p.needs.items)
		for _, id := range t.Needs {
			if need := p.index(id); need != none {
				p.needs.items = append(p.needs.items, need)
			} else {
				p.absent[int32(i)] = append(p.absent[int32(i)], id)
			}
		}
		own := p.needs.items[first:]
		slices.Sort(own)
		p.needs.items = p.needs.items[:first+len(slices.Compact(own))]
		p.needs.start[i+1] = int32(len(p.needs.items))
	}
	p.dependants = p.needs.reversed()
	return p
}

func versionIndexes(versions []Version, tasks []Task) []int32 {
	byName := make(map[string]int32, len(versions))
	for i, v := range versions {
		byName[v.Name] = int32(i)
	}
	indexes := make([]int32, len(tasks))
	for i := range tasks {
		// Neighbours mostly share a version.
		if i > 0 && tasks[i].Version == tasks[i-1].Version {
			indexes[i] = indexes[i-1]
		} else if index, known := byName[tasks[i].Version]; known {
			indexes[i] = index
		} else {
			indexes[i] = int32(len(versions))
		}
	}
	return indexes
}

func (p *plan) index(id int64) int32 {
	// IDs are given out in sequence, so unless some tasks were left out there is no gap.
	if n := int64(len(p.ids)); n > 0 && p.ids[n-1]-p.ids[0] == n-1 && id >= p.ids[0] && id <= p.ids[n-1] {
		return int32(id - p.ids[0])
	}
	if i, ok := slices.BinarySearch(p.ids, id); ok {
		return int32(i)
	}
	return none
}

func (a adjacency) reversed() adjacency {
	r := adjacency{start: make([]int32, len(a.start)), items: make([]int32, len(a.items))}
	for _, to := range a.items {
		r.start[to+1]++
	}
	for i := 1; i < len(r.start); i++ {
		r.start[i] += r.start[i-1]
	}
	next := slices.Clone(r.start)
	for from := range int32(len(a.start) - 1) {
		for _, to := range a.of(from) {
			r.items[next[to]] = from
			next[to]++
		}
	}
	return r
}

func filled(n int, value int32) []int32 { return slices.Repeat([]int32{value}, n) }
