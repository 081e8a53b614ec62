package core

import (
	"cmp"
	"strings"
)

// startGuest adds a session of an agent that is there only to answer. Its conversation is made with
// its first message, and its name from prefix and the agent's.
func (tx *tx) startGuest(prefix, agent, directory string) (*Session, error) {
	r, err := tx.findAgent(agent, "")
	if err != nil {
		return nil, err
	}
	stem := []rune(prefix + strings.ReplaceAll(cmp.Or(r.agent, r.Host), "/", "-"))
	r.Name = string(stem[:min(len(stem), maxNameChars-8)])
	return tx.addGuest(r, "", directory)
}

func (tx *tx) addGuest(r recipe, name, directory string) (*Session, error) {
	return tx.addManaged(r, SessionNew{Name: name, Role: string(RoleExecutor), Directory: directory, Guest: true})
}

// dismiss archives a guest, unless it has a message open or has been given a part in the team.
func (tx *tx) dismiss(id SessionID) error {
	session, err := tx.session(id)
	if err != nil || session.Status != SessionActive || session.busy() || !session.onlyAnswers() {
		return err
	}
	return tx.archive(session)
}

// dismissIfStillborn lets go of a guest whose first message never reached its host, so that one
// request with a wrong directory does not fail all that follow.
func (tx *tx) dismissIfStillborn(message *Message) error {
	session, err := tx.session(message.SessionID)
	if err != nil || message.Status != MessageFailed || !message.DeliveredAt.IsZero() || session.NativeID != "" || session.Facts.ModelReplied.Holds {
		return err
	}
	return tx.dismiss(session.ID)
}

func (s *Session) onlyAnswers() bool { return s.Guest && s.Role == RoleExecutor && len(s.Tasks) == 0 }

func (s *Session) busy() bool { return s.Head != 0 || s.Queued > 0 || s.Operation != "" }

// requireCaller lets only those put agents to work who plan, or whom the person talks to in their own
// terminal. A guest is neither, so agents cannot call each other without end.
func (tx *tx) requireCaller(action string) error {
	if tx.actor.may(mayPlan) {
		return nil
	}
	session, err := tx.session(tx.actor.SessionID)
	if err == nil && session.Mode != ModeAttached {
		err = Errorf(Forbidden, "%s may not %s; that takes the person, the controller, the deputy or an attached session", session.Name, action)
	}
	return err
}

// steers reports whether the actor may stop or change what someone started.
func (a Actor) steers(started Stamp) bool {
	return a.may(mayJudge) || (a.may(mayWork) && a.SessionID == started.ByID)
}
