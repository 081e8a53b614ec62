package core_test

import (
	"slices"
	"testing"

	"wb/core"
)

func TestTheStepsOfACheckAreInTheLogAndNotAmongTheChanges(t *testing.T) {
	c := newCrew(t)
	id := c.passed(c.ann)
	kinds := func(events []core.Event) (kinds []string) {
		for _, event := range events {
			kinds = append(kinds, event.Kind)
		}
		return kinds
	}

	logged := kinds(do(c.world, c.Events.List, c.owner, core.EventList{Task: id}).Items)
	changes := kinds(do(c.world, c.Views.Overview, c.owner, core.OverviewQuery{}).Changes.Latest)

	if want := []string{"task.claimed", "task.reported", "task.checked"}; !slices.Equal(changes, want) || !slices.Contains(logged, "task.checking") {
		t.Errorf("changes = %v of the logged %v, want %v", changes, logged, want)
	}
}
