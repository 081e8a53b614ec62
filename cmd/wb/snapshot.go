package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"wb/core"
	"wb/internal/home"
	"wb/internal/snapshot"
	"wb/store"
)

// errVanished marks the refusal to start empty where work could be brought back.
var errVanished = errors.New("the database has vanished")

func checkNotVanished(h *home.Home) error {
	// SQLite would take a file that was cut to nothing for a new database.
	if file, err := os.Stat(h.Database()); h.HasDatabase() && (err != nil || file.Size() > 0) {
		return nil
	}
	files, err := snapshot.List(h.Snapshots())
	if err != nil || len(files) == 0 {
		return err
	}
	return fmt.Errorf("%w %w", errVanished, core.Errorf(core.Conflict, "from %s; `%s` brings back the snapshot of %s. To start empty, move %s away",
		h.DataDir(), h.Command("restore"), when(files[0].At), h.Snapshots()))
}

func takeSnapshot(ctx context.Context, h *home.Home, storage *store.Store, kind string) (core.Snapshot, error) {
	taken := core.Snapshot{At: time.Now().UTC().Truncate(time.Millisecond)}
	taken.Path = snapshot.Path(h.Snapshots(), kind, taken.At)
	if err := os.MkdirAll(h.Snapshots(), 0o700); err != nil {
		return taken, fmt.Errorf("make the snapshots' directory: %w", err)
	}
	if err := storage.Snapshot(ctx, taken.Path); err != nil {
		return taken, err
	}
	info, err := os.Stat(taken.Path)
	if err == nil {
		taken.Size = info.Size()
	}
	return taken, err
}

// watchHome takes the hourly snapshots. It returns when ctx ends, or with an error once another
// login node has taken the workbench over.
func (s server) watchHome(ctx context.Context, storage *store.Store) error {
	var saved int64
	for {
		if node := s.home.Elsewhere(); node != "" {
			return core.Errorf(core.Conflict, "workbench %s was restored on %s, and runs there now", s.home.Name(), node)
		}
		pause := time.Minute
		if err := s.snapshotIfDue(ctx, storage, &saved); err != nil && ctx.Err() == nil {
			s.log.Error("no snapshot was taken", "error", err)
			pause = 10 * time.Minute
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
	}
}

// snapshotIfDue takes none if nothing has happened since the event *saved, which it moves on.
func (s server) snapshotIfDue(ctx context.Context, storage *store.Store, saved *int64) error {
	var seq int64
	err := storage.Read(ctx, func(tables core.Tables) (err error) {
		seq, err = tables.Events.Seq()
		return err
	})
	if err != nil || seq == *saved {
		return err
	}
	files, err := snapshot.List(s.home.Snapshots())
	if err != nil || len(files) > 0 && time.Since(files[0].At).Abs() < time.Hour {
		return err
	}
	if _, err := takeSnapshot(ctx, s.home, storage, snapshot.Hourly); err != nil {
		return err
	}
	*saved = seq
	return snapshot.Thin(s.home.Snapshots())
}
