package chat

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

func (t *tab) askDiscover() tea.Cmd {
	e := t.env
	switch hosts, why := t.hosts(); {
	case why != "":
		return ui.Send(ui.Notice{Text: why, Failed: true})
	case len(hosts) == 1:
		return t.discover(hosts[0].Value)
	default:
		return e.Open(&ui.Form{
			Title: e.T("host.discover_title"), Verb: e.T("host.look"), Fields: []ui.Field{{Name: "host", Label: e.T("chat.host"), Choices: hosts, Stacked: true}},
			Apply: func(v ui.Values) tea.Cmd { return t.discover(v["host"]) },
		})
	}
}

// discover lists the conversations of host@bridge that wb does not have, for one to be adopted.
func (t *tab) discover(place string) tea.Cmd {
	e, title := t.env, t.env.T("host.discover_title")
	host, bridge, _ := strings.Cut(place, "@")
	query, name := core.HostQuery{Host: host, Bridge: bridge}, t.unusedName()
	return ui.Await(e, title, api.HostDiscover, query, func(page core.List[core.Discovered]) *ui.Form {
		found := slices.DeleteFunc(page.Items, func(d core.Discovered) bool { return d.Session != "" })
		if len(found) == 0 {
			return &ui.Form{Title: title, Note: e.T("host.none_found", term.Line(host))}
		}
		field, directories := ui.Field{Name: "id", Label: e.T("host.conversation"), Stacked: true}, map[string]string{}
		for _, d := range found {
			about := e.Words.Time(d.UpdatedAt, e.Now())
			if d.Open != nil && *d.Open {
				about = e.T("host.is_open")
			}
			label := e.Fit(term.Line(cmp.Or(d.Title, d.ID)), 26) + "  " + about + "  " + d.Directory
			field.Choices, directories[d.ID] = append(field.Choices, ui.Choice{Value: d.ID, Label: label}), d.Directory
		}
		return &ui.Form{
			Title: title, Verb: e.T("host.adopt"),
			Fields: []ui.Field{field, {Name: "name", Label: e.T("chat.name"), Hint: name},
				{Name: "managed", Label: e.T("host.mode"), Choices: []ui.Choice{{Label: e.T("host.as_attached")}, {Value: "yes", Label: e.T("host.as_managed")}}}},
			Submit: func(v ui.Values) ui.Request {
				return ui.CallHost(api.SessionAdopt, core.SessionAdopt{
					HostQuery: query, NativeID: v["id"], Managed: v["managed"] != "",
					SessionAttach: core.SessionAttach{Name: cmp.Or(strings.TrimSpace(v["name"]), name), Directory: directories[v["id"]]},
				}, t.added)
			},
		}
	})
}
