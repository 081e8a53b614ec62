package store

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"wb/core"
)

// A batch is bounded so that its first write does not wait long for its last.
const largestBatch = 128

// restBeforeMerging is how long the writer must have had nothing to do before it tidies the search tables.
const restBeforeMerging = 250 * time.Millisecond

type queuedWrite struct {
	fn   func(core.Tables) error
	err  error
	done chan struct{}
}

// Write runs fn alone, and returns once its changes are on disk, or undone if it failed. ctx can
// only keep it from starting.
func (s *Store) Write(ctx context.Context, fn func(core.Tables) error) error {
	if err := s.health.refusal(); err != nil {
		return err
	}
	write := &queuedWrite{fn: fn, done: make(chan struct{})}
	select {
	case s.writes <- write:
		<-write.done
		return s.health.note(write.err)
	case <-s.closing:
		return errClosed()
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Store) commitLoop() {
	defer close(s.stopped)
	rest := time.NewTimer(restBeforeMerging)
	defer rest.Stop()
	for {
		select {
		case first := <-s.writes:
			batch, err := s.commitBatch(first)
			if err != nil {
				// SQLite may have rolled back already, as it does when the disk is full.
				_ = s.writer.exec("ROLLBACK")
			}
			for _, write := range batch {
				if err != nil {
					write.err = fmt.Errorf("nothing was saved: %w", err)
				}
				close(write.done)
			}
			rest.Reset(restBeforeMerging)
		case <-rest.C:
			// No write depends on a merge, so one that fails is left until its table is next written.
			if s.health.refusal() == nil && s.health.note(s.writer.mergeAtRest()) == nil && len(s.writer.unmerged) > 0 {
				rest.Reset(0)
			}
		case <-s.closing:
			return
		}
	}
}

// commitBatch takes the writes that are waiting, and pays one fsync for them all.
func (s *Store) commitBatch(first *queuedWrite) (batch []*queuedWrite, err error) {
	batch = []*queuedWrite{first}
	defer func() { s.writer.unindexed = nil }()
	if err := s.writer.exec("BEGIN IMMEDIATE"); err != nil {
		return batch, err
	}
	for i := 0; i < len(batch); i++ {
		if err := s.runAlone(batch[i]); err != nil {
			return batch, err
		}
		if len(batch) < largestBatch {
			select {
			case next := <-s.writes:
				batch = append(batch, next)
			default:
			}
		}
	}
	if err := s.writer.writeIndex(); err != nil {
		return batch, err
	}
	return batch, s.writer.exec("COMMIT")
}

// runAlone leaves the write's own failure in write.err, and returns one that spoils the batch.
func (s *Store) runAlone(write *queuedWrite) error {
	if err := s.writer.exec("SAVEPOINT one_write"); err != nil {
		return err
	}
	earlier := s.writer.unindexed
	if write.err = contained(func() error { return write.fn(s.writer.tables()) }); write.err != nil {
		s.writer.unindexed = earlier
		if s.writer.exec("ROLLBACK TO one_write") != nil {
			return write.err
		}
	}
	return s.writer.exec("RELEASE one_write")
}

// contained keeps one write's panic from taking the server down with it.
func contained(fn func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return fn()
}
