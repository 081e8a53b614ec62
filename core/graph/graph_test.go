package graph_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"wb/core/graph"
)

// outline lists the headings and tasks of a layout from top to bottom.
func outline(l *graph.Layout) []string {
	var names []string
	for _, row := range l.Window(0, l.Len(), 0) {
		switch row.Kind {
		case graph.RowVersion:
			names = append(names, row.VersionName)
		case graph.RowNoVersion:
			names = append(names, "none")
		case graph.RowTask:
			name := fmt.Sprint(row.TaskID)
			if row.UndrawnNeeds != nil {
				name += fmt.Sprint(row.UndrawnNeeds)
			}
			names = append(names, name)
		case graph.RowLink:
		}
	}
	return names
}

func TestWhatIsShown(t *testing.T) {
	t.Parallel()
	versions := []graph.Version{{"v1", true}, {"v2", true}, {"v3", true}, {"v4", false}, {"v5", false}}
	history := []graph.Task{
		{ID: 1, Version: "v1", Merged: true},
		{ID: 2, Version: "v2", Merged: true, Needs: []int64{1}},
		{ID: 3, Version: "v3", Merged: true},
		{ID: 4, Version: "v4", Open: true, Needs: []int64{2}},
		{ID: 5},
	}
	open := func(id int64, version string, needs ...int64) graph.Task {
		return graph.Task{ID: id, Version: version, Needs: needs, Open: true}
	}
	tests := []struct {
		name     string
		versions []graph.Version
		tasks    []graph.Task
		all      bool
		want     []string
	}{
		{name: "nothing"},
		{"open work and what it needs", versions, history, false, []string{"v2", "2[1]", "v3", "v4", "4", "v5"}},
		{"all history", versions, history, true, []string{"v1", "1", "v2", "2", "v3", "3", "v4", "4", "v5", "none", "5"}},
		{"a prerequisite comes first", nil, []graph.Task{open(1, "", 2), open(2, "")}, false, []string{"none", "2", "1"}},
		{
			"connected tasks stay together", nil,
			[]graph.Task{open(1, ""), open(2, ""), open(3, ""), open(4, "", 1, 3)},
			false,
			[]string{"none", "1", "3", "4", "2"},
		},
		{
			"a prerequisite in a later version is named", versions[3:],
			[]graph.Task{open(1, "v5"), open(2, "v4", 1)},
			false,
			[]string{"v4", "2[1]", "v5", "1"},
		},
		{"an unknown prerequisite is named once", nil, []graph.Task{open(1, "", 9, 9)}, false, []string{"none", "1[9]"}},
		{"a cycle loses no task or edge", nil, []graph.Task{open(1, "", 2), open(2, "", 1)}, false, []string{"none", "1[2]", "2"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			got := outline(graph.New(tt.versions, tt.tasks, graph.Options{All: tt.all}))
			if !slices.Equal(got, tt.want) {
				t.Errorf("rows = %q, want %q", got, tt.want)
			}
		})
	}
}

// drawLayout lays out a random acyclic plan whose edges run both up and down
// in ID and in version.
func drawLayout(t *rapid.T) (*graph.Layout, []graph.Task, graph.Options) {
	versions := []graph.Version{{"a", true}, {"b", false}}
	tasks := make([]graph.Task, rapid.IntRange(1, 30).Draw(t, "tasks"))
	ids := make([]int64, len(tasks))
	for i := range ids {
		ids[i] = int64(i + 1)
	}
	order := rapid.Permutation(ids).Draw(t, "order")
	for i, id := range order {
		task := graph.Task{
			ID:      id,
			Version: rapid.SampledFrom([]string{"b", "a", ""}).Draw(t, "version"),
			Open:    rapid.Bool().Draw(t, "open"),
		}
		task.Merged = !task.Open && rapid.Bool().Draw(t, "merged")
		if i > 0 {
			task.Needs = rapid.SliceOfN(rapid.SampledFrom(order[:i]), 0, 4).Draw(t, "needs")
		}
		tasks[id-1] = task
	}
	o := graph.Options{All: rapid.Bool().Draw(t, "all"), MaxLanes: rapid.IntRange(1, 9).Draw(t, "lanes")}
	return graph.New(versions, tasks, o), tasks, o
}

func TestWindowsAreSlicesOfOnePicture(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		l, tasks, o := drawLayout(t)
		selected := rapid.Int64Range(0, int64(len(tasks))).Draw(t, "selected")
		whole := l.Window(0, l.Len(), selected)
		from, count := rapid.IntRange(0, l.Len()+2).Draw(t, "from"), rapid.IntRange(0, 200).Draw(t, "count")

		want := whole[min(from, len(whole)):min(from+count, len(whole))]
		if diff := cmp.Diff(want, l.Window(from, count, selected)); diff != "" {
			t.Fatalf("window differs from the whole (-want +got):\n%s", diff)
		}
		for i, row := range whole {
			if len(row.Cells) > l.Lanes() || l.Lanes() > o.MaxLanes {
				t.Fatalf("row %d has %d cells; Lanes = %d, cap %d", i, len(row.Cells), l.Lanes(), o.MaxLanes)
			}
			if at, ok := l.RowOf(row.TaskID); ok != (row.Kind == graph.RowTask) || ok && at != i {
				t.Fatalf("RowOf(%d) = %d, %t on %s row %d", row.TaskID, at, ok, row.Kind, i)
			}
		}
	})
}

// relatives returns the highlight that each task is due, by brute force.
func relatives(tasks []graph.Task, selected int64) map[int64]graph.Highlight {
	want := map[int64]graph.Highlight{selected: graph.Selected}
	for range tasks {
		for _, task := range tasks {
			for _, need := range task.Needs {
				if want[task.ID] == graph.Selected || want[task.ID] == graph.Upstream {
					want[need] = graph.Upstream
				}
				if want[need] == graph.Selected || want[need] == graph.Downstream {
					want[task.ID] = graph.Downstream
				}
			}
		}
	}
	for _, task := range tasks {
		if want[task.ID] == "" {
			want[task.ID] = graph.Dimmed
		}
	}
	return want
}

// arm names the piece of line below a cell or to its right.
type arm struct {
	row, lane int
	down      bool
}

// follow calls arrive for each path from a task's line to another task.
func follow(rows []graph.Row, path []arm, row, lane, heading int, arrive func(int64, []arm)) {
	if rows[row].Kind == graph.RowTask && rows[row].Lane == lane {
		arrive(rows[row].TaskID, path)
		return
	}
	c := rows[row].Cells[lane]
	if c.Down != "" && (!c.Cross || heading == 0) {
		follow(rows, append(path, arm{row, lane, true}), row+1, lane, 0, arrive)
	}
	if c.Cross && heading == 0 {
		return
	}
	if c.Left != "" && heading <= 0 {
		follow(rows, append(path, arm{row, lane - 1, false}), row, lane-1, -1, arrive)
	}
	if c.Right != "" && heading >= 0 {
		follow(rows, append(path, arm{row, lane, false}), row, lane+1, 1, arrive)
	}
}

func TestSelectionLightsExactlyItsRelativesAndTheLinesBetween(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		l, tasks, _ := drawLayout(t)
		selected := rapid.Int64Range(1, int64(len(tasks))).Draw(t, "selected")
		if _, shown := l.RowOf(selected); !shown {
			t.Skip("the selection is hidden")
		}
		rows, due := l.Window(0, l.Len(), selected), relatives(tasks, selected)

		got, want := map[arm]graph.Highlight{}, map[arm]graph.Highlight{}
		for i, row := range rows {
			for lane, c := range row.Cells {
				got[arm{i, lane, true}], got[arm{i, lane, false}] = c.Down, c.Right
			}
			if row.Kind != graph.RowTask {
				continue
			}
			source := due[row.TaskID]
			if row.Highlight != source {
				t.Fatalf("task %d is %s, want %s", row.TaskID, row.Highlight, source)
			}
			if row.Cells[row.Lane].Down == "" {
				continue
			}
			follow(rows, []arm{{i, row.Lane, true}}, i+1, row.Lane, 0, func(target int64, path []arm) {
				for _, a := range path {
					switch {
					case due[target] == graph.Selected || due[target] == graph.Upstream:
						want[a] = graph.Upstream
					case source == graph.Selected || source == graph.Downstream:
						want[a] = graph.Downstream
					case want[a] == "":
						want[a] = graph.Dimmed
					}
				}
			})
		}
		maps.DeleteFunc(got, func(_ arm, h graph.Highlight) bool { return h == "" })
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("highlight of lines (-want +got):\n%s", diff)
		}
	})
}
