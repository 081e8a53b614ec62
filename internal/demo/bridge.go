package demo

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"wb/core"
)

const (
	directory = "/sample/paper-search"
	// orderWait bounds the wait for an order that another goroutine is about to make.
	orderWait = 10 * time.Second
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
	claude := host
	claude.Name = "claude"
	s.orders = act(s, s.wb.Bridges.Connect, s.bridge, core.BridgeHello{Machine: "sample-laptop", Version: "sample", Hosts: []core.Host{host, claude}})
	return s.err
}

func (s *stage) authenticate(secret string) (actor core.Actor) {
	if s.err == nil {
		actor, s.err = s.wb.Tokens.Authenticate(s.ctx, core.Credentials{Secret: secret})
	}
	return actor
}

// serve answers the orders in which no model has a part, until there are no more, and keeps the turns for the story.
// Wake-ups are kept apart: they run on while the story does their sessions' work. wait is for the first order.
func (s *stage) serve(wait time.Duration) {
	for s.err == nil {
		var orders []core.Order
		if orders, s.err = s.orders.Next(s.ctx, wait); len(orders) == 0 {
			return
		}
		wait = 0
		for _, order := range orders {
			result := core.OrderResult{ID: order.ID, Outcome: core.OrderDone}
			switch {
			case order.Message != nil && strings.HasPrefix(order.Message.Text, "[wb] Wake-up"):
				s.woken = append(s.woken, order)
				continue
			case order.Message != nil:
				s.pending = append(s.pending, order)
				continue
			case order.Kind == core.OrderStart:
				result.NativeID = "sample-" + order.Session.Name
			case order.Kind == core.OrderGit:
				result.Details = &core.OrderDetails{Git: s.git(order.Git)}
			}
			act(s, s.wb.Bridges.Result, s.bridge, result)
		}
	}
}

// rest ends every wake-up, each with a reply that says what its session did.
func (s *stage) rest() {
	for s.serve(0); len(s.woken) > 0; s.serve(0) {
		order := s.woken[0]
		reply := cmp.Or(strings.Join(s.did[order.Session.Name], " "), "Read. Nothing here needs me yet.")
		s.woken, s.did[order.Session.Name] = s.woken[1:], nil
		s.reply(order, reply)
	}
	clear(s.did)
}

// reply ends a turn, whose size grows with its reply. As with the real hosts, only Claude Code reports a cost.
func (s *stage) reply(order core.Order, text string) {
	output := int64(900 + 14*len(text))
	usage := &core.TurnUsage{InputTokens: new(19 * output), OutputTokens: &output}
	if order.Session.Host == "claude" {
		usage.Cost = new(float64(output) * 72e-6)
	}
	act(s, s.wb.Bridges.Result, s.bridge, core.OrderResult{ID: order.ID, Outcome: core.OrderDone, Reply: text, Usage: usage})
}

func (s *stage) start(name string, role core.Role) {
	host := "codex"
	if role == core.RoleController || role == core.RoleDeputy {
		host = "claude"
	}
	act(s, s.wb.Sessions.New, s.actors[person], core.SessionNew{Name: name, Host: host, Role: string(role), Directory: directory})
	s.actors[name] = s.started(name)
}

// started has a session's host start it, and gives the session as an actor.
func (s *stage) started(name string) core.Actor {
	s.serve(0)
	return s.authenticate(act(s, s.wb.Bridges.SessionToken, s.bridge, core.Ref{ID: name}).Secret)
}

func (s *stage) converse(from, to, text string, work func(), reply string) {
	s.rest()
	act(s, s.wb.Messages.Send, s.actors[from], core.MessageSend{Session: to, Text: text})
	s.turn(work, reply)
}

// turn plays the turn last ordered, in which the session does its work, if any, and then replies.
func (s *stage) turn(work func(), reply string) {
	if s.serve(0); len(s.pending) == 0 {
		s.err = cmp.Or(s.err, errors.New("the sample's bridge expected a turn"))
		return
	}
	order := s.pending[0]
	s.pending = s.pending[1:]
	act(s, s.wb.Bridges.Result, s.bridge, core.OrderResult{ID: order.ID, Outcome: core.OrderDelivered})
	if work != nil {
		work()
	}
	s.reply(order, reply)
}
