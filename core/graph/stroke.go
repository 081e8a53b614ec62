package graph

import "slices"

// straightRow draws a row in which every line just carries on.
func (r *router) straightRow(kind RowKind) {
	r.begin()
	r.finish(kind)
}

// taskRow draws a task in lane, with its lines coming in from above and from
// both sides, and its own line leaving downwards.
func (r *router) taskRow(task int32, t traffic, lane int, merged bool) {
	r.begin()
	for _, strand := range r.gather(t.feeds(), lane) {
		r.connect(strand, task)
	}
	for i := range r.lanes {
		if !t.feeds().has(i) {
			continue
		}
		l := &r.lanes[i]
		if r.drawing != nil {
			for source := range l.sources {
				r.drawing.reached[source] = task
			}
		}
		if r.pass(l); !l.free() {
			l.strand = r.strand(l.strand, none)
		}
	}
	r.tapped = t.passing
	r.leave(task, lane)
	row := drawnRow{kind: RowTask, task: task, lane: uint8(lane), merged: merged}
	if r.drawing != nil {
		row.undrawn = r.undrawn(task)
	}
	r.width = max(r.width, lane+1)
	r.end(row)
	r.above = lane
}

// joinRow draws lanes with the same targets running together into one of them.
func (r *router) joinRow(set laneSet, into int) {
	r.begin()
	arms := r.gather(set, into)
	l := &r.lanes[into]
	l.strand = r.strand(arms[0], arms[1])
	r.connect(arms[2], l.strand)
	for i := range r.lanes {
		if set.has(i) && i != into {
			l.joined = append(append(l.joined, r.lanes[i].source), r.lanes[i].joined...)
			r.lanes[i] = lane{}
		}
	}
	r.finish(RowLink)
}

// forkRow splits a passing line in two, of which one ends at the next task.
// For a merged task that is the one nearer the trunk.
func (r *router) forkRow(t traffic, merged bool) {
	from := t.passing.last()
	if merged {
		from = t.passing.first()
	}
	to := t.free.nearest(from)
	r.width = max(r.width, to+1)
	r.begin()
	whole := r.lanes[from]
	side := r.sweep(only(from), from, to)
	ending, onward := r.newLane(whole.source, whole.from, 1), whole
	ending.joined = slices.Clip(whole.joined)
	r.pass(&onward)
	r.lanes[from], r.lanes[to] = onward, ending
	if merged && from < to {
		r.lanes[from], r.lanes[to] = ending, onward
	}
	r.lanes[from].strand, r.lanes[to].strand = r.strand(whole.strand, none), side
	r.finish(RowLink)
}

// gather runs the lines of set into the centre of lane, and returns the
// strands that arrive from above, the left and the right, or none for each.
func (r *router) gather(set laneSet, lane int) [3]int32 {
	arms := [3]int32{none, none, none}
	if r.drawing == nil {
		return arms
	}
	if l := &r.lanes[lane]; !l.free() {
		arms[0] = l.strand
	}
	if left := set.leftOf(lane); left != 0 {
		arms[1] = r.sweep(left, left.first(), lane)
	}
	if right := set.rightOf(lane); right != 0 {
		arms[2] = r.sweep(right, right.last(), lane)
	}
	return arms
}

// sweep draws a horizontal line between two lanes that picks up the lines of
// set and crosses the others. It returns the strand that arrives.
func (r *router) sweep(set laneSet, from, to int) int32 {
	step := 1
	if to < from {
		step = -1
	}
	carried := none
	for i := from; i != to; i += step {
		if set.has(i) {
			carried = r.strand(carried, r.lanes[i].strand)
		} else {
			r.scratch[i].cross = !r.lanes[i].free()
		}
		r.scratch[min(i, i+step)].right = carried
	}
	return carried
}

// begin starts a row with the lines that enter it from above.
func (r *router) begin() {
	if r.drawing == nil {
		return
	}
	for i := range r.lanes {
		r.scratch[i] = drawnCell{up: none, down: none, right: none}
		if l := &r.lanes[i]; !l.free() {
			r.scratch[i].up = l.strand
		}
	}
}

// end adds the lines that leave the row downwards, and moves on to the next.
func (r *router) end(row drawnRow) {
	if r.rows++; r.drawing == nil {
		return
	}
	for i := range r.lanes {
		if l := &r.lanes[i]; !l.free() {
			r.scratch[i].down = l.strand
		}
	}
	row.version = r.version
	r.drawing.add(row, r.scratch)
}

// finish ends a row that holds no task.
func (r *router) finish(kind RowKind) {
	r.end(drawnRow{kind: kind, task: none})
	r.above = -1
}

// strand starts a strand that continues a and b, either of which may be none.
func (r *router) strand(a, b int32) int32 {
	if r.drawing == nil {
		return none
	}
	s := r.drawing.points
	r.drawing.points++
	r.connect(a, s)
	r.connect(b, s)
	return s
}

func (r *router) connect(from, to int32) {
	if from != none && r.drawing != nil {
		r.drawing.flows = append(r.drawing.flows, flow{from, to})
	}
}
