package core

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
)

// New asks a bridge to start a managed session. It has no NativeID until the host has created it.
func (s SessionService) New(ctx context.Context, actor Actor, in SessionNew) (Session, error) {
	return write(ctx, s.engine, actor, mayPlan, "start a session", in, func(tx *tx) (Session, error) {
		r := recipe{bridge: strings.TrimSpace(in.Bridge)}
		if strings.TrimSpace(in.Agent) != "" {
			var err error
			if r, err = tx.findAgent(in.Agent, r.bridge); err != nil {
				return Session{}, err
			}
		}
		session, err := tx.addManaged(r, in)
		if err != nil {
			return Session{}, err
		}
		if _, err := tx.order(OrderStart, session, nil); err != nil {
			return Session{}, err
		}
		return tx.presented(session.ID)
	})
}

// Register makes a session that has no host.
func (s SessionService) Register(ctx context.Context, actor Actor, in SessionRegister) (Session, error) {
	return write(ctx, s.engine, actor, mayPlan, "register a session", in, func(tx *tx) (Session, error) {
		session := &Session{Mode: ModeRegistered}
		if err := tx.addSession(session, in.Name, in.Role, in.Directory); err != nil {
			return Session{}, err
		}
		return valueOf(tx.session(session.ID))
	})
}

func (tx *tx) addSession(session *Session, name, role, directory string) (err error) {
	session.Status, session.Facts.Registered = SessionActive, Fact{Holds: true, At: tx.now}
	if session.Name, err = tx.freeSessionName(name, 0); err != nil {
		return err
	}
	if session.Directory, err = cleanDirectory(directory); err != nil {
		return err
	}
	if session.Paused, err = tx.Sessions.AllPaused(); err != nil {
		return err
	}
	if session.Role != RoleConsult {
		if strings.TrimSpace(role) == "" {
			if role, err = tx.defaultRole(session.Mode); err != nil {
				return err
			}
		}
		if err := tx.giveRole(session, role, false); err != nil {
			return err
		}
	}
	tx.changeTeam()
	if err := tx.Sessions.Insert(session); err != nil {
		return err
	}
	if tx.actor.Kind == kindUnattached {
		tx.actor.Caller = session.caller()
	}
	tx.emitSession(session, "added", strings.TrimSpace(string(session.Mode)+" "+session.Host+" "+session.Agent))
	return nil
}

func cleanDirectory(directory string) (string, error) {
	directory, err := cleanText("the directory", directory)
	if err != nil || directory == "" {
		return "", err
	}
	if !path.IsAbs(directory) {
		return "", Errorf(Invalid, "the directory %q must be an absolute path on the agent's machine", clip(directory, 80))
	}
	return path.Clean(directory), nil
}

// freeSessionName checks a name that no active session but self may have.
func (tx *tx) freeSessionName(name string, self SessionID) (string, error) {
	name, err := cleanName("session", name)
	if err != nil {
		return "", err
	}
	if _, err := parseSessionID(name); err == nil || slices.Contains([]string{OwnerName, SystemName}, strings.ToLower(name)) {
		return "", Errorf(Invalid, "%q cannot name a session, since it reads as an id, the person or wb itself; choose another", name)
	}
	holder, err := tx.Sessions.ByName(name)
	if err == nil && holder != nil && holder.Status == SessionActive && holder.ID != self {
		err = Errorf(Conflict, "the name %s is taken by %s; choose another", holder.Name, holder.ID)
	}
	return name, err
}

// defaultRole makes the first session that has a host the controller. Consults and guests do not count.
func (tx *tx) defaultRole(mode SessionMode) (string, error) {
	others, err := tx.Sessions.List(false, Window{})
	later := slices.ContainsFunc(others.Items, func(s Session) bool {
		return (s.Mode != ModeRegistered && s.Role != RoleConsult && !s.Guest) || s.Role == RoleController
	})
	if mode == ModeRegistered || later {
		return string(RoleExecutor), err
	}
	return string(RoleController), err
}

// giveRole sets a session's role, without saving it. Only the person or the controller can take
// one of the two single roles from its holder.
func (tx *tx) giveRole(session *Session, text string, handover bool) error {
	role, err := parseChoice("role", text, RoleController, RoleDeputy, RoleExecutor, RoleLiaison)
	if err != nil {
		return err
	}
	if session.Role == RoleConsult {
		return Errorf(Conflict, "%s is the consult on %s, and can take no other role", session.Name, session.Decision)
	}
	session.Role = role
	if role != RoleController && role != RoleDeputy {
		return nil
	}
	holder, err := tx.Sessions.ByRole(role)
	if err != nil || holder == nil || holder.ID == session.ID {
		return err
	}
	if !handover {
		return Errorf(Conflict, "%s is the %s already, and there is only one; choose another role, or hand it over with `wb session edit NAME --role %s --handover`", holder.Name, role, role)
	}
	if err := tx.actor.require(mayJudge, "take a role from its holder"); err != nil {
		return err
	}
	holder.Role = RoleExecutor
	tx.emitSession(holder, "edited", "handed "+string(role)+" to "+session.Name)
	return tx.Sessions.Update(holder)
}

// bridgeFor chooses the bridge that has a host, preferring one that is online.
func (tx *tx) bridgeFor(host, wanted string) (string, error) {
	if host == "" {
		return "", Errorf(Invalid, "name the host to start the session on, such as codex")
	}
	bridges, err := tx.Bridges.List()
	if err != nil {
		return "", err
	}
	bridges = slices.DeleteFunc(bridges, func(b Bridge) bool { return wanted != "" && !strings.EqualFold(b.ID, wanted) })
	if len(bridges) == 0 {
		return "", Errorf(Conflict, "no %s has connected yet, so no agent can be started; run `wb up`, then see `wb status`", strings.TrimSpace("bridge "+wanted))
	}
	able := map[BridgeStatus][]string{}
	var known []string
	var reason string
	for _, bridge := range bridges {
		for _, h := range bridge.Hosts {
			known = append(known, h.Name)
			if h.Name == host && h.Available {
				able[bridge.Status] = append(able[bridge.Status], bridge.ID)
			} else if h.Name == host {
				reason = cmp.Or(h.Why, "the bridge gave no reason")
			}
		}
	}
	choices := able[BridgeOnline]
	if len(choices) == 0 {
		choices = able[BridgeOffline]
	}
	switch {
	case len(choices) == 1:
		return choices[0], nil
	case len(choices) > 1:
		return "", Errorf(Invalid, "several bridges have %s; name one of %s", host, either(choices))
	case reason != "":
		return "", Errorf(Unsupported, "%s is not available (%s): %s", host, ProblemHostMissing, reason)
	}
	slices.Sort(known)
	return "", Errorf(Invalid, "no bridge knows a host called %q; the known ones are: %s", clip(host, 40), orNone(strings.Join(slices.Compact(known), ", ")))
}

func nonBlank(text string) *string {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	return &text
}
