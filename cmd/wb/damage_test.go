package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wb/internal/outbox"
)

func (m machine) claimAs(session string) {
	m.t.Helper()
	m.must("session", "register", session)
	m.must("task", "add", "Work of "+session)
	m.must("task", "claim", "--as", session)
}

func (m machine) read(path string) []byte {
	m.t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		m.t.Fatal(err)
	}
	return data
}

func TestADamagedDatabaseTakesNoWriteIsKeptAndIsRestored(t *testing.T) {
	t.Parallel()
	const pageSize = 4096
	for name, c := range map[string]struct {
		// damage is given the file, and where the tasks' history starts in it.
		damage func(file []byte, history int) []byte
		// With no status the server starts, and meets the damage later.
		status int
		says   string
	}{
		"a page":     {func(file []byte, history int) []byte { clear(file[history : history+pageSize]); return file }, 0, ""},
		"its header": {func(file []byte, _ int) []byte { clear(file[:100]); return file }, 1, "is damaged"},
		"cut short":  {func(file []byte, _ int) []byte { return file[:len(file)/2] }, 1, "is damaged"},
		"emptied":    {func([]byte, int) []byte { return nil }, 4, "has vanished"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newWorkbench(t)
			m.claimAs("ann")
			m.must("backup")
			m.must("down")
			var page int
			db := m.database()
			if err := db.QueryRow("SELECT rootpage FROM sqlite_schema WHERE name = 'task_records'").Scan(&page); err != nil || db.Close() != nil {
				t.Fatal(err)
			}
			damaged := c.damage(m.read(m.file("wb.db")), (page-1)*pageSize)
			m.put(m.file("wb.db"), damaged)

			if c.status != 0 {
				m.refuses(c.status, c.says, "up", "--no-bridge")
			} else {
				m.must("up", "--no-bridge")
				m.refuses(1, "the database is damaged", "task", "show", "1")
				m.refuses(1, "`wb restore`", "version", "add", "v1")
			}
			stored := m.stores("task", "report", "1", "--summary", "Parsed", "--as", "ann")
			if got := m.try("doctor"); got.status != 4 || !strings.Contains(got.stdout, "fix: wb restore") {
				t.Errorf("doctor = %+v, want it to advise a restore", got)
			}

			kept := m.read(filepath.Join(object[restored](m, "restore").Replaced, "wb.db"))

			if c.status != 0 && !bytes.Equal(kept, damaged) {
				t.Error("the damaged file was changed before it was set aside")
			}
			m.comeBack("ann")
			m.wantOutbox(outbox.Refused)
			m.must("outbox", "retry", stored.ID)
			m.wantHistory("T-1", "added by owner", "claimed by ann", "reported by ann: Parsed")
			m.until("wb.db is whole", "doctor")
		})
	}
}
