package importer_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"wb/core"
	"wb/internal/importer"
	"wb/internal/testbench"
)

// checkImport takes what an importer gave. It must be refused with a reason, or have every row
// accounted for and add nothing the second time.
func checkImport(t *testing.T, wb *core.Workbench, rows []byte, err error) {
	var first core.ImportResult
	if err == nil {
		first, err = wb.Transfers.Import(t.Context(), core.Owner(), bytes.NewReader(rows))
	}
	if core.CodeOf(err) == core.Internal {
		t.Fatalf("the import failed and was not refused: %v", err)
	}
	if err != nil {
		return
	}
	if first.Imported+first.Skipped != first.Rows || len(first.SkippedRows) != first.Skipped {
		t.Fatalf("the rows do not add up: %+v", first)
	}
	if second, err := wb.Transfers.Import(t.Context(), core.Owner(), bytes.NewReader(rows)); err != nil || second.Imported != 0 {
		t.Fatalf("the second import = %+v, %v; want nothing added", second, err)
	}
	if first.Tasks > 0 {
		if _, err := wb.Tasks.Show(t.Context(), core.Owner(), core.Ref{ID: first.FirstTask.String()}); err != nil {
			t.Fatalf("an imported task cannot be shown: %v", err)
		}
	}
}

func FuzzStream(f *testing.F) {
	f.Add(`{"id":"a-1","title":"Parse","status":"closed","priority":1,"issue_type":"epic","labels":["x"],"created_at":"2026-01-02T03:04:05Z","closed_at":"2026-01-03T00:00:00+08:00"}
{"id":"a-2","title":"评测","status":"in_progress","assignee":"parser","dependencies":[{"depends_on_id":"a-1","type":"parent-child"},{"depends_on_id":"a-2","type":"blocks"}],"comments":[{"author":"parser","text":"Begun"}]}`)
	f.Add(`[{"id":"b-1","title":"One","status":"tombstone"},{"id":"b-1","title":"Two","status":"open"}]`)
	f.Add(`{"version":{"id":"v1","status":"planned","due":"2027-01-30"}}
{"task":{"id":"T-1","status":"todo","title":"One","version":"v1","needs":["T-2"],"created_at":"2026-01-02T03:04:05Z"}}
{"task":{"id":"T-2","status":"doing","title":"Two","assignee":"parser","parent":"T-1","history":[{"kind":"note","text":"Begun"}]}}`)
	f.Add("<<<<<<< HEAD\n{\"id\":\"c-1\",\"title\":")
	wb, path := testbench.New(f).Workbench, filepath.Join(f.TempDir(), "issues.jsonl")
	f.Fuzz(func(t *testing.T, text string) {
		var rows bytes.Buffer
		err := importer.Path(&rows, write(t, path, text), importer.Options{})
		checkImport(t, wb, rows.Bytes(), err)
	})
}

func FuzzBacklogTask(f *testing.F) {
	f.Add("---\nid: TASK-1\ntitle: Parse\nstatus: In Progress\nassignee: [@parser]\ncreated_date: '2026-01-02 03:04'\ndependencies:\n  - task-2\nmilestone: 1.10\npriority: high\n---\n" +
		"## Description\n\nRead it.\n\n## Acceptance Criteria\n<!-- AC:BEGIN -->\n- [x] #1 It reads\n<!-- AC:END -->\n" +
		"## Comments\n<!-- COMMENTS:BEGIN -->\nauthor: parser\ncreated: 2026-01-03\n---\nBegun\n---\n<!-- COMMENTS:END -->\n")
	f.Add("\ufeff---\r\nid: 2.1\r\ntitle: !!str 评测\r\nstatus: Done\r\nparent_task_id: &p 2\r\nlabels: [*p]\r\n---\r\n")
	wb, dir := testbench.New(f).Workbench, filepath.Join(f.TempDir(), "tasks")
	if err := os.Mkdir(dir, 0o700); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(filepath.Join(dir, "task-1 - Parse.md"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		var rows bytes.Buffer
		err := importer.Path(&rows, dir, importer.Options{})
		checkImport(t, wb, rows.Bytes(), err)
	})
}
