package core

import (
	"slices"
	"time"
)

const criticalPathShown = 20

type criticalPath struct {
	first  []TaskID
	length int
	eta    time.Time
}

// chain is the longest chain of open tasks that ends in one task. It names tasks by their index in
// the skeleton, and sums up its tasks, so that no chain is walked to its start.
type chain struct {
	// length is 0 for a closed task, and -1 until an open one is measured.
	length int32
	// before is the task before the last, or -1, and lastShown ends the part that a path lists.
	before, lastShown int32
	// latest has the latest ETA, and is -1 if some task has none.
	latest int32
	// dated says that the last task has an ETA.
	dated bool
}

// criticalPaths gives, for each version with open tasks, the longest chain of open tasks that ends in it.
func (k *skeleton) criticalPaths() map[string]criticalPath {
	if k.paths != nil {
		return k.paths
	}
	type ending struct {
		task int32
		eta  time.Time
	}
	chains, endings := k.chains(), map[string]*ending{}
	var end *ending
	for i := range int32(len(chains)) {
		t := &k.tasks[i]
		if chains[i].length == 0 || t.Version == "" {
			continue
		}
		// Neighbours mostly share a version.
		if end == nil || k.tasks[end.task].Version != t.Version {
			if end = endings[t.Version]; end == nil {
				end = &ending{task: i}
				endings[t.Version] = end
			}
		}
		if k.longer(chains, i, end.task) {
			end.task = i
		}
		if chains[i].dated {
			end.eta = later(end.eta, t.ETA)
		}
	}
	k.paths = map[string]criticalPath{}
	for version, end := range endings {
		c := chains[end.task]
		path := criticalPath{length: int(c.length)}
		for i := c.lastShown; i >= 0; i = chains[i].before {
			path.first = append(path.first, k.tasks[i].ID)
		}
		if slices.Reverse(path.first); c.latest >= 0 {
			path.eta = later(end.eta, k.tasks[c.latest].ETA)
		}
		k.paths[version] = path
	}
	return k.paths
}

func (k *skeleton) chains() []chain {
	chains, children := make([]chain, len(k.tasks)), map[TaskID][]int64{}
	for i := range k.tasks {
		if t := &k.tasks[i]; t.Status.Open() {
			if chains[i].length, chains[i].dated = -1, !t.ETA.IsZero(); t.Parent != 0 {
				children[t.Parent] = append(children[t.Parent], int64(t.ID))
			}
		}
	}
	for i := range int32(len(chains)) {
		if chains[i].length < 0 {
			k.measure(chains, children, i)
		}
	}
	return chains
}

// measure finds the chain of an open task, and first those of the tasks that it waits for.
func (k *skeleton) measure(chains []chain, children map[TaskID][]int64, i int32) {
	t, c := &k.tasks[i], &chains[i]
	if c.length, c.before, c.lastShown, c.latest = 1, -1, i, -1; c.dated {
		c.latest = i
	}
	for _, upstream := range [...][]int64{t.Needs, children[t.ID]} {
		for _, id := range upstream {
			at, _ := k.index(TaskID(id))
			j := int32(at)
			if chains[j].length < 0 {
				k.measure(chains, children, j)
			}
			if chains[j].length > 0 && (c.before < 0 || k.longer(chains, j, c.before)) {
				c.before = j
			}
		}
	}
	if c.before < 0 {
		return
	}
	rest := chains[c.before]
	if c.length = rest.length + 1; c.length > criticalPathShown {
		c.lastShown = rest.lastShown
	}
	if c.dated && (rest.latest < 0 || k.tasks[rest.latest].ETA.After(t.ETA)) {
		c.latest = rest.latest
	}
}

// longer compares two chains. Of equal ones it prefers the one whose end is unknown, or else later.
func (k *skeleton) longer(chains []chain, i, j int32) bool {
	a, b := &chains[i], &chains[j]
	if a.length != b.length {
		return a.length > b.length
	}
	return b.dated && (!a.dated || k.tasks[i].ETA.After(k.tasks[j].ETA))
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
