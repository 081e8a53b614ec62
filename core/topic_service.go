package core

// TopicService holds the use cases of topics.
type TopicService struct{ engine *engine }

// TopicTable stores topics.
type TopicTable interface{}

func (tx *tx) advanceTopics(Event) error { return nil }
