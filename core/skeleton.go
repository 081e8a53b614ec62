package core

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"wb/core/graph"
)

const (
	layoutsKept = 3
	// changesKept bounds what a layout that nobody looks at can gather.
	changesKept = 1000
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
	// changed holds the tasks that have since opened, closed or merged.
	changed []graph.Task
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
		if opennessChanged || was.Merged != now.Merged {
			k.layouts = slices.DeleteFunc(k.layouts, func(l keptLayout) bool { return len(l.changed) == changesKept })
			for j := range k.layouts {
				k.layouts[j].changed = append(k.layouts[j].changed, now.node())
			}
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
	sameTasks := func(l keptLayout) bool { return l.narrowing == p.narrowing && slices.Equal(l.versions, versions) }
	kept := keptLayout{versions: versions, picture: p}
	if i := slices.IndexFunc(k.layouts, func(l keptLayout) bool { return sameTasks(l) && l.Options == p.Options }); i >= 0 {
		if kept.Layout = k.layouts[i].Layout; len(k.layouts[i].changed) > 0 {
			kept.Layout = kept.Restated(k.layouts[i].changed, p.Options)
		}
		k.layouts = slices.Delete(k.layouts, i, i+1)
	} else if i := slices.IndexFunc(k.layouts, sameTasks); i >= 0 {
		// Another layout of the same tasks shares its edges, which saves time and memory.
		kept.Layout = k.layouts[i].Restated(k.layouts[i].changed, p.Options)
	} else {
		tasks, err := k.nodes(tx, p.narrowing)
		if err != nil {
			return nil, err
		}
		kept.Layout = graph.New(versions, tasks, p.Options)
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
