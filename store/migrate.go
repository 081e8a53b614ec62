package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"wb/core"
)

// applicationID marks a file as wb's: "wbdb".
const applicationID = 0x77626462

// The nth file by name takes the database to format n. A released file never changes.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

func migrations() ([]string, error) { return fs.Glob(migrationFiles, "migrations/*.sql") }

// refuseForeign looks through a read-only connection, so that what it refuses is not even checkpointed.
func refuseForeign(ctx context.Context, path string) error {
	known, err := migrations()
	if err != nil {
		return err
	}
	var format, application, tables int
	const query = `SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version, pragma_application_id`
	err = readOnly(path, func(db *sql.DB) error { return db.QueryRowContext(ctx, query).Scan(&format, &application, &tables) })
	if err != nil {
		return err
	}
	if format > len(known) {
		return core.Errorf(core.Unsupported, "the database %s is from a newer wb (format %d; this one knows up to %d) and was left untouched; upgrade wb", path, format, len(known))
	}
	if application != applicationID && tables > 0 {
		return core.Errorf(core.Unsupported, "%s is another program's database and was left untouched; give wb a data directory of its own", path)
	}
	return nil
}

// migrate applies each missing migration in a transaction of its own, having first kept a
// snapshot of the old format beside the database.
func migrate(ctx context.Context, c *conn, path string) error {
	names, err := migrations()
	if err != nil {
		return err
	}
	format, err := scalar[int](c, "PRAGMA user_version")
	if err != nil {
		return err
	}
	if format > 0 && format < len(names) {
		if err := snapshot(ctx, path, fmt.Sprintf("%s.format-%d", path, format)); err != nil {
			return fmt.Errorf("keep a snapshot before migrating: %w", err)
		}
	}
	for ; format < len(names); format++ {
		script, err := migrationFiles.ReadFile(names[format])
		if err != nil {
			return err
		}
		whole := fmt.Sprintf("BEGIN IMMEDIATE;\n%s\nPRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT;", script, applicationID, format+1)
		if _, err := c.sql.ExecContext(ctx, whole); err != nil {
			return fmt.Errorf("migrate to format %d: %w", format+1, err)
		}
	}
	return nil
}
