package core

import "time"

// NoticeKind is what a notice tells.
type NoticeKind string

// What happens to a task goes to its session.
const (
	NoticeAssigned NoticeKind = "assigned"
	NoticeReady    NoticeKind = "ready"
	NoticeNote     NoticeKind = "note"
	NoticeRejected NoticeKind = "rejected"
	NoticeOverdue  NoticeKind = "eta_passed"
	// NoticeChanged says that another edited, blocked, unblocked, freed, cancelled or flagged the task.
	NoticeChanged NoticeKind = "changed"
)

// What goes to one session and no other.
const (
	// NoticeMessage stands for a message to a session that reads its own inbox.
	NoticeMessage NoticeKind = "message"
	NoticeHandoff NoticeKind = "handoff"
	NoticeNudge   NoticeKind = "nudge"
	// NoticeOutcome tells whoever asked what became of a card.
	NoticeOutcome  NoticeKind = "outcome"
	NoticeRecovery NoticeKind = "recovery"
	// NoticeResult tells whoever started a dispatch, a pipeline or a schedule how it ended.
	NoticeResult NoticeKind = "result"
	// NoticeComment tells a spec's author of a comment.
	NoticeComment NoticeKind = "comment"
)

// What goes to the deputy, the controller or the person.
const (
	NoticeReport     NoticeKind = "report"
	NoticeBlocker    NoticeKind = "blocker"
	NoticeStale      NoticeKind = "stale"
	NoticeConflict   NoticeKind = "conflict"
	NoticeIncident   NoticeKind = "incident"
	NoticeEscalation NoticeKind = "escalation"
	// NoticeQuestion is a question card on its way up to the person.
	NoticeQuestion NoticeKind = "question"
	// NoticeSubmitted is the person's answer to a choice, and NoticeAccepted their acceptance of a task.
	NoticeSubmitted NoticeKind = "submitted"
	NoticeAccepted  NoticeKind = "accepted"
	NoticeDecision  NoticeKind = "decision"
	NoticeRelease   NoticeKind = "release"
	NoticeUnknown   NoticeKind = "unknown_message"
	// NoticeRelay is an answer that the person gave in a conversation, and has yet to confirm.
	NoticeRelay NoticeKind = "relay"
	// NoticeSummary carries the notices that moved here from another target.
	NoticeSummary NoticeKind = "summary"
)

// NoticeStatus is how far a notice has come.
type NoticeStatus string

// A notice is sent while a wake-up holds it, and moved while a summary does. One that stopped
// mattering before it was handled is closed, with a reason.
const (
	NoticePending NoticeStatus = "pending"
	NoticeSent    NoticeStatus = "sent"
	NoticeMoved   NoticeStatus = "moved"
	NoticeHandled NoticeStatus = "handled"
	NoticeClosed  NoticeStatus = "closed"
)

// Notice is something that a session, or the person, should know.
type Notice struct {
	ID     NoticeID     `json:"id"`
	Status NoticeStatus `json:"status"`
	Kind   NoticeKind   `json:"kind"`
	// To is a session's name, or "owner" for the person.
	To   string    `json:"to"`
	ToID SessionID `json:"to_id,omitzero"`
	// From is whose action it tells of.
	From   string    `json:"from"`
	FromID SessionID `json:"from_id,omitzero"`
	// Subject is the id of what it concerns, and Title that thing's title. Either may be empty.
	Subject    string      `json:"subject"`
	Title      string      `json:"title"`
	Text       string      `json:"text"`
	Escalation *Escalation `json:"escalation,omitempty"`
	Relay      *Relay      `json:"relay,omitempty"`
	// WakeUp is the last message that held it, and MovedInto the summary that it moved in.
	WakeUp    MessageID `json:"wake_up,omitzero"`
	MovedInto NoticeID  `json:"moved_into,omitzero"`
	// PossiblySeen says that an earlier wake-up held it and did not end well.
	PossiblySeen bool `json:"possibly_seen,omitempty"`
	// Why is the reason for which it was closed.
	Why       string    `json:"why,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	SettledAt time.Time `json:"settled_at,omitzero"`

	// Level is the lowest level that it may go to. About is the session that it is for, or whose
	// task it concerns. Avoid is a session that cannot act on it.
	Level        Level     `json:"-"`
	About, Avoid SessionID `json:"-"`
	// Attempt is the task's attempt or the decision's revision that it speaks of.
	Attempt int `json:"-"`
	// Other is the second task of a conflict.
	Other TaskID `json:"-"`
	// Once, if set, is a name under which only one notice is ever made.
	Once string `json:"-"`
	// Failures counts the wake-ups that held it and did not end well.
	Failures int `json:"-"`
	// Quiet keeps it from causing a wake-up, though it joins the next.
	Quiet bool `json:"-"`
	// Shown says that `wb inbox` has listed it.
	Shown bool `json:"-"`
	// SkipAt is when an urgent escalation next looks at whether the deputy is out of contact.
	SkipAt time.Time `json:"-"`
}

// Escalation is what an escalation has besides its text.
type Escalation struct {
	Kind        string `json:"kind" enum:"blocker,conflict,scope,acceptance,major"`
	Correlation string `json:"correlation"`
	Urgent      bool   `json:"urgent,omitempty"`
	// SkippedDeputy says that it went to the controller because the deputy was out of contact.
	SkippedDeputy bool `json:"skipped_deputy,omitempty"`
}

// Escalate sends a matter one level up.
type Escalate struct {
	Kind string `json:"kind" doc:"blocker, conflict, scope, acceptance or major"`
	Text string `json:"text"`
	Task string `json:"task,omitempty"`
	// Correlation names the matter as it goes up; a caller escalates each only once. Without
	// one, wb makes one.
	Correlation string `json:"correlation,omitempty"`
	Urgent      bool   `json:"urgent,omitempty"`
}

// NoticeList chooses notices, newest first: the unsettled ones, unless All is set.
type NoticeList struct {
	Page
	To  string `json:"to,omitempty" doc:"a session, or owner for the person"`
	All bool   `json:"all,omitempty"`
}

// InboxAck marks the caller's notices as handled. With no IDs it takes those that its inbox has
// listed or a wake-up holds, or if there are none such, all.
type InboxAck struct {
	IDs []string `json:"ids,omitempty"`
}

// InboxAcked is what an acknowledgement settled.
type InboxAcked struct {
	Handled int `json:"handled"`
	// Unseen are the handled notices that the caller had not been shown. Show them.
	Unseen    []Notice `json:"unseen"`
	Remaining int      `json:"remaining"`
}

// Target says where the events and ETA notices of one session's tasks go.
type Target struct {
	// ID is the session's name.
	ID     string `json:"id"`
	Status string `json:"status" enum:"self,mapped,unmapped"`
	// To is who gets them now: a session's name, or "owner".
	To string `json:"to"`
}

// TargetSet maps a session to another, or to itself. With no To it is unmapped, and the deputy gets its notices.
type TargetSet struct {
	ID string `json:"id"`
	To string `json:"to,omitempty"`
}

// PauseScope is one session, or with none named all of them.
type PauseScope struct {
	Session string `json:"session,omitempty"`
}

// Pauses says whose automatic turns are held.
type Pauses struct {
	All      bool     `json:"all"`
	Sessions []string `json:"sessions"`
}

// RelayAdd passes on what the person said of a decision, or that they accept a task.
type RelayAdd struct {
	// ID is a decision (D-3) or a task (T-12).
	ID string `json:"id"`
	// Message is what the person wrote to the caller; their latest if absent.
	Message string `json:"message,omitempty"`
	Response
}

// Relay is an answer that waits for the person to confirm it.
type Relay struct {
	Stamp
	// Notice is what to confirm, so that a newer relay is never confirmed unseen.
	Notice  NoticeID  `json:"notice,omitzero"`
	Message MessageID `json:"message"`
	// Quote is that message's text, as wb saw it.
	Quote string `json:"quote"`
	// Says is the answer in words.
	Says     string   `json:"says"`
	Response Response `json:"response"`
}
