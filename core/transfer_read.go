package core

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"time"
)

// Why a row is skipped, besides its kind.
const (
	skipDuplicate = "duplicate"
	skipImported  = "already_imported"
)

// incoming is a checked row of an import. It holds a version, a task or a decision, unless it is skipped.
type incoming struct {
	// name is what the other rows call it, and origin what tells whether it is here already.
	name, origin Origin
	where        string
	updatedAt    time.Time
	skip, detail string

	version  *Version
	task     *ExportedTask
	decision *ExportedDecision
	// needs and parents are a task's links, and waiting a decision's, by the ID of a name like its own.
	needs, parents, waiting []string
}

func (row *incoming) skipAs(reason, detail string) {
	row.skip, row.detail, row.version, row.task, row.decision = reason, detail, nil, nil, nil
}

// nameOf gives the name that an id stands for in this row's links.
func (row *incoming) nameOf(id string) Origin {
	return Origin{Source: row.name.Source, Scope: row.name.Scope, ID: id}
}

// incomingRows are all the rows of an import, in order.
type incomingRows struct {
	all []*incoming
	// named has the one that counts of each name.
	named map[Origin]*incoming
}

// readImport checks each row by itself. It needs no storage.
func readImport(lines io.Reader, now time.Time) (incomingRows, error) {
	rows := incomingRows{named: map[Origin]*incoming{}}
	var export *ExportInfo
	err := eachImportLine(lines, func(line []byte) error {
		sent, err := decodeRow(line)
		if export = cmp.Or(export, sent.Export); export != nil && export.Format > exportFormat {
			return Errorf(Unsupported, "the export has format %d, and this wb reads format %d; update wb", export.Format, exportFormat)
		}
		where := rowName(len(rows.all) + 1)
		if sent.Foreign != nil {
			where = clip(sent.Foreign.Where, maxSummaryChars)
		}
		var row *incoming
		if err == nil {
			row, err = sent.checked(now)
		}
		if err != nil {
			return refuseRow(where, err)
		}
		row.where = where
		rows.add(row)
		return nil
	})
	if err != nil {
		return rows, err
	}
	if export != nil && export.Rows != len(rows.all) {
		return rows, Errorf(Invalid, `nothing was imported: the export had %d rows, and this file has %d; if you changed it on purpose, correct "rows" in its first line`, export.Rows, len(rows.all))
	}
	return rows, nil
}

func decodeRow(line []byte) (row TransferRow, err error) {
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&row); err == nil && decoder.InputOffset() < int64(len(line)) {
		err = errors.New("more follows it; give each row a line of its own")
	}
	return row, err
}

func refuseRow(where string, cause error) error {
	code := CodeOf(cause)
	if code == Internal {
		code = Invalid
	}
	return Errorf(code, "nothing was imported: %s: %s", where, strings.TrimPrefix(cause.Error(), "json: "))
}

// add keeps, of two rows with one id, the one that was changed last, or else the later. A merge in git leaves such pairs.
func (rows *incomingRows) add(row *incoming) {
	rows.all = append(rows.all, row)
	if row.name.ID == "" {
		return
	}
	other := rows.named[row.name]
	if other != nil && other.updatedAt.After(row.updatedAt) {
		row, other = other, row
	}
	if rows.named[row.name] = row; other != nil && other.skip == "" {
		other.skipAs(skipDuplicate, row.where+" has the same id, and is no older")
	}
}

func (row *TransferRow) checked(now time.Time) (*incoming, error) {
	var kinds int
	for _, present := range []bool{row.Version != nil, row.Task != nil, row.Decision != nil, row.Foreign != nil} {
		if present {
			kinds++
		}
	}
	switch {
	case kinds != 1:
		return nil, Errorf(Invalid, "a row holds one version, task or decision, as `wb export` writes them")
	case row.Foreign != nil:
		return row.Foreign.checked(now)
	}
	switch row.leaveBehind(); {
	case row.Version != nil:
		return row.Version.checked()
	case row.Task != nil:
		return row.Task.checked()
	default:
		return row.Decision.checked(now)
	}
}

func (v *ExportedVersion) checked() (*incoming, error) {
	version := &Version{CreatedAt: v.CreatedAt, Release: v.Release}
	var nameErr, statusErr error
	version.ID, nameErr = cleanName("version", v.ID)
	version.Status, statusErr = parseChoice("version status", string(v.Status), VersionPlanned, VersionReleased)
	if err := cmp.Or(nameErr, statusErr, fillVersion(version, VersionEdit{Goal: &v.Goal, Due: &v.Due})); err != nil {
		return nil, err
	}
	if (version.Status == VersionReleased) != (version.Release != nil) {
		return nil, Errorf(Invalid, "%s is %s, and only a released version has, and must have, a release", version.ID, version.Status)
	}
	return &incoming{origin: Origin{ID: version.ID}, version: version}, nil
}

func (t *ExportedTask) checked() (row *incoming, err error) {
	if t.Status, err = parseChoice("task status", string(t.Status), append(openStatuses(), TaskAccepted, TaskCancelled)...); err != nil {
		return nil, err
	}
	switch {
	case t.ID == 0:
		return nil, Errorf(Invalid, "a task needs an id")
	case t.Status == TaskDone && t.Report == nil:
		return nil, Errorf(Invalid, "%s is done, and has no report", t.ID)
	case (t.Status == TaskAccepted) != (t.Acceptance != nil), t.Acceptance == nil && t.Integration != nil:
		return nil, Errorf(Invalid, "%s is %s, and only an accepted task has, and must have, an acceptance", t.ID, t.Status)
	case t.Status.claimed() && t.Assignee == "":
		return nil, Errorf(Invalid, "%s is %s, and nobody holds it", t.ID, t.Status)
	}
	t.Origin = new(originOf(t.Origin, t.ID.String(), t.CreatedAt))
	row = &incoming{name: Origin{Source: TrackerWB, ID: t.ID.String()}, origin: *t.Origin, updatedAt: t.UpdatedAt, task: t, needs: idTexts(t.Needs)}
	if t.Parent != 0 {
		row.parents = []string{t.Parent.String()}
	}
	return row, t.withinLimits(len(t.Needs))
}

// withinLimits holds an imported task to what a task that is added here is held to. Its texts
// stay as they are, so that an export comes out again byte for byte.
func (t *Task) withinLimits(needs int) error {
	_, bodyErr := cleanText("the body", t.Body)
	_, criteriaErr := cleanText("criteria", t.Criteria)
	lines := TaskEdit{Title: &t.Title, Labels: &t.Labels, Repo: &t.Repo, Paths: &t.Paths, Check: &t.Check, Priority: &t.Priority}
	return cmp.Or(bodyErr, criteriaErr, withinListLimit("prerequisites", needs), t.describe(lines))
}

func (d *ExportedDecision) checked(now time.Time) (*incoming, error) {
	var kindErr, statusErr error
	d.Kind, kindErr = parseDecisionKind(string(d.Kind))
	d.Status, statusErr = parseChoice("decision status", string(d.Status), DecisionOpen, DecisionSubmitted, DecisionAccepted,
		DecisionImplemented, DecisionAnswered, DecisionApproved, DecisionRefused, DecisionWithdrawn, DecisionExpired)
	err := cmp.Or(kindErr, statusErr, cleanOptions(d.Options, d.Recommended))
	for _, question := range d.Questions {
		err = cmp.Or(err, cleanOptions(question.Options, question.Recommended))
	}
	for i, revision := range d.Revisions {
		if revision.Number != i+1 {
			err = cmp.Or(err, Errorf(Invalid, "the revisions of %s do not count from 1", d.ID))
		}
	}
	switch {
	case err != nil:
		return nil, err
	case d.ID == 0 || strings.TrimSpace(d.Title) == "":
		return nil, Errorf(Invalid, "a decision needs an id and a title")
	case d.Revision < 1 || d.Revision != len(d.Revisions):
		return nil, Errorf(Invalid, "%s is at revision %d, and has %d", d.ID, d.Revision, len(d.Revisions))
	case d.Answer == nil && (d.Status == DecisionSubmitted || d.Status.inForce()):
		return nil, Errorf(Invalid, "%s is %s, and has no answer", d.ID, d.Status)
	}
	if d.Status == DecisionOpen && (d.Prompt != nil || d.Kind == DecisionSignoff || d.Asked.By == SystemName) {
		d.Status, d.Why, d.Prompt, d.Signoff = DecisionWithdrawn, "what it asks about stayed in the workbench that it was exported from", nil, nil
		d.History = append(d.History, DecisionRecord{Stamp: Stamp{By: importerName, At: now}, Kind: "withdrawn", Revision: d.Revision, Text: d.Why})
	}
	d.Origin = new(originOf(d.Origin, d.ID.String(), d.Asked.At))
	return &incoming{name: Origin{Source: TrackerWB, ID: d.ID.String()}, origin: *d.Origin, updatedAt: d.UpdatedAt, decision: d, waiting: idTexts(d.Tasks)}, nil
}

func idTexts(ids []TaskID) []string {
	texts := make([]string, len(ids))
	for i, id := range ids {
		texts[i] = id.String()
	}
	return texts
}
