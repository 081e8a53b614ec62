package importer_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/testbench"
)

// beads was written for these tests, after the types of Beads 1.0.5. It is not the output of Beads.
const beads = "testdata/issues.jsonl"

func TestBeadsWithEveryTrap(t *testing.T) {
	m := moveIn(t, beads)

	m.is("rows", []int{m.Rows, m.Tasks}, "[22 9]")
	m.is("skipped", m.SkippedByReason, "map[duplicate:1 not_work:11 tombstone:1]")
	m.is("the tombstone", m.SkippedRows[0], "{bd-t0 line 5 tombstone }")
	m.is("dropped links", m.DroppedLinks, "[{bd-a1.2 bd-a1 needs cycle} {bd-b2 bd-gone needs dangling} {bd-b2 bd-t0 needs dangling} "+
		"{bd-b2 external:billing:api needs dangling} {bd-d5 bd-a1 parent second_parent} {bd-d4 bd-d5 needs cycle} {bd-d5 bd-d5 needs cycle}]")

	closed := m.task("bd-a1.1")
	m.is("closed work", []any{closed.Status, closed.Flags, closed.Merged, closed.Proof, closed.Parent, closed.Criteria}, "[accepted [imported_unverified] false  T-1 Commas are quoted]")
	m.is("its body", closed.Body, "Quote what needs it.\n\n## Design\n\nOne pass, no buffering.\n\n## Notes\n\nSee RFC 4180.")
	m.is("its history", history(closed), `2025-11-03T05:58:07.295Z dev@example.com added
2025-11-03T07:00:00.123Z dev@example.com note Should a tab be quoted?
2025-11-05T12:00:00Z importer accepted closed in Beads, and not verified here: Merged
- importer imported bd-a1.1 in Beads
assignee: crew/parser
owner: dev@example.com
external_ref: gh-42
`)
	started := m.task("bd-a1.2")
	m.is("started work", []any{started.Ready, started.Priority, started.Needs, started.Labels, started.History[1].Text}, "[true 0 [T-2] [feature was:in_progress] Half done.\nFlags next.]")
	m.is("what waits", []any{m.task("bd-a1").WaitsFor, m.task("bd-b2").WaitsFor}, "[[T-3] [T-3]]")
	m.is("a long row with deleted_at", len(m.task("bd-c3").Body), "26999")
	m.is("the newer of two", m.task("bd-f7").Title, "Renamed on one branch")
	timeless := m.task("bd-e6")
	if text, _ := json.Marshal([]any{timeless.Task, timeless.History[:2]}); strings.Contains(string(text), `at":`) {
		t.Errorf("a row with no times has some: %s", text)
	}
	m.is("reopened", testbench.Call(t, m.Owner, api.TaskReopen, core.TaskReason{ID: "T-2"}).Flags, "[]")
	m.is("imported again", m.send(api.Import, beads).SkippedByReason, "map[already_imported:9 duplicate:1 not_work:11 tombstone:1]")
}

func TestADryRunSaysTheSameAndChangesNothing(t *testing.T) {
	events := strings.Repeat(`{"id":"bd-ev","title":"Session ended","issue_type":"event","payload":{},"labels":7}`+"\n", 400)
	m := moveIn(t, write(t, filepath.Join(t.TempDir(), "events"), events))
	m.is("hundreds of events", m.SkippedByReason, "map[not_work:400]")

	dry := m.send(api.ImportDryRun, beads)

	m.is("events", testbench.Call(t, m.Owner, api.Status, core.None{}).Seq, "0")
	dry.Status = "imported"
	m.is("the import", m.send(api.Import, beads), fmt.Sprint(dry))
}

func TestBeadsIsReadHoweverItWasSaved(t *testing.T) {
	t.Parallel()
	ways := waysToSave()
	ways["jq"] = indented
	ways["an array"] = func(text string) string { return "[" + strings.ReplaceAll(strings.TrimSpace(text), "\n", ",\n") + "]" }
	ways["other spellings"] = strings.NewReplacer(`"closed"`, `"Closed"`, `"in_progress"`, `"In Progress"`, `"priority":1`, `"priority":"P1"`, `"title"`, `"Title"`, `"parent-child"`, `"parent_child"`, `"blocks"`, `"Ｂlocks."`).Replace
	for way, change := range ways {
		sameRows(t, way, beads, savedAs(t, beads, change))
	}
	text, _ := os.ReadFile(beads)
	project := t.TempDir()
	write(t, filepath.Join(project, ".beads", "issues.jsonl"), string(text))
	sameRows(t, "the project's folder", beads, project)
}

func TestABadFileIsRefusedWithItsLineAndCause(t *testing.T) {
	t.Parallel()
	const good = `{"id":"a","title":"A"}` + "\n\n"
	for text, says := range map[string]string{
		good + "<<<<<<< HEAD\n" + good: "line 3: git has left a merge conflict",
		good + `{"id":"b","tit`:        "line 3: the file ends in the middle of a row",
		"[" + good:                     "ends in the middle",
		good + `{"id":"b",}`:           "line 3: the row that starts here is not valid JSON",
		good + "}":                     `line 3: "}" does not start a JSON object`,
		good + `{"id":"b","title":"caf` + "\xe9\"}": "line 3: it is not UTF-8",
		good + `{"id":"b","labels":"x"}`:            "line 3: the field labels cannot be a JSON string",
		good + `{"id":"b","priority":"high"}`:       `line 3: priority "high" is not a whole number`,
		good + `{"name":"b"}`:                       "line 3: the row has no id",
		"id,title\na,A\n":                           `line 1: "id,title" does not start a JSON object`,
	} {
		wantRefusal(t, write(t, filepath.Join(t.TempDir(), "issues"), text), core.Invalid, says)
	}
	wantRefusal(t, t.TempDir(), core.Invalid, "holds no Backlog.md folder")
	huge := write(t, filepath.Join(t.TempDir(), "issues"), good)
	if err := os.Truncate(huge, core.MaxImportBytes+1); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, huge, core.TooLarge, "1 GiB")
}

func TestARowIsLimitedAndItsFileIsNot(t *testing.T) {
	t.Parallel()
	row := func(size int) string {
		const start, end = `{"id":"a","title":"A","other":"`, `"}`
		return start + strings.Repeat("x", size-len(start)-len(end)) + end + "\r\n"
	}
	path := filepath.Join(t.TempDir(), "issues")
	wantRefusal(t, write(t, path, row(40)+row(core.MaxImportRowBytes)+"\n"+row(core.MaxImportRowBytes+1)), core.TooLarge, "line 4: a row is limited to 16 MiB")
	wantRefusal(t, write(t, path, row(40)+strings.Repeat("\n", core.MaxImportRowBytes)), core.TooLarge, "16 MiB")
	wantRefusal(t, write(t, path, row(40)+`{"id":"b","dependencies":[`+strings.Repeat("{},", 1_000_000)+"{}]}"), core.TooLarge, "line 2: 1000003 fields and list items")
}
