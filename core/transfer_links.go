package core

import (
	"cmp"
	"slices"
)

// Why a link is dropped.
const (
	dropDangling = "dangling"
	dropCycle    = "cycle"
)

// plannedLink makes a task wait for another: for a prerequisite or, as a parent, for a child.
type plannedLink struct {
	upstream TaskID
	child    bool
	// written is the other end's id, as the row that made the link wrote it.
	written string
}

// importGraph is what each task waits for by the links of an import.
type importGraph struct {
	*importPlan
	waitsFor map[TaskID][]plannedLink
	// stored keeps what was read of the tasks that were here before.
	stored map[TaskID][]TaskID
}

// taskNamed finds what a row's link leads to, in this import or an earlier one, or gives 0.
func (p *importPlan) taskNamed(from *incoming, id string) TaskID {
	name := from.nameOf(id)
	if row := p.rows.named[name]; row != nil {
		if row.task == nil {
			return 0
		}
		name = row.origin
	}
	return p.taskIDs[name]
}

func (p *importPlan) rowOf(id TaskID) *incoming { return p.tasks[id-p.firstTask] }

// linkTasks gives each new task its links, less those that lead nowhere or close a cycle.
func (p *importPlan) linkTasks() error {
	g := importGraph{p, make(map[TaskID][]plannedLink, len(p.tasks)), map[TaskID][]TaskID{}}
	var adopted []plannedLink
	for _, row := range p.tasks {
		t := row.task
		if written := g.chooseParent(row); t.Parent >= p.firstTask {
			g.waitsFor[t.Parent] = append(g.waitsFor[t.Parent], plannedLink{t.ID, true, written})
		} else if t.Parent != 0 {
			adopted = append(adopted, plannedLink{t.ID, true, written})
		}
		g.addNeeds(row)
	}
	g.breakCycles()
	for _, link := range adopted {
		if err := g.adopt(link); err != nil {
			return err
		}
	}
	for _, row := range p.tasks {
		t := row.task
		for _, link := range g.waitsFor[t.ID] {
			if status := p.statuses[link.upstream]; !link.child || status.Open() {
				t.Links = append(t.Links, TaskLink{ID: link.upstream, Status: status, Child: link.child})
			}
		}
		// derive expects the prerequisites first.
		slices.SortFunc(t.Links, func(a, b TaskLink) int {
			switch {
			case a.Child == b.Child:
				return cmp.Compare(a.ID, b.ID)
			case a.Child:
				return 1
			}
			return -1
		})
		t.derive()
	}
	return nil
}

// chooseParent takes the first that exists, and gives its id as it was written.
func (g importGraph) chooseParent(row *incoming) (written string) {
	row.task.Parent = 0
	for _, name := range row.parents {
		switch parent := g.taskNamed(row, name); {
		case parent == 0:
			g.drop(row, name, "parent", dropDangling)
		case row.task.Parent == 0:
			row.task.Parent, written = parent, name
		case row.task.Parent != parent:
			g.drop(row, name, "parent", "second_parent")
		}
	}
	return written
}

func (g importGraph) addNeeds(row *incoming) {
	t := row.task
	var seen []TaskID
	for _, name := range row.needs {
		switch need := g.taskNamed(row, name); {
		case need == 0:
			g.drop(row, name, "needs", dropDangling)
		case need == t.Parent: // The parent waits for its child, and that is the link to keep.
			g.drop(row, name, "needs", dropCycle)
		case !slices.Contains(seen, need):
			seen, g.waitsFor[t.ID] = append(seen, need), append(g.waitsFor[t.ID], plannedLink{need, false, name})
		}
	}
}

// breakCycles walks the new tasks in order, and drops each link that leads back onto the path.
func (g importGraph) breakCycles() {
	const onPath, cleared = 1, 2
	state := make([]byte, len(g.tasks))
	var visit func(TaskID)
	visit = func(id TaskID) {
		state[id-g.firstTask] = onPath
		g.waitsFor[id] = slices.DeleteFunc(g.waitsFor[id], func(link plannedLink) bool {
			switch {
			case link.upstream < g.firstTask:
			case state[link.upstream-g.firstTask] == onPath:
				g.dropCyclic(id, link)
				return true
			case state[link.upstream-g.firstTask] != cleared:
				visit(link.upstream)
			}
			return false
		})
		state[id-g.firstTask] = cleared
	}
	for i, row := range g.tasks {
		if state[i] != cleared {
			visit(row.task.ID)
		}
	}
}

func (g importGraph) dropCyclic(waiting TaskID, link plannedLink) {
	if !link.child {
		g.drop(g.rowOf(waiting), link.written, "needs", dropCycle)
		return
	}
	child := g.rowOf(link.upstream)
	child.task.Parent = 0
	g.drop(child, link.written, "parent", dropCycle)
}

// adopt gives a new child to a parent that was here before. Only such a link leads from old tasks
// to new ones, so only it can close a cycle through links that are stored.
func (g importGraph) adopt(link plannedLink) (err error) {
	parent := g.rowOf(link.upstream).task.Parent
	seen := map[TaskID]bool{}
	for next := []TaskID{link.upstream}; len(next) > 0; {
		id := next[len(next)-1]
		if next = next[:len(next)-1]; id == parent {
			g.dropCyclic(parent, link)
			return nil
		}
		if seen[id] {
			continue
		}
		if seen[id] = true; id < g.firstTask && g.stored[id] == nil {
			if g.stored[id], err = g.tx.Tasks.Upstream(id); err != nil {
				return err
			}
		}
		next = append(next, g.stored[id]...)
		for _, further := range g.waitsFor[id] {
			next = append(next, further.upstream)
		}
	}
	g.waitsFor[parent] = append(g.waitsFor[parent], link)
	return nil
}
