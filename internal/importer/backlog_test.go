package importer_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"wb/core"
	"wb/internal/api"
	"wb/internal/testbench"
)

// written unpacks the projects that Backlog.md wrote, and gives the folder of one. They are in an
// archive since a Go module cannot hold a file with an emoji in its name.
func written(t *testing.T, project string) string {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/backlog.txtar")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for _, file := range archive.Files {
		write(t, filepath.Join(dir, file.Name), string(file.Data))
	}
	return filepath.Join(dir, project)
}

func TestAFolderThatBacklogWrote(t *testing.T) {
	exporter := written(t, "exporter")
	m := moveIn(t, exporter)

	m.is("rows", []int{m.Rows, m.Versions, m.Tasks, m.Decisions, len(m.DroppedLinks)}, "[13 2 6 2 0]")
	m.is("skipped", m.skipped(), "[draft-1 not_work doc-1 not_work task-4 archived]")
	done := m.task("TASK-1")
	m.is("done work", []any{done.Status, done.Flags, done.Merged, done.Version, done.Priority, done.Labels, done.StatusAt.IsZero()}, "[accepted [imported_unverified] false v1.0 1 [export core feature] true]")
	m.is("its criteria", done.Criteria, "- [x] Commas are quoted\n- [ ] Line breaks survive\n\nDefinition of done:\n- [ ] Tests pass")
	m.is("its body", done.Body, "Quote every field that needs it.\n\n## Edge cases\n\n---\n\nCommas, quotes and line breaks.\n\n"+
		"## Implementation Notes\n\nUsed encoding/csv.\n\n## Final Summary\n\nThe encoder passes its tests.")
	m.is("its history", history(done), `2026-12-26T08:38:00Z unknown added
2026-12-26T08:38:00Z @evals note Should a tab be quoted?
2026-12-26T08:38:00Z @parser note No.

Only commas, quotes and line breaks.
2026-12-26T08:38:00Z unknown note Anonymous remark
- importer accepted closed in Backlog.md, and not verified here
- importer imported TASK-1 in Backlog.md
assignee: @parser
references: docs/csv.md
`)
	parent, child, chinese := m.task("TASK-2"), m.task("TASK-2.1"), m.task("TASK-3")
	m.is("links", []any{parent.Needs, parent.WaitsFor, child.Parent, child.Labels, parent.UpdatedAt.IsZero()}, "[[T-1] [T-3] T-2 [was:in_progress] true]")
	m.is("Chinese", []any{chinese.Title, chinese.Body, chinese.Version}, "[评测脚本 🚀: 支持中文 检查分词结果 Public-beta]")
	m.is("words that YAML has a meaning for", []any{m.task("TASK-5").Title, m.task("TASK-5").Labels}, "[yes [2027 true]]")
	m.is("in completed", m.task("TASK-6").Status, "accepted")
	decisions := testbench.Call(t, m.Owner, api.DecisionList, core.DecisionList{All: true}).Items
	m.is("decisions", []any{decisions[1].Status, decisions[1].Origin, decisions[0].Status}, "[answered decision-1 in Backlog.md open]")
	m.is("imported again, by its folder", m.send(api.Import, exporter+"/backlog").Imported, "0")
	m.is("and by its tasks", m.send(api.Import, exporter+"/backlog/tasks/").SkippedByReason["already_imported"], "10")

	another := savedAs(t, exporter, strings.NewReplacer("Report exporter", "Another project").Replace)
	m.is("equal ids of another project", m.send(api.Import, another).Tasks, "6")
}

func TestBacklogWithItsOwnFolderPrefixAndStatuses(t *testing.T) {
	custom := written(t, "custom")
	m := moveIn(t, custom)

	shipped, review, inbox := m.task("JOB-001"), m.task("JOB-002"), m.task("JOB-003")
	m.is("statuses", []any{shipped.Status, review.Ready, review.Labels, inbox.Labels, inbox.WaitsFor}, "[accepted true [was:review] [] [T-2]]")
	m.is("skipped", m.skipped(), "[m-0 archived]")
	sameRows(t, "its folder", custom, custom+"/work/items")
}

func TestBacklogIsReadHoweverItWasSaved(t *testing.T) {
	t.Parallel()
	exporter, ways := written(t, "exporter"), waysToSave()
	ways["spaces after ---"] = func(text string) string { return strings.Replace(text, "---\n", "--- \n", 2) }
	ways["CR alone"] = strings.NewReplacer("\n", "\r").Replace
	ways["headings in another case"] = strings.NewReplacer("## Acceptance Criteria", "## acceptance criteria", "## Definition of Done", "## DEFINITION OF DONE").Replace
	ways["other spaces in headings"] = strings.NewReplacer("## Acceptance Criteria", "##  Acceptance\u00a0Criteria ", "## Description", "##\u00a0Description").Replace
	ways["keywords in full width, or with a stop"] = strings.NewReplacer("status: Done", "status: Ｄｏｎｅ", "status: To Do", "status: To\u00a0Do", "priority: high", "priority: High.").Replace
	ways["typed by hand"] = strings.NewReplacer(
		"status: Done", "Status: done", "status: To Do", "status: todo", "priority: high", "priority: HIGH", "'@parser'", "@parser",
		"dependencies:\n  - TASK-1", "dependencies: [task-001]", "  - TASK-2\n", "  - 2\n", "milestone: m-0", "milestone: M-0",
		"created_date: '2026-12-26 08:38'", "created_date: 2026-12-26 08:38 # UTC",
	).Replace
	for way, change := range ways {
		sameRows(t, way, exporter, savedAs(t, exporter, change))
	}
}

func TestBacklogFilesFromBeforeItsMarkers(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "config.yml"), `statuses: [To Do, Shipped, "Won't Do"]`)
	write(t, filepath.Join(dir, "tasks", "readme.md"), "# Tasks\n")
	write(t, filepath.Join(dir, "tasks", "task-10 - Old.md"), "---\nid: task-10\ntitle: 1.10\nstatus: Shipped\nassignee: [@parser, @evals]\ncreated_date: 8 June 2025\n"+
		"milestone: 1.10\ndependencies: task-9, task-404\n---\n\n## Description\n\nPlain.\n\n## Acceptance Criteria\n\n- [x] Works\n\n## Notes\n\nKept.\n")
	write(t, filepath.Join(dir, "tasks", "task-9 - Older.md"), "---\ntitle: Older\nstatus: Won't Do\n---\n")

	m := moveIn(t, dir)

	old := m.task("task-10")
	m.is("the task", []any{old.ID, old.Title, old.Status, old.Needs, old.CreatedAt.Format("2006-01-02"), old.Criteria, old.Body}, "[T-2 1.10 accepted [T-1] 2025-06-08 - [x] Works Plain.\n\n## Notes\n\nKept.]")
	m.is("given up", m.task("task-9").Status, "cancelled")
	m.is("left out", []any{m.skipped(), m.DroppedLinks}, "[[readme not_work] [{task-10 task-404 needs dangling} {task-10 1.10 version dangling}]]")

	broken := filepath.Join(dir, "tasks", "task-11 - Broken.md")
	write(t, broken, "---\nid: task-11\ntitle: Fix: the parser\n---\n")
	wantRefusal(t, dir, core.Invalid, "task-11 - Broken.md, line 3")
	write(t, broken, "---\nlabels: "+strings.Repeat("[", 100)+"\n---\n")
	wantRefusal(t, dir, core.TooLarge, "nests more than 64 deep")
	write(t, broken, "id: task-11\n")
	wantRefusal(t, dir, core.Invalid, "does not start with front matter")
	if err := os.Truncate(broken, core.MaxImportBytes); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, dir, core.TooLarge, "1 GiB")
}
