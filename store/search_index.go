package store

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// mostPagesMerged bounds what one commit spends on merging a search table's segments.
const mostPagesMerged = 64

// indexEntry is the text of one row of a search table. With no texts it removes the row.
type indexEntry struct {
	searchTable string
	id          int64
	texts       []string
}

// index makes texts searchable when the transaction commits, and no sooner. FTS5 writes out a
// segment at each savepoint and at each statement that has a trigger, so rows that went in one by
// one would cost a segment each, and the merging of them all.
func (c *conn) index(searchTable string, id int64, texts ...string) {
	c.unindexed = append(c.unindexed, indexEntry{searchTable, id, texts})
}

// writeIndex stores the last entry for each row, in the order of their ids, which FTS5 needs to keep them in one segment.
func (c *conn) writeIndex() error {
	order := func(a, b indexEntry) int {
		return cmp.Or(cmp.Compare(a.searchTable, b.searchTable), cmp.Compare(a.id, b.id))
	}
	entries := c.unindexed
	slices.SortStableFunc(entries, order)
	written := map[string]int{}
	for i, entry := range entries {
		var err error
		words := searchable(entry.texts...)
		written[entry.searchTable] += len(words)
		switch {
		case i+1 < len(entries) && order(entry, entries[i+1]) == 0:
		case len(entry.texts) == 0:
			err = c.exec("DELETE FROM "+entry.searchTable+" WHERE rowid = ?", entry.id)
		default:
			err = c.exec("INSERT OR REPLACE INTO "+entry.searchTable+" (rowid, words) VALUES (?, ?)", entry.id, words)
		}
		if err != nil {
			return err
		}
	}
	for searchTable, bytes := range written {
		// A row is merged about four times in its life, and a page indexes some 8 KiB of text.
		if err := c.merge(searchTable, min(1+bytes/2048, mostPagesMerged)); err != nil {
			return err
		}
		c.unmerged[searchTable] = true
	}
	return nil
}

func (c *conn) merge(searchTable string, pages int) error {
	return c.exec("INSERT INTO "+searchTable+" ("+searchTable+", rank) VALUES ('merge', ?)", pages)
}

// mergeAtRest takes one step of the merging that commits left undone, as an import does. Otherwise
// the next burst of writes would pay for it. Each step is a transaction of its own.
func (c *conn) mergeAtRest() error {
	for searchTable := range c.unmerged {
		delete(c.unmerged, searchTable)
		before, err := scalar[int64](c, "SELECT total_changes()")
		if err != nil {
			return err
		}
		if err := c.merge(searchTable, mostPagesMerged); err != nil {
			return err
		}
		// FTS5 counts the command itself as a change, even if it found nothing to merge.
		after, err := scalar[int64](c, "SELECT total_changes()")
		if after-before > 1 {
			c.unmerged[searchTable] = true
		}
		return err
	}
	return nil
}

// searchable sets each character of a script without spaces apart, so that FTS5 indexes it as a
// word. A query for a word of any length, one or two characters too, is then a phrase.
func searchable(texts ...string) string {
	var words strings.Builder
	for _, text := range texts {
		words.Grow(len(text) + 1)
		for _, r := range norm.NFKC.String(text) {
			if standsAlone(r) {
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

func standsAlone(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}
