package graph

// seating is the shown tasks from top to bottom, and what the router needs to know of each.
type seating struct {
	plan
	order    []int32 // Task indexes.
	position []int32 // By task index: how many tasks lie above it; none if hidden.
	merged   []bool  // By task index.
	// below holds the positions of each task's dependants further down. A task's list starts
	// where its list in dependants does, and ends at belowEnd.
	below, belowEnd []int32
}

func newSeating(p plan, sections []section) *seating {
	s := &seating{
		plan: p, order: make([]int32, 0, len(p.ids)), position: filled(len(p.ids), none),
		below: make([]int32, len(p.dependants.items)), belowEnd: append([]int32(nil), p.dependants.start...),
	}
	for _, section := range sections {
		for _, task := range section.tasks {
			position := int32(len(s.order))
			for _, need := range p.needs.of(task) {
				if s.position[need] != none {
					s.below[s.belowEnd[need]] = position
					s.belowEnd[need]++
				}
			}
			s.order, s.position[task] = append(s.order, task), position
		}
	}
	return s
}

// restated gives the same seats, with each task merged or not as it is now.
func (s *seating) restated(tasks []Task) *seating {
	next := *s
	next.merged = make([]bool, len(tasks))
	for i := range tasks {
		next.merged[i] = tasks[i].Merged
	}
	return &next
}

// targets returns the positions of the dependants that lie below a task, ascending.
func (s *seating) targets(task int32) []int32 {
	return s.below[s.dependants.start[task]:s.belowEnd[task]]
}
