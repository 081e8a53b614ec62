package snapshot

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestThinningKeepsRecentHoursThenDaysAndEveryBackup(t *testing.T) {
	dir, start := t.TempDir(), time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	backup := Path(dir, "backup", start.Add(-time.Hour))
	for _, path := range []string{backup, filepath.Join(dir, ".half-written.db")} {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for hour := range 10 * 24 {
		if err := os.WriteFile(Path(dir, Hourly, start.Add(time.Duration(hour)*time.Hour)), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		if err := Thin(dir); err != nil {
			t.Fatal(err)
		}
	}

	files, err := List(dir)
	var got []string
	for _, file := range files {
		got = append(got, file.At.Format("2/15"))
	}
	want := []string{
		"10/23", "10/22", "10/21", "10/20", "10/19", "10/18", "10/17", "10/16", "10/15", "10/14", "10/13", "10/12",
		"10/11", "9/23", "8/23", "7/23", "6/23", "5/23", "4/23", "28/23",
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("kept (day/hour) %v, %v; want %v", got, err, want)
	}
}

func TestASnapshotFromAClockThatRanAheadIsNotTheNewest(t *testing.T) {
	dir, now := t.TempDir(), time.Now()
	want := []string{Path(dir, Hourly, now.Add(time.Minute)), Path(dir, Hourly, now.Add(-time.Hour)), Path(dir, Hourly, now.AddDate(1, 0, 0))}
	for _, path := range want {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}

	files, err := List(dir)

	if err != nil || !slices.EqualFunc(files, want, func(f File, path string) bool { return f.Path == path }) {
		t.Errorf("snapshots = %v, %v; want %v", files, err, want)
	}
}
