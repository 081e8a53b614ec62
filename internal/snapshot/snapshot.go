// Package snapshot names, lists and thins out the copies of a database that a home keeps.
package snapshot

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Hourly is the one kind that Thin removes.
const Hourly = "hourly"

const (
	keptHours = 12
	keptDays  = 7
)

// File is one snapshot.
type File struct {
	Path string
	At   time.Time
}

// Path is where a snapshot of a kind, taken now, goes.
func Path(dir, kind string, now time.Time) string {
	return filepath.Join(dir, kind+"-"+now.UTC().Format("20060102T150405.000Z")+".db")
}

// List gives the snapshots in dir, newest first. One that is dated well ahead of the clock was
// taken before the clock was set back, so it comes after those that are not.
func List(dir string) ([]File, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("list the snapshots: %w", err)
	}
	var files []File
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || !strings.HasSuffix(entry.Name(), ".db") || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		// The name keeps the time through a copy of the home, which the file's own does not.
		at, err := time.Parse("20060102T150405.000Z.db", entry.Name()[strings.LastIndex(entry.Name(), "-")+1:])
		if err != nil {
			at = info.ModTime()
		}
		files = append(files, File{filepath.Join(dir, entry.Name()), at})
	}
	slices.SortFunc(files, func(a, b File) int { return b.At.Compare(a.At) })
	limit := time.Now().Add(time.Hour)
	ahead := max(0, slices.IndexFunc(files, func(f File) bool { return f.At.Before(limit) }))
	return slices.Concat(files[ahead:], files[:ahead]), nil
}

// Thin keeps the newest hourly snapshots and, of the rest, each day's last for a week of days. It
// counts rather than ages them, so a long idle spell removes none.
func Thin(dir string) error {
	files, err := List(dir)
	files = slices.DeleteFunc(files, func(f File) bool { return !strings.HasPrefix(filepath.Base(f.Path), Hourly+"-") })
	days := map[string]bool{}
	for _, file := range files[min(keptHours, len(files)):] {
		if day := file.At.UTC().Format(time.DateOnly); !days[day] && len(days) < keptDays {
			days[day] = true
		} else {
			err = errors.Join(err, os.Remove(file.Path))
		}
	}
	return err
}
