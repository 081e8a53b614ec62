package core_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"wb/core"
)

func costing(tokens int64, dollars float64) core.OrderResult {
	usage := &core.TurnUsage{InputTokens: new(tokens - 1), OutputTokens: new(int64(1))}
	if dollars > 0 {
		usage.Cost = &dollars
	}
	return core.OrderResult{Outcome: core.OrderDone, Usage: usage}
}

// spends gives a session a turn of the person's, a minute after whatever came before.
func (c *crew) spends(name string, result core.OrderResult, during ...func()) {
	c.t.Helper()
	c.clock.Advance(time.Minute)
	c.send(name, "go on")
	for _, act := range during {
		act()
	}
	c.end(name, result)
}

func usageLines(rows ...core.UsageRow) string {
	var lines []string
	for _, row := range rows {
		lines = append(lines, fmt.Sprint(row.ID, " ", row.Turns, " ", cmp.Or(row.TokensText(), "unknown"), " ", cmp.Or(row.CostText(), "unknown")))
	}
	return strings.Join(lines, "; ")
}

func TestATurnIsCountedForItsSessionAndTheTasksThatItWorkedOn(t *testing.T) {
	c := newCrew(t)
	do(c.world, c.Versions.Add, c.owner, core.VersionAdd{Name: "v1"})
	first := do(c.world, c.Tasks.Add, c.owner, core.TaskAdd{Title: "first", Version: "v1"}).ID.String()

	c.spends("ann", costing(1000, 2), func() { c.report(c.ann, first) })
	c.spends("ann", costing(50, 0.5))
	c.hold(c.ann)
	c.hold(c.ann)
	c.spends("ann", costing(301, 1))
	c.spends("bob", costing(2_500_000, 0))
	c.spends("boss", core.OrderResult{Outcome: core.OrderDone})
	c.spends("boss", core.OrderResult{Outcome: core.OrderFailed, Why: "it never started"})

	report := do(c.world, c.Usage.Show, c.ann, core.UsageQuery{})
	equal(c.world, "total", usageLines(core.UsageRow{Spending: report.Total}), " 5 2.5M+ $3.50+")
	equal(c.world, "sessions", usageLines(report.Sessions...), "S-3 3 1.4k $3.50; S-4 1 2.5M unknown; S-1 1 unknown unknown")
	equal(c.world, "tasks", usageLines(report.Tasks...), "T-1 1 1k $2.00; T-2 1 151 $0.50; T-3 1 150 $0.50")
	equal(c.world, "versions", usageLines(report.Versions...), "v1 1 1k $2.00")
	top := do(c.world, c.Usage.Show, c.owner, core.UsageQuery{Limit: new(1)})
	equal(c.world, "the dearest task, and how many there are", fmt.Sprint(top.Tasks[0].Title, len(top.Tasks), top.TasksTotal), "first1 3")
	equal(c.world, "the overview", usageLines(do(c.world, c.Views.Overview, c.owner, core.OverviewQuery{}).Usage.Sessions...), usageLines(report.Sessions...))
}

func TestSpendingMovesWithATaskToAnotherVersion(t *testing.T) {
	c := newCrew(t)
	versions := func() string { return usageLines(do(c.world, c.Usage.Show, c.owner, core.UsageQuery{}).Versions...) }
	move := func(id, version string) { do(c.world, c.Tasks.Edit, c.owner, core.TaskEdit{ID: id, Version: &version}) }
	for _, name := range []string{"v1", "v2"} {
		do(c.world, c.Versions.Add, c.owner, core.VersionAdd{Name: name})
	}
	priced, unpriced := c.add("priced"), c.add("unpriced")
	move(priced, "v1")
	c.spends("ann", costing(10, 2), func() { c.report(c.ann, priced) })
	c.spends("ann", costing(5, 0), func() { c.report(c.ann, unpriced) })

	move(unpriced, "v1")
	equal(c.world, "both in one", versions(), "v1 2 15 $2.00+")
	move(priced, "v2")
	equal(c.world, "one in each", versions(), "v2 1 10 $2.00; v1 1 5 unknown")
	move(unpriced, "")
	equal(c.world, "one in none", versions(), "v2 1 10 $2.00")
}

func TestAResultThatIsPostedTwiceIsCountedOnce(t *testing.T) {
	c := newLoneController(t)
	c.send("boss", "go on")
	order := c.turn("boss")

	c.post(order, costing(10, 1))
	c.post(order, costing(10, 1))

	equal(c.world, "sessions", usageLines(do(c.world, c.Usage.Show, c.owner, core.UsageQuery{}).Sessions...), "S-1 1 10 $1.00")
}

func TestTurnsTypedInTheHostAreCounted(t *testing.T) {
	w := ableWorld(t)
	session := w.attachThread("thread", core.SessionAttach{Name: "mine"})
	do(w, w.Tasks.Claim, w.as("mine"), core.Ref{ID: w.add("work")})
	mirror := core.Mirror{ID: session.ID.String(), NativeID: "thread", Turns: []core.MirrorTurn{
		{Key: "before it was attached", Status: core.MessageAnswered, At: w.clock.Now().Add(-time.Hour), Usage: costing(100, 0).Usage},
		{Key: "now", Status: core.MessageAnswered, Usage: costing(20, 0).Usage},
	}}

	do(w, w.Bridges.Mirror, w.bridge, mirror)
	do(w, w.Bridges.Mirror, w.bridge, mirror)

	report := do(w, w.Usage.Show, w.owner, core.UsageQuery{})
	equal(w, "session and task", usageLines(append(report.Sessions, report.Tasks...)...), "S-1 2 120 unknown; T-1 1 20 unknown")
}
