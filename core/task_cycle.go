package core

import (
	"slices"
	"strings"
)

// refuseCycles follows the stored links from some tasks, and names the first cycle that it finds.
// A parent waits for its children as a task does for its prerequisites.
func (tx *tx) refuseCycles(from []TaskID, name func(TaskID) string) error {
	const onPath, cleared = 1, 2
	state := map[TaskID]int{}
	var path []TaskID
	var visit func(TaskID) error
	visit = func(id TaskID) error {
		switch state[id] {
		case cleared:
			return nil
		case onPath:
			return cycleError(append(path[slices.Index(path, id):], id), name)
		}
		state[id], path = onPath, append(path, id)
		upstream, err := tx.Tasks.Upstream(id)
		for i := 0; err == nil && i < len(upstream); i++ {
			err = visit(upstream[i])
		}
		state[id], path = cleared, path[:len(path)-1]
		return err
	}
	for _, id := range from {
		if err := visit(id); err != nil {
			return err
		}
	}
	return nil
}

func cycleError(cycle []TaskID, name func(TaskID) string) error {
	const shownAtEachEnd = 15
	var names []string
	for i, id := range cycle {
		if i < shownAtEachEnd || i >= len(cycle)-shownAtEachEnd {
			names = append(names, name(id))
		} else if i == shownAtEachEnd {
			names = append(names, "…")
		}
	}
	return Errorf(Conflict, "that would make a cycle, each waiting for the next: %s; remove one of those links", strings.Join(names, " → "))
}
