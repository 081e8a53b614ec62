package workspace

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unicode/utf8"

	"wb/core"
)

const maxEntries = 2000

// Show lists a folder, or reads a file. The path is clean, and relative to the root.
func (w Workspace) Show(path string) (core.File, error) {
	root, err := os.OpenRoot(w.Root)
	if err != nil {
		return core.File{}, refusalOf("", err)
	}
	defer func() { _ = root.Close() }()
	found, err := w.guard().open(root, path)
	return found.File, refusalOf(path, err)
}

// opened is a file as it is shown, and what a save needs of it.
type opened struct {
	core.File
	inner string
	mode  fs.FileMode
}

// open goes through root, so that a link which is made after the guard has looked still cannot lead out.
func (g guard) open(root *os.Root, name string) (o opened, err error) {
	if o.inner, err = g.resolve(name); err != nil {
		return o, err
	}
	// Without O_NONBLOCK, opening a named pipe would wait for a writer.
	file, err := root.OpenFile(o.inner, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return o, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return o, err
	}
	parent, _ := path.Split(name)
	o.Path, o.Parent, o.ModifiedAt, o.mode = name, strings.TrimSuffix(parent, "/"), info.ModTime().UTC(), info.Mode()
	if info.IsDir() {
		return o, g.list(&o.File, file)
	}
	if err := readable(name, info); err != nil {
		return o, err
	}
	return o, g.read(&o, file)
}

func readable(name string, info fs.FileInfo) error {
	switch {
	case !info.Mode().IsRegular():
		return core.Errorf(core.Invalid, "%s is not a regular file", name)
	case info.Size() > core.MaxFileBytes:
		return tooLarge(name)
	}
	return nil
}

func tooLarge(name string) error {
	return core.Errorf(core.TooLarge, "%s is past the limit of 1 MiB for a file", name)
}

func (g guard) read(o *opened, file io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(file, core.MaxFileBytes+1))
	if err != nil {
		return err
	}
	if len(data) > core.MaxFileBytes {
		return tooLarge(o.Path)
	}
	text := string(data)
	if o.Size = int64(len(text)); !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		o.Kind, o.Why = core.FileBinary, "it is not UTF-8 text"
		return nil
	}
	switch o.Kind, o.Text, o.Revision = core.FileText, g.Mask(text), revisionOf(text); {
	case o.Text != text:
		// With its hash, a short secret could be guessed.
		o.Revision, o.Why = "", "it holds what looks like a secret, which is hidden here and would be lost in a save"
	case o.mode.Perm()&0o200 == 0:
		o.Why = "the file is read-only"
	default:
		o.Why = g.ReadOnly
	}
	o.Editable = o.Why == ""
	return nil
}

func revisionOf(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

func (g guard) list(folder *core.File, file *os.File) error {
	found, err := file.ReadDir(-1)
	if err != nil {
		return err
	}
	entries := make([]core.FileEntry, len(found))
	for i, entry := range found {
		entries[i] = core.FileEntry{Name: entry.Name(), Path: path.Join(folder.Path, entry.Name()), Folder: entry.IsDir(), Link: entry.Type() == fs.ModeSymlink}
	}
	// Only what is listed is looked at, and that can show a link to be a folder.
	slices.SortFunc(entries, foldersFirst)
	entries = entries[:min(len(entries), maxEntries)]
	for i := range entries {
		if err := g.describe(&entries[i]); err != nil {
			entries[i].Why = refusalOf(entries[i].Path, err).Error()
		}
	}
	slices.SortFunc(entries, foldersFirst)
	folder.Kind, folder.Entries, folder.EntriesTotal = core.FileFolder, entries, len(found)
	return nil
}

func (g guard) describe(entry *core.FileEntry) error {
	inner, err := g.resolve(entry.Path)
	if err != nil {
		return err
	}
	info, err := os.Stat(filepath.Join(g.Root, inner))
	if err != nil {
		return err
	}
	if entry.Folder, entry.ModifiedAt = info.IsDir(), info.ModTime().UTC(); entry.Folder {
		return nil
	}
	entry.Size = info.Size()
	return readable(entry.Path, info)
}

func foldersFirst(a, b core.FileEntry) int {
	switch {
	case a.Folder == b.Folder:
		return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), strings.Compare(a.Name, b.Name))
	case a.Folder:
		return -1
	}
	return 1
}
