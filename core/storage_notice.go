package core

import "time"

// NoticeTable stores notices.
type NoticeTable interface {
	Get(NoticeID) (*Notice, error)
	ByOnce(once string) (*Notice, error)
	List(NoticeFilter, Window) (List[Notice], error)
	// Insert gives the notice its id.
	Insert(*Notice) error
	Update(*Notice) error
	// NextSkip is the earliest SkipAt, or zero.
	NextSkip() (time.Time, error)
}

// NoticeFilter keeps the notices that match every field that is set. They come oldest first,
// unless Newest is set.
type NoticeFilter struct {
	Newest   bool
	To       *SessionID
	Statuses []NoticeStatus
	Subjects []string
	// Kind keeps one kind, and NotKind leaves one out.
	Kind, NotKind NoticeKind
	WakeUp        MessageID
	Summary       NoticeID
	// Loud leaves out the quiet ones. Untaken keeps those that are quiet after failures.
	Loud, Untaken bool
	SkipBy        time.Time
}

// RoundTable counts what pairs of sessions have said to each other.
type RoundTable interface {
	// Add counts one more for a pair, in either order, whose higher rank is given.
	Add(a, b SessionID, rank int) (count int, err error)
	// Reset forgets a session's pairs whose rank is within a range.
	Reset(session SessionID, lowest, highest int) error
}

// DecisionTable stores decisions.
type DecisionTable interface {
	Get(DecisionID) (*Decision, error)
	ByPrompt(id string) (*Decision, error)
	// List gives the newest first.
	List(DecisionFilter, Window) (List[Decision], error)
	// Insert gives the decision its id, and links its tasks.
	Insert(*Decision) error
	Update(*Decision) error
	Unlink(DecisionID, TaskID) error
	AddRevision(DecisionID, Revision) error
	Revisions(DecisionID) ([]Revision, error)
	AddRecord(DecisionID, DecisionRecord) error
	History(DecisionID) ([]DecisionRecord, error)
	// NextExpiry is the earliest ExpiresAt of an open decision, or zero.
	NextExpiry() (time.Time, error)
}

// DecisionFilter keeps the decisions that match every field that is set.
type DecisionFilter struct {
	Statuses   []DecisionStatus
	Kind       DecisionKind
	Asker      SessionID
	WithPerson bool
	ExpiredBy  time.Time
}

// IncidentTable stores incidents.
type IncidentTable interface {
	Get(IncidentID) (*Incident, error)
	// Latest finds the last incident of a name, ignoring letter case.
	Latest(name string) (*Incident, error)
	// List gives the newest first.
	List(all bool, window Window) (List[Incident], error)
	// Insert gives the incident its id.
	Insert(*Incident) error
	Update(*Incident) error
	// NextRise is the earliest RisesAt, or zero.
	NextRise() (time.Time, error)
}
