package store

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"wb/core"
)

func TestAnIdleWriterMergesWhatALargeCommitLeft(t *testing.T) {
	t.Parallel()
	s := open(t, filepath.Join(t.TempDir(), "wb.db"))
	const rows, countSegments = 2000, "SELECT count(DISTINCT id >> 37) FROM event_search_data WHERE id > 10"
	// Small pages and a small buffer give a few rows the shape of a large import.
	inWriter(t, s, "INSERT INTO event_search (event_search, rank) VALUES ('pgsz', 64), ('hashsize', 5000)")
	var segments int
	err := s.Write(t.Context(), func(tables core.Tables) (err error) {
		for i := 0; err == nil && i < rows; i++ {
			err = tables.Events.Append(&core.Event{Summary: fmt.Sprint("common word", i)})
		}
		if err == nil {
			err = s.writer.writeIndex()
		}
		if s.writer.unindexed = nil; err == nil {
			segments, err = scalar[int](s.writer, countSegments)
		}
		return err
	})
	if err != nil || segments < 16 {
		t.Fatalf("the commit left %d segments (%v), want enough to call for a merge", segments, err)
	}

	for deadline := time.Now().Add(time.Minute); err == nil && segments > 1 && time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		reader := <-s.readers
		segments, err = scalar[int](reader, countSegments)
		s.readers <- reader
	}

	if found := inWriter(t, s, "SELECT count(*) FROM event_search('common')"); err != nil || segments != 1 || found != fmt.Sprint(rows) {
		t.Errorf("%d segments hold %s rows (%v), want one with all %d", segments, found, err, rows)
	}
}
