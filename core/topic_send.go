package core

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"
)

// A running turn's card changes at most this often.
const progressPace = time.Second

func (tx *tx) postNote(place ChatPlace, note ChatNote) error {
	return tx.postPages(place, tx.engine.Channels.Chat.Draw(ChatCard{Note: &note, Place: place}))
}

func (tx *tx) postPages(place ChatPlace, pages []json.RawMessage) error {
	for _, page := range pages {
		if err := tx.post(chatChannel, place.address(), page); err != nil {
			return err
		}
	}
	return nil
}

// carryChatPost makes one try at a post of Feishu's.
func (e *engine) carryChatPost(ctx context.Context, post *Post) error {
	switch post.Kind {
	case postHeard:
		return e.actOn(ctx, post)
	case postCard:
		return e.sendCard(ctx, post)
	}
	var place ChatPlace
	if err := json.Unmarshal([]byte(post.To), &place); err != nil {
		return err
	}
	if post.Kind != postDigest {
		_, err := e.Channels.Chat.Send(ctx, place, post.UUID, post.Body)
		return err
	}
	var digest Digest
	if err := json.Unmarshal(post.Body, &digest); err != nil {
		return err
	}
	return e.sendChatDigest(ctx, digest, place)
}

func (e *engine) sendChatDigest(ctx context.Context, digest Digest, places ...ChatPlace) error {
	for i, place := range places {
		for j, page := range e.Channels.Chat.Draw(ChatCard{Digest: &digest, Place: place}) {
			if _, err := e.Channels.Chat.Send(ctx, place, fmt.Sprint(digest.ID, "-", i, "-", j), page); err != nil {
				return err
			}
		}
	}
	return nil
}

// sendCard draws a card as things stand, sends or updates it, and once its text is final posts what did not fit.
func (e *engine) sendCard(ctx context.Context, post *Post) error {
	var card *TopicCard
	shown, err := read(ctx, e, system(), mayRead, "draw a card", func(tx *tx) (_ ChatCard, err error) {
		if card, err = tx.Topics.Card(post.Ref); err != nil {
			return ChatCard{}, err
		}
		return tx.cardNow(card)
	})
	if err != nil {
		return err
	}
	answerable := shown.Decision != nil && shown.Decision.Status == DecisionOpen && !shown.Outdated
	final := answerable || (shown.Turn != nil && !shown.Turn.Status.Pending())
	chat, remote := e.Channels.Chat, card.Remote
	pages := chat.Draw(shown)
	switch {
	case remote == "" && shown.Decision != nil && !answerable:
		return errNothingSent
	case remote == "":
		remote, err = chat.Send(ctx, card.Place, card.UUID, pages[0])
	default:
		// A card that was recalled, or is over 14 days old, cannot be changed. What matters is then sent anew.
		if err = chat.Update(ctx, remote, pages[0]); isFinal(err) && final {
			remote, err = chat.Send(ctx, card.Place, post.UUID, pages[0])
		}
	}
	switch running := shown.Turn != nil && !final; {
	case isFinal(err) && !running:
		return e.withholdCard(ctx, card, final, err)
	case isFinal(err) && card.Remote != "":
		return errNothingSent
	}
	goesOn := final && !card.Continued && len(pages) > 1
	if err != nil || (remote == card.Remote && !goesOn) {
		return err
	}
	return e.commit(context.WithoutCancel(ctx), system(), func(tx *tx) error {
		card, err := tx.Topics.Card(post.Ref)
		if err == nil && goesOn {
			card.Continued, err = true, tx.postPages(card.Place, pages[1:])
		}
		if err != nil {
			return err
		}
		card.Remote = remote
		return tx.Topics.UpdateCard(card)
	})
}

func isFinal(err error) bool { return err != nil && asPostError(err).Final }

// withholdCard follows a refusal of a card's last words, as by Feishu's audit of a telephone number. A note
// takes the card's place, so that it does not go on showing work or buttons. If that cannot be, and
// someone waits for those words, the note is sent by itself.
func (e *engine) withholdCard(ctx context.Context, card *TopicCard, awaited bool, refusal error) error {
	note := ChatNote{Kind: "withheld", Subject: card.Subject, Lines: []string{refusal.Error()}}
	if chat := e.Channels.Chat; card.Remote != "" {
		if err := chat.Update(ctx, card.Remote, chat.Draw(ChatCard{Note: &note, Place: card.Place})[0]); !isFinal(err) {
			return cmp.Or(err, refusal)
		}
	}
	if !awaited {
		return errNothingSent
	}
	return cmp.Or(e.commit(ctx, system(), func(tx *tx) error { return tx.postNote(card.Place, note) }), refusal)
}

func (tx *tx) cardNow(card *TopicCard) (ChatCard, error) {
	shown := ChatCard{Key: card.UUID, Place: card.Place, About: card.About, Outdated: card.Retired}
	if id, notMessage := parseMessageID(card.Subject); notMessage == nil {
		message, err := tx.explained(id)
		shown.Turn, shown.Link = &message, tx.engine.page("chat/"+message.SessionID.String())
		return shown, err
	}
	d, err := tx.findDecision(card.Subject)
	shown.Decision, shown.Link = d, tx.engine.page("decisions/"+card.Subject)
	return shown, err
}

// showProgress redraws the cards of turns whose text has grown, until ctx ends.
func (e *engine) showProgress(ctx context.Context) {
	for seen := int64(0); ; {
		changed := e.feed.changed.next()
		var replies []LiveReply
		replies, seen = e.feed.repliesAfter(seen)
		for _, reply := range replies {
			cards, err := read(ctx, e, system(), mayRead, "find a turn's card", func(tx *tx) ([]TopicCard, error) { return tx.Topics.Cards(reply.Message.String()) })
			if len(cards) > 0 {
				err = e.commit(ctx, system(), func(tx *tx) error { return tx.redraw(cards, 0) })
			}
			if err != nil && ctx.Err() == nil {
				e.Log.Error("show a turn's progress", "error", err)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(progressPace):
		}
		select {
		case <-ctx.Done():
			return
		case <-changed:
		}
	}
}
