package graph

import "slices"

const (
	// tidyLanes is how many lanes may be in use before a row is spent on
	// joining those that lead to the same tasks.
	tidyLanes = 4
	// maxForks bounds the rows spent on untangling the lines into one task.
	maxForks = 2
)

// router draws the rows from top to bottom. Between tasks it keeps one
// promise: the next task will find a lane that is free, ends at it, or can be
// freed by joining twins. It records a passage, and a drawing if it has one.
type router struct {
	*seating
	cursor
	*passage
	drawing *drawing
	scratch []drawnCell // The row being drawn.
}

// cursor is all that a router carries from one task to the next.
type cursor struct {
	lanes   []lane
	version int32
	tapped  laneSet // The lanes that the last task branched off.
	above   int     // The lane of the task in the last row, or -1 if it holds none.
}

// copied shares nothing that routing changes.
func (c cursor) copied() cursor {
	c.lanes = slices.Clone(c.lanes)
	for i := range c.lanes {
		c.lanes[i].joined = slices.Clip(c.lanes[i].joined)
	}
	return c
}

// equal holds within one plan, as long as the lanes' sources have the same targets.
func (c *cursor) equal(other *cursor) bool {
	return c == other || c.version == other.version && c.tapped == other.tapped && c.above == other.above &&
		slices.EqualFunc(c.lanes, other.lanes, func(a, b lane) bool {
			return a.source == b.source && a.from == b.from && a.to == b.to && slices.Equal(a.joined, b.joined)
		})
}

func (r *router) follow(s *stretch) {
	if s.version == none {
		r.version = none
	}
	if s.gap {
		r.straightRow(RowLink)
	}
	if r.version = s.version; s.heading != "" {
		r.straightRow(s.heading)
	}
	for _, task := range s.tasks {
		r.place(task, r.merged[task] && s.version != none)
	}
}

// place draws a task's row, after any link rows that its lines need.
func (r *router) place(task int32, merged bool) {
	leaf := len(r.targets(task)) == 0
	for t, forks := r.tidy(task), 0; ; t = survey(r.lanes, task) {
		lane, ok := r.seat(t, merged, leaf)
		switch {
		case ok && t.ending.has(lane) && lane == r.above:
			// Two tasks one above the other show no line between them.
			r.joinRow(t.ending, lane)
			r.taskRow(task, survey(r.lanes, task), lane, merged)
			return
		case ok:
			r.taskRow(task, t, lane, merged)
			return
		case t.ending.count() > 1:
			r.joinRow(t.ending, t.ending.first())
		case t.free != 0 && forks < maxForks:
			forks++
			r.forkRow(t, merged)
		default:
			r.drop(&r.lanes[t.passing.last()])
		}
	}
}

// drop leaves the edges to a lane's nearest target to be named.
func (r *router) drop(l *lane) {
	for source := range l.sources {
		r.dropped = append(r.dropped, edgeOf(source, l.nearest))
	}
	r.pass(l)
}

// tidy joins twins where that makes room or lets them reach the next task as
// one line. It returns the traffic that is left.
func (r *router) tidy(task int32) traffic {
	for {
		t := survey(r.lanes, task)
		set := r.twins(r.lanes, ^t.passing)
		crowded := t.free == 0 || len(r.lanes)-t.free.count() >= tidyLanes
		if set == 0 && crowded && t.ending == 0 {
			set = r.twins(r.lanes, 0)
		}
		if set == 0 {
			return t
		}
		r.joinRow(set, set.first())
	}
}

// leave starts the line from a task to its targets. If that would take the
// last seat from the next task, the line leads to that task or nowhere.
func (r *router) leave(task int32, lane int) {
	next, from, l := r.after(task), r.dependants.start[task], &r.lanes[lane]
	if *l = r.newLane(task, from, r.below.end[task]-from); l.free() {
		return
	}
	if t := survey(r.lanes, next); t.free|t.ending == 0 && r.twins(r.lanes, 0) == 0 {
		keep := int32(0)
		if l.nearest == next {
			keep = 1
		}
		*l = r.newLane(task, from, keep)
	}
	if !l.free() {
		l.strand = r.strand(task, none)
	}
}

// undrawn names every prerequisite whose line did not reach the task.
func (r *router) undrawn(task int32) []int64 {
	undrawn := slices.Clone(r.absent[task])
	for _, need := range r.needs.of(task) {
		if last, drawn := r.drawing.reached[need]; !drawn || last != task {
			undrawn = append(undrawn, r.ids[need])
		}
	}
	slices.Sort(undrawn)
	return slices.Compact(undrawn)
}
