package store

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"wb/core"
)

// Each word that a term starts costs a look-up, so past this many the term is left to FTS5.
const mostCompletions = 48

// search finds the rows that hold every term of what a person typed, each as the start of a word.
type search struct {
	searchTable, typed string
	// wordTable, if set, lists the words of a large searchTable.
	wordTable string
	// key is the column that holds a match's id.
	key string
	// Matches come in the order of their ids, and those up to above are left out.
	descending bool
	above      int64
	// within, if set, selects in order the only ids that may match. Merging them with the matches
	// is far cheaper than reading each match's row.
	within     string
	withinArgs []any
}

// query quotes each term, so nothing typed is FTS5 syntax. With no word in it, it matches nothing.
func (s search) query(c *conn) (string, error) {
	var phrases []string
	for term := range strings.FieldsSeq(s.typed) {
		if strings.ContainsFunc(term, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
			phrase, err := s.phrase(c, strings.TrimSpace(searchable(term)))
			if err != nil {
				return "", err
			}
			phrases = append(phrases, phrase)
		}
	}
	if phrases == nil {
		return `""`, nil
	}
	return strings.Join(phrases, " AND "), nil
}

// phrase asks for whole words where it can. FTS5 gives their rows as they are needed, but gathers
// all the rows of a prefix before it gives the first.
func (s search) phrase(c *conn, term string) (string, error) {
	quoted := `"` + strings.ReplaceAll(term, `"`, `""`) + `"`
	if last, _ := utf8.DecodeLastRuneInString(term); standsAlone(last) && unicode.IsLetter(last) {
		return quoted, nil
	}
	if s.wordTable == "" || !isPlainWord(term) {
		return quoted + "*", nil
	}
	var words []string
	prefix := strings.ToLower(term)
	for from := prefix; len(words) < mostCompletions; from = words[len(words)-1] + " " {
		word, err := scalar[string](c, "SELECT term FROM "+s.wordTable+" WHERE term >= ? LIMIT 1", from)
		if err != nil {
			return "", err
		}
		if !strings.HasPrefix(word, prefix) && words != nil {
			return `("` + strings.Join(words, `" OR "`) + `")`, nil
		}
		if !strings.HasPrefix(word, prefix) || !isPlainWord(word) {
			break
		}
		words = append(words, word)
	}
	return quoted + "*", nil
}

// isPlainWord reports whether FTS5 takes text as one word, and changes nothing but its case.
func isPlainWord(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// ids gives the matches of a query that follow after, or with 0 the first, and that where keeps.
// It stops at limit, unless that is negative.
func (s search) ids(c *conn, query, table string, where conditions, after int64, limit int) ([]int64, error) {
	above, below, order := max(s.above, after), int64(math.MaxInt64), " ORDER BY 1"
	if s.descending {
		if above, order = s.above, " ORDER BY 1 DESC"; after != 0 {
			below = after
		}
	}
	matches := "SELECT rowid AS found FROM " + s.searchTable + "(?) WHERE rowid > ? AND rowid < ?"
	if s.within != "" {
		// The older part of a workbench is often closed throughout, and FTS5 can skip it.
		lowest, err := scalar[int64](c, s.within+" ORDER BY 1 LIMIT 1", s.withinArgs...)
		if lowest == 0 {
			return nil, err
		}
		above = max(above, lowest-1)
		matches = s.within + " INTERSECT " + matches
	}
	// The inner LIMIT makes SQLite keep that order, and hand the matches over one by one.
	from := "(" + matches + order + " LIMIT -1)"
	if len(where.clauses) > 0 {
		from += " CROSS JOIN " + table + " ON " + s.key + " = found" + where.String()
	}
	return numbers(c, "SELECT group_concat(found) FROM (SELECT found FROM "+from+limitClause+")",
		slices.Concat(s.withinArgs, []any{query, above, below}, where.args, []any{limit})...)
}

// searchPage is page for the rows that a search finds. One pass gives the first page and the total.
func (l listing[T]) searchPage(c *conn, s search, window core.Window) (list core.List[T], err error) {
	query, err := s.query(c)
	if err != nil {
		return list, err
	}
	wanted, counted := rowsToRead(window), -1
	if wanted > 0 {
		counted = max(countLimit+1, wanted)
	}
	first, err := s.ids(c, query, l.table, l.where, 0, counted)
	shown := first
	if err == nil && window.After != 0 {
		shown, err = s.ids(c, query, l.table, l.where, window.After, wanted)
	}
	if err != nil {
		return list, err
	}
	if wanted > 0 {
		shown = shown[:min(wanted, len(shown))]
	}
	l.where, l.total = conditions{}, func() (int, error) { return len(first), nil }
	l.where.when(true, s.key+" IN (SELECT value FROM json_each(?))", idList(shown))
	list, err = l.page(c, window)
	most := max(countLimit, len(list.Items))
	list.Total, list.TotalCapped = min(list.Total, most), list.Total > most
	return list, err
}
