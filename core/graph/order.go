package graph

import (
	"cmp"
	"slices"
)

// section is a version, or none, with its shown tasks from top to bottom.
type section struct {
	version int32
	tasks   []int32
}

// arrange chooses the versions and tasks to show and puts them in order.
func arrange(p *plan, versions []Version, tasks []Task, all bool) []section {
	home := homes(p, versions, tasks, all)
	members := make([][]int32, len(versions)+1)
	for task, h := range home {
		if h != none {
			members[h] = append(members[h], int32(task))
		}
	}
	latestRelease := -1
	for i, v := range versions {
		if v.Released {
			latestRelease = i
		}
	}
	s := newSorter(p, home)
	var sections []section
	for i, v := range versions {
		if all || !v.Released || i == latestRelease || len(members[i]) > 0 {
			sections = append(sections, section{int32(i), s.sort(members[i])})
		}
	}
	if loose := members[len(versions)]; len(loose) > 0 {
		sections = append(sections, section{none, s.sort(loose)})
	}
	return sections
}

// homes gives each shown task the index of its version, or len(versions) if
// it has no version, and each hidden task none.
func homes(p *plan, versions []Version, tasks []Task, all bool) []int32 {
	byName := make(map[string]int32, len(versions))
	for i, v := range versions {
		byName[v.Name] = int32(i)
	}
	isOpen := func(task int32) bool { return tasks[task].Open }
	home := filled(len(tasks), none)
	// Neighbours mostly share a version, so the last one is remembered.
	name, h := "", none
	for i := range tasks {
		t := &tasks[i]
		if !all && !t.Open && !slices.ContainsFunc(p.dependants.of(int32(i)), isOpen) {
			continue
		}
		if h == none || t.Version != name {
			var known bool
			if h, known = byName[t.Version]; !known {
				h = int32(len(versions))
			}
			name = t.Version
		}
		home[i] = h
	}
	return home
}

// sorter orders the tasks of a section so that lines run down and stay short:
// connected tasks stay together, and a branch is followed to its end before
// the next begins. Ties go to the lower ID, so that rows rarely move.
type sorter struct {
	plan    *plan
	home    []int32
	group   []int32 // Union-find; a group's root is its lowest task.
	waiting []int32 // Prerequisites in the same section that are not yet placed.
}

func newSorter(p *plan, home []int32) *sorter {
	s := &sorter{plan: p, home: home, group: make([]int32, len(home)), waiting: make([]int32, len(home))}
	for task := range int32(len(home)) {
		s.group[task] = task
	}
	for task := range int32(len(home)) {
		for _, need := range p.needs.of(task) {
			if home[task] != none && home[need] == home[task] {
				s.waiting[task]++
				a, b := s.root(task), s.root(need)
				s.group[max(a, b)] = min(a, b)
			}
		}
	}
	return s
}

func (s *sorter) root(task int32) int32 {
	for s.group[task] != task {
		s.group[task] = s.group[s.group[task]]
		task = s.group[task]
	}
	return task
}

func (s *sorter) sort(members []int32) []int32 {
	var stack []int32
	for _, task := range members {
		if s.waiting[task] == 0 {
			stack = append(stack, task)
		}
	}
	slices.SortFunc(stack, func(a, b int32) int {
		return cmp.Or(cmp.Compare(s.root(b), s.root(a)), cmp.Compare(b, a))
	})
	order := make([]int32, 0, len(members))
	for len(stack) > 0 {
		task := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		order = append(order, task)
		for _, next := range slices.Backward(s.plan.dependants.of(task)) {
			if s.home[next] != s.home[task] {
				continue
			}
			if s.waiting[next]--; s.waiting[next] == 0 {
				stack = append(stack, next)
			}
		}
	}
	// Only a cycle leaves tasks waiting. They are shown all the same.
	for _, task := range members {
		if s.waiting[task] > 0 {
			order = append(order, task)
		}
	}
	return order
}
