package core

// Topic is a thread in Feishu, and the session that it talks to.
type Topic struct {
	// Place.Topic names it.
	Place   ChatPlace
	Session SessionID
	// Started says that the topic started its session, which so ends with it.
	Started bool
	// Closed says that only a mention is heard there.
	Closed bool
}

// TopicCard is a card in Feishu that follows a message or a decision.
type TopicCard struct {
	ID      int64
	Subject string
	Place   ChatPlace
	// UUID goes with every try to send it, and comes back with a press. Remote is Feishu's id for it, once it has arrived.
	UUID, Remote string
	// About says what a turn is for, if nobody asked for it in the topic.
	About string
	// Revision is the decision's that it shows. A retired card has been replaced, and takes no answer.
	Revision int
	Retired  bool
	// Continued says that what did not fit on it has been posted.
	Continued bool
}

// TopicTable stores topics, their cards, and what began in each.
type TopicTable interface {
	Get(id string) (*Topic, error)
	Put(*Topic) error
	// StartedSession gives the open topic that started a session.
	StartedSession(SessionID) (*Topic, error)
	// Link says that a subject, such as T-12, belongs to a topic. Of gives that topic while it is open.
	Link(subject, topic string) error
	Of(subject string) (*Topic, error)

	Card(id int64) (*TopicCard, error)
	CardByUUID(uuid string) (*TopicCard, error)
	// Cards gives those of a subject that are not retired.
	Cards(subject string) ([]TopicCard, error)
	// InsertCard gives the card its id.
	InsertCard(*TopicCard) error
	UpdateCard(*TopicCard) error
}
