package core

import "time"

// The names under which the person and wb itself act.
const (
	OwnerName  = "owner"
	SystemName = "wb"
)

const (
	kindUnattached = "unattached"
	kindSystem     = "system"
)

// Actor is the caller of a use case. TokenService.Authenticate and Owner make one.
type Actor struct {
	Caller
	// Key is the request's idempotency key, if it has one.
	Key string
	// Waited is how long the request lay in an outbox. It speaks of the attempt that its author
	// held then. Epoch, if set, is the database that it was written for.
	Waited time.Duration
	Epoch  string

	tokenHash      string
	host, nativeID string
}

// Owner is the person, for code that runs inside the server's process.
func Owner() Actor { return Actor{Caller: Caller{Kind: string(TokenOwner), Name: OwnerName}} }

func system() Actor { return Actor{Caller: Caller{Kind: kindSystem, Name: SystemName}} }

func (s *Session) caller() Caller {
	return Caller{Kind: string(TokenSession), Name: s.Name, SessionID: s.ID, Role: s.Role, Directory: s.Directory, Decision: s.Decision}
}

// access is a right. From mayRead to mayOwn each includes those before it.
type access int

const (
	mayAskStatus access = iota
	mayRead
	mayNote
	mayWork
	mayPlan
	mayJudge
	mayOwn
	mayBridge
)

func (a Actor) isOwner() bool { return a.Kind == string(TokenOwner) }

func (a Actor) may(need access) bool {
	if need == mayBridge {
		return a.Kind == string(TokenBridge)
	}
	switch {
	case a.isOwner(), a.Kind == kindSystem:
		return true
	case a.Kind == string(TokenViewer):
		return need <= mayRead
	}
	switch a.Role {
	case RoleController:
		return need <= mayJudge
	case RoleDeputy:
		return need <= mayPlan
	case RoleExecutor:
		return need <= mayWork
	case RoleLiaison:
		return need <= mayNote
	}
	return need == mayAskStatus
}

// require refuses an actor that lacks a right. action completes "may not …".
func (a Actor) require(need access, action string) error {
	if a.may(need) {
		return nil
	}
	if a.Kind == kindUnattached {
		return Errorf(Forbidden, "this conversation is not attached to wb, so it may not %s; run `wb session attach NAME` first", action)
	}
	if a.Role == RoleConsult {
		return Errorf(Forbidden, "%s may not %s; a consult can only read and revise %s", a.Name, action, a.Decision)
	}
	who := "a " + a.Kind + " token"
	if a.SessionID != 0 {
		who = a.Name + " (" + string(a.Role) + ")"
	}
	return Errorf(Forbidden, "%s may not %s; that takes %s", who, action, need.holders())
}

func (need access) holders() string {
	switch need {
	case mayBridge:
		return "a bridge"
	case mayOwn:
		return "the person"
	case mayJudge:
		return "the controller or the person"
	case mayPlan:
		return "the deputy, the controller or the person"
	case mayWork:
		return "an executor, the deputy, the controller or the person"
	default:
		return "a session or the person"
	}
}

// keyScope names the actor for idempotency keys, in a way that outlasts a rename.
func (a Actor) keyScope() string {
	if a.nativeID != "" {
		return a.host + ":" + a.nativeID
	}
	if a.SessionID != 0 {
		return a.SessionID.String()
	}
	return a.Kind + ":" + a.Name
}
