package core

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"
)

const (
	escalateAcceptance = "acceptance"
	laterMark          = "\n\nLater: "
)

// Escalate sends a matter one level up from the caller, once for each correlation id. An urgent
// one from below the deputy goes on to the controller as soon as the deputy is out of contact.
func (s NoticeService) Escalate(ctx context.Context, actor Actor, in Escalate) (Notice, error) {
	return write(ctx, s.engine, actor, mayWork, "escalate", in, func(tx *tx) (Notice, error) {
		if actor.SessionID == 0 {
			return Notice{}, Errorf(Invalid, "nobody is above the person; to reach the controller use `wb request`")
		}
		n, err := tx.escalation(in)
		if err != nil {
			return Notice{}, err
		}
		earlier, err := tx.Notices.ByOnce(n.Once)
		if err != nil {
			return Notice{}, err
		}
		if earlier == nil {
			err = tx.placeEscalation(n)
		} else {
			n, err = earlier, tx.addToEscalation(earlier, n.Text)
		}
		if err != nil {
			return Notice{}, err
		}
		if !in.Urgent || n.Level != LevelDeputy {
			return *n, nil
		}
		return valueOf(tx.hurry(n))
	})
}

func (tx *tx) escalation(in Escalate) (_ *Notice, err error) {
	n := Notice{Kind: NoticeEscalation}
	if strings.TrimSpace(in.Task) != "" {
		t, err := tx.findTask(in.Task)
		if err != nil {
			return nil, err
		}
		n = t.notice(NoticeEscalation, "")
	}
	e := &Escalation{Urgent: in.Urgent}
	if e.Kind, err = parseChoice("kind of escalation", in.Kind, "blocker", "conflict", "scope", escalateAcceptance, "major"); err != nil {
		return nil, err
	}
	if n.Text, err = requiredText("the text", in.Text); err != nil {
		return nil, err
	}
	if e.Correlation, err = cleanLine("the correlation id", in.Correlation); err != nil {
		return nil, err
	}
	if e.Kind == escalateAcceptance {
		n.Avoid = n.About
	}
	e.Correlation = cmp.Or(e.Correlation, strings.ToLower(rand.Text()[:8]))
	n.Escalation, n.From, n.FromID, n.Level = e, tx.actor.Name, tx.actor.SessionID, tx.actor.Role.level().above()
	n.Once = "escalation " + e.Correlation + " by " + n.FromID.String()
	return &n, nil
}

func (tx *tx) placeEscalation(n *Notice) error {
	place := tx.sendUp
	if n.Escalation.Kind == escalateAcceptance && n.Subject != "" {
		place = tx.place // Work that is done is no circle.
	}
	if err := place(n); err != nil {
		return err
	}
	if n.ID == 0 {
		return Errorf(Conflict, "%s is not done, so there is nothing to accept; see `wb task show %s`", n.Subject, n.Subject)
	}
	tx.emitEscalation(n)
	return nil
}

// addToEscalation keeps new words on a matter that is still unread, and refuses them otherwise,
// so that they are neither lost in silence nor a second escalation.
func (tx *tx) addToEscalation(n *Notice, text string) error {
	if slices.Contains(strings.Split(n.Text, laterMark), text) {
		return nil
	}
	if n.Status != NoticePending || n.Shown || len(n.Text)+len(text) > MaxTextBytes {
		return Errorf(Conflict, "you have escalated %s already, as %s; add to it with `wb send`, or escalate a new matter under another correlation id", n.Escalation.Correlation, n.ID)
	}
	n.Text += laterMark + text
	return tx.Notices.Update(n)
}

func (tx *tx) emitEscalation(n *Notice) {
	task, _ := parseTaskID(n.Subject)
	tx.emit(Event{Kind: "notice.escalated", Subject: n.ID.String(), Task: task, SessionID: n.ToID, Summary: n.Escalation.Kind + " to " + n.To + ": " + n.Text})
}

// hurry takes an urgent escalation past a deputy that is out of contact, or else sets a time to
// look again. It gives the notice that now carries the matter.
func (tx *tx) hurry(n *Notice) (*Notice, error) {
	once := "urgent " + n.Escalation.Correlation
	if skipped, err := tx.Notices.ByOnce(once); err != nil || (skipped != nil && skipped.FromID == n.FromID) {
		return skipped, err
	} else if skipped != nil {
		// Another session used the id's one skip, so these words stay with the deputy.
		return n, nil
	}
	deputy, err := tx.Sessions.ByRole(RoleDeputy)
	if err != nil || deputy == nil || n.Status == NoticeHandled || n.Status == NoticeClosed || n.Level != LevelDeputy ||
		deputy.ID == n.Avoid || deputy.ID == n.FromID {
		return n, err
	}
	n.Escalation.Urgent = true
	silentSince, err := tx.silentSince(deputy)
	if err != nil {
		return nil, err
	}
	if left := tx.engine.Patience.OutOfContact - tx.now.Sub(silentSince); left > 0 {
		n.SkipAt = tx.dueIn(left)
		return n, tx.Notices.Update(n)
	}
	higher := Notice{
		Kind: n.Kind, From: n.From, FromID: n.FromID, Subject: n.Subject, Title: n.Title, Text: n.Text, Level: LevelController,
		About: n.About, Avoid: n.Avoid, Attempt: n.Attempt, Once: once, Escalation: new(*n.Escalation),
	}
	higher.Escalation.SkippedDeputy = true
	if err := tx.place(&higher); err != nil || higher.ID == 0 {
		return n, err
	}
	tx.emitEscalation(&higher)
	return &higher, tx.settleNotice(n, NoticeClosed, "went on as "+higher.ID.String()+", since "+deputy.Name+" is out of contact")
}

// silentSince is when a session last gave a sign of life while there was reason to expect one:
// a notice waiting for it, or its bridge away. An idle session with nothing to do is in contact.
func (tx *tx) silentSince(session *Session) (time.Time, error) {
	since := tx.now
	oldest, err := tx.Notices.List(NoticeFilter{To: &session.ID, Statuses: unsettledStatuses()}, Window{Limit: 1})
	if len(oldest.Items) > 0 {
		since = oldest.Items[0].CreatedAt
	}
	if link := session.Facts.BridgeOnline; session.Bridge != "" && !link.Holds && !link.At.IsZero() && link.At.Before(since) {
		since = link.At
	}
	return later(since, later(session.HeardAt, session.Facts.ModelReplied.At)), err
}

func (tx *tx) hurryEscalations() error {
	return tx.eachNotice(NoticeFilter{SkipBy: tx.now}, func(n *Notice) error {
		n.SkipAt = time.Time{}
		if err := tx.Notices.Update(n); err != nil {
			return err
		}
		_, err := tx.hurry(n)
		return err
	})
}
