package core_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"wb/core"
)

func taskNumbers(tasks []core.Task) string {
	var numbers []string
	for _, task := range tasks {
		numbers = append(numbers, fmt.Sprint(int64(task.ID)))
	}
	return strings.Join(numbers, " ")
}

func TestASearchKeepsToTheOtherFilters(t *testing.T) {
	w := newWorld(t)
	ann := w.register("ann", core.RoleExecutor)
	w.report(ann, w.add("parser, accepted"))
	do(w, w.Tasks.Accept, w.owner, accepting("1"))
	w.report(ann, w.add("parser, done"))
	w.add("parser, waiting", "2")
	w.add("parser, ready")
	do(w, w.Tasks.Add, w.owner, core.TaskAdd{Title: "parser, urgent", Priority: new(0), Labels: []string{"bug"}})
	w.add("lexer")

	for want, in := range map[string]core.TaskList{
		"2 3 4 5": {}, "1 2 3 4 5": {All: true}, "5 4": {Ready: true}, "1 2": {Status: []string{"done", "accepted"}},
		"2": {Assignee: "ann"}, "5": {Label: "bug"}, "": {Status: []string{"blocked"}},
	} {
		in.Search = "pars"
		equal(w, fmt.Sprintf("%+v", in), taskNumbers(do(w, w.Tasks.List, w.owner, in).Items), want)
	}
}

func TestEventsAreFoundByTheStartOfAWordInEitherDirection(t *testing.T) {
	w := newWorld(t)
	var plan core.Plan
	for i := range 1002 {
		plan.Tasks = append(plan.Tasks, core.PlanTask{TaskAdd: core.TaskAdd{Title: fmt.Sprintf("%s x%d", []string{"Parse", "parser", "parsé", "lexer"}[i%4], i)}})
	}
	do(w, w.Tasks.Apply, w.owner, plan)
	w.add("parsλ")

	for search, want := range map[string]int{"PARSE": 752, "parser": 251, "pars": 753, "parsers": 0, "x99": 11, "x1 lexer": 28, "x": 1000, "-": 0} {
		list := do(w, w.Events.List, w.owner, core.EventList{Search: search})
		equal(w, "events with "+search, fmt.Sprint(list.Total, list.TotalCapped), fmt.Sprint(want, search == "x"))
	}
	whole := do(w, w.Events.List, w.owner, core.EventList{Search: "x99"}).Items
	for _, after := range []*int64{nil, &whole[0].Seq} {
		var paged []core.Event
		for in := (core.EventList{Search: "x99", After: after, Page: core.Page{Limit: new(3)}}); ; {
			page := do(w, w.Events.List, w.owner, in)
			if in.Cursor = page.Next; after == nil {
				paged = append(page.Items, paged...)
			} else {
				paged = append(paged, page.Items...)
			}
			if page.Next == "" {
				break
			}
		}
		if after != nil {
			paged = slices.Insert(paged, 0, whole[0])
		}
		equal(w, "the pages make the whole", slices.Equal(paged, whole), true)
	}
}

func TestARefusedWriteLeavesNothingToFind(t *testing.T) {
	w := newWorld(t)
	w.report(w.register("ann", core.RoleExecutor), w.add("first"))
	second := w.add("second", "1")

	refused(w, w.Tasks.Edit, w.owner, core.TaskEdit{ID: "1", Title: new("renamed"), AddNeeds: []string{second}}, core.Conflict, "cycle")
	w.add("third")

	equal(w, "by the refused title", taskNumbers(do(w, w.Tasks.List, w.owner, core.TaskList{Search: "renamed"}).Items), "")
	equal(w, "by the title that stands", taskNumbers(do(w, w.Tasks.List, w.owner, core.TaskList{Search: "first"}).Items), "1")
}

func TestTheGraphFollowsEachChangeToWhatItShows(t *testing.T) {
	w := newWorld(t)
	drawn := func(query core.GraphQuery) string {
		var tasks []core.Task
		for _, row := range do(w, w.Views.Graph, w.owner, query).Rows {
			if row.Task != nil {
				tasks = append(tasks, core.Task{TaskBrief: *row.Task})
			}
		}
		return taskNumbers(tasks)
	}
	pictures := func() string {
		return strings.Join([]string{drawn(core.GraphQuery{}), drawn(core.GraphQuery{All: true}), drawn(core.GraphQuery{Search: "parser"})}, "; ")
	}
	w.add("parser")
	w.add("lexer")
	equal(w, "open, all and found", pictures(), "1 2; 1 2; 1")

	do(w, w.Tasks.Edit, w.owner, core.TaskEdit{ID: "2", Title: new("parser too")})
	equal(w, "after an edit", pictures(), "1 2; 1 2; 1 2")

	do(w, w.Tasks.Cancel, w.owner, core.TaskReason{ID: "1", Why: "not needed"})
	equal(w, "after a cancellation", pictures(), "2; 1 2; 2")

	do(w, w.Versions.Add, w.owner, core.VersionAdd{Name: "v1"})
	do(w, w.Tasks.Edit, w.owner, core.TaskEdit{ID: "2", Version: new("v1")})
	w.report(w.register("ann", core.RoleExecutor), "2")
	merged := func() bool { return do(w, w.Views.Graph, w.owner, core.GraphQuery{All: true}).Rows[1].Merged }
	equal(w, "a merge before acceptance", merged(), false)
	do(w, w.Tasks.Accept, w.owner, accepting("2"))
	equal(w, "a merge after it", merged(), true)
}
