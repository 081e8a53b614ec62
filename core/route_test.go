package core

import "testing"

func TestTheRoutingTable(t *testing.T) {
	t.Parallel()
	const (
		controller, deputy, ann, bob, gone SessionID = 1, 2, 3, 4, 5
		person, nobody                               = thePerson, SessionID(-1)
	)
	// ann is mapped to herself, and bob to nobody.
	teams := [4]team{
		{controller, deputy, map[SessionID]SessionID{controller: controller, deputy: deputy, ann: ann, bob: 0}},
		{controller, 0, map[SessionID]SessionID{controller: controller, deputy: deputy, ann: ann, bob: 0}},
		{0, deputy, map[SessionID]SessionID{controller: controller, deputy: deputy, ann: ann, bob: 0}},
		{0, 0, map[SessionID]SessionID{controller: controller, deputy: deputy, ann: ann, bob: 0}},
	}
	always := func(to SessionID) [4]SessionID { return [4]SessionID{to, to, to, to} }
	toDeputy := [4]SessionID{deputy, controller, deputy, person}
	toController := [4]SessionID{controller, controller, person, person}
	taskEvents := []NoticeKind{NoticeAssigned, NoticeReady, NoticeNote, NoticeRejected, NoticeOverdue, NoticeChanged, NoticeJob}
	forTheDeputy := []NoticeKind{NoticeReport, NoticeBlocker, NoticeStale, NoticeConflict, NoticeIncident, NoticeEscalation, NoticeQuestion}
	forOneSession := []NoticeKind{NoticeMessage, NoticeHandoff, NoticeNudge, NoticeOutcome, NoticeRecovery}
	forThePerson := []NoticeKind{NoticeDecision, NoticeRelease, NoticeUnknown, NoticeRelay}

	for _, row := range []struct {
		name   string
		kinds  []NoticeKind
		notice Notice
		// want is for a full team, no deputy, no controller, and neither.
		want [4]SessionID
	}{
		{"a task's event goes to its session", taskEvents, Notice{About: ann}, always(ann)},
		{"an unmapped session's goes to the deputy", taskEvents, Notice{About: bob}, toDeputy},
		{"an unassigned task's goes to the deputy", taskEvents, Notice{}, toDeputy},
		{"an archived session's goes to the deputy", taskEvents, Notice{About: gone}, toDeputy},
		{"a session's own event goes nowhere", taskEvents, Notice{About: ann, FromID: ann}, always(nobody)},
		{"the deputy's own event does not go up", taskEvents, Notice{FromID: deputy}, [4]SessionID{nobody, controller, nobody, person}},
		{"work goes to the deputy", forTheDeputy, Notice{About: ann, FromID: ann}, toDeputy},
		{"the deputy's own work goes up", forTheDeputy, Notice{FromID: deputy}, toController},
		{"the controller's own work skips it", forTheDeputy, Notice{FromID: controller}, [4]SessionID{deputy, person, deputy, person}},
		{"a submitted choice goes to the controller", []NoticeKind{NoticeSubmitted, NoticeAccepted}, Notice{From: OwnerName}, [4]SessionID{controller, controller, nobody, nobody}},
		{"checked work goes to the controller", []NoticeKind{NoticeEscalation}, Notice{Level: LevelController, FromID: deputy}, toController},
		{"work that no session may accept goes to the person", []NoticeKind{NoticeEscalation}, Notice{Level: LevelController, FromID: deputy, Avoid: controller}, always(person)},
		{"cards and major events go to the person", forThePerson, Notice{FromID: controller}, always(person)},
		{"the person's own action goes nowhere", forThePerson, Notice{From: OwnerName}, always(nobody)},
		{"what is for one session ignores its target", forOneSession, Notice{About: bob}, always(bob)},
		{"what is for an archived session goes to no other", forOneSession, Notice{About: gone}, always(nobody)},
		{"progress and short faults stay in the log", []NoticeKind{"progress"}, Notice{About: ann}, always(nobody)},
		{"what was never taken goes up even to its author", taskEvents, Notice{Level: LevelDeputy, FromID: deputy, Failures: 3}, toDeputy},
		{"and even to the person", []NoticeKind{NoticeSubmitted}, Notice{Level: LevelPerson, From: OwnerName, Failures: 3}, always(person)},
	} {
		for _, kind := range row.kinds {
			n := row.notice
			if n.Kind = kind; n.Level == "" {
				n.Level = kind.level()
			}
			for i, team := range teams {
				got, told := route(n, team)
				if !told {
					got = nobody
				}
				if got != row.want[i] {
					t.Errorf("%s: %s in team %d goes to %d, want %d", row.name, kind, i, got, row.want[i])
				}
			}
		}
	}
}

func TestWhichPathsOverlap(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"src", "./src/a.go", true}, {"src/", "src", true}, {"src/*.go", "src/a.go", true}, {"src/**", "src/x/y", true},
		{`src\x`, "src/x/y", true}, {".", "docs", true}, {"src/*.go", "src/parse*", true},
		{"src", "src2", false}, {"src/a.go", "src/b.go", false}, {"src/*.go", "src/*.md", false}, {"a*", "b*", false},
	} {
		if overlap(c.a, c.b) != c.want || overlap(c.b, c.a) != c.want {
			t.Errorf("overlap of %q and %q is not %v both ways", c.a, c.b, c.want)
		}
	}
}
