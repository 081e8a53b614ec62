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
// freed by joining twins.
type router struct {
	drawing
	plan     *plan
	position []int32 // By task index: how many tasks lie above it; none if hidden.
	lanes    []lane
	scratch  []drawnCell // The row being drawn.
	version  int32
	tapped   laneSet // The lanes that the last task branched off.
	reached  []int32 // By task index: the last task that its line reached.
}

func route(p *plan, sections []section, tasks []Task, lanes int) drawing {
	r := &router{
		drawing:  drawing{undrawn: map[int32][]int64{}, points: int32(len(tasks))},
		plan:     p,
		position: filled(len(tasks), none),
		lanes:    make([]lane, lanes),
		scratch:  make([]drawnCell, lanes),
		reached:  filled(len(tasks), none),
	}
	var shown int32
	for _, s := range sections {
		for _, task := range s.tasks {
			r.position[task] = shown
			shown++
		}
	}
	r.rows = make([]drawnRow, 0, 2*(int(shown)+len(sections)))
	r.cells = make([]drawnCell, 0, 2*shown)
	r.flows = make([]flow, 0, 2*shown)
	for i, s := range sections {
		heading := RowVersion
		if s.version == none {
			heading, r.version = RowNoVersion, none
		}
		if i > 0 && (len(sections[i-1].tasks) > 0 || len(s.tasks) > 0) {
			r.straightRow(RowLink)
		}
		r.version = s.version
		r.straightRow(heading)
		for _, task := range s.tasks {
			r.place(task, tasks[task].Merged && s.version != none)
			r.nameUndrawn(task, tasks[task].Needs)
		}
	}
	return r.drawing
}

// place draws a task's row, after any link rows that its lines need.
func (r *router) place(task int32, merged bool) {
	position := r.position[task]
	targets := r.targets(task)
	r.tidy(position)
	for forks := 0; ; {
		t := survey(r.lanes, position)
		lane, ok := r.seat(t, merged, len(targets) == 0)
		switch {
		case ok && t.ending.has(lane) && lane == r.above():
			// Two tasks one above the other show no line between them.
			r.joinRow(t.ending, lane)
			r.taskRow(task, lane, merged, targets)
			return
		case ok:
			r.taskRow(task, lane, merged, targets)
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

// targets returns the positions of the dependants that lie below a task.
func (r *router) targets(task int32) []int32 {
	dependants := r.plan.dependants.of(task)
	targets := make([]int32, 0, len(dependants))
	for _, d := range dependants {
		if r.position[d] > r.position[task] {
			targets = append(targets, r.position[d])
		}
	}
	slices.Sort(targets)
	return targets
}

// tidy joins twins where that makes room or lets them reach the next task as
// one line.
func (r *router) tidy(position int32) {
	for {
		t := survey(r.lanes, position)
		set := twins(r.lanes, ^t.passing)
		crowded := t.free == 0 || len(r.lanes)-t.free.count() >= tidyLanes
		if set == 0 && crowded && t.ending == 0 {
			set = twins(r.lanes, 0)
		}
		if set == 0 {
			return
		}
		r.joinRow(set, set.first())
	}
}

// leave starts the line from a task to its targets. If that would take the
// last seat from the next task, the line leads to that task or nowhere.
func (r *router) leave(task int32, lane int, targets []int32) {
	next := r.position[task] + 1
	r.lanes[lane] = newLane(none, nil, targets)
	if t := survey(r.lanes, next); t.free|t.ending == 0 && twins(r.lanes, 0) == 0 {
		keep := 0
		if targets[0] == next {
			keep = 1
		}
		r.lanes[lane] = newLane(none, nil, targets[:keep])
	}
	if l := &r.lanes[lane]; !l.free() {
		l.strand, l.sources = r.strand(task, none), []int32{task}
	}
}

// nameUndrawn records every prerequisite whose line did not reach the task.
func (r *router) nameUndrawn(task int32, needs []int64) {
	var undrawn []int64
	for _, id := range needs {
		if need := r.plan.index(id); need == none || r.reached[need] != task {
			undrawn = append(undrawn, id)
		}
	}
	if undrawn != nil {
		slices.Sort(undrawn)
		r.undrawn[task] = slices.Compact(undrawn)
	}
}
