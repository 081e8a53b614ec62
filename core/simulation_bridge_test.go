package core_test

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"wb/core"
)

type simulatedTurn struct {
	core.Order
	// lost says that the order fell off the link, and the bridge has it only once it reconnects.
	lost bool
}

// marks calls do for each word that a turn holds, with the line that it is on.
func (s *simulation) marks(turn *simulatedTurn, do func(w *word, line string)) {
	for line := range strings.Lines(turn.Message.Text) {
		for _, mark := range s.mark.FindAllString(line, -1) {
			i, err := strconv.Atoi(strings.Trim(mark, "#"))
			s.ok(err)
			do(s.words[i], line)
		}
	}
}

// listen takes the orders that the server has sent, and checks each new turn.
func (s *simulation) listen() {
	if s.orders == nil {
		return
	}
	for _, order := range s.newOrders() {
		switch {
		case order.Kind != core.OrderDeliver:
			s.post(order, core.OrderResult{Outcome: core.OrderDone, NativeID: "thread-" + order.Session.Name})
		case !s.known[order.ID]:
			s.known[order.ID] = true
			turn := &simulatedTurn{Order: order}
			s.did("  %s gets %q", order.Session.Name, strings.Split(order.Message.Text, "\n")[1:])
			s.checkTurn(turn)
			s.turns = append(s.turns, turn)
		default:
			if i := slices.IndexFunc(s.turns, func(t *simulatedTurn) bool { return t.ID == order.ID }); i >= 0 {
				s.turns[i].lost = false
			}
		}
	}
}

func (s *simulation) checkTurn(turn *simulatedTurn) {
	to := turn.Session.ID
	if slices.ContainsFunc(s.turns, func(t *simulatedTurn) bool { return t.Session.ID == to }) {
		s.t.Fatalf("two at once: %s has a turn that is not answered", turn.Session.Name)
	}
	held := map[*word]bool{}
	s.marks(turn, func(w *word, line string) {
		switch {
		case held[w] || w.taken[to] || (len(w.taken) > 0 && !w.toMany):
			s.t.Fatalf("twice: %s", line)
		case w.glimpsed[to] && !w.toMany && !strings.Contains(line, "may have seen") && !strings.Contains(line, "(was for"):
			s.t.Fatalf("twice, and not marked as possibly seen: %s", line)
		case w.author == to && !strings.Contains(line, "three wake-ups failed"):
			s.t.Fatalf("a loop: %s is woken by its own action: %s", turn.Session.Name, line)
		}
		held[w] = true
	})
}

func (s *simulation) end(turn *simulatedTurn, result core.OrderResult) {
	s.did("%s's turn is %s", turn.Session.Name, result.Outcome)
	if result.Outcome != core.OrderNotSent && result.Outcome != core.OrderDone {
		s.post(turn.Order, core.OrderResult{Outcome: core.OrderDelivered})
	}
	s.marks(turn, func(w *word, _ string) {
		if result.Outcome == core.OrderDone {
			w.taken[turn.Session.ID] = true
		} else if result.Outcome != core.OrderNotSent {
			w.glimpsed[turn.Session.ID] = true
		}
	})
	if _, rest, isPeers := strings.Cut(turn.Message.Text, "from the session "); isPeers && s.chatty {
		peer, _, _ := strings.Cut(rest, ",")
		try(s, s.Messages.Send, s.actor(turn.Session.ID), core.MessageSend{Session: peer, Text: "and to you"})
	}
	s.turns = slices.DeleteFunc(s.turns, func(t *simulatedTurn) bool { return t == turn })
	result.ID = turn.ID
	s.ended = append(s.ended, result)
	s.post(turn.Order, result)
}

// endSomeTurn ends a turn well or badly, loses its order, or posts an old result again.
func (s *simulation) endSomeTurn() {
	if s.orders == nil {
		s.reconnect()
		return
	}
	if len(s.ended) > 0 && s.chance(8) {
		s.did("a result comes again")
		do(s.world, s.Bridges.Result, s.bridge, pick(s, s.ended...))
		s.listen()
	}
	if len(s.turns) == 0 {
		return
	}
	turn := pick(s, s.turns...)
	if turn.lost = turn.lost || s.chance(10); turn.lost {
		return
	}
	s.end(turn, pick(s,
		core.OrderResult{Outcome: core.OrderDone}, core.OrderResult{Outcome: core.OrderDone}, core.OrderResult{Outcome: core.OrderDone},
		core.OrderResult{Outcome: core.OrderFailed}, core.OrderResult{Outcome: core.OrderNotSent},
		core.OrderResult{Outcome: core.OrderCancelled}, core.OrderResult{Outcome: core.OrderUnknown, HostIdle: true}))
}

// breakDown fails one session's turns for long enough that its notices go up.
func (s *simulation) breakDown() {
	if s.orders == nil || len(s.turns) == 0 {
		return
	}
	id := pick(s, s.turns...).Session.ID
	for range 3 {
		i := slices.IndexFunc(s.turns, func(t *simulatedTurn) bool { return t.Session.ID == id && !t.lost })
		if i < 0 {
			return
		}
		s.end(s.turns[i], core.OrderResult{Outcome: core.OrderFailed})
		s.listen()
		s.pass(3 * time.Minute)
		s.listen()
	}
}

func (s *simulation) reconnect() {
	s.did("the bridge connects")
	s.connect()
	s.listen()
	if i := slices.IndexFunc(s.turns, func(t *simulatedTurn) bool { return t.lost }); i >= 0 {
		s.t.Fatalf("lost: the order for %s did not come again", s.turns[i].Session.Name)
	}
}
