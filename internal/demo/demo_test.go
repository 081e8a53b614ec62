package demo

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"wb/core"
	"wb/store"
)

var now = time.Date(2026, 12, 16, 14, 30, 0, 0, time.UTC)

// seeded opens the sample project as the server would.
func seeded(t *testing.T) *core.Workbench {
	t.Helper()
	storage := must(store.Open(t.Context(), filepath.Join(t.TempDir(), "wb.db")))(t)
	t.Cleanup(func() { _ = storage.Close() })
	if err := Seed(t.Context(), storage, now); err != nil {
		t.Fatal(err)
	}
	wb := must(core.Open(t.Context(), core.Options{Storage: storage, Now: func() time.Time { return now }}))(t)
	must(wb.RunDue(t.Context()))(t)
	return wb
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestTheTasksAreAsTheConversationsSay(t *testing.T) {
	tasks := must(seeded(t).Tasks.List(t.Context(), core.Owner(), core.TaskList{All: true}))(t).Items
	if len(tasks) != 27 {
		t.Fatalf("the sample has %d tasks, want 27", len(tasks))
	}
	for id, want := range map[int]string{
		1: "accepted v0.9 schema", 8: "accepted v1.0 segment", 9: "done v1.0 parser", 10: "doing v1.0 reindex",
		11: "doing v1.0 highlight", 12: "todo v1.0 evaluate", 13: "blocked v1.0 load", 14: "cancelled v1.0 pinyin",
		16: "todo v1.0 gate", 21: "todo v1.1 similar", 23: "done  ligatures",
	} {
		task := tasks[id-1]
		if got := strings.Join([]string{string(task.Status), task.Version, task.Key}, " "); got != want || len(task.Flags) > 0 {
			t.Errorf("%s = %q with flags %v, want %q and none", task.ID, got, task.Flags, want)
		}
	}
	for id, want := range map[int]core.Proof{
		7: core.ProofStated, 8: core.ProofChecked, 9: core.ProofCheckPassed, 17: core.ProofPending, 24: core.ProofSentBack, 26: "",
	} {
		if task := tasks[id-1]; task.Proof != want {
			t.Errorf("%s has the proof %q, want %q", task.ID, task.Proof, want)
		}
	}
}

func TestEverySessionHasTalkedAndOnlyCardsAndTheControllersWorkNeedThePerson(t *testing.T) {
	overview := must(seeded(t).Views.Overview(t.Context(), core.Owner(), core.OverviewQuery{}))(t)
	var roles []core.Role
	for _, session := range overview.Sessions {
		roles = append(roles, session.Role)
		if !session.Facts.ModelReplied.Holds || session.Facts.BridgeOnline.Holds || session.Queued > 0 {
			t.Errorf("session = %+v, want it answered, with the sample's bridge gone", session)
		}
	}
	slices.Sort(roles)
	if roles = slices.Compact(roles); len(roles) != 5 {
		t.Errorf("roles = %v, want all five", roles)
	}
	var subjects []string
	for _, item := range overview.NeedsYou {
		subjects = append(subjects, item.Subject)
	}
	if want := []string{"D-2", "D-3", "D-4", "D-6", "T-23"}; !slices.Equal(subjects, want) {
		t.Errorf("needs you = %v, want %v", subjects, want)
	}
	if len(overview.Problems) == 0 || overview.Problems[0].Kind != core.AttentionIncident {
		t.Errorf("problems = %+v, want an incident first", overview.Problems)
	}
}

func TestTimeRunsForwardOverWeeksAndStopsAtNow(t *testing.T) {
	events := must(seeded(t).Events.List(t.Context(), core.Owner(), core.EventList{Page: core.Page{Limit: new(0)}}))(t).Items
	if first := events[0].At; now.Sub(first) < 21*day {
		t.Errorf("the story starts at %s, want three weeks before %s", first, now)
	}
	for i, event := range events[1:] {
		if event.At.Before(events[i].At) || event.At.After(now) {
			t.Errorf("%s of %s is at %s, after an event at %s", event.Kind, event.Subject, event.At, events[i].At)
		}
	}
}
