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

// arrangement is the versions and tasks to show, in order.
type arrangement struct {
	home     []int32
	members  [][]int32 // By home, from top to bottom.
	sections []section
}

// arrange takes over from an earlier arrangement of the same plan, which may be nil, the order
// of each section that has the same tasks.
func arrange(p *plan, versions []Version, home []int32, all bool, earlier *arrangement) arrangement {
	a := arrangement{home: home, members: make([][]int32, len(versions)+1)}
	changed := slices.Repeat([]bool{earlier == nil}, len(a.members))
	if earlier != nil {
		for task, h := range home {
			if h != earlier.home[task] {
				changed[p.version[task]] = true
			}
		}
	}
	for task, h := range home {
		if h != none && changed[h] {
			a.members[h] = append(a.members[h], int32(task))
		}
	}
	s := &sorter{plan: p, home: home, group: make([]int32, len(home)), waiting: make([]int32, len(home))}
	for h, members := range a.members {
		if changed[h] {
			a.members[h] = s.sort(members)
		} else {
			a.members[h] = earlier.members[h]
		}
	}
	latestRelease := -1
	for i, v := range versions {
		if v.Released {
			latestRelease = i
		}
	}
	for i, v := range versions {
		if all || !v.Released || i == latestRelease || len(a.members[i]) > 0 {
			a.sections = append(a.sections, section{int32(i), a.members[i]})
		}
	}
	if loose := a.members[len(versions)]; len(loose) > 0 {
		a.sections = append(a.sections, section{none, loose})
	}
	return a
}

// homes gives each shown task its version in the plan, and each hidden task none.
func homes(p *plan, open []bool, all bool) []int32 {
	if all {
		return p.version
	}
	home := slices.Clone(p.version)
	for task := range int32(len(home)) {
		if !open[task] && !slices.ContainsFunc(p.dependants.of(task), func(dependant int32) bool { return open[dependant] }) {
			home[task] = none
		}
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

// link finds the groups of a section, and what each of its tasks waits for.
func (s *sorter) link(members []int32) {
	for _, task := range members {
		s.group[task] = task
	}
	for _, task := range members {
		for _, need := range s.plan.needs.of(task) {
			if s.home[need] == s.home[task] {
				s.waiting[task]++
				a, b := s.root(task), s.root(need)
				s.group[max(a, b)] = min(a, b)
			}
		}
	}
}

func (s *sorter) root(task int32) int32 {
	for s.group[task] != task {
		s.group[task] = s.group[s.group[task]]
		task = s.group[task]
	}
	return task
}

func (s *sorter) sort(members []int32) []int32 {
	s.link(members)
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
