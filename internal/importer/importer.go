// Package importer reads Beads, Backlog.md and wb's own export as rows of core.TransferRow. It
// translates formats; what becomes of a row is for core to say.
package importer

import (
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"wb/core"
	"wb/internal/spool"
)

// Options are all optional.
type Options struct {
	// Project tells this tracker's ids from equal ones of another project. Backlog.md has its own.
	Project string
	// Progress hears how much has been read, of a total that is 0 if it is unknown.
	Progress func(done, total int64)
}

// translation is one run of an importer.
type translation struct {
	Options
	out *json.Encoder
}

func newTranslation(to io.Writer, options Options) translation {
	if options.Progress == nil {
		options.Progress = func(int64, int64) {}
	}
	encoder := json.NewEncoder(to)
	encoder.SetEscapeHTML(false)
	return translation{options, encoder}
}

func (t translation) put(row *core.ForeignRow) error {
	return t.out.Encode(core.TransferRow{Foreign: row})
}

// Path writes, as JSON Lines, the rows of a file, of a Backlog.md or Beads folder, or of the project
// that holds one. After an error, what it has written must not be imported.
func Path(to io.Writer, path string, options Options) error {
	info, err := os.Stat(path)
	if err != nil {
		return unreadable(path, err)
	}
	t := newTranslation(to, options)
	if !info.IsDir() {
		return t.file(path)
	}
	backlog, err := findBacklog(path)
	beads := firstThatExists(path, ".beads/issues.jsonl", ".beads/beads.jsonl", "issues.jsonl", "beads.jsonl")
	switch {
	case err != nil:
		return err
	case backlog != nil && beads != "":
		return core.Errorf(core.Invalid, "%s holds both Beads and Backlog.md; name %s or %s", path, beads, backlog.dir)
	case backlog != nil:
		return t.backlog(backlog)
	case beads != "":
		return t.file(beads)
	}
	return core.Errorf(core.Invalid, "%s holds no Backlog.md folder (with config.yml or tasks/) and no Beads file (issues.jsonl, which `bd export -o issues.jsonl` writes)", path)
}

// File is Path for a Beads file or an export that is open already. Errors call it name.
func File(to io.Writer, from *os.File, name string, options Options) error {
	return newTranslation(to, options).open(from, name)
}

func (t translation) file(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return unreadable(path, err)
	}
	defer func() { _ = file.Close() }()
	return t.open(file, path)
}

// open learns the size first, since translating up to the limit takes far longer than reading up to it.
func (t translation) open(file *os.File, name string) error {
	info, err := file.Stat()
	if err != nil {
		return unreadable(name, err)
	}
	from, size := io.Reader(file), info.Size()
	if !info.Mode().IsRegular() {
		copied, err := spool.New()
		if err == nil {
			defer func() { _ = copied.Close() }()
			size, err = io.Copy(copied, &meter{from: io.LimitReader(file, core.MaxImportBytes+1), tell: t.Progress})
		}
		if err != nil {
			return core.Errorf(core.Invalid, "%s cannot be copied to TMPDIR (%v); save it as a file, and name that", name, err)
		}
		from = io.NewSectionReader(copied, 0, size)
	}
	if size > core.MaxImportBytes {
		return core.ImportTooLarge()
	}
	return t.stream(&meter{from: from, size: size, tell: t.Progress}, name)
}

// meter tells how much has been read.
type meter struct {
	from       io.Reader
	size, done int64
	tell       func(done, total int64)
}

func (m *meter) Read(into []byte) (int, error) {
	n, err := m.from.Read(into)
	m.done += int64(n)
	m.tell(m.done, m.size)
	return n, err
}

func unreadable(path string, err error) error {
	if inner, ok := err.(*fs.PathError); ok { //nolint:errorlint // Only the outermost wrapper, which repeats the path, is dropped.
		err = inner.Err
	}
	return core.Errorf(core.Invalid, "%s cannot be read: %v", path, err)
}

func firstThatExists(dir string, names ...string) string {
	for _, name := range names {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return filepath.Join(dir, name)
		}
	}
	return ""
}
