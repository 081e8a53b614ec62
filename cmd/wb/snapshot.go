package main

import (
	"wb/core"
	"wb/internal/home"
	"wb/internal/snapshot"
)

// checkNotVanished keeps a server from starting empty where work could be brought back.
func checkNotVanished(h *home.Home) error {
	if h.HasDatabase() {
		return nil
	}
	files, err := snapshot.List(h.Snapshots())
	if err != nil || len(files) == 0 {
		return err
	}
	return core.Errorf(core.Conflict, "the database %s has vanished; `%s` brings back the snapshot of %s. To start empty, move %s away",
		h.Database(), h.Command("restore"), when(files[0].At), h.Snapshots())
}
