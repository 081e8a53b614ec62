package store

import "wb/core"

type topics struct{ *conn }

func topicColumns(t *core.Topic) columns {
	return columns{{"id", &t.Place.Topic}, {"chat", &t.Place.Chat}, {"user", &t.Place.User}, {"session", &t.Session}, {"started", &t.Started}, {"closed", &t.Closed}}
}

func (s topics) Get(id string) (*core.Topic, error) {
	return first(s.conn, "topics", topicColumns, "id = ?", id)
}

func (s topics) Put(topic *core.Topic) error { return s.replaceRow("topics", topicColumns(topic)) }

func (s topics) StartedSession(id core.SessionID) (*core.Topic, error) {
	return first(s.conn, "topics", topicColumns, "session = ? AND started", id)
}

func (s topics) Link(subject, topic string) error {
	return s.exec("REPLACE INTO topic_subjects (subject, topic) VALUES (?, ?)", subject, topic)
}

func (s topics) Of(subject string) (*core.Topic, error) {
	return first(s.conn, "topics", topicColumns, "id = (SELECT topic FROM topic_subjects WHERE subject = ?) AND NOT closed", subject)
}

func topicCardColumns(c *core.TopicCard) columns {
	return columns{
		{"subject", &c.Subject}, {"place", asJSON{&c.Place}}, {"uuid", &c.UUID}, {"remote", &c.Remote}, {"about", &c.About},
		{"revision", &c.Revision}, {"retired", &c.Retired}, {"continued", &c.Continued},
	}
}

func readTopicCardColumns(c *core.TopicCard) columns {
	return append(topicCardColumns(c), column{"id", &c.ID})
}

func (s topics) Card(id int64) (*core.TopicCard, error) {
	return first(s.conn, "topic_cards", readTopicCardColumns, "id = ?", id)
}

func (s topics) CardByUUID(uuid string) (*core.TopicCard, error) {
	return first(s.conn, "topic_cards", readTopicCardColumns, "uuid = ?", uuid)
}

func (s topics) Cards(subject string) ([]core.TopicCard, error) {
	return every(s.conn, "topic_cards", readTopicCardColumns, "subject = ? AND NOT retired ORDER BY id", subject)
}

func (s topics) InsertCard(card *core.TopicCard) (err error) {
	card.ID, err = s.insertRow("topic_cards", topicCardColumns(card))
	return err
}

func (s topics) UpdateCard(card *core.TopicCard) error {
	return s.updateRow("topic_cards", topicCardColumns(card), column{"id", card.ID})
}
