package core

// SpecID is written SP-3. It names one version of a spec or a plan.
type SpecID int64

func (id SpecID) String() string { return formatID("SP", id) }

// MarshalText writes the id with its prefix.
func (id SpecID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads SP-3, sp-3 or 3.
func (id *SpecID) UnmarshalText(text []byte) (err error) {
	*id, err = parseSpecID(string(text))
	return err
}

func parseSpecID(text string) (SpecID, error) { return parseID[SpecID]("spec", "SP", text) }

// SpecKind is spec or plan.
type SpecKind string

// A spec says what is to be built. A plan also lists tasks, which its approval creates.
const (
	SpecKindSpec SpecKind = "spec"
	SpecKindPlan SpecKind = "plan"
)

// SpecStatus is where one version stands. No verb sets it.
type SpecStatus string

// The person's sign-off takes a draft to approved, and supersedes the version that was in force. A
// plan is executing once a task of its is started, and completed once they are all closed.
const (
	SpecDraft      SpecStatus = "draft"
	SpecApproved   SpecStatus = "approved"
	SpecExecuting  SpecStatus = "executing"
	SpecCompleted  SpecStatus = "completed"
	SpecSuperseded SpecStatus = "superseded"
)

// Spec is one version of a Markdown text. Only a draft's text can change.
type Spec struct {
	ID     SpecID     `json:"id"`
	Status SpecStatus `json:"status"`
	Kind   SpecKind   `json:"kind"`
	Name   string     `json:"name"`
	// Version counts from 1 under one name.
	Version int `json:"version"`
	// Title is the text's first top-level heading, or else its name.
	Title string `json:"title"`
	// Digest is the SHA-256 of the text, in hexadecimal.
	Digest string `json:"digest"`
	// Author is the session that last wrote it, or the person if none did. Comments go there.
	Author Stamp `json:"author"`
	// Edited is the last change to the text.
	Edited Stamp `json:"edited"`
	// For is the spec that a plan carries out.
	For SpecID `json:"for,omitzero"`
	// Signoff is the latest card that asked for its approval.
	Signoff       DecisionID     `json:"signoff,omitzero"`
	SignoffStatus DecisionStatus `json:"signoff_status,omitempty"`
	Approval      *Stamp         `json:"approval,omitempty"`
	SupersededBy  SpecID         `json:"superseded_by,omitzero"`
	Document      *SpecDocument  `json:"document,omitempty"`
	// Tasks are an approved plan's.
	Tasks []TaskID `json:"tasks"`
}

// SpecDocument is a document elsewhere that a spec is linked to.
type SpecDocument struct {
	ID  string `json:"id"`
	URL string `json:"url"`
	// Revision is the one that the text was taken from; empty once the text was revised in wb.
	Revision string `json:"revision,omitempty"`
}

// Signoff says which text a card asks the person to approve. A change of text withdraws the card.
type Signoff struct {
	Spec     SpecID        `json:"spec"`
	Digest   string        `json:"digest"`
	Document *SpecDocument `json:"document,omitempty"`
}

// SpecComment is a remark on one version, or the answer to one.
type SpecComment struct {
	Stamp
	// Number counts from 1 within the version.
	Number  int    `json:"number"`
	ReplyTo int    `json:"reply_to,omitempty"`
	Text    string `json:"text"`
	// Origin is set on a comment that was made in the linked document, and names it there.
	Origin string `json:"origin,omitempty"`
}

// SpecDetail is a version with its text and all that belongs to it.
type SpecDetail struct {
	Spec
	Text     string        `json:"text"`
	Comments []SpecComment `json:"comments"`
	// Versions has every one of its name, newest first.
	Versions []Spec `json:"versions"`
	// Work is its Tasks as they stand.
	Work []TaskBrief `json:"work"`
	// Verbs lists what the caller could do now, of: revise, submit and comment.
	Verbs []string `json:"verbs"`
}

// SpecAdd makes version 1 of a new name. It is a plan if Plan or For is set, or if it lists tasks.
type SpecAdd struct {
	Name   string `json:"name"`
	Text   string `json:"text"`
	Plan   bool   `json:"plan,omitempty"`
	For    string `json:"for,omitempty" doc:"the spec that this plan carries out"`
	Submit bool   `json:"submit,omitempty" doc:"ask for the sign-off at once"`
}

// SpecRevise rewrites a draft, or starts the next version of what is approved. Blank fields stay as they are.
type SpecRevise struct {
	ID     string `json:"id" doc:"SP-3, or a name for its newest version"`
	Text   string `json:"text,omitempty"`
	For    string `json:"for,omitempty"`
	Digest string `json:"digest,omitempty" doc:"that of the text which was edited; refused if it has changed since"`
	Submit bool   `json:"submit,omitempty"`
}

// SpecSubmit asks the person to sign a draft off.
type SpecSubmit struct {
	ID      string `json:"id"`
	Expires string `json:"expires,omitempty" doc:"a span or time; never if absent"`
}

// SpecCommentAdd is a comment, or with ReplyTo the answer to one.
type SpecCommentAdd struct {
	ID      string `json:"id"`
	Text    string `json:"text"`
	ReplyTo int    `json:"reply_to,omitempty"`
}

// SpecList chooses versions, newest first: those that are not superseded, unless All or Status says otherwise.
type SpecList struct {
	Page
	Status []string `json:"status,omitempty"`
	Kind   string   `json:"kind,omitempty"`
	All    bool     `json:"all,omitempty"`
}

// SpecTable stores specs.
type SpecTable interface {
	Get(SpecID) (*Spec, error)
	// List gives the newest first.
	List(SpecFilter, Window) (List[Spec], error)
	// Insert gives the spec its id.
	Insert(*Spec) error
	Update(*Spec) error
	// Text also gives what a plan lists. SetText fails for anything but a draft.
	Text(SpecID) (string, Plan, error)
	SetText(SpecID, string, Plan) error
	LinkTasks(SpecID, []TaskID) error
	// TaskStatuses gives the distinct statuses of a plan's tasks.
	TaskStatuses(SpecID) ([]TaskStatus, error)
	// AddComment gives the comment its number.
	AddComment(SpecID, *SpecComment) error
	Comments(SpecID) ([]SpecComment, error)
}

// SpecFilter keeps the versions that match every field that is set.
type SpecFilter struct {
	Statuses []SpecStatus
	Kind     SpecKind
	// Name ignores letter case. Document is a SpecDocument's ID.
	Name, Document string
	Task           TaskID
	Author         SessionID
}
