package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/api"
	"wb/internal/home"
	"wb/store"
)

const backupKind = "backup"

func (a *app) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup [FILE]",
		Short: "Write a whole copy of the database, while work goes on",
		Long: `Write a whole copy of the database, while work goes on, and print its path. With no FILE it
goes among the snapshots in the server's home, where it stays until you delete it.`,
		Example: `wb backup
wb backup ~/before-the-rewrite.db`,
		ValidArgsFunction: completeFiles,
		RunE: func(cmd *cobra.Command, args []string) error {
			h, err := a.personsHome(cmd)
			if err != nil {
				return err
			}
			target := ""
			if len(args) > 0 {
				if target, err = backupTarget(h, args[0]); err != nil {
					return err
				}
			}
			taken, err := a.backUp(cmd.Context(), h)
			if err != nil {
				return err
			}
			if target != "" {
				if info, err := os.Stat(target); err == nil && info.IsDir() {
					target = filepath.Join(target, filepath.Base(taken.Path))
				}
				if err := copyFile(taken.Path, target); err != nil {
					return fmt.Errorf("%w; the backup is in %s", err, taken.Path)
				}
				_ = os.Remove(taken.Path) // A second copy does no harm.
				taken.Path = target
			}
			if h.Connected() {
				warn("the backup is on the server's machine, %s", h.Config.Remote.URL)
			}
			return a.print(taken, func() { a.out.line("%s", taken.Path) })
		},
	}
}

func backupTarget(h *home.Home, path string) (string, error) {
	if h.Connected() {
		return "", core.Errorf(core.Invalid, "a backup is written on the server's machine; leave out FILE, and copy it from there")
	}
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return "", core.Errorf(core.Conflict, "%s exists, and a backup replaces nothing; choose another name", path)
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return "", core.Errorf(core.Invalid, "the backup has nowhere to go: %v", err)
	}
	return filepath.Abs(path)
}

// backUp opens the database itself only if no server has it.
func (a *app) backUp(ctx context.Context, h *home.Home) (core.Snapshot, error) {
	if linked(h) || running(h, serverProcess) {
		return call(ctx, a, api.Snapshot, core.None{})
	}
	release, err := become(h, serverProcess)
	if err != nil {
		return core.Snapshot{}, err
	}
	defer release()
	if !h.HasDatabase() {
		return core.Snapshot{}, core.Errorf(core.NotFound, "workbench %s has no database yet, so there is nothing to back up", h.Name())
	}
	storage, err := store.Open(ctx, h.Database())
	if err != nil {
		return core.Snapshot{}, err
	}
	taken, err := takeSnapshot(ctx, h, storage, backupKind)
	return taken, errors.Join(err, storage.Close())
}

// copyFile makes a private copy, which appears only once it is whole and on disk.
func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := renameio.NewPendingFile(to, renameio.WithTempDir(filepath.Dir(to)), renameio.WithPermissions(0o600))
	if err != nil {
		return err
	}
	defer func() { _ = target.Cleanup() }()
	if _, err := io.Copy(target.File, source); err != nil {
		return err
	}
	return target.CloseAtomicallyReplace()
}
