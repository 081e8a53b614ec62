package core

import (
	"context"
	"time"
)

// TopicService takes in what happens in Feishu. Its methods return once the event is on disk, count
// it once however often it comes, and leave slow work for later.
type TopicService struct{ engine *engine }

// chatEvent is the body of a post that wb has heard and has yet to act on. One of its pointers is set.
type chatEvent struct {
	User string
	// Place is where a reply goes.
	Place   ChatPlace
	Message *ChatMessage    `json:",omitempty"`
	Comment *ChatComment    `json:",omitempty"`
	Signoff *DecisionAnswer `json:",omitempty"`
}

// Hear takes a message that is addressed to the bot, or is in one of its topics.
func (s TopicService) Hear(ctx context.Context, in ChatMessage) error {
	if s.engine.Channels.Chat.user(in.User) == nil {
		if !in.Addressed {
			return nil
		}
		return s.turnAway(ctx, in.User, &in.Place)
	}
	topic, err := s.engine.findTopic(ctx, in.Place.Topic)
	if err != nil || (topic == nil && !in.Addressed) {
		return err
	}
	return s.once(ctx, "message "+in.ID, func(tx *tx) error {
		topic, err := tx.Topics.Get(in.Place.Topic)
		if err == nil && topic == nil {
			err = tx.Topics.Put(&Topic{Place: in.Place})
		}
		if err != nil {
			return err
		}
		return tx.keepEvent(chatEvent{User: in.User, Place: in.Place, Message: &in})
	})
}

// HearComment takes a document's comment that mentions the bot.
func (s TopicService) HearComment(ctx context.Context, in ChatComment) error {
	if s.engine.Channels.Chat.user(in.User) == nil {
		return s.turnAway(ctx, in.User, nil)
	}
	return s.once(ctx, "comment "+in.origin()+"/"+in.Reply, func(tx *tx) error {
		return tx.keepEvent(chatEvent{User: in.User, Place: in.Place, Comment: &in})
	})
}

// Press does what a button stands for, and gives what to tell the user. A refusal is such a note, not an error.
func (s TopicService) Press(ctx context.Context, in ChatPress) (ChatNote, error) {
	user := s.engine.Channels.Chat.user(in.User)
	if user == nil {
		return ChatNote{Kind: "stranger", Subject: in.User}, s.turnAway(ctx, in.User, nil)
	}
	kind, err := s.press(ctx, user, in)
	if code := CodeOf(err); code != "" && code != Internal {
		return ChatNote{Kind: "refused", Subject: err.Error()}, nil
	}
	return ChatNote{Kind: kind}, err
}

func (s TopicService) press(ctx context.Context, user *ChatUser, in ChatPress) (note string, err error) {
	e, key := s.engine, "press "+in.ID
	if in.Say != "" {
		topic, err := e.findTopic(ctx, in.Topic)
		if err != nil || topic == nil || topic.Closed {
			return "outdated", err
		}
		return "taken", s.Hear(ctx, ChatMessage{ID: key, User: in.User, Place: topic.Place, Addressed: true, Text: in.Say})
	}
	card, err := read(ctx, e, system(), mayRead, "find a card", func(tx *tx) (*TopicCard, error) { return tx.Topics.CardByUUID(in.Card) })
	switch {
	case err != nil || card == nil || card.Retired:
		return "outdated", err
	case in.Stop:
		_, err := MessageService(s).Cancel(ctx, user.actor(key), Ref{ID: card.Subject})
		return "taken", err
	case !user.Decider:
		return "not_decider", nil
	}
	d, err := DecisionService(s).Show(ctx, system(), Ref{ID: card.Subject})
	if err != nil {
		return "", err
	}
	answer := DecisionAnswer{ID: card.Subject, Revision: card.Revision, Response: in.Response}
	if d.approvesDocument(in.Response) {
		return "checking", s.once(ctx, key, func(tx *tx) error { return tx.keepEvent(chatEvent{User: in.User, Place: card.Place, Signoff: &answer}) })
	}
	_, err = DecisionService(s).answerAsShown(ctx, user.actor(key), answer)
	return "taken", err
}

// ReportConnection records that the connection which brings events is up, or else why it is not.
func (s TopicService) ReportConnection(ctx context.Context, problem error) error {
	return s.engine.commit(ctx, system(), func(tx *tx) error {
		if problem != nil {
			return tx.channelFailed(chatEventsChannel, problem.Error(), false)
		}
		if err := tx.channelWorked(chatEventsChannel); err != nil {
			return err
		}
		return tx.hurryPosts(chatChannel)
	})
}

// turnAway logs a user who is not listed, and tells them their id. It does so once a day, and keeps none of their words.
func (s TopicService) turnAway(ctx context.Context, user string, place *ChatPlace) error {
	key := "stranger " + user + " " + s.engine.now().Format(time.DateOnly)
	if place == nil {
		key += " untold"
	}
	return s.once(ctx, key, func(tx *tx) error {
		tx.emit(Event{Kind: "channel.refused", Subject: chatChannel, Summary: user + " is not among the users of [feishu]"})
		if place == nil {
			return nil
		}
		return tx.postNote(*place, ChatNote{Kind: "stranger", Subject: user})
	})
}

// findTopic gives nil for a thread that wb has no part in.
func (e *engine) findTopic(ctx context.Context, id string) (*Topic, error) {
	return read(ctx, e, system(), mayRead, "find a topic", func(tx *tx) (*Topic, error) { return tx.Topics.Get(id) })
}

func (s TopicService) once(ctx context.Context, key string, do func(*tx) error) error {
	actor := system()
	actor.Key = chatAuthorPrefix + key
	_, err := write(ctx, s.engine, actor, mayOwn, "take an event", None{}, func(tx *tx) (None, error) { return None{}, do(tx) })
	return err
}

// keepEvent puts an event on a line of its place's own, so that it waits for nothing that is to be sent there.
func (tx *tx) keepEvent(event chatEvent) error {
	return tx.addPost(Post{Channel: chatChannel, To: "from " + event.Place.address(), Kind: postHeard}, event)
}
