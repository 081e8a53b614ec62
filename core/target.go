package core

import (
	"context"
	"strings"
)

// Targets gives, for each session that can hold a task, where its tasks' notices go.
func (s NoticeService) Targets(ctx context.Context, actor Actor, _ None) (List[Target], error) {
	return read(ctx, s.engine, actor, mayRead, "list targets", func(tx *tx) (List[Target], error) {
		members, err := tx.Sessions.Members()
		if err != nil {
			return List[Target]{}, err
		}
		var targets []Target
		for _, member := range members {
			if member.Role.holdsTasks() {
				target, err := tx.target(member.ID)
				if err != nil {
					return List[Target]{}, err
				}
				targets = append(targets, target)
			}
		}
		return sequenced(tx, wholeList(targets), nil)
	})
}

// SetTarget changes where a session's task notices go. Those that wait are reconciled.
func (s NoticeService) SetTarget(ctx context.Context, actor Actor, in TargetSet) (Target, error) {
	return write(ctx, s.engine, actor, mayPlan, "change a target", in, func(tx *tx) (Target, error) {
		session, err := tx.sessionFor("target", in.ID)
		if err != nil {
			return Target{}, err
		}
		session.Target, session.Unmapped = 0, strings.TrimSpace(in.To) == ""
		if !session.Unmapped {
			to, err := tx.activeSession(in.To)
			if err != nil {
				return Target{}, err
			}
			if to.Role == RoleConsult {
				return Target{}, Errorf(Conflict, "%s is a consult, and gets no notices", to.Name)
			}
			session.Target = to.ID
		}
		if err := tx.Sessions.Update(session); err != nil {
			return Target{}, err
		}
		tx.changeTeam()
		target, err := tx.target(session.ID)
		tx.emitSession(session, "targeted", "its notices go to "+target.To)
		return target, err
	})
}

func (tx *tx) target(id SessionID) (Target, error) {
	t, err := tx.team()
	to, _ := route(Notice{Level: LevelTask, About: id}, t)
	target := Target{ID: tx.targetNames[id], Status: "mapped", To: tx.targetNames[to]}
	switch t.targets[id] {
	case id:
		target.Status = "self"
	case 0:
		target.Status = "unmapped"
	}
	return target, err
}
