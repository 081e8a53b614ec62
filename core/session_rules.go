package core

import (
	"cmp"
	"slices"
)

func sessionVerbs() []string {
	return []string{
		"send", "send_files", "steer", "stop", "restart", "pause", "resume", "edit", "model", "move", "mirror_steps", "target",
		"unclaim", "test", "inspect", "files", "fork", "rewind", "compact", "open", "archive", "delete",
	}
}

// sessionRule is what a verb takes.
type sessionRule struct {
	// action completes "may not …", before the session's name.
	action string
	// own is the right that a session needs to use the verb on itself, and others the right of anyone else.
	own, others access
	ability     AbilityName
	// online says that the bridge must be there to be asked, and operates that the host changes the conversation.
	online, operates bool
}

func (s *Session) rule(verb string) sessionRule {
	superior := mayPlan
	if s.Role == RoleController {
		superior = mayOwn
	}
	rule := sessionRule{action: verb, own: mayOwn, others: mayOwn}
	switch verb {
	case "send":
		rule = sessionRule{action: "write to", own: mayNote, others: mayNote}
	case "send_files":
		rule = sessionRule{action: "send files to", own: mayNote, others: mayNote, ability: AbilityAttachments}
	case "steer":
		rule.ability = AbilitySteer
	case "stop":
		// A managed session's bridge can end the process, whatever the host offers.
		if rule.own, rule.others = mayNote, superior; s.Mode != ModeManaged {
			rule.ability = AbilityStop
		}
	case "restart":
		// Lifting a usage limit's hold is wb's own doing, and needs nothing of the host.
		if rule.action = "restart the queue of"; s.ResetsAt.IsZero() {
			rule.ability, rule.online = AbilityRestartQueue, true
		} else {
			rule.own, rule.others = mayNote, superior
		}
	case "pause":
		rule.own, rule.others = mayJudge, mayJudge
	case "edit":
		rule.own, rule.others = mayNote, mayJudge
	case "model":
		rule.action, rule.ability = "change the model of", AbilityModels
	case "target":
		rule = sessionRule{action: "change the target of", own: mayPlan, others: mayPlan}
	case "unclaim":
		rule.own, rule.others = verbUnclaim.need, verbUnclaim.others
	case "test":
		rule.own, rule.others = mayNote, mayPlan
	case "inspect":
		rule.own, rule.others, rule.ability, rule.online = mayPlan, mayPlan, AbilityInspect, true
	case "files":
		rule.action, rule.online = "read the files of", true
	case "fork", "rewind", "compact", "open":
		rule.ability, rule.online, rule.operates = AbilityName(verb), true, true
	case "archive":
		rule.own, rule.others = mayNote, superior
	case "delete":
		rule.ability, rule.operates = AbilityDelete, true
	}
	return rule
}

// sessionFor finds a session on which the actor may use a verb.
func (tx *tx) sessionFor(verb, name string) (*Session, error) {
	session, err := tx.findSession(name)
	if err != nil {
		return nil, err
	}
	return session, tx.permitOnSession(verb, session)
}

// permitOnSession refuses a verb that the actor may not use on the session as it stands.
func (tx *tx) permitOnSession(verb string, s *Session) error {
	host, err := tx.hostOf(s)
	if err != nil {
		return err
	}
	return tx.permitOnHost(verb, s, host)
}

func (tx *tx) permitOnHost(verb string, s *Session, host Host) error {
	rule := s.rule(verb)
	if err := s.requireActive(); err != nil && verb != "delete" {
		return err
	}
	need := rule.others
	if s.ID == tx.actor.SessionID {
		need = rule.own
	}
	if err := tx.actor.require(need, rule.action+" "+s.Name); err != nil {
		return err
	}
	if rule.ability != "" {
		if err := host.require(rule.ability, s); err != nil {
			return err
		}
	}
	if err := tx.requireFit(verb, s); err != nil {
		return err
	}
	if rule.online && !s.Facts.BridgeOnline.Holds {
		return Errorf(Conflict, "bridge %s is offline; start it with `wb up`, then try again", s.Bridge)
	}
	if !rule.operates {
		return nil
	}
	if err := s.requireStill(); err != nil || s.NativeID != "" {
		return err
	}
	return Errorf(Conflict, "%s has no conversation on its host yet", s.Name)
}

// requireFit holds what only one verb or two ask of a session.
func (tx *tx) requireFit(verb string, s *Session) error {
	switch {
	case verb == "send" || verb == "send_files":
		return tx.requireAddressable(s)
	case verb == "stop" && s.InFlight == 0:
		return Errorf(Conflict, "%s has no turn running", s.Name)
	case verb == "stop":
		turn, err := tx.message(s.InFlight)
		if err != nil {
			return err
		}
		return tx.requireStoppable(s, turn)
	case verb == "move" && s.Mode == ModeAttached:
		return Errorf(Unsupported, "%s is open in %s itself; start a conversation in the other directory, and attach it with --replace", s.Name, s.Host)
	case verb == "move":
		return s.requireStill()
	case verb == "test" && s.readsInbox():
		return Errorf(Unsupported, "no bridge reaches %s, so it reads `wb inbox` itself; if it is open in an agent program, run `wb up` on that machine", s.Name)
	case verb == "files" && s.readsInbox():
		return Errorf(Unsupported, "no bridge reaches %s, so its files cannot be shown", s.Name)
	case verb == "files" && s.Directory == "":
		return Errorf(Conflict, "%s has no directory yet; try again once it has started", s.Name)
	case verb == "open" && s.Role == RoleConsult:
		return Errorf(Conflict, "%s is a consult, which only wb can keep to its decision", s.Name)
	}
	return nil
}

func (s *Session) requireActive() error {
	if s.Status != SessionActive {
		return Errorf(Conflict, "%s is archived; `wb session list` shows the active sessions", s.Name)
	}
	return nil
}

func (s *Session) requireStill() error {
	switch {
	case s.Head != 0:
		return Errorf(Conflict, "%s is busy with %s; wait for it, or run `wb session stop %s`", s.Name, s.Head, s.Name)
	case s.Operation != "":
		return Errorf(Conflict, "%s is busy with an order to %s; wait for it", s.Name, s.Operation)
	}
	return nil
}

// moot reports whether a verb has nothing to act on, so that it is neither offered nor explained.
func (s *Session) moot(verb string) bool {
	if s.Status != SessionActive {
		return verb != "delete" || s.NativeID == ""
	}
	switch verb {
	case "steer":
		return !s.HeadStatus.inFlight()
	case "stop":
		return s.InFlight == 0
	case "pause":
		return s.Paused
	case "resume":
		return !s.Paused
	case "mirror_steps":
		return s.Mode != ModeAttached
	case "target":
		return !s.Role.holdsTasks()
	case "unclaim":
		return len(s.Tasks) == 0
	case "files":
		return s.readsInbox()
	}
	return false
}

// presentSession adds what the caller could do with a session, and why not what it otherwise could.
func (tx *tx) presentSession(s *Session, host Host) error {
	for _, verb := range slices.DeleteFunc(sessionVerbs(), s.moot) {
		err := tx.permitOnHost(verb, s, host)
		switch code := CodeOf(err); code {
		case "":
			s.Verbs = append(s.Verbs, verb)
		case Unsupported, Conflict:
			var lacking string
			if name := s.rule(verb).ability; name != "" && code == Unsupported {
				lacking = host.can(name, s.Mode).Why
			}
			s.Withheld = append(s.Withheld, Withheld{Verb: verb, Code: code, Why: cmp.Or(lacking, err.Error())})
		case Internal:
			return err
		default:
		}
	}
	return nil
}

// presented gives a session as a screen needs it.
func (tx *tx) presented(id SessionID) (Session, error) {
	session, err := tx.session(id)
	if err != nil {
		return Session{}, err
	}
	host, err := tx.hostOf(session)
	if err != nil {
		return Session{}, err
	}
	return valueOf(session, tx.presentSession(session, host))
}
