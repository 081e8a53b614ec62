package core

// Level is a rung in the chain of command.
type Level string

// The levels, from the bottom. LevelSession is one session and no other, and LevelTask the target
// of a task's session.
const (
	LevelLog        Level = "log"
	LevelSession    Level = "session"
	LevelTask       Level = "task"
	LevelDeputy     Level = "deputy"
	LevelController Level = "controller"
	LevelPerson     Level = "person"
)

func (l Level) above() Level {
	switch l {
	case LevelController, LevelPerson:
		return LevelPerson
	case LevelDeputy:
		return LevelController
	default:
		return LevelDeputy
	}
}

func (r Role) level() Level {
	switch r {
	case RoleController:
		return LevelController
	case RoleDeputy:
		return LevelDeputy
	default:
		return LevelTask
	}
}

// level is where a kind of notice starts. Escalations, questions and incidents choose their own.
func (k NoticeKind) level() Level {
	switch k {
	case NoticeAssigned, NoticeReady, NoticeNote, NoticeRejected, NoticeOverdue, NoticeChanged, NoticeJob:
		return LevelTask
	case NoticeMessage, NoticeHandoff, NoticeNudge, NoticeOutcome, NoticeRecovery, NoticeResult, NoticeComment:
		return LevelSession
	case NoticeReport, NoticeBlocker, NoticeStale, NoticeConflict, NoticeIncident, NoticeEscalation, NoticeQuestion:
		return LevelDeputy
	case NoticeSubmitted, NoticeAccepted:
		return LevelController
	case NoticeDecision, NoticeRelease, NoticeUnknown, NoticeRelay:
		return LevelPerson
	default:
		return LevelLog
	}
}

// callsForAction reports whether someone other than a notice's author must act on it.
func (k NoticeKind) callsForAction() bool {
	return k.level() != LevelTask && k.level() != LevelSession && k != NoticeAccepted && k != NoticeRelease
}

// team is who can be told. An absent session is 0.
type team struct {
	controller, deputy SessionID
	// targets has every active session, and where its tasks' notices go.
	targets map[SessionID]SessionID
}

// thePerson stands for the person among the targets of notices.
const thePerson SessionID = 0

// route gives who is told of a notice, or false if only the log is.
func route(n Notice, t team) (SessionID, bool) {
	if n.Level == LevelSession {
		_, active := t.targets[n.About]
		return n.About, active && n.About != n.FromID
	}
	if n.untaken() {
		// That it never arrived is news to its author too.
		n.From, n.FromID = SystemName, 0
	}
	for level := n.Level; level != LevelLog; level = level.above() {
		if level == LevelPerson {
			return thePerson, n.From != OwnerName
		}
		session := map[Level]SessionID{LevelTask: t.targets[n.About], LevelDeputy: t.deputy, LevelController: t.controller}[level]
		switch {
		case session == 0 || session == n.Avoid:
		case session != n.FromID:
			return session, true
		case !n.Kind.callsForAction():
			return 0, false
		}
	}
	return 0, false
}
