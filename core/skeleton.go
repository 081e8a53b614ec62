package core

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"wb/core/graph"
)

const (
	criticalPathShown = 20
	layoutsKept       = 3
)

// skeleton is the outline of every task, kept in memory and caught up from the events when read.
type skeleton struct {
	mutex sync.Mutex
	seq   int64
	// tasks is sorted by id.
	tasks []TaskOutline
	// paths and layouts are dropped by a change that bears on them.
	paths map[string]criticalPath
	// layouts has the most recently used last.
	layouts []keptLayout
}

type keptLayout struct {
	*graph.Layout
	versions []graph.Version
	picture
	// outdated says that some task has since opened, closed or merged.
	outdated bool
}

// picture is what a layout depends on, besides the versions and the tasks.
type picture struct {
	graph.Options
	narrowing
}

// narrowing keeps only some tasks, unless it is zero.
type narrowing struct {
	version, assignee, search string
	assigneeID                SessionID
}

type criticalPath struct {
	first  []TaskID
	length int
	eta    time.Time
}

// readWithSkeleton runs a read with the skeleton as of the same snapshot. The lock is taken first,
// so that each snapshot is no older than the last.
func readWithSkeleton[Out any](ctx context.Context, e *engine, actor Actor, action string, do func(*tx, *skeleton) (Out, error)) (Out, error) {
	k := &e.skeleton
	k.mutex.Lock()
	defer k.mutex.Unlock()
	return read(ctx, e, actor, mayRead, action, func(tx *tx) (out Out, err error) {
		if err := k.catchUp(tx); err != nil {
			return out, err
		}
		return do(tx, k)
	})
}

// readSkeleton does ahead of time the reading that the first view would wait for. If it fails, that view reads again.
func (e *engine) readSkeleton(ctx context.Context) {
	_, _ = readWithSkeleton(ctx, e, system(), "read the outlines", func(*tx, *skeleton) (None, error) { return None{}, nil })
}

func (k *skeleton) catchUp(tx *tx) error {
	seq, err := tx.Events.Seq()
	if err != nil || seq == k.seq {
		return err
	}
	changed, err := tx.Tasks.Outlines(k.seq)
	if err != nil {
		return err
	}
	if k.tasks == nil {
		k.tasks, changed = changed, nil
	}
	if len(changed) > 0 {
		// An outline does not show whether a task still matches.
		k.layouts = slices.DeleteFunc(k.layouts, func(l keptLayout) bool { return l.narrowing != narrowing{} })
	}
	for _, now := range changed {
		i, found := k.index(now.ID)
		if !found {
			k.tasks, k.paths, k.layouts = slices.Insert(k.tasks, i, now), nil, nil
			continue
		}
		was := k.tasks[i]
		if was.Version != now.Version || !slices.Equal(was.Needs, now.Needs) {
			k.paths, k.layouts = nil, nil
		}
		opennessChanged := was.Status.Open() != now.Status.Open()
		for j := range k.layouts {
			l := &k.layouts[j]
			l.outdated = l.outdated || was.Merged != now.Merged || (opennessChanged && !l.All)
		}
		if opennessChanged || was.Parent != now.Parent || !was.ETA.Equal(now.ETA) {
			k.paths = nil
		}
		k.tasks[i] = now
	}
	k.seq = seq
	return nil
}

func (k *skeleton) index(id TaskID) (int, bool) {
	if n := len(k.tasks); id >= 1 && int(id) <= n && int(k.tasks[n-1].ID) == n {
		return int(id) - 1, true
	}
	return slices.BinarySearchFunc(k.tasks, id, func(t TaskOutline, id TaskID) int { return cmp.Compare(t.ID, id) })
}

// layout gives the last layout of a picture if it still holds, and otherwise makes one.
func (k *skeleton) layout(tx *tx, versions []graph.Version, p picture) (*graph.Layout, error) {
	kept := keptLayout{versions: versions, picture: p}
	if i := slices.IndexFunc(k.layouts, func(l keptLayout) bool { return l.picture == p && slices.Equal(l.versions, versions) }); i >= 0 {
		kept = k.layouts[i]
		k.layouts = slices.Delete(k.layouts, i, i+1)
	}
	if kept.Layout == nil || kept.outdated {
		tasks, err := k.nodes(tx, p.narrowing)
		if err != nil {
			return nil, err
		}
		// Another layout of the same tasks shares its edges, which saves time and memory.
		if i := slices.IndexFunc(k.layouts, func(l keptLayout) bool { return l.narrowing == p.narrowing && slices.Equal(l.versions, versions) }); i >= 0 && kept.Layout == nil {
			kept.Layout = k.layouts[i].Layout
		}
		if kept.Layout != nil {
			kept.Layout, kept.outdated = kept.Restated(tasks, p.Options), false
		} else {
			kept.Layout = graph.New(versions, tasks, p.Options)
		}
	}
	k.layouts = append(slices.Delete(k.layouts, 0, max(0, len(k.layouts)+1-layoutsKept)), kept)
	return kept.Layout, nil
}

func (k *skeleton) nodes(tx *tx, n narrowing) ([]graph.Task, error) {
	if n == (narrowing{}) {
		tasks := make([]graph.Task, len(k.tasks))
		for i := range k.tasks {
			tasks[i] = k.tasks[i].node()
		}
		return tasks, nil
	}
	ids, err := tx.Tasks.IDs(TaskFilter{Version: n.version, Assignee: n.assignee, AssigneeID: n.assigneeID, Search: n.search})
	tasks := make([]graph.Task, len(ids))
	for place, id := range ids {
		i, _ := k.index(id)
		tasks[place] = k.tasks[i].node()
	}
	return tasks, err
}

func (t *TaskOutline) node() graph.Task {
	return graph.Task{ID: int64(t.ID), Version: t.Version, Needs: t.Needs, Open: t.Status.Open(), Merged: t.Merged}
}

// criticalPaths gives, for each version with open tasks, the longest chain of open tasks that ends in it.
func (k *skeleton) criticalPaths() map[string]criticalPath {
	if k.paths != nil {
		return k.paths
	}
	length, before := k.chains()
	last, latest := map[string]int{}, map[string]time.Time{}
	for i := range k.tasks {
		t := &k.tasks[i]
		if length[i] == 0 || t.Version == "" {
			continue
		}
		if end, found := last[t.Version]; !found || k.longer(length, i, end) {
			last[t.Version] = i
		}
		if !t.ETA.IsZero() {
			latest[t.Version] = later(latest[t.Version], t.ETA)
		}
	}
	k.paths = map[string]criticalPath{}
	for version, end := range last {
		path := criticalPath{length: length[end], eta: latest[version]}
		known := true
		for i := end; i >= 0; i = before[i] {
			if length[i] <= criticalPathShown {
				path.first = append(path.first, k.tasks[i].ID)
			}
			known, path.eta = known && !k.tasks[i].ETA.IsZero(), later(path.eta, k.tasks[i].ETA)
		}
		slices.Reverse(path.first)
		if !known {
			path.eta = time.Time{}
		}
		k.paths[version] = path
	}
	return k.paths
}

// chains gives, by index, the length of the longest chain of open tasks that ends in each open
// task, and the task before it in that chain, or -1.
func (k *skeleton) chains() (length, before []int) {
	children := map[TaskID][]int64{}
	unmeasured := make([]bool, len(k.tasks))
	for i := range k.tasks {
		t := &k.tasks[i]
		if unmeasured[i] = t.Status.Open(); t.Parent != 0 {
			children[t.Parent] = append(children[t.Parent], int64(t.ID))
		}
	}
	length, before = make([]int, len(k.tasks)), make([]int, len(k.tasks))
	var measure func(int)
	measure = func(i int) {
		if !unmeasured[i] {
			return
		}
		unmeasured[i], length[i], before[i] = false, 1, -1
		for _, upstream := range [][]int64{k.tasks[i].Needs, children[k.tasks[i].ID]} {
			for _, id := range upstream {
				j, _ := k.index(TaskID(id))
				if measure(j); length[j] > 0 && (before[i] < 0 || k.longer(length, j, before[i])) {
					length[i], before[i] = length[j]+1, j
				}
			}
		}
	}
	for i := range k.tasks {
		measure(i)
	}
	return length, before
}

// longer compares two chains. Of equal ones it prefers the one whose end is unknown, or else later.
func (k *skeleton) longer(length []int, i, j int) bool {
	if length[i] != length[j] {
		return length[i] > length[j]
	}
	a, b := k.tasks[i].ETA, k.tasks[j].ETA
	return !b.IsZero() && (a.IsZero() || a.After(b))
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
