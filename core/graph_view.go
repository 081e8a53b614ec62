package core

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"wb/core/graph"
)

// GraphQuery asks for a window of the version-branch graph.
type GraphQuery struct {
	// All shows all history, not only open tasks and the prerequisites that they need.
	All bool `json:"all,omitempty"`
	// Version, Assignee and Search keep only the tasks that match. Their other prerequisites are
	// then named in Undrawn.
	Version  string `json:"version,omitempty"`
	Assignee string `json:"assignee,omitempty"`
	Search   string `json:"search,omitempty"`
	// Selected is the task whose upstream and downstream are lit.
	Selected string `json:"selected,omitempty"`
	From     int    `json:"from,omitempty"`
	Count    int    `json:"count,omitempty" doc:"0 means all rows"`
	// Follow moves the window, if need be, so that it holds Selected.
	Follow   bool `json:"follow,omitempty"`
	MaxLanes int  `json:"max_lanes,omitempty"`
}

// Graph is the rows From onward of the Total in the picture.
type Graph struct {
	Seq   int64      `json:"seq"`
	From  int        `json:"from"`
	Total int        `json:"total"`
	Lanes int        `json:"lanes"`
	Rows  []GraphRow `json:"rows"`
}

// GraphRow is one line of the picture, with the task or version that it stands for.
type GraphRow struct {
	graph.Row
	Task    *TaskBrief `json:"task,omitempty"`
	Version *Version   `json:"version,omitempty"`
	// Undrawn lists the task's prerequisites that no line leads to.
	Undrawn []TaskID `json:"undrawn,omitempty"`
}

// Graph gives a window of the version-branch graph.
func (s ViewService) Graph(ctx context.Context, actor Actor, in GraphQuery) (Graph, error) {
	return readWithSkeleton(ctx, s.engine, actor, "read the graph", func(tx *tx, k *skeleton) (view Graph, err error) {
		if in.From < 0 || in.Count < 0 {
			return view, Errorf(Invalid, "from and count cannot be negative")
		}
		var selected TaskID
		if in.Selected != "" {
			if selected, err = parseTaskID(in.Selected); err != nil {
				return view, err
			}
		}
		// After a change each of the two takes a pass over all tasks, and they only read what they share.
		var measuring sync.WaitGroup
		defer measuring.Wait()
		measuring.Go(func() { k.criticalPaths() })
		layout, err := tx.layOut(k, in)
		if measuring.Wait(); err != nil {
			return view, err
		}
		versions, err := tx.versionsWithProgress(k)
		if err != nil {
			return view, err
		}
		view = Graph{Seq: k.seq, From: min(in.From, layout.Len()), Total: layout.Len(), Lanes: layout.Lanes()}
		count := cmp.Or(in.Count, layout.Len())
		if row, shown := layout.RowOf(int64(selected)); shown && in.Follow {
			view.From = max(min(view.From, row), row-count+1)
		}
		view.Rows, err = tx.describeRows(layout.Window(view.From, count, int64(selected)), versions)
		return view, err
	})
}

func (tx *tx) layOut(k *skeleton, in GraphQuery) (*graph.Layout, error) {
	filter, err := tx.taskFilter(TaskList{All: true, Version: in.Version, Assignee: in.Assignee, Search: in.Search})
	if err != nil {
		return nil, err
	}
	versions, err := tx.Versions.List()
	if err != nil {
		return nil, err
	}
	var trunk []graph.Version
	for _, version := range versions {
		if filter.Version == "" || filter.Version == version.ID {
			trunk = append(trunk, graph.Version{Name: version.ID, Released: version.Status == VersionReleased})
		}
	}
	return k.layout(tx, trunk, picture{
		graph.Options{All: in.All, MaxLanes: in.MaxLanes},
		narrowing{version: filter.Version, assignee: filter.Assignee, search: filter.Search, assigneeID: filter.AssigneeID},
	})
}

func (tx *tx) describeRows(rows []graph.Row, versions []Version) ([]GraphRow, error) {
	ids := []TaskID{}
	for _, row := range rows {
		if row.Kind == graph.RowTask {
			ids = append(ids, TaskID(row.TaskID))
		}
	}
	briefs, _, err := tx.briefs(TaskFilter{IDs: ids}, 0)
	if err != nil {
		return nil, err
	}
	described := make([]GraphRow, len(rows))
	for i, row := range rows {
		described[i].Row = row
		if n, found := slices.BinarySearchFunc(briefs, row.TaskID, func(t TaskBrief, id int64) int { return cmp.Compare(int64(t.ID), id) }); found {
			described[i].Task = &briefs[n]
		}
		if row.Kind == graph.RowVersion {
			described[i].Version = &versions[slices.IndexFunc(versions, func(v Version) bool { return v.ID == row.VersionName })]
		}
		for _, id := range row.UndrawnNeeds {
			described[i].Undrawn = append(described[i].Undrawn, TaskID(id))
		}
	}
	return described, nil
}
