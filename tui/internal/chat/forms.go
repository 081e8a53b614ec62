package chat

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// hosts gives the hosts on which a session can start, as host@bridge, or else what to do about it.
func (t *tab) hosts() (choices []ui.Choice, why string) {
	why = t.env.T("chat.no_bridge")
	for _, bridge := range t.env.Status.Bridges {
		if bridge.Status != core.BridgeOnline {
			continue
		}
		why = t.env.T("chat.no_host")
		for _, host := range bridge.Hosts {
			label := host.Name
			if len(t.env.Status.Bridges) > 1 {
				label += " (" + bridge.ID + ")"
			}
			if host.Available {
				choices = append(choices, ui.Choice{Value: host.Name + "@" + bridge.ID, Label: label})
			}
		}
	}
	if len(choices) > 0 {
		return choices, ""
	}
	return nil, why
}

func (t *tab) roles() (choices []ui.Choice) {
	for _, role := range []core.Role{core.RoleController, core.RoleDeputy, core.RoleExecutor, core.RoleLiaison} {
		choices = append(choices, ui.Choice{Value: string(role), Label: ui.Name(t.env, "role", role)})
	}
	return choices
}

func (t *tab) unusedName() string {
	for n := len(t.sessions) + 1; ; n++ {
		if name := "agent-" + strconv.Itoa(n); !slices.ContainsFunc(t.sessions, func(s core.Session) bool { return s.Name == name }) {
			return name
		}
	}
}

func (t *tab) askNew() tea.Cmd {
	e, name := t.env, t.unusedName()
	hosts, why := t.hosts()
	if why != "" {
		return ui.Send(ui.Notice{Text: why, Failed: true})
	}
	for _, agent := range e.Agents {
		if agent.Defined {
			hosts = append(hosts, ui.Choice{Value: agent.ID, Label: agent.ID + " (" + agent.Host + ")"})
		}
	}
	return e.Open(&ui.Form{
		Title: e.T("chat.new_title"), Verb: e.T("chat.start"),
		Fields: []ui.Field{
			{Name: "name", Label: e.T("chat.name"), Hint: name},
			{Name: "host", Label: e.T("chat.host"), Choices: hosts},
			{Name: "role", Label: e.T("chat.role"), Choices: append([]ui.Choice{{Label: e.T("chat.role_auto")}}, t.roles()...)},
			{Name: "directory", Label: e.T("chat.directory"), Hint: e.T("chat.directory_hint")},
		},
		Submit: func(v ui.Values) ui.Request {
			in := core.SessionNew{Name: cmp.Or(strings.TrimSpace(v["name"]), name), Role: v["role"], Directory: strings.TrimSpace(v["directory"])}
			if host, bridge, bare := strings.Cut(v["host"], "@"); bare {
				in.Host, in.Bridge = host, bridge
			} else {
				in.Agent = host
			}
			return ui.Call(api.SessionNew, in, t.added)
		},
	})
}

func (t *tab) askEdit(s core.Session) tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: e.T("chat.edit_title", term.Line(s.Name)),
		Fields: []ui.Field{
			{Name: "name", Label: e.T("chat.name"), Value: s.Name},
			ui.ChoiceField("role", e.T("chat.role"), string(s.Role), t.roles()),
			{Name: "handover", Label: e.T("chat.handover"), Choices: []ui.Choice{{Label: e.T("chat.handover_no")}, {Value: "yes", Label: e.T("chat.handover_yes")}}},
		},
		Submit: func(v ui.Values) ui.Request {
			in := core.SessionEdit{ID: s.ID.String(), Handover: v["handover"] != ""}
			if v["name"] != s.Name {
				in.Name = new(v["name"])
			}
			if v["role"] != string(s.Role) {
				in.Role = new(v["role"])
			}
			return ui.Call(api.SessionEdit, in, nil)
		},
	})
}

func (t *tab) askArchive(s core.Session) tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: e.T("chat.archive_title", term.Line(s.Name)), Note: e.T("chat.archive_note"), Verb: e.T("chat.archive"),
		Submit: func(ui.Values) ui.Request {
			return ui.Call(api.SessionArchive, core.Ref{ID: s.ID.String()}, func(core.Session) tea.Cmd { return ui.Say(e.T("chat.archived", s.Name)) })
		},
	})
}

func (t *tab) askUnclaim(s core.Session) tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: e.T("chat.unclaim_title", term.Line(s.Name)), Note: strings.Trim(fmt.Sprint(s.Tasks), "[]"), Verb: e.T("chat.unclaim"),
		Fields: []ui.Field{{Name: "why", Label: e.T("chat.why")}},
		Submit: func(v ui.Values) ui.Request {
			return ui.Call(api.SessionUnclaim, core.TaskReason{ID: s.ID.String(), Why: v["why"]}, nil)
		},
	})
}

func (t *tab) messageField(messages []core.Message) ui.Field {
	field := ui.Field{Name: "id", Label: t.env.T("chat.message")}
	for _, m := range messages {
		field.Choices = append(field.Choices, ui.Choice{Value: m.ID.String(), Label: m.ID.String() + " " + t.env.Truncate(term.Line(m.Text), 36)})
	}
	return field
}

func (t *tab) askCancel(queued []core.Message) tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: e.T("chat.cancel_title"), Verb: e.T("chat.cancel"), Fields: []ui.Field{t.messageField(queued)},
		Submit: func(v ui.Values) ui.Request { return ui.Call(api.MessageCancel, core.Ref{ID: v["id"]}, nil) },
	})
}

func (t *tab) askResolve(unknown []core.Message) tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: e.T("chat.resolve_title"), Note: e.T("chat.resolve_note"), Verb: e.T("chat.resolve"),
		Fields: []ui.Field{{Name: "as", Label: e.T("chat.outcome"), Choices: []ui.Choice{
			{Value: "drop", Label: e.T("chat.as_drop")}, {Value: "answered", Label: e.T("chat.as_answered")}, {Value: "resend", Label: e.T("chat.as_resend")},
		}}, t.messageField(unknown)},
		Submit: func(v ui.Values) ui.Request {
			return ui.Call(api.MessageResolve, core.MessageResolve{ID: v["id"], As: v["as"]}, nil)
		},
	})
}
