package graph

import "slices"

// highlights relates every task and strand to the selection. The zero value
// stands for no selection.
type highlights struct {
	selected             int32
	upstream, downstream []bool
}

func (l *Layout) highlight(selected int64) highlights {
	task := l.seating.index(selected)
	if task == none || l.course.rowOf[task] == none {
		return highlights{}
	}
	// Tasks are marked along the real edges, since some are hidden or not
	// drawn; the marks then run along the lines.
	h := highlights{
		selected:   task,
		upstream:   reachable(l.seating.needs, task, l.course.points),
		downstream: reachable(l.seating.dependants, task, l.course.points),
	}
	for _, f := range l.course.flows {
		h.downstream[f.to] = h.downstream[f.to] || h.downstream[f.from]
	}
	for _, f := range slices.Backward(l.course.flows) {
		h.upstream[f.from] = h.upstream[f.from] || h.upstream[f.to]
	}
	return h
}

func reachable(edges adjacency, start, size int32) []bool {
	seen := make([]bool, size)
	seen[start] = true
	for stack := []int32{start}; len(stack) > 0; {
		task := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, next := range edges.of(task) {
			if !seen[next] {
				seen[next] = true
				stack = append(stack, next)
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
