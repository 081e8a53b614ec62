package core

import "time"

// DecisionKind is what a card asks for.
type DecisionKind string

// The kinds of decision.
const (
	DecisionChoice   DecisionKind = "choice"
	DecisionQuestion DecisionKind = "question"
	DecisionApproval DecisionKind = "approval"
	// DecisionSignoff asks for the approval of one text of a spec, which is its Context.
	DecisionSignoff DecisionKind = "signoff"
)

// DecisionStatus is where a card stands.
type DecisionStatus string

// A choice goes open, submitted, accepted, implemented. A question ends answered, and an approval
// or a sign-off approved or refused. Any can be withdrawn or expire.
const (
	DecisionOpen        DecisionStatus = "open"
	DecisionSubmitted   DecisionStatus = "submitted"
	DecisionAccepted    DecisionStatus = "accepted"
	DecisionImplemented DecisionStatus = "implemented"
	DecisionAnswered    DecisionStatus = "answered"
	DecisionApproved    DecisionStatus = "approved"
	DecisionRefused     DecisionStatus = "refused"
	DecisionWithdrawn   DecisionStatus = "withdrawn"
	DecisionExpired     DecisionStatus = "expired"
)

func (s DecisionStatus) undecided() bool { return s == DecisionOpen || s == DecisionSubmitted }
func (s DecisionStatus) inForce() bool   { return s == DecisionAccepted || s == DecisionImplemented }

// DecisionGroup is the heading under which a card is listed.
type DecisionGroup string

// A card is under way while it is on its way to the person, or its choice is not yet implemented.
const (
	DecisionsForYou   DecisionGroup = "for_you"
	DecisionsUnderWay DecisionGroup = "under_way"
	DecisionsClosed   DecisionGroup = "closed"
)

// Decision is a card that only a person answers.
type Decision struct {
	ID     DecisionID     `json:"id"`
	Status DecisionStatus `json:"status"`
	Kind   DecisionKind   `json:"kind"`
	// Group follows from Status and WithPerson.
	Group DecisionGroup `json:"group" enum:"for_you,under_way,closed"`
	// Revision counts from 1. An answer is bound to the revision that the person saw.
	Revision int `json:"revision"`
	Card
	Asked Stamp `json:"asked"`
	// WithPerson is false for a question that is still on its way up the chain.
	WithPerson bool `json:"with_person"`
	// Tasks are not ready until the choice is accepted.
	Tasks     []TaskID  `json:"tasks"`
	ExpiresAt time.Time `json:"expires_at,omitzero"`
	Answer    *Answer   `json:"answer,omitempty"`
	// Why is the reason of the last return, withdrawal or expiry.
	Why            string `json:"why,omitempty"`
	Acceptance     *Stamp `json:"acceptance,omitempty"`
	Implementation *Stamp `json:"implementation,omitempty"`
	// Consult is set on a choice, and Prompt on an approval that a host is waiting for.
	Consult   *Consult  `json:"consult,omitempty"`
	Prompt    *Prompt   `json:"prompt,omitempty"`
	Signoff   *Signoff  `json:"signoff,omitempty"`
	Relay     *Relay    `json:"relay,omitempty"`
	UpdatedAt time.Time `json:"updated_at,omitzero"`
	// Origin is what the decision was called where it was imported from.
	Origin *Origin `json:"origin,omitempty"`
}

// Card is what one revision of a decision says.
type Card struct {
	Title   string `json:"title"`
	Context string `json:"context,omitempty"`
	// Options and Recommended, which counts from 1, belong to a choice.
	Options     []Option   `json:"options,omitempty"`
	Recommended int        `json:"recommended,omitempty"`
	Questions   []Question `json:"questions,omitempty"`
	// Operation, Impact and Rollback belong to an approval.
	Operation string `json:"operation,omitempty"`
	Impact    string `json:"impact,omitempty"`
	Rollback  string `json:"rollback,omitempty"`
}

// Option is one way to go.
type Option struct {
	Label       string `json:"label"`
	Consequence string `json:"consequence,omitempty"`
}

// Question takes one of its options, if it has any, or free text.
type Question struct {
	Prompt      string   `json:"prompt"`
	Options     []Option `json:"options,omitempty"`
	Recommended int      `json:"recommended,omitempty"`
}

// Response is an answer as it is given.
type Response struct {
	// Option counts from 1. Text is a free answer, a remark on an option, or a refusal's reason.
	// Together they also answer a card of one question.
	Option int    `json:"option,omitempty"`
	Text   string `json:"text,omitempty"`
	// Replies answer a question card, in order.
	Replies []Reply `json:"replies,omitempty"`
	// Recommended takes the recommendation wherever nothing else is given.
	Recommended bool `json:"recommended,omitempty"`
	// Verdict answers an approval or a sign-off. Only a host's prompt can be approved for the rest of its session.
	Verdict Verdict `json:"verdict,omitempty" enum:"approve,approve_for_session,refuse"`
}

// Verdict is the answer to an approval.
type Verdict string

// The verdicts.
const (
	VerdictApprove           Verdict = "approve"
	VerdictApproveForSession Verdict = "approve_for_session"
	VerdictRefuse            Verdict = "refuse"
)

// Reply answers one question.
type Reply struct {
	Option int    `json:"option,omitempty"`
	Text   string `json:"text,omitempty"`
}

// Answer is a checked response, with the recommendations filled in.
type Answer struct {
	Stamp
	Response
	Revision int `json:"revision"`
	// Says is the answer in words.
	Says string `json:"says"`
}

// ConsultStatus is how a choice's consult session stands.
type ConsultStatus string

// There is no session until the first question. Archived is said only once its host has confirmed it.
const (
	ConsultNone          ConsultStatus = "none"
	ConsultUnavailable   ConsultStatus = "unavailable"
	ConsultStarting      ConsultStatus = "starting"
	ConsultOpen          ConsultStatus = "open"
	ConsultArchiving     ConsultStatus = "archiving"
	ConsultArchiveFailed ConsultStatus = "archive_failed"
	ConsultArchived      ConsultStatus = "archived"
)

// Consult is the conversation in which the person asks about a choice. Its messages are the
// history of SessionID.
type Consult struct {
	Status    ConsultStatus `json:"status"`
	SessionID SessionID     `json:"session_id,omitzero"`
	// Why explains unavailable, archiving and archive_failed.
	Why     string `json:"why,omitempty"`
	Archive *Stamp `json:"archive,omitempty"`
}

// Prompt is the host's own request for permission that an approval stands for.
type Prompt struct {
	ID      string    `json:"id"`
	Message MessageID `json:"message"`
	// ForSession says that the host can grant it for the rest of the session.
	ForSession bool `json:"for_session"`
}

// Revision is one text of a card.
type Revision struct {
	Stamp
	Number    int    `json:"number"`
	Editorial bool   `json:"editorial"`
	Why       string `json:"why,omitempty"`
	Card      Card   `json:"card"`
	// Changes is how it differs from the revision before.
	Changes []CardChange `json:"changes"`
}

// CardChange is one field that a revision changed. Field is title, context, option, recommended,
// question, operation, impact or rollback; Number says which option or question.
type CardChange struct {
	Field  string `json:"field"`
	Number int    `json:"number,omitempty"`
	From   string `json:"from"`
	To     string `json:"to"`
}

// DecisionRecord is one entry in a decision's history. Each is also an event, decision.<Kind>.
type DecisionRecord struct {
	Stamp
	// Kind is a status, or added, imported, revised, returned, forwarded, relayed, undelivered, consulted, or
	// consult_ and then archiving, archived, archive_failed or unavailable.
	Kind     string `json:"kind"`
	Revision int    `json:"revision"`
	Text     string `json:"text"`
}

// DecisionDetail is a decision with its past, oldest first.
type DecisionDetail struct {
	Decision
	Revisions []Revision       `json:"revisions"`
	History   []DecisionRecord `json:"history"`
	Waiting   []TaskBrief      `json:"waiting"`
	// Verbs lists what the caller could do now, of: answer, revise, consult, return, accept,
	// implemented, forward, withdraw and archive.
	Verbs []string `json:"verbs"`
}

// DecisionAdd describes a new card. With no Kind it is a question if it has questions, an
// approval if it has an operation, and otherwise a choice.
type DecisionAdd struct {
	Kind string `json:"kind,omitempty"`
	Card
	Tasks   []string `json:"tasks,omitempty"`
	Expires string   `json:"expires,omitempty" doc:"a span or time; an approval expires in 24h if absent"`
}

// DecisionList chooses decisions, newest first: the open and submitted ones, unless All, Closed or Status says otherwise.
type DecisionList struct {
	Page
	Status []string `json:"status,omitempty"`
	Kind   string   `json:"kind,omitempty"`
	All    bool     `json:"all,omitempty"`
	Closed *bool    `json:"closed,omitempty" doc:"true for the cards of the group closed, and false for all others"`
}

// DecisionAnswer is the person's answer.
type DecisionAnswer struct {
	ID       string `json:"id"`
	Revision int    `json:"revision,omitempty" doc:"the revision that was seen; the current one if absent"`
	Response
}

// DecisionRevise changes the fields that are present.
type DecisionRevise struct {
	ID          string      `json:"id"`
	Title       *string     `json:"title,omitempty"`
	Context     *string     `json:"context,omitempty"`
	Options     *[]Option   `json:"options,omitempty"`
	Recommended *int        `json:"recommended,omitempty"`
	Questions   *[]Question `json:"questions,omitempty"`
	Operation   *string     `json:"operation,omitempty"`
	Impact      *string     `json:"impact,omitempty"`
	Rollback    *string     `json:"rollback,omitempty"`
	// Editorial says that only the wording of the title or context changes, so an answer stands.
	Editorial bool   `json:"editorial,omitempty"`
	Why       string `json:"why,omitempty"`
}

// DecisionReason is the input of a verb that takes a remark. Return requires one.
type DecisionReason struct {
	ID  string `json:"id"`
	Why string `json:"why,omitempty"`
}

// DecisionConsult asks a choice's consult session a question. The first starts it, on Host or
// else on the controller's.
type DecisionConsult struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	Host string `json:"host,omitempty"`
}

// PromptOpen is a host's request for permission during the turn of the deliver order ID.
type PromptOpen struct {
	ID string `json:"id"`
	// Prompt is a UUID by which the bridge knows it. Opening one twice makes one card.
	Prompt    string `json:"prompt"`
	Title     string `json:"title"`
	Operation string `json:"operation"`
	// Why is the host's or the agent's own reason, if there is one.
	Why        string `json:"why,omitempty"`
	ForSession bool   `json:"for_session,omitempty"`
}
