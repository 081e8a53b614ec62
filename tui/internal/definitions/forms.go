package definitions

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/editor"
	"wb/tui/internal/ui"
)

func (t *tab) directoryField() ui.Field {
	return ui.Field{Name: "directory", Label: t.Env.T("chat.directory"), Hint: t.Env.T("chat.directory_hint")}
}

// hostField offers the bare hosts, for a definition that names none.
func (t *tab) hostField() ui.Field {
	hosts := []ui.Choice{{Label: t.Env.T("definitions.as_defined")}}
	for _, agent := range t.Env.Agents {
		if !agent.Defined {
			hosts = append(hosts, ui.Choice{Value: agent.ID})
		}
	}
	return ui.Field{Name: "host", Label: t.Env.T("definitions.field.host"), Choices: hosts}
}

func (t *tab) startForm(d core.Definition) tea.Cmd {
	e := t.Env
	return e.Open(&ui.Form{
		Title: e.T("definitions.start_title", term.Line(d.Name)), Verb: e.T("chat.start"),
		Fields: []ui.Field{{Name: "name", Label: e.T("chat.name"), Hint: term.Line(d.Name)}, t.hostField(), t.directoryField()},
		Submit: func(v ui.Values) ui.Request {
			in := core.SessionNew{Agent: d.Name, Bridge: d.Bridge, Name: strings.TrimSpace(v["name"]), Host: v["host"], Directory: strings.TrimSpace(v["directory"])}
			return ui.Call(api.SessionNew, in, func(s core.Session) tea.Cmd { return ui.Send(ui.Show{Tab: ui.Chat, Session: s.ID}) })
		},
	})
}

func (t *tab) upForm(d core.Definition) tea.Cmd {
	e := t.Env
	return e.Open(&ui.Form{
		Title: e.T("definitions.up_title", term.Line(d.Name)), Note: e.Muted.Render(e.T("definitions.up_note")), Verb: e.T("definitions.up"),
		Fields: []ui.Field{t.hostField(), t.directoryField()},
		Submit: func(v ui.Values) ui.Request {
			return ui.Call(api.CrewUp, core.CrewUp{ID: d.Name, Bridge: d.Bridge, Host: v["host"], Directory: strings.TrimSpace(v["directory"])}, func(crew core.Crew) tea.Cmd {
				seats := make([]string, len(crew.Members))
				for i, seat := range crew.Members {
					seats[i] = seat.Session.Name + " " + ui.Name(e, "definitions.seat", seat.Status)
				}
				return ui.Say(strings.Join(seats, e.Punctuation(" · ")))
			})
		},
	})
}

// placeFields ask where a new definition is kept: in which scope and, of several, on which bridge.
func (t *tab) placeFields() []ui.Field {
	e := t.Env
	fields := []ui.Field{{Name: "scope", Label: e.T("definitions.field.scope"), Choices: ui.Choices(e, "definitions.scope", core.ScopeProject, core.ScopeUser)}}
	var bridges []ui.Choice
	for _, bridge := range e.Status.Bridges {
		if bridge.Status == core.BridgeOnline {
			bridges = append(bridges, ui.Choice{Value: bridge.ID})
		}
	}
	if len(bridges) > 1 {
		fields = append(fields, ui.Field{Name: "bridge", Label: e.T("noun.bridge"), Choices: bridges})
	}
	return fields
}

func (t *tab) create(in core.DefinitionCreate) ui.Request {
	return ui.CallHost(api.DefinitionCreate, in, func(d core.Definition) tea.Cmd {
		return tea.Batch(ui.Say(t.Env.T("tasks.added", d.Name)), t.Open(d.ID))
	})
}

func (t *tab) addForm() tea.Cmd {
	e := t.Env
	return e.Open(&ui.Form{
		Title: e.T("definitions.new_title"), Verb: e.T("tasks.verb.add"),
		Fields: append([]ui.Field{
			{Name: "name", Label: e.T("chat.name")},
			{Name: "kind", Label: e.T("definitions.field.kind"), Choices: ui.Choices(e, "definitions.kind", kinds()...)},
			{Name: "description", Label: e.T("definitions.field.description")},
		}, t.placeFields()...),
		Submit: func(v ui.Values) ui.Request {
			return t.create(core.DefinitionCreate{Kind: v["kind"], Name: v["name"], Scope: v["scope"], Description: v["description"], Bridge: v["bridge"]})
		},
	})
}

func (t *tab) copyForm(d core.Definition) tea.Cmd {
	e := t.Env
	return e.Open(&ui.Form{
		Title: e.T("definitions.copy_title", term.Line(d.Name)), Verb: e.T("definitions.copy"),
		Fields: append([]ui.Field{{Name: "name", Label: e.T("chat.name")}}, t.placeFields()...),
		Submit: func(v ui.Values) ui.Request {
			return t.create(core.DefinitionCreate{Kind: string(d.Kind), Name: v["name"], Scope: v["scope"], From: d.ID, Bridge: v["bridge"]})
		},
	})
}

// editable lists the files whose text has left their machine.
func editable(d core.Definition) (paths []ui.Choice) {
	for _, file := range d.Files {
		if !file.Private {
			paths = append(paths, ui.Choice{Value: file.Path})
		}
	}
	return paths
}

func (t *tab) edit(d core.Definition) tea.Cmd {
	e := t.Env
	return e.Pick(e.T("tasks.edit.title", term.Line(d.Name)), e.T("definitions.field.file"), editable(d), func(path string) tea.Cmd {
		file := d.Files[slices.IndexFunc(d.Files, func(file core.DefinitionFile) bool { return file.Path == path })]
		return editor.Edit(e, path, file.Text, func(text string) ui.Request {
			in := core.DefinitionEdit{DefinitionRef: core.DefinitionRef{ID: d.ID}, Revision: d.Revision, Files: []core.DefinitionFile{{Path: path, Text: text}}}
			return ui.CallHost(api.DefinitionEdit, in, func(core.Definition) tea.Cmd { return ui.Say(e.T("tasks.saved", path)) })
		})
	})
}

func (t *tab) deleteForm(d core.Definition) tea.Cmd {
	e := t.Env
	return e.Open(&ui.Form{
		Title: e.T("definitions.delete_title", term.Line(d.Name)), Note: term.Line(d.Folder), Verb: e.T("definitions.delete"),
		Submit: func(ui.Values) ui.Request {
			in := core.DefinitionDelete{DefinitionRef: core.DefinitionRef{ID: d.ID}, Revision: d.Revision}
			return ui.CallHost(api.DefinitionDelete, in, func(core.Definition) tea.Cmd {
				t.Forget()
				return ui.Say(e.T("definitions.deleted", d.Name))
			})
		},
	})
}
