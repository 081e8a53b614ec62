package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"wb/core"
)

func open(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

// inWriter runs a query on the writer's connection, in its turn.
func inWriter(t *testing.T, s *Store, query string) (value string) {
	t.Helper()
	err := s.Write(t.Context(), func(core.Tables) (err error) {
		value, err = scalar[string](s.writer, query)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestTheDatabaseIsDurableAndPrivate(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "a name with ?, # and %41.db")
	s := open(t, path)
	if got := inWriter(t, s, "SELECT journal_mode || ' ' || synchronous FROM pragma_journal_mode, pragma_synchronous"); got != "wal 2" {
		t.Errorf("journal mode and synchronous = %q, want WAL and FULL", got)
	}
	for _, file := range []string{path, path + "-wal"} {
		if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v; want mode 0600", file, info, err)
		}
	}
}

func TestADatabaseThatIsNotThisVersionsIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	for change, says := range map[string]string{"PRAGMA user_version = 999": "newer wb", "PRAGMA application_id = 7": "another program"} {
		path := filepath.Join(t.TempDir(), "wb.db")
		s := open(t, path)
		if err := errors.Join(s.writer.exec(change), s.Close()); err != nil {
			t.Fatal(err)
		}
		before, _ := os.ReadFile(path)

		_, err := Open(t.Context(), path)

		if after, _ := os.ReadFile(path); core.CodeOf(err) != core.Unsupported || !strings.Contains(err.Error(), says) || !bytes.Equal(before, after) {
			t.Errorf("after %s: %v, untouched = %v; want a refusal saying %q", change, err, bytes.Equal(before, after), says)
		}
	}
}

func TestAFailedWriteUndoesOnlyItself(t *testing.T) {
	t.Parallel()
	s := open(t, filepath.Join(t.TempDir(), "wb.db"))
	var writers sync.WaitGroup
	for i := range 300 {
		writers.Go(func() {
			err := s.Write(t.Context(), func(tables core.Tables) error {
				err := tables.Events.Append(&core.Event{Kind: fmt.Sprint(i % 3)})
				switch i % 3 {
				case 1:
					return errors.New("refused")
				case 2:
					panic("a bug")
				}
				return err
			})
			if (err == nil) != (i%3 == 0) {
				t.Errorf("write %d = %v", i, err)
			}
		})
	}
	writers.Wait()

	if got := inWriter(t, s, "SELECT count(*) || ' ' || max(seq) || ' ' || max(kind) FROM events"); got != "100 100 0" {
		t.Errorf("count, last seq and kind = %q, want the 100 good writes with no gap", got)
	}
}

func TestAFullDiskFailsTheWriteAndThenRecovers(t *testing.T) {
	t.Parallel()
	s := open(t, filepath.Join(t.TempDir(), "wb.db"))
	big := func(tables core.Tables) error {
		return tables.Events.Append(&core.Event{Summary: strings.Repeat("x ", 1<<19)})
	}
	limit := func(pages int) { inWriter(t, s, fmt.Sprint("PRAGMA max_page_count = ", pages)) }
	limit(1)
	if err := s.Write(t.Context(), big); err == nil || !strings.Contains(err.Error(), "full") {
		t.Errorf("a write with no room = %v, want it to say that the disk is full", err)
	}
	limit(1 << 20)
	if err := s.Write(t.Context(), big); err != nil {
		t.Errorf("a write with room again = %v", err)
	}
}

func TestAnOpenReadHoldsUpNoWrite(t *testing.T) {
	t.Parallel()
	s := open(t, filepath.Join(t.TempDir(), "wb.db"))
	err := s.Read(t.Context(), func(snapshot core.Tables) error {
		before, _ := snapshot.Events.Seq()
		err := s.Write(t.Context(), func(tables core.Tables) error { return tables.Events.Append(&core.Event{}) })
		if after, _ := snapshot.Events.Seq(); after != before {
			t.Errorf("the snapshot moved from %d to %d", before, after)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}
