package tasks

import (
	"strconv"
	"strings"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/ui"
)

func (t *tab) plannedVersions() (options []ui.Choice) {
	for _, v := range t.versions {
		if v.Status == core.VersionPlanned {
			options = append(options, ui.Choice{Value: v.ID})
		}
	}
	return options
}

func (t *tab) assignees(first ui.Choice) []ui.Choice {
	options := []ui.Choice{first, {Value: core.OwnerName, Label: t.env.T("word.you")}}
	for _, session := range t.sessions {
		options = append(options, ui.Choice{Value: session.Name})
	}
	return options
}

// taskFields are those of the forms that add and edit. A priority of "" is the server's default.
func (t *tab) taskFields(task core.Task, priority string) []ui.Field {
	e := t.env
	eta, parent := "", ""
	if !task.ETA.IsZero() {
		eta = task.ETA.In(e.Now().Location()).Format(time.RFC3339)
	}
	if task.Parent != 0 {
		parent = task.Parent.String()
	}
	var priorities []ui.Choice
	if priority == "" {
		priorities = append(priorities, ui.Choice{Label: e.T("tasks.default")})
	}
	for _, level := range "01234" {
		priorities = append(priorities, ui.Choice{Value: string(level), Label: "P" + string(level)})
	}
	return []ui.Field{
		{Name: "title", Label: e.T("tasks.field.title"), Value: task.Title},
		{Name: "body", Label: e.T("tasks.field.body"), Value: task.Body, Multiline: true},
		{Name: "criteria", Label: e.T("tasks.field.criteria"), Value: task.Criteria, Hint: e.T("tasks.hint.criteria"), Multiline: true},
		ui.ChoiceField("version", e.T("tasks.field.version"), task.Version, append([]ui.Choice{{}}, t.plannedVersions()...)),
		{Name: "needs", Label: e.T("tasks.field.needs"), Value: strings.Join(names(task.Needs), ", "), Hint: e.T("tasks.hint.needs")},
		ui.ChoiceField("assignee", e.T("tasks.field.assignee"), task.Assignee, t.assignees(ui.Choice{Label: e.T("word.unassigned")})),
		ui.ChoiceField("priority", e.T("tasks.field.priority"), priority, priorities),
		{Name: "eta", Label: e.T("tasks.field.eta"), Value: eta, Hint: e.T("tasks.hint.eta")},
		{Name: "parent", Label: e.T("tasks.field.parent"), Value: parent, Hint: e.T("tasks.hint.parent")},
		{Name: "labels", Label: e.T("tasks.field.labels"), Value: strings.Join(task.Labels, ", "), Hint: e.T("tasks.hint.commas")},
		{Name: "repo", Label: e.T("tasks.field.repo"), Value: task.Repo},
		{Name: "paths", Label: e.T("tasks.field.paths"), Value: strings.Join(task.Paths, ", "), Hint: e.T("tasks.hint.commas")},
		{Name: "check", Label: e.T("tasks.field.check"), Value: task.Check, Hint: e.T("tasks.hint.check")},
	}
}

// addForm starts the new task in the version that the selection lies in, if that is planned.
func (t *tab) addForm(needs []core.TaskID) tea.Cmd {
	e, draft, name := t.env, core.Task{Needs: needs}, t.rows.selected.version
	if task := t.selectedTask(); task != nil {
		name = task.Version
	}
	if v := t.version(name); v != nil && v.Status == core.VersionPlanned {
		draft.Version = v.ID
	}
	return e.Open(&ui.Form{
		Title: e.T("tasks.add.title"), Verb: e.T("tasks.verb.add"), Fields: t.taskFields(draft, ""),
		Submit: func(v ui.Values) ui.Request {
			return ui.Call(api.TaskAdd, core.TaskAdd{
				Title: v["title"], Body: v["body"], Criteria: v["criteria"], Version: v["version"],
				Needs: splitIDs(v["needs"]), Assignee: v["assignee"], Priority: v.Number("priority"), ETA: v["eta"],
				Parent: v["parent"], Labels: splitList(v["labels"]), Repo: v["repo"], Paths: splitList(v["paths"]), Check: v["check"],
			}, func(task core.Task) tea.Cmd {
				return tea.Batch(ui.Say(e.T("tasks.added", task.ID)), t.seek(subject{task: task.ID}))
			})
		},
	})
}

// edit opens the form at once if the task's detail is here, and otherwise when it comes.
func (t *tab) edit(id core.TaskID) tea.Cmd {
	if task := t.selectedDetail(); task != nil {
		return t.editForm(*task)
	}
	return t.finder.Fetch(t.env, ui.Call(api.TaskShow, core.Ref{ID: id.String()}, t.editForm))
}

// editForm sends only what the person changed, so it undoes nothing that an agent did meanwhile.
func (t *tab) editForm(task core.TaskDetail) tea.Cmd {
	e, fields := t.env, t.taskFields(task.Task, strconv.Itoa(task.Priority))
	return e.Open(&ui.Form{
		Title: e.T("tasks.edit.title", task.ID), Fields: fields,
		Submit: func(v ui.Values) ui.Request {
			changed := changes(fields, v)
			in := core.TaskEdit{
				ID: task.ID.String(), Title: changed["title"], Body: changed["body"], Criteria: changed["criteria"],
				Version: changed["version"], Assignee: changed["assignee"], ETA: changed["eta"],
				Parent: changed["parent"], Repo: changed["repo"], Check: changed["check"],
			}
			if changed["priority"] != nil {
				in.Priority = v.Number("priority")
			}
			if changed["needs"] != nil {
				in.Needs = new(splitIDs(v["needs"]))
			}
			if changed["labels"] != nil {
				in.Labels = new(splitList(v["labels"]))
			}
			if changed["paths"] != nil {
				in.Paths = new(splitList(v["paths"]))
			}
			return ui.Call(api.TaskEdit, in, func(core.TaskChange) tea.Cmd { return ui.Say(e.T("tasks.saved", task.ID)) })
		},
	})
}

func (t *tab) unlinkForm(task core.TaskBrief) tea.Cmd {
	e, field := t.env, ui.Field{Name: "id", Label: t.env.T("tasks.field.decisions")}
	for _, id := range task.WaitsForDecisions {
		field.Choices = append(field.Choices, ui.Choice{Value: id.String()})
	}
	return e.Open(&ui.Form{
		Title: e.T("tasks.unlink.title", task.ID), Verb: e.T("tasks.unlink"), Fields: []ui.Field{field},
		Submit: func(v ui.Values) ui.Request {
			return ui.Call(api.TaskEdit, core.TaskEdit{ID: task.ID.String(), RemoveDecisions: []string{v["id"]}}, nil)
		},
	})
}

// changes tells a field that was emptied from one that was left alone.
func changes(fields []ui.Field, values ui.Values) map[string]*string {
	changed := map[string]*string{}
	for name, value := range values.Changed(fields) {
		changed[name] = &value
	}
	return changed
}

func isComma(r rune) bool { return r == ',' || r == '，' || r == '、' }

func splitList(text string) []string { return strings.FieldsFunc(text, isComma) }

func splitIDs(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return isComma(r) || unicode.IsSpace(r) })
}
