package soak

import (
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"wb/core"
	"wb/store"
)

// evidence is what a run leaves: the database, and what was seen outside wb.
type evidence struct {
	database string
	// writes says of each mark whether its write was acknowledged.
	writes   map[string]bool
	repeated int
	// turns counts how often the model began a turn with a mark, and commands how often its command ran.
	turns, commands map[string]int
	streams         [][]core.Event
}

// checker reads the database with SQL of its own, so that it shares no fault with wb's queries.
type checker struct {
	evidence
	t        *testing.T
	db       *sql.DB
	findings []string
}

func (e evidence) open(t *testing.T) *checker {
	db, err := sql.Open("sqlite", "file:"+e.database+"?mode=ro")
	must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return &checker{evidence: e, t: t, db: db}
}

// check gives the first of the things that are wrong.
func (e evidence) check(t *testing.T) []string {
	if err := store.Check(t.Context(), e.database); err != nil {
		return []string{"the database is not sound: " + err.Error()}
	}
	c := e.open(t)
	c.checkDatabase()
	c.checkWrites()
	c.checkMessages()
	c.checkStreams()
	return c.findings[:min(len(c.findings), 40)]
}

func (c *checker) find(format string, args ...any) {
	c.findings = append(c.findings, fmt.Sprintf(format, args...))
}

// texts gives the one column of a query.
func (c *checker) texts(query string) (texts []string) {
	rows, err := c.db.Query(query)
	must(c.t, err)
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		var text string
		must(c.t, rows.Scan(&text))
		texts = append(texts, text)
	}
	must(c.t, rows.Err())
	return texts
}

// marks counts the marks in a query's texts.
func (c *checker) marks(query string) map[string]int {
	pattern, counts := regexp.MustCompile(`mark-[\w-]+`), map[string]int{}
	for _, text := range c.texts(query) {
		for _, mark := range pattern.FindAllString(text, -1) {
			counts[mark]++
		}
	}
	return counts
}

func (c *checker) checkDatabase() {
	for complaint, query := range map[string]string{
		"a row refers to none, in": `SELECT DISTINCT "table" FROM pragma_foreign_key_check`,
		"the totals are wrong for": `SELECT status FROM (SELECT status, 1 AS count FROM tasks UNION ALL SELECT status, -count FROM task_counts) GROUP BY status HAVING sum(count) != 0`,
		"the count of prerequisites is wrong for task": `SELECT id FROM tasks WHERE status = 'todo' AND unmet !=
			(SELECT count(*) FROM task_needs JOIN tasks needed ON needed.id = needs WHERE task = tasks.id AND needed.status != 'accepted')`,
		"history and events disagree on task": `SELECT task FROM (SELECT task, 'task.' || kind AS kind, 1 AS count FROM task_records
			UNION ALL SELECT task, kind, -1 FROM events WHERE kind IN (SELECT 'task.' || kind FROM task_records)) GROUP BY task, kind HAVING sum(count) != 0`,
		"a client's task was left unfinished:": `SELECT id FROM tasks WHERE title LIKE 'mark-%' AND (status != 'accepted' OR attempt != 1)`,
	} {
		for _, subject := range c.texts(query) {
			c.find("%s %s", complaint, subject)
		}
	}
}

func (c *checker) checkWrites() {
	stored := c.marks(`SELECT title FROM tasks UNION ALL SELECT text FROM task_records UNION ALL SELECT text FROM messages WHERE author = 'owner'`)
	for mark, acknowledged := range c.writes {
		if acknowledged && stored[mark] == 0 {
			c.find("%s was acknowledged and is lost", mark)
		}
	}
	for mark, copies := range stored {
		if _, tried := c.writes[mark]; !tried {
			c.find("%s is stored, and nobody wrote it", mark)
		} else if copies > 1 {
			c.find("%s is stored %d times", mark, copies)
		}
	}
}

func (c *checker) checkMessages() {
	answered := c.marks(`SELECT text FROM messages WHERE status = 'answered' AND author = 'owner'`)
	replies := c.marks(`SELECT reply FROM messages WHERE status = 'answered' AND author = 'owner' AND instr(text, replace(reply, 'Recorded ', 'Record ') || ' on ')`)
	for mark, turns := range c.turns {
		if turns > 1 {
			c.find("the model began %d turns with %s", turns, mark)
		}
	}
	for mark, runs := range c.commands {
		if runs > 1 {
			c.find("the command of %s ran %d times", mark, runs)
		}
	}
	for mark := range answered {
		if c.turns[mark] == 0 {
			c.find("%s is answered, and the model never saw it", mark)
		} else if replies[mark] != 1 {
			c.find("%s is answered without the model's reply", mark)
		}
	}
	for _, id := range c.texts(`SELECT id FROM messages WHERE status != 'answered' AND why = '' AND author = 'owner'`) {
		c.find("M-%s is not answered, and does not say why", id)
	}
}

func (c *checker) checkStreams() {
	stored := c.texts(`SELECT concat_ws(' ', seq, at, kind || ' ' || subject || ' ' || summary) FROM events ORDER BY seq`)
	if last := c.texts(`SELECT max(seq) FROM events`)[0]; last != fmt.Sprint(len(stored)) {
		c.find("the log has a gap: %d events, and the last is %s", len(stored), last)
		return
	}
	for follower, events := range c.streams {
		if len(events) > len(stored) {
			c.find("follower %d saw %d events, and the log has %d", follower, len(events), len(stored))
			continue
		}
		for i, e := range events {
			if seen := fmt.Sprintf("%d %d %s %s %s", e.Seq, e.At.UnixMilli(), e.Kind, e.Subject, e.Summary); seen != stored[i] {
				c.find("follower %d saw %q where the log has %q", follower, seen, stored[i])
				break
			}
		}
	}
}

func (e evidence) summary(t *testing.T) string {
	c := e.open(t)
	acknowledged := 0
	for _, is := range e.writes {
		if is {
			acknowledged++
		}
	}
	messages := c.texts(`SELECT count(*) || ' ' || status FROM messages WHERE author = 'owner' GROUP BY status`)
	return fmt.Sprintf("writes: %d acknowledged, %d abandoned, %d sent again\nmessages: %q; %d reached the model, %d ran their command; %s wake-ups\nnotices: %q\nevents: %d, for each of %d followers",
		acknowledged, len(e.writes)-acknowledged, e.repeated, messages, len(e.turns), len(e.commands),
		c.texts(`SELECT count(*) FROM messages WHERE author != 'owner'`)[0],
		c.texts(`SELECT count(*) || ' ' || kind || ' ' || status FROM notices GROUP BY kind, status`),
		len(slices.MinFunc(e.streams, func(a, b []core.Event) int { return len(a) - len(b) })), len(e.streams))
}
