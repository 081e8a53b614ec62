package core_test

import (
	"fmt"
	"testing"

	"wb/core"
)

func TestEscalationsAndQuestionsThatGoInCirclesReachThePerson(t *testing.T) {
	w := newWorld(t)
	w.register("second", core.RoleDeputy)
	agent := w.register("agent", core.RoleExecutor)
	escalate := func() string { return do(w, w.Notices.Escalate, agent, core.Escalate{Kind: "scope", Text: "more?"}).To }
	question := func() bool {
		return do(w, w.Decisions.Add, agent, core.DecisionAdd{Kind: "question", Card: core.Card{Title: "which?"}}).WithPerson
	}
	for range 8 {
		equal(w, "within the bound", fmt.Sprint(escalate(), question()), "secondfalse")
	}
	equal(w, "past it", fmt.Sprint(escalate(), question()), "ownertrue")
	w.report(agent, w.add("work"))
	equal(w, "after a report", escalate(), "second")
}
