package core

import (
	"cmp"
	"context"
	"strings"
)

// Edit changes a session's name, role, model or directory.
func (s SessionService) Edit(ctx context.Context, actor Actor, in SessionEdit) (Session, error) {
	return write(ctx, s.engine, actor, mayNote, "edit a session", in, func(tx *tx) (Session, error) {
		session, err := tx.sessionFor("edit", in.ID)
		if err != nil {
			return Session{}, err
		}
		if err := cmp.Or(tx.editSession(session, in), tx.editConversation(session, in)); err != nil {
			return Session{}, err
		}
		return valueOf(tx.session(session.ID))
	})
}

func (tx *tx) editSession(session *Session, in SessionEdit) (err error) {
	before := *session
	if in.Name != nil {
		if session.Name, err = tx.freeSessionName(*in.Name, session.ID); err != nil {
			return err
		}
	}
	if in.Role != nil {
		if err := tx.giveRole(session, *in.Role, in.Handover); err != nil {
			return err
		}
		if before.Guest && session.ID == tx.actor.SessionID && before.Role == RoleExecutor && session.Role != RoleExecutor {
			return Errorf(Forbidden, "%s was started to answer requests, and takes no other role by itself; the person or the controller can give it one", before.Name)
		}
	}
	if session.Name == before.Name && session.Role == before.Role {
		return nil
	}
	if len(session.Tasks) > 0 && session.Role == RoleLiaison {
		return Errorf(Conflict, "%s holds %s, and a liaison takes no tasks; free them first", session.Name, joinIDs(session.Tasks, ", "))
	}
	tx.changeTeam()
	tx.emitSession(session, "edited", "was "+before.Name+", "+string(before.Role))
	if err := tx.Sessions.Update(session); err != nil {
		return err
	}
	if session.Name != before.Name && session.NativeID != "" && tx.requireAbility(session, AbilityRename) == nil {
		if _, err := tx.order(OrderRename, session, nil); err != nil {
			return err
		}
	}
	return tx.eachTask(TaskFilter{AssigneeID: session.ID}, func(t *Task) error {
		t.Assignee = session.Name
		return tx.Tasks.Update(t)
	})
}

// editConversation changes what a session's bridge and host are told of it.
func (tx *tx) editConversation(session *Session, in SessionEdit) error {
	if in.Model == nil && in.Effort == nil && in.Directory == nil && in.ShowSteps == nil {
		return nil
	}
	if err := tx.actor.require(mayOwn, "change a session's model, directory or mirror"); err != nil {
		return err
	}
	if err := tx.chooseModel(session, in.Model, in.Effort); err != nil {
		return err
	}
	if in.Directory != nil {
		if err := tx.moveSession(session, *in.Directory); err != nil {
			return err
		}
	}
	if in.ShowSteps != nil && session.Mode == ModeAttached {
		session.ShowSteps = *in.ShowSteps
		if err := tx.startMirror(session); err != nil {
			return err
		}
	}
	tx.emitSession(session, "edited", clip(session.Model+" "+session.Effort+" "+session.Directory, maxSummaryChars))
	return tx.Sessions.Update(session)
}

func (tx *tx) chooseModel(session *Session, model, effort *string) error {
	if model == nil && effort == nil {
		return nil
	}
	err := cmp.Or(tx.requireAbility(session, AbilityModels), set(&session.Model, model, "the model", cleanLine), set(&session.Effort, effort, "the effort", cleanLine))
	if err == nil && (strings.HasPrefix(session.Model, "-") || strings.HasPrefix(session.Effort, "-")) {
		err = Errorf(Invalid, "a model or effort cannot start with a dash; see `wb session models`")
	}
	return err
}

// moveSession gives a session a new directory. A host's conversation belongs to its directory, so it starts anew.
func (tx *tx) moveSession(session *Session, directory string) error {
	directory, err := cleanDirectory(directory)
	if err != nil || directory == session.Directory {
		return err
	}
	if err := tx.permitOnSession("move", session); err != nil {
		return err
	}
	if err := tx.unbind(session); err != nil {
		return err
	}
	if session.Directory = directory; session.Mode == ModeManaged {
		_, err = tx.order(OrderStart, session, nil)
	}
	return err
}
