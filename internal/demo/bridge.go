package demo

import (
	"errors"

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
	s.orders = act(s, s.wb.Bridges.Connect, s.bridge, core.BridgeHello{Machine: "sample-laptop", Version: "sample", Hosts: []core.Host{{Name: "codex", Available: true}}})
	return s.err
}

func (s *stage) authenticate(secret string) (actor core.Actor) {
	if s.err == nil {
		actor, s.err = s.wb.Tokens.Authenticate(s.ctx, core.Credentials{Secret: secret})
	}
	return actor
}

// takeOrder gives the id of the one order that the last step made.
func (s *stage) takeOrder() string {
	if s.err != nil {
		return ""
	}
	orders, err := s.orders.Next(s.ctx, 0)
	if err != nil || len(orders) != 1 {
		s.err = errors.Join(errors.New("the sample's bridge expected one order"), err)
		return ""
	}
	return orders[0].ID
}

func (s *stage) start(name string, role core.Role) {
	session := act(s, s.wb.Sessions.New, s.actors[person], core.SessionNew{Name: name, Host: "codex", Role: string(role), Directory: "/sample/paper-search"})
	act(s, s.wb.Bridges.Result, s.bridge, core.OrderResult{ID: s.takeOrder(), Outcome: core.OrderDone, NativeID: "sample-" + name})
	s.actors[name] = s.authenticate(act(s, s.wb.Bridges.SessionToken, s.bridge, core.Ref{ID: session.ID.String()}).Secret)
}

// converse plays one turn, in which the session does its work, if any, and then replies.
func (s *stage) converse(from, to, text string, work func(), reply string) {
	act(s, s.wb.Messages.Send, s.actors[from], core.MessageSend{Session: to, Text: text})
	order := s.takeOrder()
	act(s, s.wb.Bridges.Result, s.bridge, core.OrderResult{ID: order, Outcome: core.OrderDelivered})
	if work != nil {
		work()
	}
	act(s, s.wb.Bridges.Result, s.bridge, core.OrderResult{ID: order, Outcome: core.OrderDone, Reply: reply})
}
