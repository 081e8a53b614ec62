package core

import "wb/core/graph"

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
