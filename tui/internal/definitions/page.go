package definitions

import (
	"strconv"
	"strings"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

func kinds() []core.DefinitionKind {
	return []core.DefinitionKind{core.DefinitionAgent, core.DefinitionCrew, core.DefinitionSkill}
}

func mark(e *ui.Env, status core.DefinitionStatus) term.Mark {
	if status == core.DefinitionBroken {
		return e.Failure()
	}
	return e.Fact(status == core.DefinitionOK)
}

func (t *tab) entries() (entries []ui.Entry) {
	e := t.Env
	for _, kind := range kinds() {
		for _, d := range t.definitions {
			if d.Kind != kind {
				continue
			}
			state := e.Muted.Render(term.Line(d.Description))
			switch {
			case len(d.Problems) > 0:
				state = e.Bad.Render(term.Line(d.Problems[0].Error()))
			case d.Status == core.DefinitionHidden:
				state = e.Muted.Render(e.T("definitions.hidden_note"))
			}
			entries = append(entries, ui.Entry{
				Key: d.ID, Group: ui.Name(e, "definitions.group", kind), Mark: mark(e, d.Status),
				Title: e.Bold.Render(term.Line(d.Name)), When: ui.Name(e, "definitions.scope", d.Scope), State: state,
			})
		}
	}
	return entries
}

func runsOn(persona core.Persona) string {
	return term.Line(strings.Join(strings.Fields(persona.Host+" "+persona.Model+" "+persona.Effort), " "))
}

func page(p *ui.Page, d core.Definition) {
	e := p.Env
	p.Title(term.Line(d.Name), term.Line(d.Title))
	p.Wrap(e.Join(mark(e, d.Status).Label(ui.Name(e, "definitions.status", d.Status)),
		e.Muted.Render(e.Join(ui.Name(e, "definitions.kind", d.Kind), ui.Name(e, "definitions.scope", d.Scope), term.Line(d.Bridge)))))
	for _, problem := range d.Problems {
		p.Hang(e.Failure().String()+" ", term.Line(problem.Error()))
	}
	if p.Add(""); d.Description != "" {
		p.Wrap(term.Text(d.Description))
	}
	p.Fact(e.T("definitions.field.host"), runsOn(d.Persona))
	p.Fact(e.T("chat.role"), ui.Name(e, "role", d.Role))
	p.Fact(e.T("definitions.field.skills"), term.Line(strings.Join(d.Skills, ", ")))
	p.Fact(e.T("definitions.field.mcp"), term.Line(strings.Join(d.MCPServers, ", ")))
	p.Fact(e.T("definitions.field.folder"), term.Line(d.Folder))
	if len(d.Members) > 0 {
		p.Heading(e.T("definitions.members"), strconv.Itoa(len(d.Members)))
	}
	for _, member := range d.Members {
		session := e.Muted.Render(e.T("definitions.not_running"))
		if member.Session != "" {
			session = e.T("definitions.runs_as", term.Line(member.Session))
		}
		about := e.Muted.Render(e.Join(ui.Name(e, "role", member.Role), runsOn(member.Persona)))
		p.Add(e.Spread(e.Fact(member.Session != "").String()+" "+term.Pad(term.Line(member.Name), ui.LabelWidth)+"  "+about, session, p.Width))
	}
	for _, file := range d.Files {
		if p.Heading(term.Line(file.Path), ""); file.Private {
			p.Wrap(e.Muted.Render(e.T("definitions.private")))
		} else {
			p.Numbered(file.Text)
		}
	}
}
