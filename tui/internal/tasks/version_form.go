package tasks

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

func (t *tab) versionFields(v core.Version) []ui.Field {
	e := t.env
	return []ui.Field{
		{Name: "goal", Label: e.T("tasks.field.goal"), Value: v.Goal, Hint: e.T("tasks.hint.goal"), Multiline: true},
		{Name: "due", Label: e.T("tasks.field.due"), Value: v.Due, Hint: e.T("tasks.hint.due")},
	}
}

func (t *tab) addVersionForm() tea.Cmd {
	e := t.env
	fields := append([]ui.Field{{Name: "name", Label: e.T("tasks.field.name"), Hint: e.T("tasks.hint.name")}}, t.versionFields(core.Version{})...)
	if places := t.plannedVersions(); len(places) > 0 {
		for i, place := range places {
			places[i].Label = e.T("tasks.before", place.Value)
		}
		fields = append(fields, ui.ChoiceField("before", e.T("tasks.field.place"), "", append([]ui.Choice{{Label: e.T("tasks.last")}}, places...)))
	}
	return e.Open(&ui.Form{
		Title: e.T("tasks.add_version.title"), Verb: e.T("tasks.verb.add"), Fields: fields,
		Submit: func(v ui.Values) ui.Request {
			in := core.VersionAdd{Name: v["name"], Goal: v["goal"], Due: v["due"], Before: v["before"]}
			return ui.Call(api.VersionAdd, in, func(added core.Version) tea.Cmd {
				return tea.Batch(ui.Say(e.T("tasks.added", added.ID)), t.show(ui.Show{Version: added.ID}))
			})
		},
	})
}

func (t *tab) editVersionForm(version core.Version) tea.Cmd {
	e, fields := t.env, t.versionFields(version)
	return e.Open(&ui.Form{
		Title: e.T("tasks.edit.title", term.Line(version.ID)), Fields: fields,
		Submit: func(v ui.Values) ui.Request {
			changed := changes(fields, v)
			return ui.Call(api.VersionEdit, core.VersionEdit{ID: version.ID, Goal: changed["goal"], Due: changed["due"]}, func(core.Version) tea.Cmd {
				return ui.Say(e.T("tasks.saved", version.ID))
			})
		},
	})
}

func (t *tab) releaseForm(version core.Version) tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: e.T("tasks.release.title", term.Line(version.ID)), Verb: e.T("tasks.release"),
		Note: e.T("graph.progress", version.Progress.Accepted, version.Progress.Total) + "\n" + e.Muted.Render(e.T("tasks.release.note")),
		Submit: func(ui.Values) ui.Request {
			return ui.Call(api.VersionRelease, core.Ref{ID: version.ID}, func(core.Version) tea.Cmd {
				return ui.Say(e.T("tasks.released", version.ID))
			})
		},
	})
}

func (t *tab) landForm(version core.Version) tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: e.T("tasks.land.title", term.Line(version.ID)), Note: e.T("tasks.land.note"), Verb: e.T("tasks.land"),
		Submit: func(ui.Values) ui.Request {
			return ui.CallHost(api.VersionLand, core.Ref{ID: version.ID}, func(landing core.Landing) tea.Cmd {
				moves := make([]string, len(landing.Repos))
				for i, repo := range landing.Repos {
					if moves[i] = e.T("tasks.landed", repo.Base, repo.Directory, core.ShortCommit(repo.From), core.ShortCommit(repo.To)); repo.From == repo.To {
						moves[i] = e.T("tasks.landed_already", repo.Base, repo.Directory)
					}
				}
				return ui.Say(strings.Join(moves, "; "))
			})
		},
	})
}
