package core_test

import (
	"database/sql"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"wb/core"
	"wb/internal/testbench"
)

var (
	simulationRuns = flag.Int("simulation.runs", 200, "how many seeds the simulation runs")
	simulationFrom = flag.Int("simulation.from", 0, "the simulation's first seed")
)

const (
	simulationSteps = 30
	// Two agents that always answer each other take 16 turns, and a run causes far fewer than the rest.
	mostTurns = 150
)

// simulation is one seeded run. It plays the person, the agents and a bridge on a bad link, and
// judges only by what the models were sent and by what the person can see.
type simulation struct {
	*world
	random   *rand.Rand
	log      []string
	sessions []core.Session
	tasks    []core.Task
	words    []*word
	mark     *regexp.Regexp
	// turns holds the bridge's unfinished turns, and ended the results that it may post again.
	turns []*simulatedTurn
	ended []core.OrderResult
	known map[string]bool
	// chatty agents answer every message of a peer.
	chatty bool
}

// word is something said that must arrive. Its text holds a mark, such as #7#, by which it is followed.
type word struct {
	author core.SessionID
	// owed reports whether it still matters.
	owed func() bool
	// toMany is set on an incident and an urgent escalation, of which a higher level gets a notice of its own.
	toMany bool
	// taken lists the sessions whose wake-up held it and ended well, and glimpsed those where it did not.
	taken, glimpsed map[core.SessionID]bool
}

func TestASeededSimulationLosesNothingRepeatsNothingAndComesToRest(t *testing.T) {
	t.Parallel()
	const workers = 4
	for worker := range workers {
		t.Run(fmt.Sprint(worker), func(t *testing.T) {
			w := newWorld(t)
			empty := w.emptier()
			mark := regexp.MustCompile(`#\d+#`)
			for seed := *simulationFrom + worker; seed < *simulationFrom+*simulationRuns && !t.Failed(); seed += workers {
				empty()
				s := &simulation{world: w, random: rand.New(rand.NewPCG(uint64(seed), 0)), known: map[string]bool{}, mark: mark}
				s.run(seed)
			}
		})
	}
}

// emptier gives a function that starts the world afresh in the same file, which keeps its prepared statements.
func (w *world) emptier() func() {
	db, err := sql.Open("sqlite", "file:"+w.path+"?_pragma=busy_timeout(10000)&_pragma=synchronous(OFF)")
	w.ok(err)
	w.t.Cleanup(func() { w.ok(db.Close()) })
	var script string
	w.ok(db.QueryRowContext(w.ctx, `SELECT group_concat(iif(type = 'table', 'DELETE FROM ' || name, printf('INSERT INTO %s(%s) VALUES (''delete-all'')', name, name)), ';')
		FROM pragma_table_list WHERE type IN ('table', 'virtual') AND name NOT LIKE 'sqlite%' AND name NOT IN ('workbench', 'tokens', 'event_words')`).Scan(&script))
	return func() {
		_, err := db.ExecContext(w.ctx, "BEGIN; UPDATE workbench SET paused = 0;"+script+"; COMMIT")
		w.ok(err)
		w.clock = testbench.NewClock()
		w.restart()
	}
}

func (s *simulation) run(seed int) {
	finished := false
	defer func() {
		if !finished {
			s.t.Errorf("run it again with -simulation.from=%d -simulation.runs=1; its steps were:\n%s", seed, strings.Join(s.log, "\n"))
		}
	}()
	s.connect()
	s.chatty = s.chance(8)
	for _, role := range []core.Role{core.RoleController, core.RoleDeputy, core.RoleExecutor, core.RoleExecutor} {
		if role == core.RoleExecutor || !s.chance(8) {
			s.hire(role)
		}
	}
	for range simulationSteps {
		s.step()
		s.listen()
	}
	s.comeToRest()
	s.checkNothingIsLost()
	finished = true
}

func (s *simulation) chance(oneIn int) bool { return s.random.IntN(oneIn) == 0 }

func pick[T any](s *simulation, from ...T) T { return from[s.random.IntN(len(from))] }

func (s *simulation) did(format string, args ...any) {
	s.log = append(s.log, fmt.Sprintf(format, args...))
}

// comeToRest mends every fault, and then demands that the turns end and stay ended.
func (s *simulation) comeToRest() {
	s.did("mend")
	s.reconnect()
	do(s.world, s.Notices.Resume, s.owner, core.PauseScope{})
	// A session that failed three wake-ups is tried again only after a good turn.
	for _, session := range do(s.world, s.Sessions.List, s.owner, core.SessionList{}).Items {
		if session.Notices > 0 && session.WakeFailures >= 3 {
			s.send(session.Name, "are you back?")
		}
	}
	turns := 0
	// What is still to come is a back-off, a nudge, an ETA, an expiry, a stale claim or an incident's rise.
	for rest := s.clock.Now().Add(24 * time.Hour); ; {
		for s.listen(); len(s.turns) > 0; s.listen() {
			if turns++; turns > mostTurns || s.clock.Now().After(rest) {
				s.t.Fatalf("a loop: turn %d, at %s, with no word from the person", turns, s.clock.Now())
			}
			s.end(s.turns[0], core.OrderResult{Outcome: core.OrderDone})
		}
		next, err := s.RunDue(s.ctx)
		s.ok(err)
		if s.listen(); next.IsZero() && len(s.turns) == 0 {
			return
		}
		if next.After(rest) {
			s.t.Fatalf("a loop: the timer still has work at %s", next)
		}
		if len(s.turns) == 0 {
			s.clock.Advance(max(0, next.Sub(s.clock.Now())))
		}
	}
}

func (s *simulation) checkNothingIsLost() {
	var shown strings.Builder
	for _, n := range do(s.world, s.Notices.List, s.owner, core.NoticeList{To: core.OwnerName, Page: core.Page{Limit: new(0)}}).Items {
		shown.WriteString(n.Text)
	}
	for i, w := range s.words {
		if w != nil && len(w.taken) == 0 && !strings.Contains(shown.String(), fmt.Sprintf("#%d#", i)) && w.owed() {
			s.t.Fatalf("lost: #%d# reached no model in a turn that ended well, and is not before the person", i)
		}
	}
}
