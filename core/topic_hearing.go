package core

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// hearing is one try at acting on an event from Feishu.
type hearing struct {
	*engine
	chatEvent
	post *Post
	user *ChatUser
}

// actOn does what an event asks, or says in its place why not. An outage leaves it for another try.
func (e *engine) actOn(ctx context.Context, post *Post) error {
	h := &hearing{engine: e, post: post}
	err := json.Unmarshal(post.Body, &h.chatEvent)
	switch h.user = e.Channels.Chat.user(h.User); {
	case err != nil:
		return &PostError{Why: "an event cannot be read: " + err.Error(), Final: true}
	case h.user == nil:
	case h.Message != nil:
		err = h.converse(ctx)
	case h.Comment != nil:
		err = h.passOnComment(ctx)
	case h.Signoff != nil:
		err = h.signOff(ctx)
	}
	if err != nil && ctx.Err() == nil && h.givesUpOn(err) {
		err = h.reply(ctx, ChatNote{Kind: "refused", Subject: err.Error()})
	}
	return cmp.Or(err, errNothingSent)
}

func (h *hearing) givesUpOn(err error) bool {
	if refusal, ok := errors.AsType[*PostError](err); ok {
		return refusal.Final
	}
	return CodeOf(err) != Internal || h.post.Tries >= postTries
}

// actor has the event's key, which makes a use case safe to run again after a crash.
func (h *hearing) actor() Actor { return h.user.actor(h.post.UUID) }

// finish runs do and forgets the event in one transaction, so that it takes effect once.
func (h *hearing) finish(ctx context.Context, do func(*tx) error) error {
	return h.commit(ctx, h.actor(), func(tx *tx) error {
		if err := do(tx); err != nil {
			return err
		}
		return tx.Channels.DeletePost(h.post.ID)
	})
}

func (h *hearing) reply(ctx context.Context, note ChatNote) error {
	return h.finish(ctx, func(tx *tx) error { return tx.postNote(h.Place, note) })
}

// say gives text and the message's files to the topic's session, to the agent or session that is
// named, or to the controller. prepare, if set, first changes the session.
func (h *hearing) say(ctx context.Context, topic *Topic, name, text string, prepare func(*tx, *Session) error) error {
	text, err := cleanText("the message", text)
	if err != nil {
		return err
	}
	files, err := h.fetchFiles(ctx)
	if err != nil {
		return err
	}
	return h.finish(ctx, func(tx *tx) error {
		session, err := tx.takeUpTopic(topic, name)
		if err == nil && prepare != nil {
			err = prepare(tx, session)
		}
		if err != nil {
			return err
		}
		if text == "" {
			return tx.postNote(h.Place, ChatNote{Kind: "ready", Subject: session.Name})
		}
		message := Message{From: tx.actor.Name, Text: text}
		if message.Attachments, err = tx.attachments(session, files); err == nil {
			err = tx.speakTo(session)
		}
		if err == nil {
			message, err = tx.queue(session, message)
		}
		if err != nil {
			return err
		}
		return tx.showTurn(topic, message.ID, "")
	})
}

func (h *hearing) fetchFiles(ctx context.Context) (files []Attachment, err error) {
	if len(h.Message.Files) > maxAttachments {
		return nil, Errorf(TooLarge, "a message takes at most %d attachments", maxAttachments)
	}
	for _, file := range h.Message.Files {
		upload, err := h.Channels.Chat.File(ctx, h.Message.ID, file)
		if err != nil {
			return nil, err
		}
		stored, err := MessageService{h.engine}.Upload(ctx, h.user.actor(""), upload)
		if err != nil {
			return nil, err
		}
		if kind, isImage := strings.CutPrefix(upload.MediaType, "image/"); file.Image && isImage {
			file.Name += "." + kind
		}
		files = append(files, Attachment{ID: stored.ID, Name: file.Name})
	}
	return files, nil
}

// takeUpTopic gives the session that a topic talks to, and chooses one if it has none.
func (tx *tx) takeUpTopic(topic *Topic, name string) (session *Session, err error) {
	if topic.Session != 0 {
		if session, err = tx.session(topic.Session); err != nil {
			return nil, err
		}
		named := func(own string) bool { return strings.EqualFold(own, name) }
		switch active := session.Status == SessionActive; {
		case active && (name == "" || named(session.Name) || named(session.Host) || named(session.Agent)):
			return session, nil
		case active:
			return nil, Errorf(Conflict, "/%s is not a command, and this topic talks to %s; see /help, start another topic, or /close this one", clip(name, maxNameChars), session.Name)
		case name == "":
			return nil, Errorf(Conflict, "%s is archived; name someone else, as in /codex TASK, or see /team", session.Name)
		}
	}
	if session, topic.Started, err = tx.sessionForTopic(name); err != nil {
		return nil, err
	}
	topic.Session, topic.Closed = session.ID, false
	return session, tx.Topics.Put(topic)
}

func (tx *tx) sessionForTopic(name string) (_ *Session, started bool, _ error) {
	if name == "" {
		controller, err := tx.Sessions.ByRole(RoleController)
		if err == nil && controller == nil {
			err = Errorf(Conflict, "there is no controller to take this; name an agent, as in /codex TASK, or see /team")
		}
		return controller, false, err
	}
	agents, err := tx.agents()
	if err != nil {
		return nil, false, err
	}
	if slices.ContainsFunc(agents, func(a Agent) bool { return strings.EqualFold(a.ID, name) }) {
		session, err := tx.startAgent(agentStart{Agent: name})
		return session, true, err
	}
	session, err := tx.activeSession(name)
	if CodeOf(err) == NotFound {
		err = Errorf(NotFound, "/%s is not a command, an agent that can be started or a session; see /help and /team", clip(name, maxNameChars))
	}
	return session, false, err
}
