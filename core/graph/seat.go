package graph

// What makes one lane a worse seat for a task than another.
const (
	costPerLane  = 2 // Away from the trunk.
	costBend     = 1
	costWeave    = 3 // A bend while other lines run alongside.
	costCrossing = 3
	costLinkRow  = 5
	costLeftTwig = 6   // Branches are easiest to read on the right of their line, as in a tree.
	costDrift    = 100 // Opening a lane beyond one that ends here anyway.
)

// seat picks the lane for a task. It reports false if the lines that lead to
// the task cannot all reach it within its own row.
func (r *router) seat(t traffic, merged, leaf bool) (int, bool) {
	// The last of a fan lines up with its siblings.
	if above := r.above; leaf && !merged && t.passing == 0 && t.ending.count() == 1 &&
		t.ending == r.tapped && above > t.ending.first() && t.free.has(above) {
		return above, true
	}
	best, bestCost := -1, 0
	for lane := range r.lanes {
		if !(t.free | t.ending).has(lane) || !t.reaches(lane, merged) {
			continue
		}
		if cost := r.cost(t, lane); best < 0 || cost < bestCost {
			best, bestCost = lane, cost
		}
	}
	return best, best >= 0
}

// reaches reports whether the task's lines can run sideways into lane. A line
// that goes on downwards must have its side to itself, or the others would
// seem to go on with it. A merge stroke takes the whole left side.
func (t traffic) reaches(lane int, merged bool) bool {
	left, right := t.feeds().leftOf(lane), t.feeds().rightOf(lane)
	exact := func(side laneSet) bool { return side&t.passing == 0 || side.count() == 1 }
	return exact(left) && exact(right) && (!merged || left == 0)
}

func (r *router) cost(t traffic, lane int) int {
	span := t.feeds() | only(lane)
	crossed := (^(span | t.free)).rightOf(span.first()).leftOf(span.last())
	cost := costPerLane*lane + costCrossing*crossed.count()
	if t.passing.rightOf(lane) != 0 {
		cost += costLeftTwig
	}
	switch {
	case t.ending.has(lane) && lane == r.above:
		cost += costLinkRow
	case t.ending.has(lane):
	case t.ending.leftOf(lane) != 0:
		cost += costDrift
	case (t.free | t.feeds()).count() < len(r.lanes):
		cost += costWeave
	default:
		cost += costBend
	}
	return cost
}
