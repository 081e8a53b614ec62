package graph

import (
	"cmp"
	"slices"
	"sort"
)

// stretchTasks is how many tasks a stretch has on average.
const stretchTasks = 64

// course is what is kept of a routed picture. It holds no rows, which would take many times the
// memory: a window's rows are routed again, from the start of their stretch.
type course struct {
	*seating
	stretches   []stretch
	rows, width int
	maxLanes    int
}

// stretch is a section's heading, or some of its tasks.
type stretch struct {
	section
	heading RowKind
	gap     bool  // A row of space comes before the heading.
	first   int32 // How many tasks lie above it.
	row     int
	*passage
}

// passage is how the router went through a stretch. It names no row or position, so it still
// holds when the stretch has moved.
type passage struct {
	entry, exit *cursor
	rows, width int
	// dropped holds, sorted, the edges into the stretch whose line was given up on the way.
	dropped []edge
}

type edge uint64

func edgeOf(source, target int32) edge { return edge(source)<<32 | edge(target) }

// cut divides sections into stretches. The task itself says whether one starts there, so a task
// that comes or goes leaves the other stretches as they were.
func cut(sections []section, tasks int, average uint64) []stretch {
	stretches, first := make([]stretch, 0, tasks/int(average)+3*len(sections)), int32(0)
	for i, s := range sections {
		head := stretch{section: section{version: s.version}, heading: RowVersion, first: first}
		if s.version == none {
			head.heading = RowNoVersion
		}
		head.gap = i > 0 && (len(sections[i-1].tasks) > 0 || len(s.tasks) > 0)
		stretches = append(stretches, head)
		for rest := s.tasks; len(rest) > 0; {
			n := 1
			for n < len(rest) && scatter(rest[n])%average != 0 {
				n++
			}
			stretches = append(stretches, stretch{section: section{s.version, rest[:n]}, first: first})
			rest, first = rest[n:], first+int32(n)
		}
	}
	return stretches
}

// route runs through the whole picture, but takes over from an earlier course of the same plan,
// which may be nil, every passage that would come out the same.
func route(s *seating, o Options, earlier *course) *course {
	maxLanes := o.lanes()
	c := &course{seating: s, stretches: cut(s.sections, len(s.order), cmp.Or(o.stretchTasks, stretchTasks)), maxLanes: maxLanes}
	at := &cursor{lanes: make([]lane, maxLanes)}
	r := &router{seating: s, cursor: at.copied(), scratch: make([]drawnCell, maxLanes)}
	routed := at // The copy of where r stands.
	var altered []bool
	if earlier != nil {
		altered = s.alteredSince(earlier.seating)
	}
	for i := range c.stretches {
		next := &c.stretches[i]
		if next.passage = earlier.passageFor(next, s, at, altered); next.passage == nil {
			if at != routed {
				r.cursor = at.copied()
			}
			r.passage = &passage{entry: at}
			r.follow(next)
			slices.Sort(r.dropped)
			routed = new(r.copied())
			next.passage, r.exit = r.passage, routed
		}
		next.row, at = c.rows, next.exit
		c.rows, c.width = c.rows+next.rows, max(c.width, next.width)
	}
	return c
}

// passageFor gives the passage through a stretch of a later seating, if all that the router
// would read there is as it was in this course. Otherwise it gives nil.
func (c *course) passageFor(now *stretch, s *seating, entry *cursor, altered []bool) *passage {
	if c == nil || len(now.tasks) == 0 || c.position[now.tasks[0]] == none {
		return nil
	}
	was, last := c.stretchOf(now.tasks[0]), now.tasks[len(now.tasks)-1]
	if !slices.Equal(was.tasks, now.tasks) || c.after(last) != s.after(last) || !was.entry.equal(entry) {
		return nil
	}
	if slices.ContainsFunc(now.tasks, func(task int32) bool { return altered[task] || c.merged[task] != s.merged[task] }) ||
		slices.ContainsFunc(entry.lanes, func(l lane) bool { return !l.free() && altered[l.source] }) {
		return nil
	}
	return was.passage
}

// stretchOf finds a task that is shown.
func (c *course) stretchOf(task int32) *stretch {
	position := c.position[task]
	return &c.stretches[sort.Search(len(c.stretches), func(i int) bool { return c.stretches[i].first > position })-1]
}

// arrives reports whether a line that set out from source for target gets there.
func (c *course) arrives(source, target int32) bool {
	_, dropped := slices.BinarySearch(c.stretchOf(target).dropped, edgeOf(source, target))
	return !dropped
}
