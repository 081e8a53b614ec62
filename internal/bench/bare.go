package main

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"path/filepath"

	"modernc.org/sqlite"

	"wb/core"
)

// bareWrite is a task and its event, on their way into tables that have no index.
type bareWrite struct {
	task core.Task
	done chan error
}

// bareInserts is the baseline of the writes: the same driver, durability and group commit as wb,
// with no HTTP, rules, indexes, search, history or idempotency.
func bareInserts(ctx context.Context, dir string) (_ load, err error) {
	_, _ = sqlite.Fdatasync(true)
	db, err := sql.Open("sqlite", "file:"+filepath.Join(dir, "bare.db")+"?_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=wal_autocheckpoint(4000)")
	if err != nil {
		return load{}, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	db.SetMaxOpenConns(1)
	if _, err := db.Exec("CREATE TABLE tasks (id INTEGER PRIMARY KEY, title, body); CREATE TABLE events (seq INTEGER PRIMARY KEY, summary)"); err != nil {
		return load{}, err
	}
	queue := make(chan bareWrite, writers)
	defer close(queue)
	go func() {
		for first := range queue {
			batch := []bareWrite{first}
			for len(queue) > 0 {
				batch = append(batch, <-queue)
			}
			err := commitBare(db, batch)
			for _, write := range batch {
				write.done <- err
			}
		}
	}()
	return underLoad(ctx, func(_ int, task core.Task) error {
		write := bareWrite{task, make(chan error, 1)}
		queue <- write
		return <-write.done
	})
}

func commitBare(db *sql.DB, batch []bareWrite) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	addTask, taskErr := tx.Prepare("INSERT INTO tasks (title, body) VALUES (?, ?)")
	addEvent, eventErr := tx.Prepare("INSERT INTO events (summary) VALUES (?)")
	for i := 0; cmp.Or(taskErr, eventErr) == nil && i < len(batch); i++ {
		_, taskErr = addTask.Exec(batch[i].task.Title, batch[i].task.Body)
		_, eventErr = addEvent.Exec(batch[i].task.Title)
	}
	if err := cmp.Or(taskErr, eventErr); err != nil {
		return err
	}
	return tx.Commit()
}
