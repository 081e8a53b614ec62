package bridge

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/google/renameio/v2"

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
			err = replaceFile(folder, file.Name, data, 0o600)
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

// openScratch makes a folder that git ignores. Agents write the project, so a link on the way to it is
// refused: it could lead an upload to a file that git or a host takes orders from.
func openScratch(base, name string) (*os.Root, error) {
	project, err := os.OpenRoot(base)
	if err != nil {
		return nil, err
	}
	defer func() { _ = project.Close() }()
	folder := path.Join(scratchRoot, name)
	for _, step := range []string{path.Dir(scratchRoot), scratchRoot, folder} {
		if err := project.Mkdir(step, 0o755); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
		if info, err := project.Lstat(step); err != nil || !info.IsDir() {
			return nil, cmp.Or(err, fmt.Errorf("%s is a link or a file; make it a plain folder", step))
		}
	}
	if err := replaceFile(project, path.Join(scratchRoot, ".gitignore"), []byte("*\n"), 0o644); err != nil {
		return nil, err
	}
	return project.OpenRoot(folder)
}

// replaceFile writes a new file in the place of whatever has the name, so that it follows no link and waits on no pipe.
func replaceFile(root *os.Root, name string, data []byte, mode fs.FileMode) error {
	return renameio.WriteFile(name, data, mode, renameio.WithRoot(root))
}
