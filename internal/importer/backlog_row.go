package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"wb/core"
)

// backlogProject is what one file's row needs to know of the config and the other files.
type backlogProject struct {
	statuses []string
	prefix   string
	// ids has each task's own spelling of its id, and milestones each title, by the comparable form of the id.
	ids, milestones map[string]string
}

// read parses a file, unless it is skipped.
func (p *backlogProject) read(dir string, f *backlogFile) error {
	if f.skipped() {
		return nil
	}
	path := filepath.Join(dir, f.where)
	text, err := readText(path)
	if err == nil {
		f.document, err = parseDocument(path, text)
	}
	switch id := f.id(); {
	case err != nil:
		return err
	case f.fields == nil && numbersOf(id) != nil:
		return core.Errorf(core.Invalid, "%s does not start with front matter between two lines of ---", path)
	case f.folder == "milestones":
		p.milestones[strings.ToLower(id)] = f.fields.one("title")
	case f.folder != "decisions" && f.fields != nil:
		p.ids[p.comparable(id)] = id
	}
	return nil
}

func (f *backlogFile) id() string { return cmp.Or(f.fields.one("id"), f.nameID()) }

// comparable gives one form for TASK-002, task-2 and 2.
func (p *backlogProject) comparable(id string) string {
	numbers := numbersOf(id)
	if numbers == nil {
		return strings.ToLower(id)
	}
	return strings.ToLower(cmp.Or(strings.TrimSuffix(id[:strings.LastIndex(id, "-")+1], "-"), p.prefix)) + fmt.Sprint(numbers)
}

func (p *backlogProject) spelled(ids []string) (spelled []string) {
	for _, id := range splitCommas(ids) {
		spelled = append(spelled, cmp.Or(p.ids[p.comparable(id)], id))
	}
	return spelled
}

func (p *backlogProject) row(f *backlogFile) *core.ForeignRow {
	row := &core.ForeignRow{Origin: core.Origin{Source: core.TrackerBacklog, ID: f.id()}, Where: f.where}
	switch {
	case f.folder == "archive":
		row.Kind = core.ForeignArchived
		return row
	case f.fields == nil:
		row.Kind, row.Remarks = core.ForeignNotWork, []string{cmp.Or(map[string]string{"drafts": "draft"}[f.folder], "document")}
		return row
	}
	rest := maps.Clone(f.fields)
	rest.take("id")
	row.Title, row.CreatedAt, row.UpdatedAt = rest.take("title"), cmp.Or(rest.take("created_date"), rest.take("date")), rest.take("updated_date")
	switch f.folder {
	case "milestones":
		row.Kind, row.Body, row.Due = core.ForeignVersion, withoutHeading(f.body, "Description"), rest.take("due_date")
		if row.Body == "Milestone: "+row.Title {
			row.Body = ""
		}
	case "decisions":
		fillDecision(row, f.body, rest.take("status"))
	default:
		p.fillTask(row, f, rest)
	}
	for _, name := range slices.Sorted(maps.Keys(rest)) {
		if len(rest[name]) > 0 && name != "ordinal" {
			row.Remarks = append(row.Remarks, name+": "+strings.Join(rest[name], ", "))
		}
	}
	return row
}

// fillTask takes from rest the fields that it uses up.
func (p *backlogProject) fillTask(row *core.ForeignRow, f *backlogFile, rest fields) {
	row.Kind, row.CreatedBy = core.ForeignTask, rest.take("reporter")
	row.Origin.ID = p.ids[p.comparable(row.Origin.ID)]
	row.Labels, row.Needs, row.Parents = rest.takeAll("labels"), p.spelled(rest.takeAll("dependencies")), p.spelled(rest.takeAll("parent_task_id"))
	if kind := keyword(rest.take("type")); kind != "" && kind != "task" {
		row.Labels = append(row.Labels, kind)
	}
	if milestone := rest.take("milestone"); milestone != "" {
		title, found := p.milestones[strings.ToLower(milestone)]
		if row.Version = cmp.Or(title, milestone); !found {
			row.Remarks = append(row.Remarks, "milestone: "+milestone)
		}
	}
	if priority, known := map[string]int{"high": 1, "medium": 2, "low": 3}[keyword(rest.one("priority"))]; known {
		row.Priority = &priority
		delete(rest, "priority")
	}
	status := rest.take("status")
	if row.State = p.stateOf(status, f.folder); row.State == core.ForeignDropped {
		row.Outcome = status
	} else if first := append(slices.Clone(p.statuses), "To Do")[0]; row.State == core.ForeignOpen && status != "" && compact(status) != compact(first) {
		row.Labels = append(row.Labels, formerStatus(status))
	}
	row.Body, row.Criteria, row.Comments = splitTask(f.body)
}

func compact(status string) string { return strings.ReplaceAll(keyword(status), "_", "") }

// stateOf follows Backlog.md, for which the last status is the final one, unless that is a way of giving up.
func (p *backlogProject) stateOf(status, folder string) core.ForeignState {
	givenUp := func(status string) bool {
		return slices.Contains([]string{"cancelled", "canceled", "wontdo", "wontfix", "rejected", "dropped", "abandoned"}, compact(status))
	}
	flow := slices.DeleteFunc(slices.Clone(p.statuses), givenUp)
	switch {
	case givenUp(status):
		return core.ForeignDropped
	case folder == "completed", compact(status) == "done", len(flow) > 1 && compact(status) == compact(flow[len(flow)-1]):
		return core.ForeignClosed
	}
	return core.ForeignOpen
}

func fillDecision(row *core.ForeignRow, body, status string) {
	row.Kind, row.Body = core.ForeignDecision, withoutEmptySections(body)
	row.Remarks = append(row.Remarks, "status: "+status)
	switch keyword(status) {
	case "accepted", "approved", "decided", "implemented":
		row.State = core.ForeignClosed
		_, row.Outcome = cutSection(body, "Decision")
	case "rejected", "superseded", "deprecated":
		row.State, row.Outcome = core.ForeignDropped, status
	}
}

// splitCommas also reads a list that was typed without its brackets.
func splitCommas(values []string) (items []string) {
	for item := range strings.SplitSeq(strings.Join(values, ","), ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
