package core

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
)

// importerName is who accepts imported work, since no person here has vouched for it.
const importerName = "importer"

// unknownAuthor stands where a tracker recorded none.
const unknownAuthor = "unknown"

// foreignTimes are a row's times, each zero if it is missing.
type foreignTimes struct{ created, updated, closed, imported time.Time }

func (f *ForeignRow) checked(now time.Time) (row *incoming, err error) {
	if f.Origin.Source, err = parseChoice("source", string(f.Origin.Source), TrackerBeads, TrackerBacklog); err != nil {
		return nil, err
	}
	if err := cmp.Or(set(&f.Origin.ID, &f.Origin.ID, "the id", cleanLine), set(&f.Origin.Scope, &f.Origin.Scope, "the project", cleanLine)); err != nil {
		return nil, err
	}
	row = &incoming{name: f.Origin, origin: f.Origin}
	times := foreignTimes{imported: now}
	var updatedErr error
	times.updated, updatedErr = parseRecorded("the time of the last change", f.UpdatedAt)
	row.updatedAt = times.updated
	if f.Kind == ForeignTombstone || f.Kind == ForeignArchived || f.Kind == ForeignNotWork {
		if row.skipAs(string(f.Kind), clip(strings.Join(f.Remarks, ", "), maxSummaryChars)); f.Kind != ForeignTombstone {
			row.name.ID = "" // Its id may have been given out again.
		}
		return row, nil
	}
	var createdErr, closedErr, stateErr error
	times.created, createdErr = parseRecorded("the time of creation", f.CreatedAt)
	times.closed, closedErr = parseRecorded("the time of closing", f.ClosedAt)
	f.State, stateErr = parseChoice("state", string(cmp.Or(f.State, ForeignOpen)), ForeignOpen, ForeignClosed, ForeignDropped)
	err = cmp.Or(createdErr, updatedErr, closedErr, stateErr,
		set(&f.Body, &f.Body, "the body", cleanText), set(&f.Criteria, &f.Criteria, "criteria", cleanText),
		set(&f.Outcome, &f.Outcome, "the outcome", cleanText), set(&f.CreatedBy, &f.CreatedBy, "the author", cleanLine))
	switch {
	case err != nil:
	case f.Origin.ID == "":
		err = Errorf(Invalid, "it has no id")
	case f.Kind == ForeignTask:
		row.needs, row.parents = f.Needs, f.Parents
		row.task, err = f.asTask(times)
	case f.Kind == ForeignDecision:
		row.decision, err = f.asDecision(times)
	case f.Kind == ForeignVersion:
		row.version, err = f.asVersion(times)
	default:
		err = Errorf(Invalid, "%q is not a kind of row", clip(string(f.Kind), 40))
	}
	return row, err
}

// asTask gives open work to nobody, since whoever held it is no session here.
func (f *ForeignRow) asTask(times foreignTimes) (*ExportedTask, error) {
	t := &ExportedTask{Task: Task{
		TaskBrief: TaskBrief{Status: TaskTodo, StatusAt: times.created, Title: f.Title, Version: versionName(f.Version), Priority: *cmp.Or(f.Priority, new(defaultPriority))},
		Body:      f.Body, Criteria: f.Criteria, Labels: f.Labels, Origin: new(f.Origin),
		CreatedBy: foreignAuthor(f.CreatedBy), CreatedAt: times.created, UpdatedAt: times.updated,
	}}
	t.History = append(make([]TaskRecord, 0, len(f.Comments)+3), TaskRecord{Stamp: Stamp{By: t.CreatedBy, At: times.created}, Kind: "added"})
	for _, comment := range f.Comments {
		at, timeErr := parseRecorded("the time of a comment", comment.At)
		by, byErr := cleanLine("a comment's author", comment.By)
		text, textErr := cleanText("a comment", comment.Text)
		if err := cmp.Or(timeErr, byErr, textErr); err != nil {
			return nil, err
		}
		t.History = append(t.History, TaskRecord{Stamp: Stamp{By: foreignAuthor(by), At: at}, Kind: "note", Text: text})
	}
	closing := Stamp{By: importerName, At: times.closed}
	switch f.State {
	case ForeignClosed:
		evidence := joinNonBlank("closed in "+f.Origin.Source.name()+", and not verified here", f.Outcome)
		t.Status, t.StatusAt, t.Acceptance = TaskAccepted, times.closed, &Acceptance{Stamp: closing, Evidence: evidence, Imported: true}
		t.History = append(t.History, TaskRecord{Stamp: closing, Kind: "accepted", Text: evidence})
	case ForeignDropped:
		t.Status, t.StatusAt = TaskCancelled, times.closed
		t.History = append(t.History, TaskRecord{Stamp: closing, Kind: "cancelled", Text: f.Outcome})
	case ForeignOpen:
	}
	remarks, err := f.importNote()
	t.History = append(t.History, TaskRecord{Stamp: Stamp{By: importerName, At: times.imported}, Kind: "imported", Text: remarks})
	return t, cmp.Or(err, t.withinLimits(len(f.Needs)))
}

// asDecision makes a question, since a record of a decision lists no options.
func (f *ForeignRow) asDecision(times foreignTimes) (*ExportedDecision, error) {
	card, err := Card{Title: f.Title, Context: f.Body, Questions: []Question{{Prompt: cmp.Or(f.Title, "?")}}}.cleaned(DecisionQuestion)
	if err != nil {
		return nil, err
	}
	asked, closing := Stamp{By: foreignAuthor(f.CreatedBy), At: times.created}, Stamp{By: importerName, At: times.closed}
	d := &ExportedDecision{
		Decision:  Decision{Status: DecisionOpen, Kind: DecisionQuestion, Revision: 1, Card: card, Asked: asked, WithPerson: true, UpdatedAt: times.updated, Origin: new(f.Origin)},
		Revisions: []Revision{{Stamp: asked, Number: 1, Card: card}},
		History:   []DecisionRecord{{Stamp: asked, Kind: "added", Revision: 1}},
	}
	switch f.State {
	case ForeignClosed:
		says := cmp.Or(f.Outcome, card.Title)
		d.Status, d.Answer = DecisionAnswered, &Answer{Stamp: closing, Response: Response{Replies: []Reply{{Text: says}}}, Revision: 1, Says: says}
	case ForeignDropped:
		d.Status, d.Why = DecisionWithdrawn, f.Outcome
	case ForeignOpen:
	}
	if d.Status != DecisionOpen {
		d.History = append(d.History, DecisionRecord{Stamp: closing, Kind: string(d.Status), Revision: 1, Text: f.Outcome})
	}
	remarks, err := f.importNote()
	d.History = append(d.History, DecisionRecord{Stamp: Stamp{By: importerName, At: times.imported}, Kind: "imported", Revision: 1, Text: remarks})
	return d, err
}

func (f *ForeignRow) asVersion(times foreignTimes) (version *Version, err error) {
	version = &Version{Status: VersionPlanned, CreatedAt: times.created}
	if version.ID, err = cleanName("version", cmp.Or(versionName(f.Title), f.Origin.ID)); err != nil {
		return nil, err
	}
	return version, fillVersion(version, VersionEdit{Goal: &f.Body, Due: &f.Due})
}

func (f *ForeignRow) importNote() (string, error) {
	return cleanText("the rest of its fields", strings.Join(slices.Concat([]string{f.Origin.String()}, f.Remarks), "\n"))
}

// foreignAuthor keeps someone in another tracker from passing for the person or for wb.
func foreignAuthor(name string) string {
	if strings.EqualFold(name, OwnerName) || strings.EqualFold(name, SystemName) {
		return "@" + name
	}
	return cmp.Or(name, unknownAuthor)
}

// versionName makes a name of a title, as "Public-beta" of "Public beta". It is empty if the title has no letter or digit.
func versionName(title string) string {
	words := strings.FieldsFunc(title, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && !strings.ContainsRune("._+@", r)
	})
	name := []rune(strings.TrimLeftFunc(strings.Join(words, "-"), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
	return string(name[:min(len(name), maxNameChars)])
}

// parseRecorded reads a time that a tracker wrote, in UTC unless it names its zone. Blank text is no time.
func parseRecorded(field, text string) (time.Time, error) {
	if text = strings.TrimSpace(text); text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{
		time.RFC3339, "2006-1-2 15:04", "2006-1-2 15:04:05", "2006-1-2T15:04:05", "2006-1-2T15:04", "2006-1-2T15:04Z07:00",
		"2006-1-2 15:04:05Z07:00", "2006-1-2T15:04:05Z0700", "2006-1-2 15:04:05 Z0700", "2006-1-2 15:04:05 -0700 MST",
		"2006/1/2 15:04", "2006/1/2 15:04:05", time.RFC1123Z,
	} {
		if t, err := time.Parse(layout, text); err == nil {
			return stored(t), nil
		}
	}
	return parseDay(field, text, time.UTC)
}
