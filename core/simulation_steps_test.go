package core_test

import (
	"fmt"
	"slices"
	"time"

	"wb/core"
)

// try runs a use case that the rules may refuse. Now and then its reply is lost, and it is sent again.
func try[In, Out any](s *simulation, run useCase[In, Out], actor core.Actor, in In) (Out, bool) {
	again := s.chance(6)
	if again {
		actor.Key = fmt.Sprint("step ", len(s.log))
	}
	out, err := run(s.ctx, actor, in)
	s.did("%s: %T %+v: %v", actor.Name, in, in, err)
	if err != nil && core.CodeOf(err) == core.Internal {
		s.t.Fatalf("%v", err)
	}
	if err == nil && again {
		do(s.world, run, actor, in)
	}
	return out, err == nil
}

// say gives the mark of a new word. One that is refused never arrives, so each says when it is owed.
func (s *simulation) say(author core.Actor) (*word, string) {
	w := &word{author: author.SessionID, owed: func() bool { return false }, taken: map[core.SessionID]bool{}, glimpsed: map[core.SessionID]bool{}}
	s.words = append(s.words, w)
	return w, fmt.Sprintf("#%d#", len(s.words)-1)
}

func (s *simulation) actor(id core.SessionID) core.Actor {
	i := slices.IndexFunc(s.sessions, func(session core.Session) bool { return session.ID == id })
	if i < 0 {
		return s.owner
	}
	return core.Actor{Caller: core.Caller{Kind: string(core.TokenSession), Name: s.sessions[i].Name, SessionID: id, Role: s.sessions[i].Role}}
}

func (s *simulation) active(id core.SessionID) bool { return s.actor(id).SessionID != 0 }

// leader is the holder of a role, or with none the person.
func (s *simulation) leader(role core.Role) core.Actor {
	if i := slices.IndexFunc(s.sessions, func(session core.Session) bool { return session.Role == role }); i >= 0 {
		return s.actor(s.sessions[i].ID)
	}
	return s.owner
}

func (s *simulation) hire(role core.Role) {
	if session, ok := try(s, s.Sessions.New, s.owner, core.SessionNew{Name: fmt.Sprint("agent", len(s.log)), Host: "codex", Role: string(role)}); ok {
		s.sessions = append(s.sessions, session)
	}
}

func (s *simulation) step() {
	someone := s.actor(pick(s, s.sessions...).ID)
	switch n := s.random.IntN(100); {
	case n < 30:
		s.work(someone)
	case n < 48:
		s.speak(someone)
	case n < 68:
		s.endSomeTurn()
	case n < 72:
		s.breakDown()
	case n < 80:
		wait := pick(s, time.Minute, 20*time.Minute, 3*time.Hour)
		s.did("%s pass", wait)
		s.pass(wait)
	case n < 95:
		s.changeTeam(someone)
	case n < 98:
		s.did("the server is killed and started")
		s.restart()
	case s.orders != nil:
		s.did("the link drops")
		s.orders.Close()
		s.orders = nil
	}
}

// work takes one task a step further.
func (s *simulation) work(someone core.Actor) {
	planner := pick(s, s.owner, s.leader(core.RoleDeputy), s.leader(core.RoleController))
	if len(s.tasks) == 0 || s.chance(5) {
		if task, ok := try(s, s.Tasks.Add, planner, core.TaskAdd{Title: "work", Assignee: someone.Name, Paths: []string{pick(s, "a", "b")}}); ok {
			s.tasks = append(s.tasks, task)
		}
		return
	}
	task := &s.tasks[s.random.IntN(len(s.tasks))]
	id, holder := task.ID.String(), someone
	if s.active(task.AssigneeID) {
		holder = s.actor(task.AssigneeID)
	}
	var change core.TaskChange
	var ok bool
	switch {
	case task.Status == core.TaskTodo || (task.Status != core.TaskDone && !s.active(task.AssigneeID)):
		change, ok = try(s, s.Tasks.Claim, holder, core.Ref{ID: id})
	case task.Status == core.TaskDone && s.chance(3):
		change, ok = try(s, s.Tasks.Accept, planner, accepting(id))
	case task.Status == core.TaskDone:
		_, mark := s.say(planner)
		change, ok = try(s, s.Tasks.Reject, planner, core.TaskReason{ID: id, Why: mark})
	case s.chance(4):
		change, ok = try(s, s.Tasks.Progress, holder, core.TaskProgress{ID: id, Text: "soon", ETA: "15m"})
	case s.chance(2):
		w, mark := s.say(holder)
		change, ok = try(s, s.Tasks.Block, holder, core.TaskReason{ID: id, Why: mark})
		w.owed = func() bool { return s.task(id).Blocker == mark }
	default:
		w, mark := s.say(holder)
		change, ok = try(s, s.Tasks.Report, holder, core.TaskReport{ID: id, Summary: mark})
		w.owed = func() bool { t := s.task(id); return t.Status == core.TaskDone && t.Report.Summary == mark }
	}
	if ok {
		*task = change.Task
	}
}

// speak says something that belongs to no change of a task's status.
func (s *simulation) speak(someone core.Actor) {
	switch s.random.IntN(6) {
	case 0:
		w, mark := s.say(someone)
		w.toMany = s.chance(2)
		_, ok := try(s, s.Notices.Escalate, someone, core.Escalate{Kind: "major", Text: mark, Urgent: w.toMany})
		w.owed = func() bool { return ok }
	case 1:
		w, mark := s.say(s.owner)
		_, ok := try(s, s.Incidents.Raise, s.owner, core.IncidentRaise{Name: fmt.Sprint("fault-", len(s.words)), Detail: mark})
		w.toMany, w.owed = true, func() bool { return ok }
	case 2:
		w, mark := s.say(s.owner)
		card := do(s.world, s.Decisions.Add, someone, core.DecisionAdd{Card: core.Card{Title: "may I?", Operation: "rm"}})
		try(s, s.Decisions.Answer, s.owner, core.DecisionAnswer{ID: card.ID.String(), Response: core.Response{Verdict: core.VerdictRefuse, Text: mark}})
		w.owed = func() bool { return s.active(someone.SessionID) }
	case 3:
		w, mark := s.say(s.owner)
		id := do(s.world, s.Decisions.Add, s.leader(core.RoleController), twoOptions()).ID.String()
		try(s, s.Decisions.Answer, s.owner, core.DecisionAnswer{ID: id, Response: core.Response{Text: mark}})
		w.owed = func() bool {
			return do(s.world, s.Decisions.Show, s.owner, core.Ref{ID: id}).Status == core.DecisionSubmitted
		}
	case 4:
		try(s, s.Messages.Send, someone, core.MessageSend{Session: pick(s, s.sessions...).Name, Text: "hello"})
	case 5:
		if len(s.tasks) > 0 {
			_, mark := s.say(someone)
			try(s, s.Tasks.Note, someone, core.TaskNote{ID: pick(s, s.tasks...).ID.String(), Text: mark})
		}
	}
}

func (s *simulation) changeTeam(someone core.Actor) {
	switch s.random.IntN(7) {
	case 0, 1:
		try(s, s.Notices.SetTarget, s.owner, core.TargetSet{ID: someone.Name, To: pick(s, "", someone.Name, pick(s, s.sessions...).Name)})
	case 2:
		try(s, s.Sessions.Edit, s.owner, core.SessionEdit{ID: someone.Name, Role: new(pick(s, "controller", "deputy", "executor")), Handover: true})
		s.sessions = do(s.world, s.Sessions.List, s.owner, core.SessionList{}).Items
	case 3:
		s.hire(pick(s, core.RoleController, core.RoleDeputy, core.RoleExecutor))
	case 4:
		if len(s.sessions) > 1 {
			try(s, s.Sessions.Archive, s.owner, core.Ref{ID: someone.Name})
			s.sessions = slices.DeleteFunc(s.sessions, func(session core.Session) bool { return session.ID == someone.SessionID })
			s.turns = slices.DeleteFunc(s.turns, func(t *simulatedTurn) bool { return t.Session.ID == someone.SessionID })
		}
	case 5:
		try(s, s.Notices.Pause, s.owner, core.PauseScope{Session: pick(s, "", someone.Name, someone.Name)})
	case 6:
		try(s, s.Notices.Resume, s.owner, core.PauseScope{Session: pick(s, "", someone.Name)})
	}
}
