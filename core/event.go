package core

import (
	"strconv"
	"strings"
	"time"
)

// Event is one committed change. Seq counts from 1 with no gap.
type Event struct {
	Seq int64     `json:"seq"`
	At  time.Time `json:"at"`
	// Kind is noun.verb, such as task.accepted. docs/api.md lists them.
	Kind  string `json:"kind"`
	Actor string `json:"actor"`
	// Subject is the id of what changed: T-12, v1.2, S-3, M-40, or a token's or bridge's name.
	Subject string `json:"subject"`
	Task    TaskID `json:"task,omitzero"`
	// SessionID is the session concerned: the subject, a message's target or a task's assignee.
	SessionID SessionID `json:"session_id,omitzero"`
	ActorID   SessionID `json:"actor_id,omitzero"`
	// Summary is at most 200 characters of the subject's title or text. It does not repeat Kind.
	Summary string `json:"summary"`
}

// EventList chooses events. They always come oldest first: with After, those that follow it, and
// the cursor leads to later ones; without, the latest, and the cursor leads to earlier ones.
type EventList struct {
	Page
	After   *int64 `json:"after,omitempty"`
	Kind    string `json:"kind,omitempty" doc:"a whole kind (task.accepted) or its noun (task)"`
	Session string `json:"session,omitempty" doc:"events by this session or about it"`
	Task    string `json:"task,omitempty"`
	Search  string `json:"search,omitempty"`
}

// Position is a place in one database's events.
type Position struct {
	Epoch string `json:"epoch"`
	Seq   int64  `json:"seq"`
}

// String writes the position as epoch:seq.
func (p Position) String() string { return p.Epoch + ":" + strconv.FormatInt(p.Seq, 10) }

// ParsePosition reads epoch:seq.
func ParsePosition(text string) (Position, error) {
	epoch, digits, _ := strings.Cut(text, ":")
	seq, err := strconv.ParseUint(digits, 10, 63)
	if err != nil {
		return Position{}, Errorf(Invalid, "%q is not an event id; it is written epoch:seq", clip(text, 60))
	}
	return Position{Epoch: epoch, Seq: int64(seq)}, nil
}

// LiveReply is the visible text so far of a running turn. It is not stored, and each replaces the last.
type LiveReply struct {
	SessionID SessionID `json:"session_id"`
	Message   MessageID `json:"message"`
	Text      string    `json:"text"`
	Steps     []Step    `json:"steps,omitempty"`
}
