package core

import (
	"context"
	"fmt"
	"slices"
)

// Comment adds a comment, which wakes the author, or answers one, which tells whoever made it.
func (s SpecService) Comment(ctx context.Context, actor Actor, in SpecCommentAdd) (SpecComment, error) {
	return write(ctx, s.engine, actor, mayNote, "comment on a spec", in, func(tx *tx) (SpecComment, error) {
		spec, err := tx.findSpec(in.ID)
		if err != nil {
			return SpecComment{}, err
		}
		return tx.commentOnSpec(spec, SpecComment{Text: in.Text, ReplyTo: in.ReplyTo})
	})
}

// commentOnSpec takes the comment as the actor's, unless it names who made it.
func (tx *tx) commentOnSpec(spec *Spec, comment SpecComment) (_ SpecComment, err error) {
	if comment.By == "" {
		comment.Stamp = tx.stamp()
	}
	comment.At = tx.now
	if comment.Text, err = requiredText("the comment", comment.Text); err != nil {
		return comment, err
	}
	if err := tx.Specs.AddComment(spec.ID, &comment); err != nil {
		return comment, err
	}
	if comment.ReplyTo != 0 {
		return comment, tx.passAnswerOn(spec, comment)
	}
	tx.emitSpec(spec, "commented", comment.Text)
	says := fmt.Sprintf("(answer with `wb spec comment %s --reply-to %d TEXT`) %s", spec.ID, comment.Number, comment.Text)
	if comment.Origin != "" {
		says = comment.By + " wrote in the document " + says
	}
	n := spec.notice(NoticeComment, says, spec.Author.ByID)
	n.Attempt = comment.Number
	return comment, tx.tellOfComment(n)
}

func (tx *tx) passAnswerOn(spec *Spec, answer SpecComment) error {
	comments, err := tx.Specs.Comments(spec.ID)
	if err != nil {
		return err
	}
	if answer.ReplyTo < 1 || answer.ReplyTo >= answer.Number {
		return Errorf(NotFound, "%s has no comment %d; `wb spec show %[1]s` lists them", spec.ID, answer.ReplyTo)
	}
	asked := comments[answer.ReplyTo-1]
	tx.emitSpec(spec, "replied", answer.Text)
	if asked.Origin != "" {
		return tx.answerInDocument(asked, answer)
	}
	n := spec.notice(NoticeResult, fmt.Sprintf("(%s answers your comment %d, in comment %d) %s", answer.By, asked.Number, answer.Number, answer.Text), asked.ByID)
	return tx.tellOfComment(n)
}

func (s *Spec) notice(kind NoticeKind, text string, to SessionID) Notice {
	return Notice{Kind: kind, Subject: s.ID.String(), Title: s.Title, Text: text, About: to}
}

// tellOfComment tells the session in About, or the person. The controller stands in for a session
// that is archived, and what two sessions say here counts toward their rounds.
func (tx *tx) tellOfComment(n Notice) error {
	if n.About == thePerson {
		n.Level = LevelPerson
		tx.notify(n)
		return nil
	}
	session, err := tx.session(n.About)
	switch {
	case err != nil || session.ID == tx.actor.SessionID:
		return err
	case session.Status != SessionActive:
		n.Level = LevelController
	case tx.actor.SessionID != 0:
		err = tx.speakTo(session)
	}
	tx.notify(n)
	return err
}

// answerCommentsFromTurn takes the reply to a wake-up as the answer to its comments that got no
// other. A wake-up that held anything else is left alone, since its reply may be meant for nobody's
// eyes in a shared document.
func (tx *tx) answerCommentsFromTurn(subject string) error {
	id, _ := parseMessageID(subject)
	held, err := tx.Notices.List(NoticeFilter{WakeUp: id}, Window{})
	other := func(n Notice) bool { return n.Kind != NoticeComment || n.Subject != held.Items[0].Subject }
	if err != nil || len(held.Items) == 0 || slices.ContainsFunc(held.Items, other) {
		return err
	}
	turn, err := tx.message(id)
	if err != nil {
		return err
	}
	reply, _ := cleanText("the reply", turn.Reply)
	spec, err := tx.findSpec(held.Items[0].Subject)
	if err != nil || reply == "" {
		return err
	}
	comments, err := tx.Specs.Comments(spec.ID)
	for _, n := range held.Items {
		if err == nil && !slices.ContainsFunc(comments, func(c SpecComment) bool { return c.ReplyTo == n.Attempt }) {
			_, err = tx.commentOnSpec(spec, SpecComment{Stamp: Stamp{By: turn.Session, ByID: turn.SessionID}, ReplyTo: n.Attempt, Text: reply})
		}
	}
	return err
}
