package home

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Binary is the copy of wb that agents and background processes run. It outlives the original,
// which `go run` deletes.
func (h *Home) Binary() string { return filepath.Join(h.Dir, "bin", "wb") }

// InstallBinary copies the running program to Binary, unless that is already its copy.
func (h *Home) InstallBinary() error {
	if err := h.copyBinary(); err != nil {
		return fmt.Errorf("copy wb into its home: %w", err)
	}
	return nil
}

func (h *Home) copyBinary() error {
	path, err := os.Executable()
	if err != nil {
		return err
	}
	source, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	original, err := source.Stat()
	if err != nil {
		return err
	}
	if present, err := os.Stat(h.Binary()); err == nil && present.Size() == original.Size() && present.ModTime().Equal(original.ModTime()) {
		return nil
	}
	dir := filepath.Dir(h.Binary())
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	target, err := renameio.NewPendingFile(h.Binary(), renameio.WithTempDir(dir), renameio.WithPermissions(0o700))
	if err != nil {
		return err
	}
	defer func() { _ = target.Cleanup() }()
	if _, err := io.Copy(target.File, source); err != nil {
		return err
	}
	if err := os.Chtimes(target.Name(), original.ModTime(), original.ModTime()); err != nil {
		return err
	}
	return target.CloseAtomicallyReplace()
}
