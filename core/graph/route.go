package graph

import (
	"slices"
	"sort"
)

const (
	// tidyLanes is how many lanes may be in use before a row is spent on
	// joining those that lead to the same tasks.
	tidyLanes = 4
	// maxForks bounds the rows spent on untangling the lines into one task.
	maxForks = 2
)

// router draws the rows from top to bottom. Between tasks it keeps one
// promise: the next task will find a lane that is free, ends at it, or can be
// freed by joining twins. It records either a course or a drawing.
type router struct {
	*seating
	cursor
	course  *course
	drawing *drawing
	scratch []drawnCell // The row being drawn.
}

// cursor is all that a router carries from one task to the next.
type cursor struct {
	lanes   []lane
	version int32
	tapped  laneSet // The lanes that the last task branched off.
	above   int     // The lane of the task in the last row, or -1 if it holds none.
	row     int
	points  int32
}

// copied shares nothing that routing changes.
func (c cursor) copied() cursor {
	c.lanes = slices.Clone(c.lanes)
	for i := range c.lanes {
		c.lanes[i].sources = slices.Clip(c.lanes[i].sources)
	}
	return c
}

// route runs through the whole picture once.
func route(s *seating, sections []section, lanes int) course {
	tasks := len(s.position)
	c := course{stretches: cut(sections), rowOf: filled(tasks, none), flows: make([]flow, 0, 4*len(s.order))}
	r := &router{seating: s, course: &c, cursor: cursor{lanes: make([]lane, lanes), points: int32(tasks)}, scratch: make([]drawnCell, lanes)}
	for i := range c.stretches {
		c.stretches[i].entry = r.copied()
		r.follow(&c.stretches[i])
	}
	c.rows, c.points = r.row, r.points
	return c
}

// draw gives count rows from the row from on, all of which must exist.
func (c *course) draw(s *seating, from, count int) *drawing {
	next := sort.Search(len(c.stretches), func(i int) bool { return c.stretches[i].entry.row > from }) - 1
	entry, d := c.stretches[next].entry, &drawing{reached: filled(len(s.position), none)}
	r := &router{seating: s, drawing: d, cursor: entry.copied(), scratch: make([]drawnCell, len(entry.lanes))}
	for ; r.row < from+count; next++ {
		r.follow(&c.stretches[next])
	}
	d.rows = d.rows[from-entry.row:][:count]
	return d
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
	position, leaf := r.position[task], len(r.targets(task)) == 0
	for t, forks := r.tidy(position), 0; ; t = survey(r.lanes, position) {
		lane, ok := r.seat(t, merged, leaf)
		switch {
		case ok && t.ending.has(lane) && lane == r.above:
			// Two tasks one above the other show no line between them.
			r.joinRow(t.ending, lane)
			r.taskRow(task, survey(r.lanes, position), lane, merged)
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
			r.lanes[t.passing.last()].pass() // The edge is left to be named.
		}
	}
}

// tidy joins twins where that makes room or lets them reach the next task as
// one line. It returns the traffic that is left.
func (r *router) tidy(position int32) traffic {
	for {
		t := survey(r.lanes, position)
		set := twins(r.lanes, ^t.passing)
		crowded := t.free == 0 || len(r.lanes)-t.free.count() >= tidyLanes
		if set == 0 && crowded && t.ending == 0 {
			set = twins(r.lanes, 0)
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
	next, targets := r.position[task]+1, r.targets(task)
	r.lanes[lane] = newLane(none, nil, targets)
	if t := survey(r.lanes, next); t.free|t.ending == 0 && twins(r.lanes, 0) == 0 {
		keep := 0
		if targets[0] == next {
			keep = 1
		}
		r.lanes[lane] = newLane(none, nil, targets[:keep])
	}
	if l := &r.lanes[lane]; !l.free() {
		l.strand, l.sources = r.strand(task, none), r.order[next-1:next:next]
	}
}

// undrawn names every prerequisite whose line did not reach the task.
func (r *router) undrawn(task int32) []int64 {
	undrawn := slices.Clone(r.absent[task])
	for _, need := range r.needs.of(task) {
		if r.drawing.reached[need] != task {
			undrawn = append(undrawn, r.ids[need])
		}
	}
	slices.Sort(undrawn)
	return slices.Compact(undrawn)
}
