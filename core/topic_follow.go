package core

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

// Feishu undoes a change to a card that overtakes the reply to a press of it.
const pressSettles = time.Second

// advanceTopics keeps cards true, and remembers what an agent began during a topic's turn, so that
// the turns which follow from it show there too.
func (tx *tx) advanceTopics(event Event) error {
	if tx.engine.Channels.Chat == nil {
		return nil
	}
	switch event.Kind {
	case "task.added", "task.edited", "task.handoff", "decision.added", "dispatch.running", "schedule.added", "spec.added", "spec.revised", "spec.submitted":
		topic, err := tx.topicOfTurn(event.ActorID)
		if err == nil && topic != nil {
			err = tx.Topics.Link(event.Subject, topic.Place.Topic)
		}
		if err != nil {
			return err
		}
	}
	switch noun, _, _ := strings.Cut(event.Kind, "."); noun {
	case "message":
		return tx.followTurn(event)
	case "decision":
		return tx.followDecision(event)
	case "dispatch":
		return tx.showDispatch(event)
	}
	return nil
}

// topicOfTurn gives the topic in which a session's running turn shows, or nil.
func (tx *tx) topicOfTurn(id SessionID) (*Topic, error) {
	if id == 0 {
		return nil, nil
	}
	session, err := tx.session(id)
	if err != nil {
		return nil, err
	}
	if topic, err := tx.Topics.Of(session.InFlight.String()); err != nil || topic != nil {
		return topic, err
	}
	return tx.Topics.StartedSession(id)
}

func (tx *tx) followTurn(event Event) error {
	cards, err := tx.Topics.Cards(event.Subject)
	if err != nil || len(cards) > 0 || (event.Kind != "message.queued" && event.Kind != "message.sending") {
		return cmp.Or(err, tx.redraw(cards, 0))
	}
	id, err := parseMessageID(event.Subject)
	if err != nil {
		return err
	}
	message, err := tx.message(id)
	if err != nil {
		return err
	}
	topic, about, err := tx.causeOfTurn(message)
	if err == nil && topic == nil {
		topic, err = tx.Topics.StartedSession(message.SessionID)
	}
	if err != nil || topic == nil {
		return err
	}
	return tx.showTurn(topic, id, about)
}

// causeOfTurn says what a turn is for, and in which topic that began, if in any.
func (tx *tx) causeOfTurn(message *Message) (topic *Topic, about string, err error) {
	if message.WakeUp {
		var lines []string
		err = tx.eachNotice(NoticeFilter{WakeUp: message.ID}, func(n *Notice) (err error) {
			if lines = append(lines, joinNonBlank(string(n.Kind)+" "+n.Subject, n.Title)); topic == nil {
				topic, err = tx.Topics.Of(n.Subject)
			}
			return err
		})
		return topic, clip(strings.Join(lines, "; "), digestChars), err
	}
	about = clip(message.Text, digestChars)
	run, err := tx.Schedules.RunOf(message.ID)
	switch {
	case err != nil:
	case run != nil:
		topic, err = tx.Topics.Of(run.Schedule.String())
	default:
		topic, err = tx.topicOfTurn(message.FromID)
	}
	return topic, about, err
}

// showDispatch gives the turn that carries a dispatch the dispatch's own words.
func (tx *tx) showDispatch(event Event) error {
	topic, err := tx.Topics.Of(event.Subject)
	if err != nil || topic == nil {
		return err
	}
	dispatch, err := tx.findDispatch(event.Subject)
	if err != nil || dispatch.Message == 0 {
		return err
	}
	return tx.showTurn(topic, dispatch.Message, event.Subject+": "+dispatch.Objective)
}

// showTurn gives a message its one card.
func (tx *tx) showTurn(topic *Topic, id MessageID, about string) error {
	cards, err := tx.Topics.Cards(id.String())
	if err != nil {
		return err
	}
	if len(cards) > 0 {
		cards[0].About = about
		return tx.Topics.UpdateCard(&cards[0])
	}
	return cmp.Or(tx.Topics.Link(id.String(), topic.Place.Topic), tx.addCard(TopicCard{Subject: id.String(), Place: topic.Place, About: about}))
}

func (tx *tx) followDecision(event Event) error {
	cards, err := tx.Topics.Cards(event.Subject)
	if err != nil || len(cards) == 0 {
		return err
	}
	if event.Kind == "decision.revised" || event.Kind == "decision.returned" {
		if err := tx.showDecision(event.Subject); err != nil {
			return err
		}
	}
	return tx.redraw(cards, pressSettles)
}

// showDecision sends an open decision as new cards, so that nobody answers words that changed under their finger.
func (tx *tx) showDecision(id string) error {
	d, err := tx.findDecision(id)
	if err != nil || d.Status != DecisionOpen {
		return err
	}
	places, err := tx.placesOfDecision(d)
	if err != nil {
		return err
	}
	cards, err := tx.Topics.Cards(id)
	for i := 0; err == nil && i < len(cards); i++ {
		if card := &cards[i]; card.Remote == "" && card.Revision == d.Revision {
			places = slices.DeleteFunc(places, func(place ChatPlace) bool { return place == card.Place })
		} else {
			card.Retired = true
			err = cmp.Or(tx.Topics.UpdateCard(card), tx.redraw(cards[i:i+1], 0))
		}
	}
	for i := 0; err == nil && i < len(places); i++ {
		err = tx.addCard(TopicCard{Subject: id, Place: places[i], Revision: d.Revision})
	}
	return err
}

// placesOfDecision are the topic in which it arose, and the person's own places in other chats.
func (tx *tx) placesOfDecision(d *Decision) ([]ChatPlace, error) {
	places := tx.engine.Channels.Chat.personsPlaces()
	topic, err := tx.Topics.Of(d.ID.String())
	if err == nil && topic == nil && d.Signoff != nil {
		topic, err = tx.Topics.Of(d.Signoff.Spec.String())
	}
	if topic == nil {
		return places, err
	}
	places = slices.DeleteFunc(places, func(place ChatPlace) bool {
		return place == ChatPlace{Chat: topic.Place.Chat} || place == ChatPlace{User: topic.Place.User}
	})
	return append(places, topic.Place), err
}

// tellChat passes on a notice that was routed to the person.
func (tx *tx) tellChat(n *Notice) error {
	if n.Kind == NoticeDecision || n.Kind == NoticeQuestion {
		return tx.showDecision(n.Subject)
	}
	for _, place := range tx.engine.Channels.Chat.personsPlaces() {
		if err := tx.postNotice(chatChannel, place.address(), n); err != nil {
			return err
		}
	}
	return nil
}

func (tx *tx) addCard(card TopicCard) error {
	card.UUID = uuid.NewString()
	if err := tx.Topics.InsertCard(&card); err != nil {
		return err
	}
	return tx.redraw([]TopicCard{card}, 0)
}

// redraw has cards brought up to date. A card is drawn when its post is tried, so one post serves any number of changes.
func (tx *tx) redraw(cards []TopicCard, wait time.Duration) error {
	for _, card := range cards {
		waiting, err := tx.Channels.HasUntriedPost(postCard, card.ID)
		if err == nil && !waiting {
			err = tx.addPost(Post{Channel: chatChannel, To: card.Place.address(), Kind: postCard, Ref: card.ID, DueAt: tx.now.Add(wait)}, nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
