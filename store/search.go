package store

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// searchable sets each character of a script without spaces apart, so that FTS5 indexes it as a
// word. A query for a word of any length, one or two characters too, is then a phrase.
func searchable(texts ...string) string {
	var words strings.Builder
	for _, text := range texts {
		for _, r := range norm.NFKC.String(text) {
			if r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) {
				words.WriteByte(' ')
				words.WriteRune(r)
				words.WriteByte(' ')
			} else if r == 0 {
				words.WriteByte(' ')
			} else {
				words.WriteRune(r)
			}
		}
		words.WriteByte('\n')
	}
	return words.String()
}

// matching keeps the rows that hold every term of what a person typed, each as the start of a
// word. Terms are quoted, so nothing typed is FTS5 syntax.
func (w *conditions) matching(idColumn, searchTable, typed string) {
	var phrases []string
	for term := range strings.FieldsSeq(typed) {
		if strings.ContainsFunc(term, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
			phrases = append(phrases, `"`+strings.ReplaceAll(searchable(term), `"`, `""`)+`"*`)
		}
	}
	w.when(len(phrases) > 0, idColumn+" IN (SELECT rowid FROM "+searchTable+"(?))", strings.Join(phrases, " "))
	w.when(len(phrases) == 0 && typed != "", "false")
}

func (c *conn) index(searchTable string, id int64, texts ...string) error {
	return c.exec("INSERT OR REPLACE INTO "+searchTable+" (rowid, words) VALUES (?, ?)", id, searchable(texts...))
}
