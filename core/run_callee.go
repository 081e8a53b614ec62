package core

import (
	"context"
	"slices"
	"strings"
)

// Callees lists the agents that can be asked, each with the caller's sticky sessions.
func (s RunService) Callees(ctx context.Context, actor Actor, _ None) (List[Callee], error) {
	return read(ctx, s.engine, actor, mayRead, "list agents", func(tx *tx) (list List[Callee], err error) {
		agents, err := tx.agents()
		if err != nil {
			return list, err
		}
		bridges, err := tx.Bridges.List()
		if err != nil {
			return list, err
		}
		_, stickies, err := tx.ownStickies()
		var callees []Callee
		for _, agent := range agents {
			online := slices.ContainsFunc(bridges, func(b Bridge) bool { return b.ID == agent.Bridge && b.Status == BridgeOnline })
			callee := Callee{Agent: agent, Online: online, Sessions: []StickySession{}}
			for _, sticky := range stickies {
				if strings.EqualFold(sticky.Agent, agent.Name) {
					callee.Sessions = append(callee.Sessions, sticky)
				}
			}
			callees = append(callees, callee)
		}
		return sequenced(tx, wholeList(callees), err)
	})
}

func (tx *tx) findCallee(name string) (Agent, error) {
	agents, err := tx.agents()
	if err != nil {
		return Agent{}, err
	}
	for _, agent := range agents {
		if strings.EqualFold(agent.Name, strings.TrimSpace(name)) {
			return agent, nil
		}
	}
	return Agent{}, tx.unknownAgent(name)
}

// startGuest starts a session of an agent that is there only to answer. Its name begins with prefix.
func (tx *tx) startGuest(prefix, name, directory string) (*Session, error) {
	agent, err := tx.findCallee(name)
	if err != nil {
		return nil, err
	}
	stem := []rune(prefix + "-" + agent.Name)
	if name, err = tx.nameOr("", string(stem[:min(len(stem), maxNameChars-8)])); err != nil {
		return nil, err
	}
	return tx.startAgent(agentStart{Agent: agent.Name, Name: name, Role: string(RoleExecutor), Directory: directory, Guest: true})
}

// dismiss archives a guest, unless it has a message open or has been given a part in the team.
func (tx *tx) dismiss(id SessionID) error {
	session, err := tx.session(id)
	if err != nil || session.Status != SessionActive || session.busy() || session.Role != RoleExecutor || len(session.Tasks) > 0 {
		return err
	}
	return tx.archive(session)
}

func (s *Session) busy() bool { return s.Head != 0 || s.Queued > 0 || s.Operation != "" }

// requireCaller lets only those put agents to work who plan, or whom the person talks to in their own
// terminal. A guest is neither, so agents cannot call each other without end.
func (tx *tx) requireCaller(action string) error {
	if tx.actor.may(mayPlan) {
		return nil
	}
	session, err := tx.session(tx.actor.Session)
	if err == nil && session.Mode != ModeAttached {
		err = Errorf(Forbidden, "%s may not %s; that takes the person, the controller, the deputy or an attached session", session.Name, action)
	}
	return err
}

// steers reports whether the actor may stop or change what someone started.
func (a Actor) steers(started Stamp) bool {
	return a.may(mayJudge) || (a.may(mayWork) && a.Session == started.ByID)
}
