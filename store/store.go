// Package store keeps a workbench in SQLite: one writer that commits whatever is queued, each
// write in its own savepoint, beside a pool of readers. A write is on disk when it returns.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"modernc.org/sqlite"

	"wb/core"
)

const readers = 4

// Every commit rewrites the same few last pages, and a checkpoint copies each only once. So the log
// grows to 16 MiB, four times SQLite's default, before it is copied into the database.
const checkpointPages = "wal_autocheckpoint(4000)"

// Store is an open database. It implements core.Storage.
type Store struct {
	path    string
	db      *sql.DB
	writer  *conn
	writes  chan *queuedWrite
	readers chan *conn
	closing chan struct{}
	stopped chan struct{}
	close   func() error
	health  health
}

// Open opens the database at path, creating or migrating it as needed. A database from a newer wb
// is refused with core.Unsupported, and left untouched.
func Open(ctx context.Context, path string) (*Store, error) {
	path, err := filepath.Abs(path)
	if err == nil {
		err = createPrivately(path)
	}
	if err == nil {
		err = refuseForeign(ctx, path)
	}
	if err != nil {
		return nil, fmt.Errorf("open the database %s: %w", path, explained(err))
	}
	// As durable as fsync, and quicker, since it leaves out the file's times. Where it is refused, fsync stays.
	_, _ = sqlite.Fdatasync(true)
	db, err := sql.Open("sqlite", dsn(path, "rw", "journal_mode(WAL)", "synchronous(FULL)", checkpointPages, "foreign_keys(ON)", "temp_store(MEMORY)"))
	if err != nil {
		return nil, fmt.Errorf("open the database %s: %w", path, err)
	}
	s := &Store{
		path: path, db: db, writes: make(chan *queuedWrite), readers: make(chan *conn, readers),
		closing: make(chan struct{}), stopped: make(chan struct{}),
	}
	if err := s.connect(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("open the database %s: %w", path, explained(err)), s.disconnect(len(s.readers)))
	}
	s.close = sync.OnceValue(func() error {
		close(s.closing)
		<-s.stopped
		return s.disconnect(readers)
	})
	go s.commitLoop()
	return s, nil
}

// createPrivately fixes the file's mode, which SQLite then gives to its log too. It leaves an
// existing file unopened, since closing it would drop this process's locks on it.
func createPrivately(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func dsn(path, mode string, pragmas ...string) string {
	query := url.Values{"mode": {mode}, "_pragma": append([]string{"busy_timeout(10000)"}, pragmas...)}
	return (&url.URL{Scheme: "file", Path: path, RawQuery: query.Encode()}).String()
}

func (s *Store) connect(ctx context.Context) (err error) {
	if s.writer, err = newConn(ctx, s.db); err != nil {
		return err
	}
	if err := migrate(ctx, s.writer, s.path); err != nil {
		return err
	}
	for range readers {
		reader, err := newConn(ctx, s.db)
		if err != nil {
			return err
		}
		s.readers <- reader
		if err := reader.exec("PRAGMA query_only = ON"); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) disconnect(openReaders int) error {
	var err error
	for range openReaders {
		err = errors.Join(err, (<-s.readers).close())
	}
	if s.writer != nil {
		err = errors.Join(err, s.writer.close())
	}
	return errors.Join(err, s.db.Close())
}

// Close waits for the reads and writes that have begun, and refuses the rest.
func (s *Store) Close() error { return s.close() }

// Read runs fn on one snapshot.
func (s *Store) Read(ctx context.Context, fn func(core.Tables) error) (err error) {
	var c *conn
	select {
	case c = <-s.readers:
	case <-s.closing:
		return errClosed()
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { s.readers <- c; err = s.health.note(err) }()
	if err := c.exec("BEGIN"); err != nil {
		return err
	}
	defer func() {
		if ended := c.exec("ROLLBACK"); err == nil {
			err = ended
		}
	}()
	return fn(c.tables())
}

// FreeBytes is the room that an ordinary user has left on the database's disk.
func (s *Store) FreeBytes() (uint64, error) {
	var disk syscall.Statfs_t
	if err := syscall.Statfs(s.path, &disk); err != nil {
		return 0, fmt.Errorf("measure the disk of %s: %w", s.path, err)
	}
	return disk.Bavail * uint64(disk.Bsize), nil
}

func errClosed() error {
	return core.Errorf(core.Internal, "the server is stopping; try again once it is back")
}

func (c *conn) tables() core.Tables {
	return core.Tables{
		Tasks: tasks{c}, Versions: versions{c}, Sessions: sessions{c, readSessionColumns}, Messages: messages{c}, Events: events{c},
		Tokens: tokens{c}, Bridges: bridges{c}, Orders: orders{c}, Keys: keys{c}, Uploads: uploads{c}, Jobs: jobs{c},
		Notices: notices{c}, Rounds: rounds{c}, Decisions: decisions{c}, Incidents: incidents{c},
		Checks: checks{c}, Transfers: transfers{c}, Usage: usage{c}, Definitions: definitions{c},
		Dispatches: dispatches{c}, Runs: runs{c}, Pipelines: pipelines{c}, Schedules: schedules{c},
		Specs: specs{c}, Channels: channels{c}, Topics: topics{c},
	}
}
