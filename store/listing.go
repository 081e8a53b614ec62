package store

import (
	"slices"
	"strconv"
	"strings"

	"wb/core"
)

// A total that no counter holds is counted this far.
const countLimit = 1000

// SQLite plans for the value of a bare LIMIT ?, and so compiles its statement again at each use.
const limitClause = " LIMIT ? + 0"

// conditions is a WHERE clause in the making.
type conditions struct {
	clauses []string
	args    []any
}

// when adds a clause if it is wanted.
func (w *conditions) when(wanted bool, clause string, args ...any) {
	if wanted {
		w.clauses, w.args = append(w.clauses, clause), append(w.args, args...)
	}
}

func (w *conditions) String() string {
	if len(w.clauses) == 0 {
		return ""
	}
	return " WHERE " + strings.Join(w.clauses, " AND ")
}

// among adds that a column holds one of some values, if any are given.
func among[T ~string](w *conditions, column string, values []T) {
	values = slices.Compact(slices.Sorted(slices.Values(values)))
	args := make([]any, len(values))
	for i, value := range values {
		args[i] = string(value)
	}
	w.when(len(values) > 0, column+" IN ("+strings.TrimPrefix(strings.Repeat(", ?", len(values)), ", ")+")", args...)
}

// listing is a list that is read a page at a time.
type listing[T any] struct {
	table, columns string
	fields         func(*T) []any
	where          conditions
	order          string
	// after is the clause that keeps what follows the position ?1, and position is an item's.
	after    string
	position func(*T) int64
	// total gives the count from a counter. If it is nil, rows are counted.
	total func() (int, error)
}

func listingByID[T any](table string, columnsOf func(*T) columns, newestFirst bool, id func(*T) int64) listing[T] {
	l := listing[T]{table: table, columns: namesOf(columnsOf), fields: fieldsOf(columnsOf), order: "id", after: "id > ?1", position: id}
	if newestFirst {
		l.order, l.after = "id DESC", "id < ?1"
	}
	return l
}

// rowsToRead is one more than a page holds, to learn whether another follows, or -1 for all.
func rowsToRead(window core.Window) int {
	if window.Limit <= 0 {
		return -1
	}
	return min(window.Limit, 1<<30) + 1
}

func (l listing[T]) page(c *conn, window core.Window) (list core.List[T], err error) {
	var where conditions
	where.when(window.After != 0, l.after, window.After)
	where.clauses, where.args = append(where.clauses, l.where.clauses...), append(where.args, l.where.args...)
	limit := rowsToRead(window)
	query := "SELECT " + l.columns + " FROM " + l.table + where.String() + " ORDER BY " + l.order + limitClause
	if list.Items, err = all(c, l.fields, query, append(where.args, limit)...); err != nil {
		return list, err
	}
	if len(list.Items) == limit {
		list.Items = list.Items[:limit-1]
		list.Next = strconv.FormatInt(l.position(&list.Items[limit-2]), 10)
	}
	switch {
	case list.Next == "" && window.After == 0:
		list.Total = len(list.Items)
	case l.total != nil:
		list.Total, err = l.total()
	default:
		most := max(countLimit, len(list.Items))
		list.Total, err = scalar[int](c, "SELECT count(*) FROM (SELECT 1 FROM "+l.table+l.where.String()+limitClause+")", append(l.where.args, most+1)...)
		list.Total, list.TotalCapped = min(list.Total, most), list.Total > most
	}
	return list, err
}
