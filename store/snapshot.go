package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Snapshot writes a whole, closed copy of the database to path, while writes go on. The file
// appears there only once it is complete and on disk.
func (s *Store) Snapshot(ctx context.Context, path string) error {
	if err := snapshot(ctx, s.path, path); err != nil {
		return fmt.Errorf("write the snapshot %s: %w", path, s.health.note(err))
	}
	return nil
}

func snapshot(ctx context.Context, from, to string) (err error) {
	partial, err := os.CreateTemp(filepath.Dir(to), ".snapshot-*")
	if err != nil {
		return err
	}
	defer func() {
		if err = errors.Join(err, partial.Close()); err != nil {
			_ = os.Remove(partial.Name())
		}
	}()
	err = readOnly(from, func(db *sql.DB) error {
		_, err := db.ExecContext(ctx, "VACUUM INTO ?", partial.Name())
		return err
	})
	if err != nil {
		return err
	}
	if err := partial.Sync(); err != nil {
		return err
	}
	if err := os.Rename(partial.Name(), to); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// Check reads all of the database or snapshot at path, and says what is wrong with it. It changes nothing.
func Check(ctx context.Context, path string) error {
	path, err := filepath.Abs(path)
	if err == nil {
		err = refuseForeign(ctx, path)
	}
	if showsDamage(err) {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	if err != nil {
		return fmt.Errorf("check %s: %w", path, explained(err))
	}
	return readOnly(path, func(db *sql.DB) error {
		var verdict string
		var format int
		const query = "SELECT group_concat(integrity_check, '; '), (SELECT user_version FROM pragma_user_version) FROM (SELECT * FROM pragma_integrity_check LIMIT 5)"
		if err := db.QueryRowContext(ctx, query).Scan(&verdict, &format); err != nil {
			return fmt.Errorf("%s is damaged: %w", path, err)
		}
		if verdict != "ok" {
			return fmt.Errorf("%s is damaged: %s", path, strings.ReplaceAll(verdict, "\n", " "))
		}
		if format == 0 {
			return fmt.Errorf("%s holds no workbench", path)
		}
		return nil
	})
}

func readOnly(path string, use func(*sql.DB) error) error {
	db, err := sql.Open("sqlite", dsn(path, "ro"))
	if err != nil {
		return err
	}
	return errors.Join(use(db), db.Close())
}
