package workspace

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"wb/core"
)

const byteOrderMark = "\ufeff"

// saving keeps two saves of one revision from both succeeding.
var saving sync.Mutex

// Save replaces the text of a file that is still at revision, and gives the file without its text.
// Saving what the file holds already succeeds, so an order can be carried out again.
func (w Workspace) Save(path, text, revision string) (core.File, error) {
	if w.ReadOnly != "" {
		return core.File{}, core.Errorf(core.Forbidden, "%s", w.ReadOnly)
	}
	root, err := os.OpenRoot(w.Root)
	if err != nil {
		return core.File{}, refusalOf("", err)
	}
	defer func() { _ = root.Close() }()
	saving.Lock()
	defer saving.Unlock()
	g := w.guard()
	if err := g.save(root, path, text, revision); err != nil {
		return core.File{}, refusalOf(path, err)
	}
	saved, err := g.open(root, path)
	saved.Text = ""
	return saved.File, refusalOf(path, err)
}

func (g guard) save(root *os.Root, path, text, revision string) error {
	old, err := g.open(root, path)
	if err != nil {
		return err
	}
	unchanged := func(now opened) error {
		if now.Revision != revision {
			return core.Errorf(core.Conflict, "%s has changed since you read it, so nothing was saved; read it again, and carry your change over", path)
		}
		return nil
	}
	switch text = inStyleOf(old.Text, text); {
	case !old.Editable:
		return core.Errorf(core.Forbidden, "%s cannot be edited: %s", shown(path), cmp.Or(old.Why, "it is a folder"))
	case len(text) > core.MaxFileBytes:
		return tooLarge(path)
	case text == old.Text:
		return nil
	}
	if err := unchanged(old); err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(old.inner), ".wb-save-"+rand.Text())
	defer func() { _ = root.Remove(draft) }()
	if err := writeSynced(root, draft, text, old.mode.Perm()); err != nil {
		return err
	}
	// An agent takes no lock, so the last look comes after the slow part.
	now, err := g.open(root, path)
	if err := cmp.Or(err, unchanged(now)); err != nil {
		return err
	}
	if err := root.Rename(draft, old.inner); err != nil {
		return err
	}
	folder, err := root.Open(filepath.Dir(old.inner))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// inStyleOf gives text the byte order mark and CRLF line ends of the old one, which a browser drops.
func inStyleOf(old, text string) string {
	if lines := strings.Count(old, "\n"); lines > 0 && lines == strings.Count(old, "\r\n") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
	}
	if strings.HasPrefix(old, byteOrderMark) {
		text = byteOrderMark + strings.TrimPrefix(text, byteOrderMark)
	}
	return text
}

func writeSynced(root *os.Root, name, text string, mode fs.FileMode) error {
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Chmod(mode), file.Sync(), file.Close())
}
