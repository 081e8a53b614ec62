// Package graph lays tasks and versions out as the version-branch graph: a
// trunk of versions, one row a task, and lanes that carry prerequisites. It is
// a pure function of its input and describes geometry, not glyphs.
//
// One rule reads the picture: a line leaves a task at the bottom and runs down
// or sideways, never up, to the tasks that need it. Lines that cross do not
// join. The layout draws an edge only where that rule yields no edge besides
// the real ones, and names every other edge in [Row.UndrawnNeeds].
package graph

import "slices"

const (
	// defaultLanes leaves room for a title and a status in 80 columns.
	defaultLanes = 6
	laneLimit    = 32
)

// Task is as much of a task as its place in the graph depends on.
type Task struct {
	ID      int64
	Version string // Empty, or not among the versions given: no version.
	Needs   []int64
	Open    bool
	Merged  bool // Accepted and integrated into Version.
}

// Version is one stretch of the trunk.
type Version struct {
	Name     string
	Released bool
}

// Options choose what a layout shows.
type Options struct {
	// All shows the whole history. Without it the layout holds the open tasks,
	// their direct prerequisites, the versions of both, every planned version
	// and the latest released one.
	All bool
	// MaxLanes caps the lanes, at 32 or fewer. Zero means 6.
	MaxLanes int
	// stretchTasks lets a test put the ends of stretches everywhere.
	stretchTasks uint64
}

func (o Options) lanes() int {
	if o.MaxLanes <= 0 {
		return defaultLanes
	}
	return min(o.MaxLanes, laneLimit)
}

// Layout is a laid-out graph. It is immutable and safe for concurrent use.
type Layout struct {
	versions []Version
	all      bool
	open     []bool // By task index.
	course   *course
}

// New lays out tasks, sorted by ID, under versions, in delivery order. It
// takes time close to linear in tasks and edges, and keeps neither argument.
func New(versions []Version, tasks []Task, o Options) *Layout {
	l, merged := &Layout{versions: slices.Clone(versions), all: o.All, open: make([]bool, len(tasks))}, make([]bool, len(tasks))
	for i := range tasks {
		l.open[i], merged[i] = tasks[i].Open, tasks[i].Merged
	}
	p := newPlan(versions, tasks)
	s := newSeating(p, arrange(p, versions, homes(p, l.open, o.All), o.All, nil))
	s.merged = merged
	l.course = route(&s, o, nil)
	return l
}

// Restated gives what [New] would for the same versions and tasks, once the changed ones have
// their new Open and Merged. It orders and routes again only what those, or o, bear on.
func (l *Layout) Restated(changed []Task, o Options) *Layout {
	next, s := &Layout{versions: l.versions, all: o.All, open: slices.Clone(l.open)}, *l.course.seating
	merged := slices.Clone(s.merged)
	for _, t := range changed {
		if i := s.index(t.ID); i != none {
			next.open[i], merged[i] = t.Open, t.Merged
		}
	}
	if home := homes(s.plan, next.open, o.All); o.All != l.all || !slices.Equal(home, s.home) {
		s = newSeating(s.plan, arrange(s.plan, l.versions, home, o.All, &s.arrangement))
	}
	s.merged = merged
	next.course = route(&s, o, l.course)
	return next
}

// Len is the number of rows.
func (l *Layout) Len() int { return l.course.rows }

// Lanes is the number of lanes that the widest row uses.
func (l *Layout) Lanes() int { return l.course.width }

// RowOf returns the row of a task, or false if the layout does not show it.
func (l *Layout) RowOf(id int64) (int, bool) {
	task := l.course.shown(id)
	if task == none {
		return 0, false
	}
	s := l.course.stretchOf(task)
	return s.row + slices.IndexFunc(l.course.draw(s.row, s.rows).rows, func(r drawnRow) bool { return r.task == task }), true
}

// Window returns those of the count rows starting at from that exist. If
// selected is a task that the layout shows, everything upstream and downstream
// of it is highlighted and the rest dimmed.
func (l *Layout) Window(from, count int, selected int64) []Row {
	from = min(max(from, 0), l.Len())
	rows := make([]Row, min(max(count, 0), l.Len()-from))
	if len(rows) == 0 {
		return rows
	}
	drawn := l.course.draw(from, len(rows))
	light := l.course.highlight(drawn, selected)
	for i := range rows {
		rows[i] = l.row(drawn, i, light)
	}
	return rows
}
