package graph

import "slices"

// seating is the shown tasks from top to bottom, and what the router needs to know of each.
type seating struct {
	*plan
	arrangement
	order    []int32 // Task indexes.
	position []int32 // By task index: how many tasks lie above it; none if hidden.
	merged   []bool  // By task index.
	below    *targetLists
}

// targetLists holds each task's dependants further down, from top to bottom. A task's list starts
// where its list in dependants does, and so at the same place in every seating of a plan.
type targetLists struct{ items, end []int32 }

func newSeating(p *plan, a arrangement) seating {
	below := &targetLists{make([]int32, len(p.dependants.items)), slices.Clone(p.dependants.start)}
	s := seating{plan: p, arrangement: a, order: make([]int32, 0, len(p.ids)), position: filled(len(p.ids), none), below: below}
	for _, section := range a.sections {
		for _, task := range section.tasks {
			for _, need := range p.needs.of(task) {
				if s.position[need] != none {
					below.items[below.end[need]] = task
					below.end[need]++
				}
			}
			s.order, s.position[task] = append(s.order, task), int32(len(s.order))
		}
	}
	return s
}

func (s *seating) targets(task int32) []int32 {
	return s.below.items[s.dependants.start[task]:s.below.end[task]]
}

// alteredSince says, by task index, whose targets differ from those in another seating of the plan.
func (s *seating) alteredSince(earlier *seating) []bool {
	altered := make([]bool, len(s.ids))
	if s.below != earlier.below {
		for task := range int32(len(altered)) {
			altered[task] = !slices.Equal(s.targets(task), earlier.targets(task))
		}
	}
	return altered
}

// after gives the next task down from one that is shown, or none.
func (s *seating) after(task int32) int32 {
	if next := int(s.position[task]) + 1; next < len(s.order) {
		return s.order[next]
	}
	return none
}

// shown gives the index of a task that has a row, or else none.
func (s *seating) shown(id int64) int32 {
	if task := s.index(id); task != none && s.position[task] != none {
		return task
	}
	return none
}
