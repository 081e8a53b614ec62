package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/fakemodel"
)

// on has whichever agent is sent the trigger run the commands.
func (d *desk) on(trigger string, commands ...string) {
	var steps []fakemodel.Step
	for _, command := range commands {
		steps = append(steps, fakemodel.Run(command))
	}
	d.model.On(trigger, steps...)
}

// checkWakeUps compares how often each session was woken, and that the model saw each wake-up once.
func (d *desk) checkWakeUps(want map[string]int) {
	d.t.Helper()
	got, total := map[string]int{}, 0
	for _, m := range ask[core.List[core.Message]](d, "message", "list", "--limit", "0").Items {
		if m.Status != core.MessageAnswered {
			d.t.Errorf("%s to %s is %s: %s", m.ID, m.Session, m.Status, m.Why)
		}
		if m.WakeUp {
			got[m.Session]++
			total++
		}
	}
	if !maps.Equal(got, want) {
		d.t.Errorf("wake-ups = %v, want %v\n%s", got, want, d.wb("notices", "--all"))
	}
	if seen := d.model.Seen("Wake-up from wb"); seen != total {
		d.t.Errorf("the model began %d turns with a wake-up, and wb sent %d", seen, total)
	}
}

// everToldThePerson lists, oldest first, the kind and subject of every notice that went to the person.
func (d *desk) everToldThePerson() (told []string) {
	d.t.Helper()
	for _, n := range slices.Backward(ask[core.List[core.Notice]](d, "notices", "--to", "owner", "--all").Items) {
		told = append(told, string(n.Kind)+" "+n.Subject)
	}
	return told
}

func TestATeamShipsARequestAndAsksThePersonOnlyForTheDecision(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.on("Ship coupon codes", `wb version add v1 --goal Coupons`, `wb send dep "Split the coupon work"`)
	d.on("Split the coupon work",
		`wb task add "Parse coupons" --version v1 --assign ann`,
		`wb task add "Keep coupons" --version v1 --assign bob --needs T-1`)
	d.on("assigned T-1", "wb task claim T-1", "echo SAVE10 > parser.txt", `wb task report T-1 --summary "Wrote parser.txt"`)
	d.on("report T-1", `wb escalate --kind acceptance --task T-1 "The parser checks out"`)
	d.on("The parser checks out", `wb task accept T-1 --evidence "Read parser.txt"`)
	d.on("ready T-2", "wb task claim T-2", `wb task block T-2 --why "No store is named"`)
	d.on("blocker T-2", `wb escalate --kind blocker --task T-2 "Someone must choose the store"`)
	d.on("Someone must choose the store", `wb decision add "Which store?" --option SQLite --option Files --recommend 1 --tasks T-2`)
	d.on("What about Postgres?",
		"wb decision show D-1", "wb task list", "wb decision accept D-1",
		"wb decision revise D-1 --option SQLite --option Files --option Postgres")
	d.on("submitted D-1", "wb decision accept D-1")
	d.on("D-1 is accepted: 3. Postgres", "wb task unblock T-2", "echo Postgres > store.txt", `wb task report T-2 --summary "Wrote store.txt"`)
	d.on("report T-2", `wb escalate --kind acceptance --task T-2 "The store checks out"`)
	d.on("The store checks out",
		`wb task accept T-2 --evidence "Read store.txt"`, "wb decision implemented D-1", "wb decision archive D-1", "wb version release v1")
	decision := func() core.DecisionDetail { return ask[core.DecisionDetail](d, "decision", "show", "D-1") }
	d.startUp()
	d.wb("session", "new", "boss", "--host", "codex")
	d.wb("session", "new", "dep", "--host", "codex", "--role", "deputy")
	d.wb("session", "new", "ann", "--host", "codex")
	d.wb("session", "new", "bob", "--host", "codex")

	d.wb("request", "Ship coupon codes")
	d.waitForRest()
	if told := d.everToldThePerson(); !slices.Equal(told, []string{"decision D-1"}) {
		t.Fatalf("the team came to rest having told the person %q, want only the decision\n%s", told, d.wb("events"))
	}

	d.wb("decision", "consult", "D-1", "What about Postgres?")
	d.waitForRest()
	if out := d.model.Outputs("What about Postgres?"); len(out) != 4 || !strings.Contains(out[0], "Which store?") ||
		!strings.Contains(out[1], "a consult can only") || !strings.Contains(out[2], "a consult can only") {
		t.Errorf("the consult's commands printed %q; want it to read its card, and neither list tasks nor decide", out)
	}
	if out, err := d.try("decision", "choose", "D-1", "1", "--revision", "1"); err == nil || !strings.Contains(out, "revision 2") {
		t.Fatalf("an answer to the old revision = %q, %v; want it refused", out, err)
	}
	d.wb("decision", "choose", "D-1", "3", "--revision", "2")
	d.waitForRest()

	if v := ask[core.Version](d, "version", "show", "v1"); v.Status != core.VersionReleased || v.Progress.Accepted != 2 {
		t.Fatalf("v1 = %+v, want it released with two tasks\n%s", v, d.wb("events"))
	}
	d.waitUntil("Codex archive the consult", func() bool { return decision().Consult.Status == core.ConsultArchived })
	if got := decision(); got.Status != core.DecisionImplemented || got.Revisions[1].By != "consult-D-1" || got.Acceptance.By != "boss" {
		t.Errorf("D-1 = %+v, want it revised by its consult, accepted by boss and implemented", got)
	}
	d.checkWakeUps(map[string]int{"boss": 4, "dep": 3, "ann": 1, "bob": 3})
	// The card, its revision, and the news of the release, which asks nothing.
	if told := d.everToldThePerson(); !slices.Equal(told, []string{"decision D-1", "decision D-1", "release v1"}) {
		t.Errorf("the person was told %q", told)
	}
}

func TestALoneAgentFinishesThreeChainedTasksAndEachAcceptanceWakesIt(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	work := func(id string) []string {
		return []string{"wb task claim", "wb task report " + id + ` --summary "It works"`}
	}
	d.on("Do three things", append([]string{"wb task add One", "wb task add Two --needs T-1", "wb task add Three --needs T-2"}, work("T-1")...)...)
	d.on("ready T-2", work("T-2")...)
	d.on("ready T-3", work("T-3")...)
	d.startUp()
	d.wb("session", "new", "solo", "--host", "codex")

	d.wb("request", "Do three things")
	d.waitForRest()
	for n := 1; n <= 3; n++ {
		id := fmt.Sprint("T-", n)
		d.wb("task", "accept", id, "--evidence", "I tried it")
		d.waitForRest()
		d.checkWakeUps(map[string]int{"solo": n})
		if seen := d.model.Seen("accepted " + id); seen != 1 {
			t.Errorf("the model heard %d times that %s was accepted, want once", seen, id)
		}
	}

	if told := d.everToldThePerson(); !slices.Equal(told, []string{"report T-1", "report T-2", "report T-3"}) {
		t.Errorf("the person was told %q, want only the three reports", told)
	}
}
