package outbox

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/google/renameio/v2"

	"wb/core"
)

// A file's name holds an entry's place, lane and id, so that even a damaged one has all three.
type file struct {
	place    int64
	lane, id string
}

func (f file) name() string { return fmt.Sprintf("%020d.%s.%s.json", f.place, f.lane, f.id) }

// files lists a lane's entries, or with no lane all, oldest first. A file that its writer did not
// finish still has its temporary name, and is not one of them.
func (o Outbox) files(lane string) ([]file, error) {
	listing, err := os.ReadDir(o.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("read the outbox: %w", err)
	}
	var files []file
	for _, item := range listing {
		parts := strings.Split(item.Name(), ".")
		place, err := strconv.ParseInt(parts[0], 10, 64)
		if err != nil || len(parts) != 4 {
			continue
		}
		if f := (file{place, parts[1], parts[2]}); f.name() == item.Name() && (lane == "" || lane == f.lane) {
			files = append(files, f)
		}
	}
	return files, nil
}

// read gives nil for an entry that has left the outbox.
func (o Outbox) read(f file) *Entry {
	path := filepath.Join(o.dir, f.name())
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var e Entry
	if err == nil {
		err = json.Unmarshal(text, &e)
	}
	if err == nil && (e.Key == "" || e.Status != Stored && e.Status != Refused) {
		err = errors.New("it has no key or status")
	}
	if err != nil {
		e = Entry{Status: Damaged}
		e.note(core.Errorf(core.Invalid, "%s cannot be read (%v); send again what you can read there, and drop it", path, err))
	}
	e.ID, e.file = f.id, f
	return &e
}

// add stores a new entry after all others, even if the clock was set back.
func (o Outbox) add(e *Entry) error {
	others, err := o.files("")
	if err != nil {
		return err
	}
	e.ID, e.Status, e.StoredAt, e.Epoch = "O-"+strings.ToLower(rand.Text()[:6]), Stored, time.Now(), o.recall("epoch")
	e.file = file{e.StoredAt.UnixNano(), e.Author.lane(), e.ID}
	if len(others) > 0 {
		e.file.place = max(e.file.place, others[len(others)-1].place+1)
	}
	return o.save(e)
}

func (o Outbox) save(e *Entry) error {
	text, err := json.Marshal(e)
	if err == nil {
		err = o.put(e.file.name(), text)
	}
	if err != nil {
		return fmt.Errorf("write to the outbox: %w", err)
	}
	return nil
}

// put replaces a file at once, and returns when both it and its name are on disk.
func (o Outbox) put(name string, text []byte) error {
	if err := os.Mkdir(o.dir, 0o700); err == nil {
		if err := syncDir(filepath.Dir(o.dir)); err != nil {
			return err
		}
	} else if !errors.Is(err, fs.ErrExist) {
		return err
	}
	if err := renameio.WriteFile(filepath.Join(o.dir, name), text, 0o600, renameio.WithTempDir(o.dir), renameio.IgnoreUmask()); err != nil {
		return err
	}
	return syncDir(o.dir)
}

func syncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	// Some network file systems cannot sync a directory.
	if err = dir.Sync(); errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		err = nil
	}
	return errors.Join(err, dir.Close())
}

func (o Outbox) remove(e *Entry) error {
	if err := os.Remove(filepath.Join(o.dir, e.file.name())); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("remove %s from the outbox: %w", e.ID, err)
	}
	return nil
}

// lock keeps other processes from sending a lane's entries. Where the file system has no locks it
// goes on without one: keys still make each entry count once.
func (o Outbox) lock(ctx context.Context, lane string) (unlock func(), err error) {
	held, err := os.OpenFile(filepath.Join(o.dir, lane+".lock"), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, fmt.Errorf("lock the outbox: %w", err)
	}
	unlock = func() { _ = held.Close() }
	for errors.Is(syscall.Flock(int(held.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		select {
		case <-ctx.Done():
			unlock()
			return nil, core.Errorf(core.Unreachable, "another process is still waiting for the server's answer; see `wb status`")
		case <-time.After(2 * time.Millisecond):
		}
	}
	return unlock, nil
}
