package store

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"wb/core"
)

// column ties a table's column to a field, so that reading and writing cannot drift apart.
type column struct {
	name string
	// field is a pointer, or a value that is both a sql.Scanner and a driver.Valuer.
	field any
}

type columns []column

func (cs columns) names() string {
	names := make([]string, len(cs))
	for i, c := range cs {
		names[i] = c.name
	}
	return strings.Join(names, ", ")
}

func (cs columns) fields() []any {
	fields := make([]any, len(cs))
	for i, c := range cs {
		fields[i] = c.field
	}
	return fields
}

func (cs columns) placeholders() string { return strings.Repeat(", ?", len(cs))[2:] }

func (c *conn) insertRow(table string, cs columns) (int64, error) {
	return c.insert("INSERT INTO "+table+" ("+cs.names()+") VALUES ("+cs.placeholders()+")", cs.fields()...)
}

func (c *conn) replaceRow(table string, cs columns) error {
	return c.exec("REPLACE INTO "+table+" ("+cs.names()+") VALUES ("+cs.placeholders()+")", cs.fields()...)
}

func (c *conn) updateRow(table string, cs columns, key column) error {
	return c.exec("UPDATE "+table+" SET ("+cs.names()+") = ("+cs.placeholders()+") WHERE "+key.name+" = ?", append(cs.fields(), key.field)...)
}

// folded is a name as it is compared. SQLite's own NOCASE knows only ASCII.
func folded(name string) string { return strings.ToLower(name) }

// millis stores a time as milliseconds since 1970, and the zero time as 0.
type millis struct{ time *time.Time }

func (m millis) Value() (driver.Value, error) {
	if m.time.IsZero() {
		return int64(0), nil
	}
	return m.time.UnixMilli(), nil
}

func (m millis) Scan(value any) error {
	if n, _ := value.(int64); n != 0 {
		*m.time = time.UnixMilli(n).UTC()
	}
	return nil
}

// factTime stores a fact that holds from the time when it happened.
type factTime struct{ fact *core.Fact }

func (f factTime) Value() (driver.Value, error) { return millis{&f.fact.At}.Value() }

func (f factTime) Scan(value any) error {
	err := millis{&f.fact.At}.Scan(value)
	f.fact.Holds = !f.fact.At.IsZero()
	return err
}

// asJSON stores what a pointer leads to as JSON text.
type asJSON struct{ pointer any }

func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.pointer)
	return string(text), err
}

func (j asJSON) Scan(value any) error {
	text, ok := value.(string)
	if value == nil || text == "null" {
		return nil
	}
	if !ok {
		return fmt.Errorf("found %T where JSON should be", value)
	}
	return json.Unmarshal([]byte(text), j.pointer)
}

// numberList reads whole numbers with commas between them, and NULL as none.
type numberList []int64

func (l *numberList) Scan(value any) error {
	text, ok := value.(string)
	if !ok {
		return nil
	}
	*l = make(numberList, 0, strings.Count(text, ",")+1)
	for digits := range strings.SplitSeq(text, ",") {
		n, err := strconv.ParseInt(digits, 10, 64)
		if err != nil {
			return err
		}
		*l = append(*l, n)
	}
	return nil
}

// shared reads a text that many rows repeat, and keeps one copy of it.
type shared struct {
	text *string
	seen map[string]string
}

func (s shared) Scan(value any) error {
	text, _ := value.(string)
	if s.seen[text] == "" {
		s.seen[text] = text
	}
	*s.text = s.seen[text]
	return nil
}

// earliest reads a query's one time.
func earliest(c *conn, query string) (at time.Time, err error) {
	_, err = all(c, func(*struct{}) []any { return []any{millis{&at}} }, query)
	return at, err
}

func namesOf[T any](columnsOf func(*T) columns) string { return columnsOf(new(T)).names() }

func fieldsOf[T any](columnsOf func(*T) columns) func(*T) []any {
	return func(item *T) []any { return columnsOf(item).fields() }
}

// idList writes ids as a JSON array of numbers, for json_each.
func idList[ID ~int64](ids []ID) string {
	numbers := make([]string, len(ids))
	for i, id := range ids {
		numbers[i] = strconv.FormatInt(int64(id), 10)
	}
	return "[" + strings.Join(numbers, ",") + "]"
}

func stampColumns(s *core.Stamp) columns {
	return columns{{"author", &s.By}, {"author_id", &s.ByID}, {"at", millis{&s.At}}}
}

// every reads the rows of a table that a WHERE clause keeps.
func every[T any](c *conn, table string, columnsOf func(*T) columns, clause string, args ...any) ([]T, error) {
	return all(c, fieldsOf(columnsOf), "SELECT "+namesOf(columnsOf)+" FROM "+table+" WHERE "+clause, args...)
}

// first reads the first such row, or nil.
func first[T any](c *conn, table string, columnsOf func(*T) columns, clause string, args ...any) (*T, error) {
	return one(c, fieldsOf(columnsOf), "SELECT "+namesOf(columnsOf)+" FROM "+table+" WHERE "+clause+" LIMIT 1", args...)
}
