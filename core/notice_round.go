package core

import "fmt"

const maxRounds = 16

// rank orders sessions by their place in the chain of command.
func rank(role Role) int {
	switch role {
	case RoleController:
		return 2
	case RoleDeputy:
		return 1
	default:
		return 0
	}
}

func (tx *tx) requireAddressable(target *Session) error {
	switch speaker := tx.actor.SessionID; {
	case speaker == target.ID:
		return Errorf(Invalid, "%s is you; a session cannot message itself", target.Name)
	case speaker != 0 && target.Role == RoleConsult:
		return Errorf(Forbidden, "%s is the person's consult on a decision, and takes messages from nobody else", target.Name)
	}
	return nil
}

// speakTo counts one round between the actor and a session, and refuses it with Conflict once
// the pair has had its 16. It starts afresh the session's exchanges with anyone below the actor.
func (tx *tx) speakTo(target *Session) error {
	actor := tx.actor
	if err := tx.requireAddressable(target); err != nil {
		return err
	}
	if actor.SessionID == 0 {
		return tx.Rounds.Reset(target.ID, 0, rank(RoleController))
	}
	rounds, err := tx.Rounds.Add(actor.SessionID, target.ID, max(rank(actor.Role), rank(target.Role)))
	if err != nil {
		return err
	}
	if rounds > maxRounds {
		return Errorf(Conflict, "%s and %s have had their %d rounds; settle it with `wb escalate --kind conflict`, and they can go on once someone above has written to either",
			actor.Name, target.Name, maxRounds)
	}
	if rank(actor.Role) <= rank(target.Role) {
		return nil
	}
	return tx.Rounds.Reset(target.ID, 0, rank(actor.Role)-1)
}

// startRoundsAfresh lets a session that has reported work talk to the deputy and the controller
// again: an exchange that gets work done is no loop.
func (tx *tx) startRoundsAfresh(id SessionID) error {
	return tx.Rounds.Reset(id, rank(RoleDeputy), rank(RoleController))
}

// sendUp places a matter that the actor takes one level up. Past 16 with no work reported and no
// word from further above, the two are going in circles, and it goes to the person instead.
func (tx *tx) sendUp(n *Notice) error {
	rounds, err := tx.Rounds.Add(tx.actor.SessionID, thePerson, rank(RoleDeputy))
	if err != nil {
		return err
	}
	if rounds > maxRounds && n.Level != LevelPerson {
		n.Level, n.Text = LevelPerson, fmt.Sprintf("(%s has taken %d matters up in a row, so no agent is woken for it) %s", tx.actor.Name, rounds, n.Text)
	}
	return tx.place(n)
}
