package graph

import "slices"

// highlights relates every task and strand to the selection. The zero value
// stands for no selection.
type highlights struct {
	selected             int32
	upstream, downstream []bool
}

func (s *seating) highlight(d *drawing, selected int64) highlights {
	task := s.shown(selected)
	if task == none {
		return highlights{}
	}
	// Tasks are marked along the real edges, since some are hidden or not
	// drawn; the marks then run along the lines.
	h := highlights{
		selected:   task,
		upstream:   reachable(s.needs, task, d.points),
		downstream: reachable(s.dependants, task, d.points),
	}
	for _, f := range d.flows {
		h.downstream[f.to] = h.downstream[f.to] || h.downstream[f.from]
	}
	for _, f := range slices.Backward(d.flows) {
		h.upstream[f.from] = h.upstream[f.from] || h.upstream[f.to]
	}
	return h
}

func reachable(edges adjacency, start, size int32) []bool {
	seen := make([]bool, size)
	seen[start] = true
	// Breadth first: the next tasks are known early, so the processor fetches their edges meanwhile.
	var found []int32
	for level := []int32{start}; len(level) > 0; level, found = found, level[:0] {
		for _, task := range level {
			for _, next := range edges.of(task) {
				if !seen[next] {
					seen[next] = true
					found = append(found, next)
				}
			}
		}
	}
	return seen
}

// of returns the highlight of a task or strand, and the empty one for none.
func (h highlights) of(point int32) Highlight {
	switch {
	case point == none:
		return ""
	case h.upstream == nil:
		return Plain
	case point == h.selected:
		return Selected
	case h.upstream[point]:
		return Upstream
	case h.downstream[point]:
		return Downstream
	}
	return Dimmed
}
