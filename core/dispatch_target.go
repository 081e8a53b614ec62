package core

import (
	"cmp"
	"slices"
	"strings"
)

// dispatchTarget gives the session of the name that was asked for. For the name of an agent it gives
// one of that agent's executors in the dispatch's directory, which it starts if there is none.
func (tx *tx) dispatchTarget(d *Dispatch) (*Session, error) {
	named, notNamed := tx.activeSession(d.Agent)
	if notNamed != nil && !isRefusal(notNamed) {
		return nil, notNamed
	}
	if notNamed == nil {
		switch {
		case named.ID == d.FromID:
			return nil, Errorf(Invalid, "%s is you, and a session cannot dispatch to itself; do the work, or name another", named.Name)
		case named.Role == RoleConsult || named.Role == RoleLiaison:
			return nil, Errorf(Invalid, "%s is a %s, and takes no work; name another", named.Name, named.Role)
		case named.readsInbox():
			return nil, Errorf(Invalid, "%s has no host, so no reply of its could come back; write to it with `wb send`, or assign it a task", named.Name)
		case !named.isOf(d.Agent) || named.Role != RoleExecutor || named.worksIn(d.Directory):
			return named, nil
		}
	}
	r, err := tx.findAgent(d.Agent, "")
	switch {
	case CodeOf(err) == NotFound && notNamed == nil:
		return named, nil
	case CodeOf(err) == NotFound && CodeOf(notNamed) == Conflict:
		return nil, notNamed
	case CodeOf(err) == NotFound:
		return nil, Errorf(NotFound, "there is no session of that name (see `wb session list`), and %v", err)
	case err != nil:
		return nil, err
	}
	if session, err := tx.sessionAtHand(d, r); session != nil || err != nil {
		return session, err
	}
	return tx.startGuest("", d.Agent, d.Directory)
}

func (s *Session) isOf(agent string) bool {
	return s.Mode == ModeManaged && strings.EqualFold(cmp.Or(s.Agent, s.Host), agent)
}

func (s *Session) worksIn(directory string) bool {
	return directory == "" || s.Directory == "" || s.Directory == directory
}

// sessionAtHand gives the session of a member whose crew is up, or one that the same dispatch went to before. It leaves
// alone an agent's other sessions, which have work of their own.
func (tx *tx) sessionAtHand(d *Dispatch, r recipe) (*Session, error) {
	active, err := tx.sessions(false, Window{})
	if err != nil {
		return nil, err
	}
	if member := startedFrom(active.Items, r.agent); member != nil && strings.Contains(r.agent, "/") {
		if member.ID == d.FromID {
			return nil, Errorf(Invalid, "%s is you, and a session cannot dispatch to itself; do the work, or name another", r.agent)
		}
		return member, nil
	}
	recent, err := tx.Dispatches.List(DispatchFilter{Agent: d.Agent}, Window{Limit: defaultLimit})
	for i := range active.Items {
		session := &active.Items[i]
		used := slices.ContainsFunc(recent.Items, func(earlier Dispatch) bool { return earlier.ToID == session.ID && earlier.Directory == d.Directory })
		if used && session.Role == RoleExecutor && session.isOf(cmp.Or(r.agent, r.Host)) {
			return session, nil
		}
	}
	return nil, err
}
