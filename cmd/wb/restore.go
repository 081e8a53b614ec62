package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/home"
	"wb/internal/snapshot"
	"wb/store"
)

// restored is what `wb restore` did.
type restored struct {
	core.Restoration
	From string `json:"from"`
	// Replaced is the directory that now holds the database which was there, if there was one.
	Replaced string `json:"replaced,omitempty"`
	// Revived names the tokens that had stopped working and work again, and Lost those made since
	// the snapshot. Both are null if there was no readable database to compare with.
	Revived []string `json:"revived"`
	Lost    []string `json:"lost"`
}

func (a *app) restoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restore [FILE]",
		Short: "Put back a backup, or the newest snapshot",
		Long: `Put back a backup, or the newest snapshot. The database that it replaces is kept.

No work is repeated: unfinished messages are looked up by their bridge or become unknown, automatic
turns are paused until "wb resume", and what lay in an outbox is held for you. A server that was
running is started again; bridges stay up.`,
		Example: `wb restore
wb restore ~/before-the-rewrite.db`,
		ValidArgsFunction: completeFiles,
	}
	here := cmd.Flags().Bool("here", false, "take the workbench over from the login node that has it")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		h, err := a.personsHome(cmd)
		if err != nil {
			return err
		}
		if h.Connected() {
			return core.Errorf(core.Conflict, "the database is on %s; run `wb restore` there", h.Config.Remote.URL)
		}
		if node := h.Elsewhere(); node != "" && !*here {
			return core.Errorf(core.Conflict, "workbench %s runs on %s; restore it there or, if it is stopped or gone, add --here", h.Name(), node)
		}
		from := ""
		if len(args) > 0 {
			from = args[0]
		}
		wasRunning := running(h, serverProcess)
		done, err := restore(cmd.Context(), h, from)
		if err == nil {
			err = a.print(done, func() { a.out.restored(done) })
		}
		if wasRunning {
			err = errors.Join(err, startProcess(cmd.Context(), h, serverProcess))
		}
		return err
	}
	return cmd
}

// offerRestore asks only if the database has vanished. Without a yes, starting the server says what to do.
func (a *app) offerRestore(ctx context.Context, h *home.Home) error {
	if !errors.Is(mayRun(h, serverProcess), errVanished) {
		return nil
	}
	from, err := newestSnapshot(h)
	if err != nil || !a.confirm(fmt.Sprintf("The database has vanished. Restore the snapshot of %s?", when(from.At))) {
		return err
	}
	done, err := restore(ctx, h, from.Path)
	if err != nil {
		return err
	}
	a.out.restored(done)
	return a.out.flush()
}

func newestSnapshot(h *home.Home) (snapshot.File, error) {
	files, err := snapshot.List(h.Snapshots())
	if err != nil || len(files) == 0 {
		return snapshot.File{}, errors.Join(err, core.Errorf(core.NotFound, "%s holds no snapshot; name a backup, as in `wb restore FILE`", h.Snapshots()))
	}
	return files[0], nil
}

// restore makes the new database ready beside the old one, and only then stops the server to swap them.
func restore(ctx context.Context, h *home.Home, from string) (done restored, err error) {
	if from == "" {
		newest, err := newestSnapshot(h)
		if err != nil {
			return done, err
		}
		from = newest.Path
	}
	if err := h.CheckDisk(); err != nil {
		return done, err
	}
	turn, err := takeTurn(h, "up")
	if err != nil {
		return done, err
	}
	defer turn()
	scratch, err := os.MkdirTemp(h.DataDir(), ".restore")
	if err != nil {
		return done, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	ready := filepath.Join(scratch, filepath.Base(h.Database()))
	if done.Restoration, err = prepareRestore(ctx, h, from, ready); err != nil {
		return done, err
	}
	for _, name := range []string{linkProcess, serverProcess} {
		if _, err := background(h, name).Stop(ctx); err != nil {
			return done, err
		}
	}
	release, err := hold(h, serverProcess)
	if err != nil {
		return done, err
	}
	defer release()
	if done.From = from; h.HasDatabase() {
		done.compareTokens(ctx, h.Database())
	}
	if done.Replaced, err = setAside(h); err != nil {
		return done, fmt.Errorf("set the old database aside: %w", err)
	}
	if err := os.Rename(ready, h.Database()); err != nil {
		return done, err
	}
	return done, h.Claim()
}

func prepareRestore(ctx context.Context, h *home.Home, from, to string) (done core.Restoration, err error) {
	if _, err := os.Stat(from); err != nil {
		return done, core.Errorf(core.NotFound, "%v; the snapshots are in %s", err, h.Snapshots())
	}
	if log, err := os.Stat(from + "-wal"); err == nil && log.Size() > 0 {
		return done, core.Errorf(core.Invalid, "%s is a database that was not closed, and part of it is in %[1]s-wal; restore a file from `wb backup`", from)
	}
	if err := copyFile(from, to); err != nil {
		return done, fmt.Errorf("copy %s: %w", from, err)
	}
	if err := store.Check(ctx, to); err != nil {
		return done, core.Errorf(core.Invalid, "nothing was changed: %s; the snapshots are in %s", strings.ReplaceAll(err.Error(), to, from), h.Snapshots())
	}
	storage, err := store.Open(ctx, to)
	if err != nil {
		return done, err
	}
	defer func() { err = errors.Join(err, storage.Close()) }()
	workbench, err := core.Open(ctx, core.Options{Storage: storage})
	if err != nil {
		return done, err
	}
	if err := adoptTokens(ctx, h, workbench); err != nil {
		return done, err
	}
	return workbench.Restored(ctx)
}

func (r *restored) compareTokens(ctx context.Context, replaced string) {
	if store.Check(ctx, replaced) != nil {
		return
	}
	storage, err := store.Open(ctx, replaced)
	if err != nil {
		return
	}
	defer func() { _ = storage.Close() }()
	_ = storage.Read(ctx, func(tables core.Tables) error {
		before, err := tables.Tokens.List(false)
		if err == nil {
			r.Revived, r.Lost = tokensOnlyIn(r.Tokens, before), tokensOnlyIn(before, r.Tokens)
		}
		return err
	})
}

func tokensOnlyIn(these, others []core.Token) []string {
	names := []string{}
	for _, token := range these {
		if !slices.ContainsFunc(others, func(other core.Token) bool { return other.Hash == token.Hash }) {
			names = append(names, token.ID)
		}
	}
	return names
}

// setAside also moves a log that has outlived its database, which SQLite would apply to the new one.
func setAside(h *home.Home) (dir string, err error) {
	dir = filepath.Join(h.DataDir(), "replaced-"+time.Now().UTC().Format("20060102T150405.000Z"))
	if err := os.Mkdir(dir, 0o700); err != nil {
		return "", err
	}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		path := h.Database() + suffix
		if err := os.Rename(path, filepath.Join(dir, filepath.Base(path))); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return dir, err
		}
	}
	if os.Remove(dir) == nil {
		return "", nil
	}
	return dir, nil
}

func (p *printer) restored(r restored) {
	p.field("restored", r.From)
	p.field("replaced", labelled("kept in", r.Replaced))
	if len(r.Unknown) > 0 {
		p.field("unfinished", join(r.Unknown)+"; each is looked up by its bridge or stays unknown, and none is sent again")
	}
	if r.Revived == nil {
		p.field("tokens", "any of these that you revoked after the snapshot works again: "+join(tokensOnlyIn(r.Tokens, nil)))
	} else if len(r.Revived) > 0 {
		p.field("tokens that work again", join(r.Revived)+"; `wb token revoke NAME` ends one")
	}
	p.field("tokens that no longer work", join(r.Lost))
	p.aside("Automatic turns are paused until `wb resume`. `wb outbox` shows what agents wrote for the old database.")
}
