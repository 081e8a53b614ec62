package core

import (
	"cmp"
	"context"
	"fmt"
)

// Consult asks a choice's consult session a question, first starting it on a host.
func (s DecisionService) Consult(ctx context.Context, actor Actor, in DecisionConsult) (Message, error) {
	return write(ctx, s.engine, actor, mayOwn, "consult on a decision", in, func(tx *tx) (Message, error) {
		d, err := tx.findDecision(in.ID)
		if err != nil {
			return Message{}, err
		}
		if err := tx.permitOnDecision("consult", d); err != nil {
			return Message{}, err
		}
		text, err := requiredText("the question", in.Text)
		if err != nil {
			return Message{}, err
		}
		var session *Session
		if d.Consult.Status == ConsultOpen {
			session, err = tx.session(d.Consult.SessionID)
		} else {
			session, err = tx.startConsult(d, in.Host)
		}
		if err != nil {
			return Message{}, err
		}
		return tx.queue(session, Message{From: OwnerName, Text: text})
	})
}

func (tx *tx) startConsult(d *Decision, host string) (*Session, error) {
	session, err := tx.consultPlace(host)
	if err != nil {
		return nil, err
	}
	session.Role, session.Decision = RoleConsult, d.ID
	if err := tx.addSession(session, "consult-"+d.ID.String(), "", session.Directory); err != nil {
		return nil, err
	}
	if _, err := tx.order(OrderStart, session, nil); err != nil {
		return nil, err
	}
	d.Consult = &Consult{Status: ConsultOpen, SessionID: session.ID}
	return session, tx.recordDecision(d, "consulted", "on "+session.Host)
}

// consultPlace chooses the host named, or else the controller's, or else any.
func (tx *tx) consultPlace(host string) (*Session, error) {
	if host != "" {
		bridge, err := tx.bridgeFor(host, "")
		return &Session{Mode: ModeManaged, Host: host, Bridge: bridge}, err
	}
	controller, err := tx.Sessions.ByRole(RoleController)
	if err != nil {
		return nil, err
	}
	if controller != nil && controller.Host != "" {
		if bridge, err := tx.bridgeFor(controller.Host, controller.Bridge); err == nil {
			return &Session{Mode: ModeManaged, Host: controller.Host, Bridge: bridge, Directory: controller.Directory}, nil
		}
	}
	bridges, err := tx.Bridges.List()
	if err != nil {
		return nil, err
	}
	for _, bridge := range bridges {
		for _, h := range bridge.Hosts {
			if h.Available {
				return &Session{Mode: ModeManaged, Host: h.Name, Bridge: bridge.ID}, nil
			}
		}
	}
	return nil, Errorf(Unsupported, "no host can start a consult session; `wb status` shows the bridges and what each lacks")
}

// describeConsult refines the stored status by what the hosts can do now.
func (tx *tx) describeConsult(d *Decision) error {
	c := d.Consult
	if c == nil {
		return nil
	}
	if c.Status == ConsultNone && d.Status.undecided() {
		if _, err := tx.consultPlace(""); CodeOf(err) == Unsupported {
			c.Status, c.Why = ConsultUnavailable, err.Error()
		} else if err != nil {
			return err
		}
	}
	if c.Status != ConsultOpen && c.Status != ConsultArchiving {
		return nil
	}
	session, err := tx.session(c.SessionID)
	if err != nil {
		return err
	}
	if !session.Facts.BridgeOnline.Holds {
		c.Why = "bridge " + session.Bridge + " is offline"
	}
	if c.Status == ConsultOpen && session.NativeID == "" {
		if c.Status = ConsultStarting; session.Problem != "" {
			c.Status, c.Why = ConsultUnavailable, session.ProblemDetail
		}
	}
	return nil
}

// Archive asks the host to archive a closed choice's consult session. That is recorded once the host has done it.
func (s DecisionService) Archive(ctx context.Context, actor Actor, in Ref) (Decision, error) {
	return s.useVerb(ctx, actor, "archive", in.ID, in, func(tx *tx, d *Decision) error {
		session, err := tx.session(d.Consult.SessionID)
		if err != nil {
			return err
		}
		return tx.archive(session)
	})
}

// markConsult records how the archiving of a consult session stands.
func (tx *tx) markConsult(session *Session, status ConsultStatus, why string) error {
	if session.Decision == 0 {
		return nil
	}
	d, err := tx.findDecision(session.Decision.String())
	if err != nil || d.Consult.SessionID != session.ID {
		return err
	}
	if d.Consult.Status, d.Consult.Why = status, why; status == ConsultArchived {
		d.Consult.Archive = new(tx.stamp())
	}
	return tx.recordDecision(d, "consult_"+string(status), why)
}

func (tx *tx) learnOfRelease(session *Session, result OrderResult) error {
	if result.Outcome == OrderDone && session.NativeID == "" {
		return tx.markConsult(session, ConsultUnavailable, "its host has no such conversation, so there was nothing to archive")
	}
	if result.Outcome == OrderDone {
		return tx.markConsult(session, ConsultArchived, "")
	}
	return tx.markConsult(session, ConsultArchiveFailed, cmp.Or(result.Why, "the bridge said "+string(result.Outcome)))
}

func consultInstructions(id DecisionID) string {
	return fmt.Sprintf("You are the consult on the decision %[1]s in a wb workbench: you help the person think it through. Read it with `wb decision show %[1]s`. "+
		"If the talk shows that the card should change, use `wb decision revise %[1]s` (see its --help). You cannot answer it, and no other wb command is open to you. "+
		"Change no files. Run each wb command alone, with no pipe, redirect or variable.", id)
}
