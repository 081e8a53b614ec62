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
	layoutsKept       = 4
)

// skeleton is the outline of every task, kept in memory and caught up from the events when read.
type skeleton struct {
	mutex sync.Mutex
	seq   int64
	// tasks is sorted by id.
	tasks []TaskOutline
	// paths and layouts are dropped by a change that bears on them.
	paths   map[string]criticalPath
	layouts map[graph.Options]*graph.Layout
	// laidOut is the versions that layouts were made for.
	laidOut []graph.Version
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

func (k *skeleton) catchUp(tx *tx) error {
	seq, err := tx.Events.Seq()
	if err != nil || seq == k.seq {
		return err
	}
	changed, err := tx.Tasks.Outlines(k.seq)
	if err != nil {
		return err
	}
	for _, now := range changed {
		i, found := k.index(now.ID)
		if !found {
			k.tasks, k.paths, k.layouts = slices.Insert(k.tasks, i, now), nil, nil
			continue
		}
		was := k.tasks[i]
		if was.Status.Open() != now.Status.Open() || was.Version != now.Version || was.Merged != now.Merged || !slices.Equal(was.Needs, now.Needs) {
			k.paths, k.layouts = nil, nil
		}
		if was.Parent != now.Parent || !was.ETA.Equal(now.ETA) {
			k.paths = nil
		}
		k.tasks[i] = now
	}
	k.seq = seq
	return nil
}

func (k *skeleton) index(id TaskID) (int, bool) {
	if i := int(id) - 1; i >= 0 && i < len(k.tasks) && k.tasks[i].ID == id {
		return i, true
	}
	return slices.BinarySearchFunc(k.tasks, id, func(t TaskOutline, id TaskID) int { return cmp.Compare(t.ID, id) })
}

// layout lays out the whole graph, or gives the last such layout if it still holds.
func (k *skeleton) layout(versions []graph.Version, options graph.Options) *graph.Layout {
	if k.layouts == nil || len(k.layouts) > layoutsKept || !slices.Equal(versions, k.laidOut) {
		k.layouts, k.laidOut = map[graph.Options]*graph.Layout{}, versions
	}
	if k.layouts[options] == nil {
		tasks := make([]graph.Task, len(k.tasks))
		for i := range k.tasks {
			tasks[i] = k.tasks[i].node()
		}
		k.layouts[options] = graph.New(versions, tasks, options)
	}
	return k.layouts[options]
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
	for i, t := range k.tasks {
		if !t.Status.Open() || t.Version == "" {
			continue
		}
		if end, found := last[t.Version]; !found || k.longer(length, i, end) {
			last[t.Version] = i
		}
		latest[t.Version] = later(latest[t.Version], t.ETA)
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
	for _, t := range k.tasks {
		if t.Parent != 0 {
			children[t.Parent] = append(children[t.Parent], int64(t.ID))
		}
	}
	length, before = make([]int, len(k.tasks)), make([]int, len(k.tasks))
	var measure func(int)
	measure = func(i int) {
		if length[i] > 0 || !k.tasks[i].Status.Open() {
			return
		}
		length[i], before[i] = 1, -1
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
