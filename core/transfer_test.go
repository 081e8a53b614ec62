package core_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"wb/core"
)

func (w *world) export() string {
	w.t.Helper()
	var lines strings.Builder
	do[io.Writer](w, w.Transfers.Export, w.owner, &lines)
	return lines.String()
}

func (w *world) importing(lines string) core.ImportResult {
	w.t.Helper()
	return do[io.Reader](w, w.Transfers.Import, w.owner, strings.NewReader(lines))
}

func foreignLines(rows ...core.ForeignRow) string {
	var lines bytes.Buffer
	for _, row := range rows {
		_ = json.NewEncoder(&lines).Encode(core.TransferRow{Foreign: &row})
	}
	return lines.String()
}

func bead(id, parent string, needs ...string) core.ForeignRow {
	return core.ForeignRow{Origin: core.Origin{Source: core.TrackerBeads, ID: id}, Where: "row " + id, Kind: core.ForeignTask, Title: id, Needs: needs, Parents: strings.Fields(parent)}
}

// busyCrew has work in every status, checked and merged work, a released version and decisions of each kind.
func busyCrew(t *testing.T) *crew {
	t.Helper()
	c := newCrew(t)
	do(c.world, c.Versions.Add, c.owner, core.VersionAdd{Name: "v0", Goal: "A start", Due: "2026-12-30"})
	do(c.world, c.Tasks.Apply, c.owner, core.Plan{Tasks: []core.PlanTask{
		{Key: "base", TaskAdd: core.TaskAdd{Title: "基础 <&>", Body: "two\nlines", Version: "v0", Labels: []string{"core"}, Paths: []string{"a/"}}},
		{Key: "next", TaskAdd: core.TaskAdd{Title: "next", Needs: []string{"base"}, Parent: "whole", Assignee: "bob", ETA: "2h"}},
		{Key: "whole", TaskAdd: core.TaskAdd{Title: "whole", Priority: new(0)}},
	}})
	c.report(c.ann, "T-1")
	do(c.world, c.Tasks.Accept, c.boss, accepting("T-1"))
	do(c.world, c.Versions.Release, c.boss, core.Ref{ID: "v0"})
	c.clock.Advance(time.Minute)
	do(c.world, c.Tasks.Accept, c.boss, accepting(c.passed(c.ann)))
	c.endRun(c.gitOrder(core.GitIntegrate), core.CheckMerged)
	c.report(c.ann, c.add("reported"))
	do(c.world, c.Tasks.Block, c.bob, core.TaskReason{ID: c.hold(c.bob), Why: "no data"})
	do(c.world, c.Tasks.Cancel, c.boss, core.TaskReason{ID: c.add("given up")})
	choice := c.open(c.boss, twoOptions(c.add("waits for a choice")))
	do(c.world, c.Decisions.Revise, c.boss, core.DecisionRevise{ID: choice, Title: new("Which store, then?")})
	c.answer(c.approval(c.ann), core.Response{Verdict: core.VerdictRefuse, Text: "not now"})
	c.question(c.boss)
	c.settle()
	return c
}

func TestAnExportImportsUnchangedAndOnlyOnce(t *testing.T) {
	source := busyCrew(t)
	exported := source.export()
	rows := strings.Count(exported, "\n")
	source.says(exported, `"basis":"checked"`, `"blocker":"no data"`, `"rows":13`)
	if strings.Contains(exported, `"S-`) {
		t.Errorf("the export names sessions by their ids:\n%s", exported)
	}
	equal(source.world, "open cards in their group", strings.Count(exported, `"group":"for_you"`), 2)
	target := openWorld(t)

	result := target.importing(exported)

	equal(target, "imported and skipped", fmt.Sprint(result.Imported, result.Skipped, result.DroppedLinks), fmt.Sprint(rows, " 0 []"))
	if diff := cmp.Diff(exported, target.export()); diff != "" {
		t.Errorf("exported again (-first +second):\n%s", diff)
	}
	counts := func(w *world) core.TaskCounts { return do(w, w.Views.Status, w.owner, core.None{}).Tasks }
	equal(target, "the counts", counts(target), counts(source.world))
	for _, w := range []*world{source.world, target} {
		before := w.seq()
		equal(w, "rows that are there already", w.importing(exported).SkippedByReason["already_imported"], rows)
		equal(w, "events", w.seq(), before)
	}
	target.answerAndAccept("D-1")
	equal(target, "the task that waited is ready", target.task("T-8").Ready, true)
	do(target, target.Tasks.Accept, target.owner, accepting("T-5"))
	do(target, target.Tasks.Unclaim, target.owner, core.TaskReason{ID: "T-6"})
}

func (w *world) answerAndAccept(id string) {
	w.t.Helper()
	equal(w, id, do(w, w.Decisions.Answer, w.owner, core.DecisionAnswer{ID: id, Response: core.Response{Option: 1}}).Status, core.DecisionAccepted)
}

func TestAnImportBesideOtherWorkIsRenumberedAndWakesNobody(t *testing.T) {
	source := busyCrew(t)
	do(source.world, source.Usage.SetBudget, source.owner, core.BudgetSet{Tokens: "1"})
	source.spends("ann", costing(5, 0))
	c := &crew{world: openWorld(t), running: map[string]core.Order{}}
	c.clock.Advance(24 * time.Hour)
	c.boss, c.bob = c.manage("boss", ""), c.manage("bob", "")
	do(c.world, c.Versions.Add, c.owner, core.VersionAdd{Name: "V1"})
	do(c.world, c.Tasks.Apply, c.owner, core.Plan{Tasks: []core.PlanTask{planned("NEXT", "here first")}})
	do(c.world, c.Views.Overview, c.owner, core.OverviewQuery{})
	before := c.seq()

	result := c.importing(source.export())
	c.pass(24 * time.Hour)

	c.woken("")
	equal(c.world, "notices", len(c.receipts("")), 0)
	equal(c.world, "events", c.seq(), before+1)
	equal(c.world, "dropped links", fmt.Sprint(result.DroppedLinks), "[{T-2 next key taken}]")
	next := c.task("T-3")
	equal(c.world, "T-2 here", fmt.Sprint(next.Title, next.Needs, next.Parent, next.AssigneeID), "next[T-2] T-4 S-2")
	equal(c.world, "the version that was here", c.task("T-5").Version, "V1")
	equal(c.world, "what waits for a choice", fmt.Sprint(c.task("T-9").WaitsForDecisions), "[D-1]")
	drawn := slices.DeleteFunc(do(c.world, c.Views.Graph, c.owner, core.GraphQuery{All: true}).Rows, func(row core.GraphRow) bool { return row.Task == nil })
	equal(c.world, "tasks in the graph", len(drawn), 9)
	equal(c.world, "the other workbench's card about its budget", c.decision("D-4").Status, core.DecisionWithdrawn)
}

func TestABadRowImportsNothing(t *testing.T) {
	source := busyCrew(t)
	exported := source.export()
	w := openWorld(t)
	untitled, late, wordy := bead("b", ""), bead("b", ""), bead("b", "")
	untitled.Title, late.CreatedAt, wordy.Title = " ", "01/02/2026", strings.Repeat("x", 501)
	for _, c := range []struct {
		lines string
		code  core.Code
		says  string
	}{
		{foreignLines(bead("a", ""), untitled), core.Invalid, "row b: a task needs a title"},
		{foreignLines(bead("a", ""), late), core.Invalid, "could be 2026-01-02 or 2026-02-01"},
		{foreignLines(bead("a", ""), wordy), core.TooLarge, "the limit is 500"},
		{foreignLines(bead("a", "", make([]string, 1001)...)), core.TooLarge, "1,000"},
		{exported[:strings.LastIndex(exported, `{"decision"`)], core.Invalid, "had 13 rows, and this file has 12"},
		{strings.Replace(exported, "}\n", "}", 1), core.Invalid, "row 1: more follows it"},
		{exported[:len(exported)-9], core.Invalid, "row 13"},
		{strings.Replace(exported, `"format":1`, `"format":2`, 1), core.Unsupported, "update wb"},
		{strings.Replace(exported, `"blocker"`, `"blocked_by"`, 1), core.Invalid, `unknown field "blocked_by"`},
		{strings.Replace(exported, `"status":"todo"`, `"status":"accepted"`, 1), core.Invalid, "an acceptance"},
		{strings.Replace(exported, `"status":"todo"`, `"status":"done"`, 1), core.Invalid, "no report"},
	} {
		refused[io.Reader](w, w.Transfers.Import, w.owner, strings.NewReader(c.lines), c.code, c.says)
	}
	equal(w, "what was stored", w.export(), "")
	refused[io.Reader](source.world, source.Transfers.Import, source.boss, strings.NewReader(exported), core.Forbidden, "the person")
}

func TestAnImportIsReceivedUpToItsLimitsAndOnlyFromThePerson(t *testing.T) {
	c := newCrew(t)
	longest := strings.Repeat("x", core.MaxImportRowBytes)
	for _, try := range []struct{ lines, says string }{
		{strings.Repeat("{}\n", core.MaxImportRows) + "\n \n", "<nil>"},
		{strings.Repeat("{}\n", core.MaxImportRows+1), "1,000,000 rows"},
		{longest + "\r\n{}", "<nil>"},
		{"{}\n" + longest + "x\n", "row 2: a row is limited to 16 MiB"},
		{"{}\n[" + strings.Repeat("1,", 1_000_000) + "1]\n", "row 2: 1000001 fields and list items"},
		{"{}\n" + longest + "xyz\n", "row 2: a row is limited to 16 MiB"},
	} {
		if err := c.Transfers.Receive(c.owner, io.Discard, strings.NewReader(try.lines)); !strings.Contains(fmt.Sprint(err), try.says) {
			t.Errorf("receiving %d bytes = %v, want %q", len(try.lines), err, try.says)
		}
	}
	var kept strings.Builder
	err := c.Transfers.Receive(c.boss, &kept, strings.NewReader("{}\n"))
	equal(c.world, "a session's import", fmt.Sprint(core.CodeOf(err), kept.String()), string(core.Forbidden))
}

func TestALaterImportLinksToAnEarlierOneAndClosesNoCycleThroughIt(t *testing.T) {
	w := newWorld(t)
	w.importing(foreignLines(bead("epic", ""), bead("other", "")))
	do(w, w.Tasks.Edit, w.owner, core.TaskEdit{ID: "T-2", AddNeeds: []string{"T-1"}})

	result := w.importing(foreignLines(bead("child", "epic"), bead("circular", "epic", "other")))

	equal(w, "dropped links", fmt.Sprint(result.DroppedLinks), "[{circular epic parent cycle}]")
	equal(w, "what they wait for", fmt.Sprint(w.task("T-1").WaitsFor, w.task("T-4").WaitsFor), "[T-3] [T-2]")
	equal(w, "ready tasks", do(w, w.Views.Status, w.owner, core.None{}).Tasks.Ready, 1)
}

func TestEveryImportedLinkIsKeptOrAccountedForAndAllTheWorkCanBeDone(t *testing.T) {
	w := newWorld(t)
	worker := w.register("worker", "")
	round := 0
	rapid.Check(t, func(t *rapid.T) {
		round++
		name := rapid.Map(rapid.IntRange(0, 5), func(n int) string { return fmt.Sprint(round, "-", n) })
		var rows []core.ForeignRow
		written := 0
		for n := range 5 {
			row := bead(fmt.Sprint(round, "-", n), "")
			row.Needs, row.Parents = rapid.SliceOfNDistinct(name, 0, 2, rapid.ID).Draw(t, "needs"), rapid.SliceOfNDistinct(name, 0, 2, rapid.ID).Draw(t, "parents")
			rows, written = append(rows, row), written+len(row.Needs)+len(row.Parents)
		}
		cut := rapid.IntRange(1, 5).Draw(t, "rows in the first import")

		first, second := w.importing(foreignLines(rows[:cut]...)), w.importing(foreignLines(rows...))

		accounted := len(first.DroppedLinks) + len(second.DroppedLinks)
		for range rows {
			task, err := w.Tasks.ClaimNext(w.ctx, worker, core.None{})
			if err != nil {
				t.Fatalf("open work is left, and none is ready: %v", err)
			}
			if accounted += len(task.Needs); task.Parent != 0 {
				accounted++
			}
			do(w, w.Tasks.Report, worker, core.TaskReport{ID: task.ID.String(), Summary: "done"})
			do(w, w.Tasks.Accept, w.owner, accepting(task.ID.String()))
		}
		if accounted != written {
			t.Fatalf("%d links are kept or dropped, of %d", accounted, written)
		}
	})
}
