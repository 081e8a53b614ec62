package core_test

import (
	"fmt"
	"testing"

	"wb/core"
)

func (c *crew) budgetIs(want string) core.Budget {
	c.t.Helper()
	b := do(c.world, c.Usage.Budgets, c.owner, core.None{}).Items[0]
	equal(c.world, "the budget", fmt.Sprint(b.Status, ": ", b.Standing(), " ", b.Holds), want)
	return b
}

func TestABudgetWarnsOnceAndThenHoldsAutomaticTurnsUntilThePersonRaisesIt(t *testing.T) {
	c := newCrew(t)
	task := c.hold(c.ann)
	refused(c.world, c.Usage.SetBudget, c.boss, core.BudgetSet{Cost: "10"}, core.Forbidden, "the person")
	do(c.world, c.Usage.SetBudget, c.owner, core.BudgetSet{Cost: "$10"})

	c.spends("ann", costing(10, 7.99))
	c.asksOfPerson()
	c.spends("ann", costing(10, 0.01))
	c.spends("ann", costing(10, 1))
	c.says(c.asksOfPerson("budget workbench")[0].Title, "80% of the budget")
	c.spends("ann", costing(10, 1), func() { c.note(c.owner, task, "waits behind the turn") })

	c.budgetIs("spent: $10.00 of $10.00 used [boss dep ann bob]")
	c.asksOfPerson("decision D-1")
	peer := do(c.world, c.Messages.Send, c.ann, core.MessageSend{Session: "bob", Text: "from a peer"})
	equal(c.world, "a session's message waits for", peer.Wait, core.WaitBudget)
	c.woken("")
	c.restart()
	c.connect()
	c.woken("")
	c.spends("ann", costing(10, 2))
	c.asksOfPerson("decision D-1")
	c.says(c.decision("D-1").Operation, "from $10.00 to $15.00")

	c.answer("D-1", core.Response{Verdict: core.VerdictApprove})

	c.says(c.woken("ann bob"), "waits behind the turn", "from a peer")
	c.budgetIs("warning: $12.00+ of $15.00 used []")
}

func TestRefusingToRaiseABudgetKeepsTheHoldUntilItIsRemoved(t *testing.T) {
	c := newCrew(t)
	anns, bobs := c.hold(c.ann), c.hold(c.bob)
	c.spends("ann", costing(2000, 0))
	limit := core.BudgetSet{BudgetRef: core.BudgetRef{Scope: "Session", Subject: "ANN"}, Tokens: "2k"}
	equal(c.world, "the card", do(c.world, c.Usage.SetBudget, c.owner, limit).Decision.String(), "D-1")
	c.answer("D-1", core.Response{Verdict: core.VerdictRefuse})
	c.note(c.owner, anns, "for ann")
	c.note(c.owner, bobs, "for bob")

	c.woken("bob")
	c.asksOfPerson()
	c.budgetIs("spent: 2k of 2k tokens used [ann]")

	do(c.world, c.Usage.RemoveBudget, c.owner, limit.BudgetRef)
	c.woken("ann")
	refused(c.world, c.Usage.RemoveBudget, c.owner, limit.BudgetRef, core.NotFound, "no budget")
}

func TestTheBudgetOfAVersionOrATaskHoldsOnlyThoseWhoWorkOnIt(t *testing.T) {
	for _, ref := range []core.BudgetRef{{Scope: core.ScopeVersion, Subject: "V1"}, {Scope: core.ScopeTask, Subject: "1"}} {
		t.Run(string(ref.Scope), func(t *testing.T) {
			c := newCrew(t)
			do(c.world, c.Versions.Add, c.owner, core.VersionAdd{Name: "v1"})
			anns, bobs := c.hold(c.ann), c.hold(c.bob)
			do(c.world, c.Tasks.Edit, c.owner, core.TaskEdit{ID: anns, Version: new("v1")})
			c.settle()
			do(c.world, c.Usage.SetBudget, c.owner, core.BudgetSet{BudgetRef: ref, Cost: "1"})
			c.spends("bob", costing(10, 5))
			c.spends("ann", costing(10, 1))
			c.note(c.owner, anns, "for ann")
			c.note(c.owner, bobs, "for bob")
			c.woken("bob")

			do(c.world, c.Usage.SetBudget, c.owner, core.BudgetSet{BudgetRef: ref, Cost: "0.5"})
			equal(c.world, "the card for the older limit", c.decision("D-1").Status, core.DecisionWithdrawn)
			c.asksOfPerson("decision D-2")
			c.woken("")

			do(c.world, c.Tasks.Cancel, c.owner, core.TaskReason{ID: anns})
			c.says(c.woken("ann"), "cancelled")
		})
	}
}

func TestACostBudgetIsUnknownWhileNoHostReportsACost(t *testing.T) {
	c := newLoneController(t)
	do(c.world, c.Usage.SetBudget, c.owner, core.BudgetSet{Cost: "1"})

	c.spends("boss", costing(9_000_000, 0))

	equal(c.world, "percent", c.budgetIs("within: an unknown part of $1.00 used []").Percent, nil)
}

func TestAmountsAreReadAsPeopleTypeThem(t *testing.T) {
	w := newWorld(t)
	for typed, want := range map[core.BudgetSet]core.Allowance{
		{Cost: " $2.50 "}: {Cost: 2.5}, {Cost: "1,200 USD"}: {Cost: 1200}, {Cost: ".5"}: {Cost: 0.5},
		{Tokens: "1.1M"}: {Tokens: 1_100_000}, {Tokens: "500K tokens"}: {Tokens: 500_000}, {Cost: "3", Tokens: "20万"}: {Cost: 3, Tokens: 200_000},
	} {
		equal(w, fmt.Sprint(typed), do(w, w.Usage.SetBudget, w.owner, typed).Allowance, want)
	}
	for _, typed := range []core.BudgetSet{{Cost: "2,50"}, {Cost: "-1"}, {Cost: "0"}, {Cost: "€5"}, {Cost: "NaN"}, {Tokens: "1.5"}, {Tokens: "k"}} {
		refused(w, w.Usage.SetBudget, w.owner, typed, core.Invalid, "write it as")
	}
	refused(w, w.Usage.SetBudget, w.owner, core.BudgetSet{}, core.Invalid, "needs a cost")
	refused(w, w.Usage.SetBudget, w.owner, core.BudgetSet{BudgetRef: core.BudgetRef{Scope: core.ScopeVersion}, Cost: "1"}, core.NotFound, "no version")
}
