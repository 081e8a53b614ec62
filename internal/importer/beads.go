package importer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"wb/core"
)

// bead is a row of Beads. Fields that are not here are its own bookkeeping.
type bead struct {
	RowType      string       `json:"_type"`
	ID           scalar       `json:"id"`
	Title        string       `json:"title"`
	Description  string       `json:"description"`
	Design       string       `json:"design"`
	Notes        string       `json:"notes"`
	Criteria     string       `json:"acceptance_criteria"`
	Status       string       `json:"status"`
	Type         string       `json:"issue_type"`
	Priority     scalar       `json:"priority"`
	Labels       []string     `json:"labels"`
	Dependencies []dependency `json:"dependencies"`
	Comments     []struct {
		Author    string `json:"author"`
		Text      string `json:"text"`
		CreatedAt string `json:"created_at"`
	} `json:"comments"`
	CreatedBy   string `json:"created_by"`
	CreatedAt   string `json:"created_at"`
	UpdatedAt   string `json:"updated_at"`
	ClosedAt    string `json:"closed_at"`
	CloseReason string `json:"close_reason"`
	Ephemeral   bool   `json:"ephemeral"`
	Template    bool   `json:"is_template"`

	Assignee     scalar `json:"assignee"`
	Owner        scalar `json:"owner"`
	Estimate     scalar `json:"estimated_minutes"`
	StartedAt    scalar `json:"started_at"`
	DueAt        scalar `json:"due_at"`
	DeferUntil   scalar `json:"defer_until"`
	DeletedAt    scalar `json:"deleted_at"`
	ExternalRef  scalar `json:"external_ref"`
	SourceSystem scalar `json:"source_system"`
	Spec         scalar `json:"spec_id"`
	Metadata     scalar `json:"metadata"`
}

type dependency struct {
	On   scalar `json:"depends_on_id"`
	Type string `json:"type"`
	// `bd show --json` lists the other issue itself, with these in place of those above.
	ID        scalar `json:"id"`
	ShownType string `json:"dependency_type"`
}

// scalar is a JSON string's text, or any other value's JSON.
type scalar string

func (s *scalar) UnmarshalJSON(value []byte) error {
	if value[0] == '"' || string(value) == "null" {
		return json.Unmarshal(value, (*string)(s))
	}
	var compacted bytes.Buffer
	err := json.Compact(&compacted, value)
	*s = scalar(compacted.String())
	return err
}

func (s scalar) trimmed() string { return strings.TrimSpace(string(s)) }

// keyword gives a status or type as it is compared.
func keyword(text string) string {
	between := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }
	return strings.ToLower(strings.Join(strings.FieldsFunc(norm.NFKC.String(text), between), "_"))
}

func readBead(raw []byte) (*core.ForeignRow, error) {
	var b bead
	err := json.Unmarshal(raw, &b)
	row := &core.ForeignRow{Origin: core.Origin{Source: core.TrackerBeads, ID: b.ID.trimmed()}, Kind: core.ForeignNotWork, UpdatedAt: b.UpdatedAt}
	status, kind := keyword(b.Status), keyword(b.Type)
	// A row that is skipped may have fields of any type.
	switch {
	case b.RowType != "" && keyword(b.RowType) != "issue":
		row.Remarks = []string{b.RowType}
	case status == "tombstone":
		row.Kind, row.UpdatedAt = core.ForeignTombstone, cmp.Or(b.DeletedAt.trimmed(), b.UpdatedAt)
	case slices.Contains([]string{"event", "message", "agent", "role", "rig", "merge_request"}, kind):
		row.Remarks = []string{b.Type}
	case b.Ephemeral:
		row.Remarks = []string{"ephemeral"}
	case b.Template:
		row.Remarks = []string{"template"}
	case err != nil:
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("the field %s cannot be a JSON %s", wrong.Field, wrong.Value)
		}
		return nil, err
	case row.Origin.ID == "":
		return nil, errors.New("the row has no id; is this a Beads file?")
	default:
		return row, b.fill(row, status, kind)
	}
	return row, nil
}

func (b *bead) fill(row *core.ForeignRow, status, kind string) error {
	row.Kind, row.Title, row.Criteria, row.Labels = core.ForeignTask, b.Title, b.Criteria, b.Labels
	row.Body = paragraphs(b.Description, section("Design", b.Design), section("Notes", b.Notes))
	row.CreatedBy, row.CreatedAt = b.CreatedBy, b.CreatedAt
	if kind != "" && kind != "task" {
		row.Labels = append(row.Labels, kind)
	}
	switch status {
	case "closed":
		row.State, row.ClosedAt, row.Outcome = core.ForeignClosed, b.ClosedAt, b.CloseReason
	case "", "open":
	default:
		row.Labels = append(row.Labels, formerStatus(status))
	}
	if text := b.Priority.trimmed(); text != "" {
		number, err := strconv.ParseFloat(strings.TrimPrefix(strings.ToUpper(text), "P"), 64)
		if err != nil || number != float64(int(number)) {
			return fmt.Errorf("priority %.40q is not a whole number; it runs from 0 (first) to 4", text)
		}
		row.Priority = new(int(number))
	}
	for _, comment := range b.Comments {
		row.Comments = append(row.Comments, core.ForeignComment{By: comment.Author, At: comment.CreatedAt, Text: comment.Text})
	}
	b.remark(row)
	for _, link := range b.Dependencies {
		other, how := cmp.Or(link.On, link.ID).trimmed(), cmp.Or(link.Type, link.ShownType)
		switch keyword(how) {
		case "", "blocks", "conditional_blocks", "waits_for":
			row.Needs = append(row.Needs, other)
		case "parent_child":
			row.Parents = append(row.Parents, other)
		default:
			row.Remarks = append(row.Remarks, how+": "+other)
		}
	}
	return nil
}

func (b *bead) remark(row *core.ForeignRow) {
	for _, field := range []struct {
		name  string
		value scalar
	}{
		{"assignee", b.Assignee}, {"owner", b.Owner}, {"estimated_minutes", b.Estimate}, {"started_at", b.StartedAt}, {"due_at", b.DueAt},
		{"defer_until", b.DeferUntil}, {"deleted_at", b.DeletedAt}, {"external_ref", b.ExternalRef}, {"source_system", b.SourceSystem},
		{"spec_id", b.Spec}, {"metadata", b.Metadata},
	} {
		if value := field.value.trimmed(); value != "" && value != "{}" {
			row.Remarks = append(row.Remarks, field.name+": "+value)
		}
	}
}

// formerStatus is the label of open work whose status wb has no holder for.
func formerStatus(status string) string { return "was:" + keyword(status) }

func section(heading, text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	return "## " + heading + "\n\n" + text
}

// paragraphs leaves out those that are blank.
func paragraphs(texts ...string) string {
	var kept []string
	for _, text := range texts {
		if strings.TrimSpace(text) != "" {
			kept = append(kept, strings.Trim(text, "\r\n"))
		}
	}
	return strings.Join(kept, "\n\n")
}
