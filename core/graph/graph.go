// Package graph lays tasks and versions out as the version-branch graph: a
// trunk of versions, one row a task, and lanes that carry prerequisites. It is
// a pure function of its input and describes geometry, not glyphs.
//
// One rule reads the picture: a line leaves a task at the bottom and runs down
// or sideways, never up, to the tasks that need it. Lines that cross do not
// join. The layout draws an edge only where that rule yields no edge besides
// the real ones, and names every other edge in [Row.UndrawnNeeds].
package graph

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
}

// Layout is a laid-out graph. It is immutable and safe for concurrent use.
type Layout struct {
	seating  *seating
	versions []Version
	course   course
}

// New lays out tasks, sorted by ID, under versions, in delivery order. It
// takes time close to linear in tasks and edges, and keeps neither argument.
func New(versions []Version, tasks []Task, o Options) *Layout {
	lanes := min(o.MaxLanes, laneLimit)
	if lanes <= 0 {
		lanes = defaultLanes
	}
	p := newPlan(tasks)
	sections := arrange(&p, versions, tasks, o.All)
	s := newSeating(p, sections, tasks)
	return &Layout{seating: s, versions: append([]Version(nil), versions...), course: route(s, sections, lanes)}
}

// Len is the number of rows.
func (l *Layout) Len() int { return l.course.rows }

// Lanes is the number of lanes that the widest row uses.
func (l *Layout) Lanes() int { return l.course.lanes }

// RowOf returns the row of a task, or false if the layout does not show it.
func (l *Layout) RowOf(task int64) (int, bool) {
	i := l.seating.index(task)
	if i == none || l.course.rowOf[i] == none {
		return 0, false
	}
	return int(l.course.rowOf[i]), true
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
	drawn, light := l.course.draw(l.seating, from, len(rows)), l.highlight(selected)
	for i := range rows {
		rows[i] = l.row(drawn, i, light)
	}
	return rows
}
