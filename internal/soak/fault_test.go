package soak

import (
	"fmt"
	"math/rand/v2"
	"time"
)

type faultKind int

const (
	killServer faultKind = iota
	killBridge
	cutLink
	loseAnswers
	delayLink
)

// A cue is the progress that a fault waits for. So work goes on between faults on any machine, and
// a run that stalls fails.
type cue int

const (
	someWrites cue = iota
	// The model has been sent a message, or is giving its last words on one.
	turnBegins
	turnEnds
)

type fault struct {
	kind faultKind
	cue  cue
	// writes is how many must first be acknowledged, and lag is the time from the cue to the fault.
	writes int64
	lag    time.Duration
	// length is how long the process stays dead or the link stays bad.
	length time.Duration
}

// planFaults gives the kills, half to each process, and a fault of the link for every two.
func planFaults(random *rand.Rand, kills int) []fault {
	var faults []fault
	add := func(kind faultKind, cues ...cue) {
		faults = append(faults, fault{
			kind: kind, cue: cues[random.IntN(len(cues))], writes: 1 + random.Int64N(2*clients),
			lag: upTo(random, 150*time.Millisecond), length: upTo(random, 400*time.Millisecond),
		})
	}
	for i := range kills / 2 {
		add(killServer, someWrites, someWrites, turnBegins, turnEnds)
		add(killBridge, someWrites, turnBegins, turnEnds)
		add(cutLink+faultKind(i%3), someWrites, someWrites, turnBegins, turnEnds)
	}
	random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	return faults
}

func upTo(random *rand.Rand, most time.Duration) time.Duration {
	return time.Duration(random.Int64N(int64(most)))
}

// inflict returns once the last fault is over and the agents have worked again, and says what it did.
func (s *site) inflict(faults []fault) string {
	counts := map[faultKind]int{}
	for _, f := range faults {
		s.awaitCue(f)
		time.Sleep(f.lag)
		s.strike(f)
		counts[f.kind]++
	}
	s.wire.delay.Store(0)
	s.awaitCue(fault{cue: turnBegins})
	s.awaitCue(fault{cue: turnEnds})
	return fmt.Sprintf("faults: %d kills of the server, %d of the bridge; the link cut %d times, delayed %d times, and %d times deaf, which lost %d answers",
		counts[killServer], counts[killBridge], counts[cutLink], counts[delayLink], counts[loseAnswers], s.wire.lostAnswers.Load())
}

func (s *site) awaitCue(f fault) {
	writes := s.ledger.acknowledged.Load() + f.writes
	s.await("the clients' next writes", func() bool { return s.ledger.acknowledged.Load() >= writes })
	if f.cue == someWrites {
		return
	}
	turns := &s.ledger.turnsBegun
	if f.cue == turnEnds {
		turns = &s.ledger.turnsEnding
	}
	before := turns.Load()
	s.await("an agent's next turn", func() bool { return turns.Load() > before })
}

// strike leaves a delay in place until after the next fault, so that the two overlap.
func (s *site) strike(f fault) {
	switch f.kind {
	case killServer:
		s.server.kill()
		time.Sleep(f.length)
		s.server.start()
	case killBridge:
		s.bridge.kill()
		time.Sleep(f.length)
		s.bridge.start()
	case cutLink:
		s.wire.down.Store(true)
		s.wire.cut()
		time.Sleep(f.length)
		s.wire.down.Store(false)
	case loseAnswers:
		s.wire.deaf.Store(true)
		lost := s.wire.lostAnswers.Load()
		s.await("answers to lose", func() bool { return s.wire.lostAnswers.Load() > lost+clients })
		s.wire.deaf.Store(false)
	case delayLink:
		s.wire.delay.Store(int64(f.length / 2))
		return
	}
	s.wire.delay.Store(0)
}
