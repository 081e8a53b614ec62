package demo

import (
	"cmp"
	"errors"
	"strings"

	"wb/core"
)

// open opens the workbench, and connects to it as the bridge that runs the sample sessions.
func (s *stage) open(storage core.Storage) (err error) {
	if s.wb, err = core.Open(s.ctx, core.Options{Storage: storage, Now: s.clock}); err != nil {
		return err
	}
	secret := core.NewSecret()
	if err := s.wb.Tokens.Adopt(s.ctx, core.BridgeTokenName, secret); err != nil {
		return err
	}
	s.bridge = s.authenticate(secret)
	host := core.Host{Name: "codex", Available: true}
	for _, name := range []core.AbilityName{
		core.AbilityStream, core.AbilityStop, core.AbilityApprovals, core.AbilitySteer, core.AbilityFork, core.AbilityRewind,
		core.AbilityCompact, core.AbilityRename, core.AbilityArchive, core.AbilityDelete, core.AbilityOpen, core.AbilityModels,
		core.AbilityInspect, core.AbilityAttachments, core.AbilityDiscover, core.AbilityUsage,
	} {
		host.Abilities = append(host.Abilities, core.Ability{Name: name, Supported: true})
	}
	s.orders = act(s, s.wb.Bridges.Connect, s.bridge, core.BridgeHello{Machine: "sample-laptop", Version: "sample", Hosts: []core.Host{host}})
	return s.err
}

func (s *stage) authenticate(secret string) (actor core.Actor) {
	if s.err == nil {
		actor, s.err = s.wb.Tokens.Authenticate(s.ctx, core.Credentials{Secret: secret})
	}
	return actor
}

// takeOrders gives the orders made since the last call, but holds back wake-ups: their turns run
// on while the story does their sessions' work.
func (s *stage) takeOrders() (others []core.Order) {
	if s.err != nil {
		return nil
	}
	var orders []core.Order
	orders, s.err = s.orders.Next(s.ctx, 0)
	for _, order := range orders {
		if order.Message != nil && strings.HasPrefix(order.Message.Text, "[wb] Wake-up") {
			s.woken = append(s.woken, order)
		} else {
			others = append(others, order)
		}
	}
	return others
}

// takeOrder gives the id of the first order that is no wake-up.
func (s *stage) takeOrder() string {
	if s.pending = append(s.pending, s.takeOrders()...); len(s.pending) == 0 {
		s.err = cmp.Or(s.err, errors.New("the sample's bridge expected an order"))
		return ""
	}
	id := s.pending[0].ID
	s.pending = s.pending[1:]
	return id
}

// rest ends every wake-up, each with a reply that says what its session did.
func (s *stage) rest() {
	for s.pending = append(s.pending, s.takeOrders()...); len(s.woken) > 0; s.pending = append(s.pending, s.takeOrders()...) {
		order := s.woken[0]
		reply := cmp.Or(strings.Join(s.did[order.Session.Name], " "), "Read. Nothing here needs me yet.")
		s.woken, s.did[order.Session.Name] = s.woken[1:], nil
		act(s, s.wb.Bridges.Result, s.bridge, core.OrderResult{ID: order.ID, Outcome: core.OrderDone, Reply: reply})
	}
	clear(s.did)
}

func (s *stage) start(name string, role core.Role) {
	act(s, s.wb.Sessions.New, s.actors[person], core.SessionNew{Name: name, Host: "codex", Role: string(role), Directory: "/sample/paper-search"})
	s.actors[name] = s.started(name)
}

// started reports that a session's host has started it, and gives the session as an actor.
func (s *stage) started(name string) core.Actor {
	act(s, s.wb.Bridges.Result, s.bridge, core.OrderResult{ID: s.takeOrder(), Outcome: core.OrderDone, NativeID: "sample-" + name})
	return s.authenticate(act(s, s.wb.Bridges.SessionToken, s.bridge, core.Ref{ID: name}).Secret)
}

func (s *stage) converse(from, to, text string, work func(), reply string) {
	s.rest()
	act(s, s.wb.Messages.Send, s.actors[from], core.MessageSend{Session: to, Text: text})
	s.turn(work, reply)
}

// turn plays the turn last ordered, in which the session does its work, if any, and then replies.
func (s *stage) turn(work func(), reply string) {
	order := s.takeOrder()
	act(s, s.wb.Bridges.Result, s.bridge, core.OrderResult{ID: order, Outcome: core.OrderDelivered})
	if work != nil {
		work()
	}
	act(s, s.wb.Bridges.Result, s.bridge, core.OrderResult{ID: order, Outcome: core.OrderDone, Reply: reply})
}
