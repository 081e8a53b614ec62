package chat

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/shell"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

func ref(s core.Session) core.Ref { return core.Ref{ID: s.ID.String()} }

func (t *tab) title(label string, s core.Session) string {
	return t.env.Join(term.Line(s.Name), t.env.T(label))
}

func (t *tab) compact(s core.Session) tea.Cmd {
	return t.env.Do(ui.CallHost(api.SessionCompact, ref(s), func(core.Session) tea.Cmd { return ui.Say(t.env.T("host.compacted", s.Name)) }))
}

func (t *tab) toggleSteps(s core.Session) tea.Cmd {
	return t.env.Do(ui.Call(api.SessionEdit, core.SessionEdit{ID: s.ID.String(), ShowSteps: new(!s.ShowSteps)}, nil))
}

func (t *tab) askFork(s core.Session) tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: t.title("host.fork", s), Note: e.T("host.fork_note"), Verb: e.T("host.fork"),
		Fields: []ui.Field{{Name: "name", Label: e.T("chat.name"), Hint: term.Line(s.Name) + "-fork"}},
		Submit: func(v ui.Values) ui.Request {
			return ui.CallHost(api.SessionFork, core.SessionFork{ID: s.ID.String(), Name: strings.TrimSpace(v["name"])}, t.added)
		},
	})
}

func (t *tab) askRewind(s core.Session, turns []core.Message) tea.Cmd {
	e, before := t.env, t.messageField(turns)
	before.Label = e.T("host.drop_from")
	return e.Open(&ui.Form{
		Title: t.title("host.rewind", s), Note: e.T("host.rewind_note"), Verb: e.T("host.rewind"),
		Fields: []ui.Field{before,
			{Name: "keep", Label: e.T("host.keep"), Hint: e.T("host.keep_hint")},
			{Name: "text", Label: e.T("host.then_send"), Hint: e.T("host.then_send_hint"), Multiline: true}},
		Submit: func(v ui.Values) ui.Request {
			in := core.SessionRewind{ID: s.ID.String(), Before: v["id"], Text: v["text"]}
			if typed := strings.TrimSpace(v["keep"]); typed != "" {
				keep, err := strconv.Atoi(typed)
				if err != nil {
					return ui.Refuse(e.T("host.keep_invalid"))
				}
				in.Before, in.Keep = "", &keep
			}
			return ui.CallHost(api.SessionRewind, in, nil)
		},
	})
}

func (t *tab) askResend(s core.Session, last core.Message) tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: t.title("host.resend", s), Note: e.T("host.rewind_note"), Verb: e.T("chat.send"),
		Fields: []ui.Field{{Name: "text", Label: last.ID.String(), Value: last.Text, Multiline: true}},
		Submit: func(v ui.Values) ui.Request {
			if strings.TrimSpace(v["text"]) == "" {
				return ui.Refuse(e.T("host.resend_blank"))
			}
			return ui.CallHost(api.SessionRewind, core.SessionRewind{ID: s.ID.String(), Before: last.ID.String(), Text: v["text"]}, nil)
		},
	})
}

func (t *tab) askRegenerate(s core.Session, last core.Message) tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: t.title("host.regenerate", s), Note: e.T("host.regenerate_note", last.ID.String()), Verb: e.T("host.regenerate"),
		Submit: func(ui.Values) ui.Request {
			return ui.CallHost(api.SessionRewind, core.SessionRewind{ID: s.ID.String(), Before: last.ID.String(), Regenerate: true}, nil)
		},
	})
}

func (t *tab) askOpen(s core.Session) tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: t.title("host.open", s), Note: e.T("host.open_note", term.Line(s.Host)), Verb: e.T("shell.open"),
		Submit: func(ui.Values) ui.Request {
			return ui.CallHost(api.SessionOpen, ref(s), func(opened core.Opened) tea.Cmd {
				command := term.Line("cd " + shell.Quote(opened.Directory) + " && " + shell.Quote(opened.Command...))
				where := e.T("host.run_this", term.Line(cmp.Or(opened.Machine, opened.Bridge)))
				return e.Open(&ui.Form{
					Title: t.title("host.open", s), Note: where + "\n\n" + e.Code.Render(command), Verb: e.T("host.copy"),
					Apply: func(ui.Values) tea.Cmd {
						return tea.Batch(tea.SetClipboard(command), ui.Say(e.T("host.copied", command)))
					},
				})
			})
		},
	})
}

func (t *tab) askDelete(s core.Session) tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: t.title("host.delete", s), Note: e.T("host.delete_note"), Verb: e.T("host.delete"),
		Fields: []ui.Field{{Name: "name", Label: e.T("chat.name"), Hint: e.T("host.delete_hint", term.Line(s.Name))}},
		Submit: func(v ui.Values) ui.Request {
			if strings.TrimSpace(v["name"]) != s.Name {
				return ui.Refuse(e.T("host.delete_hint", s.Name))
			}
			return ui.CallHost(api.SessionDelete, ref(s), func(core.Session) tea.Cmd { return ui.Say(e.T("host.deleted", s.Name)) })
		},
	})
}

func (t *tab) askMove(s core.Session) tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: t.title("host.move", s), Note: e.T("host.move_note"),
		Fields: []ui.Field{{Name: "directory", Label: e.T("chat.directory"), Value: s.Directory}},
		Submit: func(v ui.Values) ui.Request {
			return ui.Call(api.SessionEdit, core.SessionEdit{ID: s.ID.String(), Directory: new(strings.TrimSpace(v["directory"]))}, nil)
		},
	})
}

// askModel picks a model, and then one of that model's efforts if it has any.
func (t *tab) askModel(s core.Session) tea.Cmd {
	e, title := t.env, t.title("host.pick_model", s)
	save := func(model, effort string) ui.Request {
		return ui.Call(api.SessionEdit, core.SessionEdit{ID: s.ID.String(), Model: &model, Effort: &effort}, nil)
	}
	return ui.Await(e, title, api.HostModels, core.HostQuery{Host: s.Host, Bridge: s.Bridge}, func(models core.List[core.Model]) *ui.Form {
		own := ui.Choice{Label: e.T("host.default")}
		field, efforts := ui.Field{Name: "model", Label: e.T("host.model"), Value: s.Model, Stacked: true, Choices: []ui.Choice{own}}, map[string][]string{}
		for _, model := range models.Items {
			label := model.ID
			if model.Name != "" && model.Name != model.ID {
				label = fmt.Sprintf("%s (%s)", model.Name, model.ID)
			}
			if field.Choices, efforts[model.ID] = append(field.Choices, ui.Choice{Value: model.ID, Label: label}), model.Efforts; model.Default {
				efforts[""] = model.Efforts
			}
		}
		if _, listed := efforts[s.Model]; !listed && s.Model != "" {
			field.Choices = append(field.Choices, ui.Choice{Value: s.Model})
		}
		return &ui.Form{Title: title, Verb: e.T("host.use"), Fields: []ui.Field{field}, Apply: func(v ui.Values) tea.Cmd {
			model, effort := v["model"], ui.Field{Name: "effort", Label: e.T("host.effort"), Value: s.Effort, Stacked: true, Choices: []ui.Choice{own}}
			if len(efforts[model]) == 0 {
				return e.Do(save(model, ""))
			}
			for _, name := range efforts[model] {
				effort.Choices = append(effort.Choices, ui.Choice{Value: name})
			}
			return e.Open(&ui.Form{Title: e.Join(title, term.Line(model)), Fields: []ui.Field{effort}, Submit: func(v ui.Values) ui.Request { return save(model, v["effort"]) }})
		}}
	})
}
