package bridge

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"wb/core"
)

// scratchRoot lies in the first allowed directory, where agents may work and read with no prompt.
const scratchRoot = ".wb/scratch"

func (b *bridge) operateScratch(j *job, result *core.OrderResult) error {
	settings, err := b.settings()
	if err != nil {
		return err
	}
	base, err := allowedDirectory("", settings.Directories)
	if err != nil {
		return err
	}
	folder, err := openScratch(base, j.Scratch.Folder)
	if err != nil {
		return fmt.Errorf("make a scratch folder in %s: %w", base, err)
	}
	defer func() { _ = folder.Close() }()
	if file := j.Scratch.Put; file != nil {
		data, err := persist(j.ctx, b, func() ([]byte, error) { return b.Client.Download(j.ctx, file.ID) })
		if err == nil {
			err = folder.WriteFile(file.Name, data, 0o600)
		}
		if err != nil {
			return fmt.Errorf("write %s: %w", file.Name, err)
		}
	}
	if name := j.Scratch.Remove; name != "" {
		if err := folder.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	result.Details = &core.OrderDetails{Scratch: &core.ScratchResult{Path: filepath.Join(base, scratchRoot, j.Scratch.Folder)}}
	return nil
}

// openScratch makes a folder that git ignores. Neither a name nor a link can lead it out of base.
func openScratch(base, name string) (*os.Root, error) {
	project, err := os.OpenRoot(base)
	if err != nil {
		return nil, err
	}
	defer func() { _ = project.Close() }()
	if err := project.MkdirAll(scratchRoot, 0o755); err != nil {
		return nil, err
	}
	scratch, err := project.OpenRoot(scratchRoot)
	if err != nil {
		return nil, err
	}
	defer func() { _ = scratch.Close() }()
	if err := errors.Join(scratch.WriteFile(".gitignore", []byte("*\n"), 0o644), scratch.MkdirAll(name, 0o755)); err != nil {
		return nil, err
	}
	return scratch.OpenRoot(name)
}
