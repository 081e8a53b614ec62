package importer_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"wb/core"
	"wb/internal/api"
	"wb/internal/importer"
	"wb/internal/testbench"
)

// moved is a real workbench after an import.
type moved struct {
	*testbench.Bench
	t *testing.T
	core.ImportResult
}

func moveIn(t *testing.T, path string) *moved {
	t.Helper()
	t.Parallel()
	m := &moved{Bench: testbench.New(t), t: t}
	m.ImportResult = m.send(api.Import, path)
	return m
}

func (m *moved) send(endpoint api.Endpoint[core.TransferRow, core.ImportResult], path string) core.ImportResult {
	m.t.Helper()
	result, err := m.Owner.Import(m.t.Context(), endpoint, strings.NewReader(rowsOf(m.t, path)))
	if err != nil {
		m.t.Fatal(err)
	}
	if result.Imported+result.Skipped != result.Rows || result.Skipped != len(result.SkippedRows) {
		m.t.Errorf("%d imported and %d skipped (%d listed) do not add up to %d rows", result.Imported, result.Skipped, len(result.SkippedRows), result.Rows)
	}
	return result
}

// task finds a task by searching for its original id.
func (m *moved) task(original string) core.TaskDetail {
	m.t.Helper()
	for _, task := range testbench.Call(m.t, m.Owner, api.TaskList, core.TaskList{All: true, Search: original}).Items {
		if task.Origin.ID == original {
			return testbench.Call(m.t, m.Owner, api.TaskShow, core.Ref{ID: task.ID.String()})
		}
	}
	m.t.Fatalf("a search for %s does not find it", original)
	return core.TaskDetail{}
}

func (m *moved) is(what string, got any, want string) {
	m.t.Helper()
	if diff := cmp.Diff(want, fmt.Sprint(got)); diff != "" {
		m.t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (m *moved) skipped() (rows []string) {
	for _, row := range m.SkippedRows {
		rows = append(rows, row.ID+" "+row.Reason)
	}
	return rows
}

// history leaves out the time of the import itself.
func history(task core.TaskDetail) (text string) {
	for _, record := range task.History {
		at := record.At.Format(time.RFC3339Nano)
		if record.At.IsZero() || record.Kind == "imported" {
			at = "-"
		}
		text += strings.TrimSpace(fmt.Sprintf("%s %s %s %s", at, record.By, record.Kind, record.Text)) + "\n"
	}
	return text
}

func rowsOf(t *testing.T, path string) string {
	t.Helper()
	var rows strings.Builder
	if err := importer.Path(&rows, path, importer.Options{}); err != nil {
		t.Fatal(err)
	}
	return rows.String()
}

// savedAs copies a file or folder, with each file's text changed.
func savedAs(t *testing.T, path string, change func(string) string) string {
	t.Helper()
	dir := t.TempDir()
	err := filepath.WalkDir(path, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(name)
		write(t, filepath.Join(dir, name), change(string(text)))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, path)
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func waysToSave() map[string]func(string) string {
	return map[string]func(string) string{
		"CRLF":             crlf,
		"a BOM":            func(text string) string { return "\ufeff" + text },
		"no last line end": strings.TrimSpace,
		"blank lines":      func(text string) string { return "\n\n" + text + "\n \n" },
		"PowerShell's >": func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf(text))
			return encoded
		},
	}
}

// sameRows compares all but where each row was found.
func sameRows(t *testing.T, way, clean, saved string) {
	t.Helper()
	decode := func(lines string) (rows []core.ForeignRow) {
		for line := range strings.Lines(lines) {
			var row core.TransferRow
			if err := json.Unmarshal([]byte(line), &row); err != nil {
				t.Fatal(err)
			}
			row.Foreign.Where = ""
			rows = append(rows, *row.Foreign)
		}
		return rows
	}
	if diff := cmp.Diff(decode(rowsOf(t, clean)), decode(rowsOf(t, saved))); diff != "" {
		t.Errorf("with %s (-clean +saved):\n%s", way, diff)
	}
}

func wantRefusal(t *testing.T, path string, code core.Code, says string) {
	t.Helper()
	if err := importer.Path(io.Discard, path, importer.Options{}); core.CodeOf(err) != code || !strings.Contains(err.Error(), says) {
		t.Errorf("importing gave %v, want %s saying %q", err, code, says)
	}
}

func indented(text string) string {
	var out bytes.Buffer
	for line := range strings.Lines(text) {
		_ = json.Indent(&out, []byte(line), "", "  ")
	}
	return out.String()
}

func TestAnExportIsReadHoweverItWasSaved(t *testing.T) {
	m := moveIn(t, beads)
	rows, err := m.Owner.Export(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = rows.Close() }()
	exported, err := io.ReadAll(rows)
	if err != nil {
		t.Fatal(err)
	}
	ways := waysToSave()
	ways["jq"] = indented
	for way, change := range ways {
		if got := rowsOf(t, write(t, filepath.Join(t.TempDir(), "export"), change(string(exported)))); got != string(exported) {
			t.Errorf("with %s the rows are\n%.500s", way, got)
		}
	}
}
