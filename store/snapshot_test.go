package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestAnOlderFormatIsMigratedWholeAfterASnapshot(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "wb.db")
	script, _ := migrationFiles.ReadFile("migrations/001_workbench.sql")
	db, _ := sql.Open("sqlite", path)
	_, err := db.ExecContext(t.Context(), fmt.Sprintf("%s PRAGMA application_id = %d; PRAGMA user_version = 1; UPDATE workbench SET epoch = 'old'", script, applicationID))
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}

	s := open(t, path)

	if epoch, err := s.writer.tables().Events.Epoch(); epoch != "old" {
		t.Errorf("epoch after migrating = %q (%v), want it kept", epoch, err)
	}
	var format int
	err = readOnly(path+".format-1", func(db *sql.DB) error { return db.QueryRowContext(t.Context(), "PRAGMA user_version").Scan(&format) })
	if format != 1 {
		t.Errorf("the snapshot's format = %d (%v), want 1", format, err)
	}
}

func TestCheckTellsASnapshotFromADamagedOne(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "snapshot.db")
	if err := errors.Join(open(t, filepath.Join(dir, "wb.db")).Snapshot(t.Context(), path), Check(t.Context(), path)); err != nil {
		t.Fatal(err)
	}
	whole, _ := os.ReadFile(path)
	for name, content := range map[string][]byte{"cut short": whole[:len(whole)/2], "empty": nil, "text": []byte("these are notes, and no database")} {
		if err := os.WriteFile(path, content, 0o600); err != nil || Check(t.Context(), path) == nil {
			t.Errorf("a file that is %s passed (%v)", name, err)
		}
	}
}
