// Package specs is the page under Tasks that lists specs and plans, and lets the person write,
// comment on and submit them. They are signed off in Decisions.
package specs

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/editor"
	"wb/tui/internal/ui"
)

type tab struct {
	ui.Browser[core.SpecDetail]
	specs []core.Spec
}

// New makes the page.
func New(env *ui.Env) ui.Tab {
	t := &tab{}
	t.Browser = ui.Browser[core.SpecDetail]{Env: env, Entries: t.entries, Fetch: ui.ByID(api.SpecShow), Page: page, Empty: func(width, height int) ui.Frame {
		return env.Empty(width, height, env.T("specs.empty"), env.Muted.Render(env.T("specs.explain")), env.WriteHint("n", "specs.new"))
	}}
	return t
}

func (t *tab) Load() tea.Cmd {
	return t.Browser.Load(ui.Keep(api.SpecList, core.SpecList{Page: core.Page{Limit: new(0)}}, &t.specs))
}

func (t *tab) Update(msg tea.Msg) tea.Cmd {
	if show, ok := msg.(ui.Show); ok {
		return t.Open(show.Spec.String())
	}
	return t.Browser.Update(msg)
}

func (t *tab) Actions() []ui.Action {
	actions, add := t.Navigation(), ui.Action{Key: "n", Label: "specs.new", Writes: true, Run: t.addForm}
	selected := t.Selected()
	if selected == nil {
		return append(actions, add)
	}
	s := *selected
	offer := func(when bool, action ui.Action, run func(core.SpecDetail) tea.Cmd) {
		if action.Run = func() tea.Cmd { return run(s) }; when {
			actions = append(actions, action)
		}
	}
	offer(s.Signoff != 0, ui.Action{Key: "D", Label: "chat.open_card", Quiet: s.SignoffStatus != core.DecisionOpen}, func(s core.SpecDetail) tea.Cmd {
		return ui.Send(ui.Show{Tab: ui.Decisions, Decision: s.Signoff})
	})
	offer(slices.Contains(s.Verbs, "submit"), ui.Action{Key: "s", Label: "specs.submit", Writes: true}, t.submit)
	offer(slices.Contains(s.Verbs, "comment"), ui.Action{Key: "m", Label: "specs.comment", Writes: true}, t.commentForm)
	offer(slices.Contains(s.Verbs, "revise"), ui.Action{Key: "e", Label: "specs.revise", Writes: true}, t.revise)
	offer(len(s.Versions) > 1, ui.Action{Key: "v", Label: "specs.other_version"}, t.pickVersion)
	offer(len(s.Tasks) > 0, ui.Action{Key: "t", Label: "specs.its_tasks"}, func(s core.SpecDetail) tea.Cmd {
		return ui.Send(ui.Show{Tab: ui.Tasks, Task: s.Tasks[0]})
	})
	return append(actions, add)
}

func (t *tab) addForm() tea.Cmd {
	e := t.Env
	return e.Open(&ui.Form{
		Title: e.T("specs.new_title"), Verb: e.T("tasks.verb.add"),
		Fields: []ui.Field{
			{Name: "name", Label: e.T("tasks.field.name"), Hint: e.T("specs.hint.name")},
			{Name: "text", Label: e.T("specs.text"), Hint: e.T("specs.hint.text"), Multiline: true},
			{Name: "kind", Label: e.T("specs.field.kind"), Choices: ui.Choices(e, "specs.kind", core.SpecKindSpec, core.SpecKindPlan)},
			{Name: "for", Label: e.T("specs.field.for"), Hint: e.T("specs.hint.for")},
		},
		Submit: func(v ui.Values) ui.Request {
			in := core.SpecAdd{Name: v["name"], Text: v["text"], Plan: v["kind"] == string(core.SpecKindPlan), For: v["for"]}
			return ui.Call(api.SpecAdd, in, func(s core.Spec) tea.Cmd { return tea.Batch(ui.Say(e.T("tasks.added", s.ID)), t.Open(s.ID.String())) })
		},
	})
}

func (t *tab) revise(s core.SpecDetail) tea.Cmd {
	e := t.Env
	return editor.Edit(e, s.Name+".md", s.Text, func(text string) ui.Request {
		return ui.Call(api.SpecRevise, core.SpecRevise{ID: s.ID.String(), Text: text, Digest: s.Digest}, func(revised core.Spec) tea.Cmd {
			return tea.Batch(ui.Say(e.T("tasks.saved", revised.ID)), t.Open(revised.ID.String()))
		})
	})
}

func (t *tab) submit(s core.SpecDetail) tea.Cmd {
	e := t.Env
	return e.Do(ui.Call(api.SpecSubmit, core.SpecSubmit{ID: s.ID.String()}, func(s core.Spec) tea.Cmd {
		return ui.Say(e.T("specs.submitted", s.ID, s.Signoff))
	}))
}

func (t *tab) commentForm(s core.SpecDetail) tea.Cmd {
	e := t.Env
	return e.Open(&ui.Form{
		Title: e.T("specs.comment_title", s.ID), Verb: e.T("specs.comment"),
		Note:   e.Muted.Render(e.T("specs.comment_note", term.Line(e.Words.Actor(s.Author.By)))),
		Fields: []ui.Field{{Name: "text", Label: e.T("tasks.field.text"), Multiline: true}},
		Submit: func(v ui.Values) ui.Request {
			return ui.Call(api.SpecComment, core.SpecCommentAdd{ID: s.ID.String(), Text: v["text"]}, func(core.SpecComment) tea.Cmd {
				return ui.Say(e.T("specs.commented", s.ID))
			})
		},
	})
}

func (t *tab) pickVersion(s core.SpecDetail) tea.Cmd {
	e := t.Env
	var others []ui.Choice
	for _, version := range s.Versions {
		if version.ID != s.ID {
			others = append(others, ui.Choice{Value: version.ID.String(), Label: label(version) + "  " + ui.Name(e, "specs.status", version.Status)})
		}
	}
	return e.Pick(term.Line(s.Name), e.T("specs.field.versions"), others, t.Open)
}
