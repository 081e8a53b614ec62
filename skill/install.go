package skill

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"
)

// Action is what is done to a file.
type Action string

// The actions. Keep is for a file that the person wrote or changed, which wb never touches; they
// get wb's version by deleting theirs and installing again.
const (
	Create Action = "create"
	Update Action = "update"
	Remove Action = "remove"
	Keep   Action = "keep"
)

// File is one file that is not as it should be, and what is done about that.
type File struct {
	Path   string `json:"path"`
	Action Action `json:"action"`

	content []byte
}

// Files lists what Install would change, and is empty when there is nothing. Here and in Install
// and Uninstall, getenv (usually os.Getenv) gives HOME, CODEX_HOME and CLAUDE_CONFIG_DIR.
func Files(getenv func(string) string) ([]File, error) {
	_, files, err := planInstall(getenv)
	return slices.DeleteFunc(files, func(f File) bool { return f.Action == Keep }), err
}

// Install brings the skill and the sandbox rule up to date. It returns what it did, even with an
// error; the caller should tell the person of each file marked Keep.
func Install(getenv func(string) string) ([]File, error) {
	hosts, files, err := planInstall(getenv)
	if err != nil {
		return nil, err
	}
	return hosts.apply(files)
}

// Uninstall removes what any version of Install wrote, and returns what it did as Install does.
func Uninstall(getenv func(string) string) ([]File, error) {
	hosts, err := locate(getenv)
	if err != nil {
		return nil, err
	}
	files, err := hosts.plan(nil)
	if err != nil {
		return nil, err
	}
	return hosts.apply(files)
}

func planInstall(getenv func(string) string) (layout, []File, error) {
	hosts, err := locate(getenv)
	if err != nil {
		return hosts, nil, err
	}
	wanted, err := hosts.contents()
	if err != nil {
		return hosts, nil, err
	}
	files, err := hosts.plan(wanted)
	return hosts, files, err
}

// plan lists, by path, the steps from what is on disk to wanted.
func (l layout) plan(wanted map[string][]byte) ([]File, error) {
	paths := slices.AppendSeq([]string{l.rulePath()}, maps.Keys(wanted))
	installed, _ := l.walk()
	paths = append(paths, installed...)
	slices.Sort(paths)

	files := []File{}
	for _, path := range slices.Compact(paths) {
		want := wanted[path]
		have, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			if want != nil {
				files = append(files, File{path, Create, want})
			}
		case err != nil:
			return nil, fmt.Errorf("check the installed skill: %w", err)
		case want != nil && bytes.Equal(have, want):
		case !sealed(path, have):
			files = append(files, File{path, Keep, nil})
		case want == nil:
			files = append(files, File{path, Remove, nil})
		default:
			files = append(files, File{path, Update, want})
		}
	}
	return files, nil
}

// walk lists what can be seen in the skill's folders, parents first.
func (l layout) walk() (files, folders []string) {
	for _, root := range l.skillFolders() {
		_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case entry.IsDir():
				folders = append(folders, filepath.Join(root, path))
			case entry.Type().IsRegular():
				files = append(files, filepath.Join(root, path))
			}
			return nil
		})
	}
	return files, folders
}

func (l layout) apply(files []File) ([]File, error) {
	for i, file := range files {
		if err := file.apply(); err != nil {
			return files[:i], fmt.Errorf("%s %s: %w", file.Action, file.Path, err)
		}
	}
	_, folders := l.walk()
	for _, folder := range slices.Backward(folders) {
		if entries, err := os.ReadDir(folder); err == nil && len(entries) == 0 {
			_ = os.Remove(folder) // An empty folder left behind does no harm.
		}
	}
	return files, nil
}

func (f File) apply() error {
	switch f.Action {
	case Keep:
		return nil
	case Remove:
		return os.Remove(f.Path)
	}
	path := f.Path
	// A link, such as a dotfile manager makes, stays a link.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return renameio.WriteFile(path, f.content, 0o644, renameio.WithTempDir(filepath.Dir(path)))
}
