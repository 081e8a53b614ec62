package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

const statementsKept = 400

// conn is one connection with its prepared statements. Its statements take no context: an
// interrupt would roll back the other writes of a batch.
type conn struct {
	sql        *sql.Conn
	statements map[string]*sql.Stmt
	// unindexed is what the open transaction will add to the search tables.
	unindexed []indexEntry
	// unmerged names the search tables that may have segments left to merge.
	unmerged map[string]bool
}

func newConn(ctx context.Context, db *sql.DB) (*conn, error) {
	c, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	return &conn{sql: c, statements: map[string]*sql.Stmt{}, unmerged: map[string]bool{}}, nil
}

func (c *conn) close() error { return errors.Join(c.forgetStatements(), c.sql.Close()) }

func (c *conn) forgetStatements() (err error) {
	for _, statement := range c.statements {
		err = errors.Join(err, statement.Close())
	}
	clear(c.statements)
	return err
}

func (c *conn) prepare(query string) (*sql.Stmt, error) {
	if statement := c.statements[query]; statement != nil {
		return statement, nil
	}
	if len(c.statements) == statementsKept {
		if err := c.forgetStatements(); err != nil {
			return nil, err
		}
	}
	statement, err := c.sql.PrepareContext(context.Background(), query)
	if err == nil {
		c.statements[query] = statement
	}
	return statement, err
}

func (c *conn) exec(query string, args ...any) error {
	_, err := c.insert(query, args...)
	return err
}

// insert runs a statement and gives the id of the last row inserted.
func (c *conn) insert(query string, args ...any) (int64, error) {
	statement, err := c.prepare(query)
	if err != nil {
		return 0, failed(query, err)
	}
	result, err := statement.ExecContext(context.Background(), args...)
	if err != nil {
		return 0, failed(query, err)
	}
	return result.LastInsertId()
}

// all reads every row of a query. fields says where in a T each column goes.
func all[T any](c *conn, fields func(*T) []any, query string, args ...any) ([]T, error) {
	statement, err := c.prepare(query)
	if err != nil {
		return nil, failed(query, err)
	}
	rows, err := statement.QueryContext(context.Background(), args...)
	if err != nil {
		return nil, failed(query, err)
	}
	defer func() { _ = rows.Close() }()
	items := []T{}
	for rows.Next() {
		items = append(items, *new(T))
		if err := rows.Scan(fields(&items[len(items)-1])...); err != nil {
			return nil, failed(query, err)
		}
	}
	return items, failed(query, rows.Err())
}

// one reads the first row of a query, or nil.
func one[T any](c *conn, fields func(*T) []any, query string, args ...any) (*T, error) {
	items, err := all(c, fields, query, args...)
	if len(items) == 0 {
		return nil, err
	}
	return &items[0], err
}

func itself[T any](value *T) []any { return []any{value} }

// scalar reads the one value of a query, or zero if it has no row.
func scalar[T any](c *conn, query string, args ...any) (value T, err error) {
	found, err := one(c, itself[T], query, args...)
	if found != nil {
		value = *found
	}
	return value, err
}

// numbers reads a query's one group_concat, which for many ids is far quicker than a row each.
func numbers(c *conn, query string, args ...any) ([]int64, error) {
	var list numberList
	_, err := one(c, func(*struct{}) []any { return []any{&list} }, query, args...)
	return list, err
}

func failed(query string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("database (%.30s): %w", query, err)
}
