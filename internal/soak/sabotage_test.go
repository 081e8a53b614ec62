package soak

import (
	"bytes"
	"database/sql"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// testEachCheckCanFail spoils copies of a sound run's evidence, each in one way.
func testEachCheckCanFail(t *testing.T, sound evidence) {
	const (
		aReport  = `(SELECT min(id) FROM task_records WHERE kind = 'reported')`
		anAnswer = `(SELECT min(id) FROM messages WHERE status = 'answered' AND author = 'owner')`
	)
	c := sound.open(t)
	answered := slices.Collect(maps.Keys(c.marks(`SELECT text FROM messages WHERE id = ` + anAnswer)))[0]
	change := func(statement string) func(*testing.T, *evidence) {
		return func(t *testing.T, e *evidence) {
			db, err := sql.Open("sqlite", e.database)
			must(t, err)
			_, err = db.Exec(statement)
			must(t, err)
			must(t, db.Close())
		}
	}
	whole := filepath.Join(t.TempDir(), "wb.db")
	_, err := c.db.Exec("VACUUM INTO ?", whole)
	must(t, err)
	pages, err := os.ReadFile(whole)
	must(t, err)

	for _, sabotage := range []struct {
		finding string
		spoil   func(*testing.T, *evidence)
	}{
		{"is not sound", func(t *testing.T, e *evidence) {
			must(t, os.WriteFile(e.database, slices.Concat(pages[:len(pages)/2], bytes.Repeat([]byte{0xff}, len(pages)/2)), 0o600))
		}},
		{"refers to none", change(`INSERT INTO task_needs VALUES (1, 999999999)`)},
		{"totals are wrong", change(`UPDATE task_counts SET count = count + 1`)},
		{"count of prerequisites is wrong", change(`UPDATE tasks SET status = 'todo', unmet = 1 WHERE id = 1`)},
		{"history and events disagree", change(`UPDATE events SET kind = 'other' WHERE kind = 'task.claimed' AND task = 1`)},
		{"left unfinished", change(`UPDATE tasks SET status = 'done' WHERE id = (SELECT max(id) FROM tasks)`)},
		{"acknowledged and is lost", change(`UPDATE task_records SET text = '' WHERE id = ` + aReport)},
		{"stored 2 times", change(`UPDATE task_records SET text = text || ' ' || text WHERE id = ` + aReport)},
		{"nobody wrote it", change(`UPDATE tasks SET title = 'mark-stray' WHERE id = 1`)},
		{"began 2 turns", func(_ *testing.T, e *evidence) { e.turns[answered] = 2 }},
		{"ran 2 times", func(_ *testing.T, e *evidence) { e.commands[answered] = 2 }},
		{"never saw it", func(_ *testing.T, e *evidence) { delete(e.turns, answered) }},
		{"without the model's reply", change(`UPDATE messages SET reply = '' WHERE id = ` + anAnswer)},
		{"does not say why", change(`UPDATE messages SET status = 'failed' WHERE id = ` + anAnswer)},
		{"has a gap", change(`DELETE FROM events WHERE seq = 2`)},
		{"events, and the log has", func(_ *testing.T, e *evidence) { e.streams[0] = slices.Concat(e.streams[0], e.streams[0]) }},
		{"where the log has", func(_ *testing.T, e *evidence) { e.streams[0] = slices.Delete(slices.Clone(e.streams[0]), 1, 2) }},
	} {
		t.Run(sabotage.finding, func(t *testing.T) {
			e := sound
			e.database, e.turns, e.commands, e.streams = filepath.Join(t.TempDir(), "wb.db"), maps.Clone(e.turns), maps.Clone(e.commands), slices.Clone(e.streams)
			must(t, os.WriteFile(e.database, pages, 0o600))
			sabotage.spoil(t, &e)
			if findings := e.check(t); !slices.ContainsFunc(findings, func(finding string) bool { return strings.Contains(finding, sabotage.finding) }) {
				t.Errorf("the checker found %.500q, want %q", findings, sabotage.finding)
			}
		})
	}
}
