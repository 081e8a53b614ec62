package schedules

import (
	"cmp"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/ui"
)

// ownSession starts the choice of an agent, as against a session. No name holds a space.
const ownSession = "new "

func (t *tab) fields(s core.Schedule) []ui.Field {
	e, when := t.Env, cmp.Or(s.Rule.Every, s.Rule.Cron)
	if s.Rule.Kind == core.ScheduleOnce {
		when = s.Rule.At.In(e.Now().Location()).Format(time.RFC3339)
	}
	var targets []ui.Choice
	for _, session := range t.sessions {
		if targets = append(targets, ui.Choice{Value: session.Name}); s.Session == "" && session.Role == core.RoleController {
			s.Session = session.Name
		}
	}
	for _, agent := range e.Agents {
		targets = append(targets, ui.Choice{Value: ownSession + agent.ID, Label: e.T("schedules.own_session", agent.ID)})
	}
	if s.Session == "" && len(targets) > 0 {
		s.Session = targets[0].Value
	}
	return []ui.Field{
		{Name: "text", Label: e.T("schedules.field.text"), Value: s.Text, Hint: e.T("schedules.hint.text"), Multiline: true},
		{Name: "kind", Label: e.T("schedules.field.rule"), Value: string(s.Rule.Kind), Choices: ui.Choices(e, "schedules.kind", core.ScheduleInterval, core.ScheduleOnce, core.ScheduleCron)},
		{Name: "when", Label: e.T("schedules.field.when"), Value: when, Hint: e.T("schedules.hint.when")},
		{Name: "zone", Label: e.T("schedules.field.zone"), Value: s.Rule.Zone, Hint: e.T("schedules.hint.zone")},
		ui.ChoiceField("target", e.T("schedules.field.target"), s.Session, targets),
		{Name: "directory", Label: e.T("chat.directory"), Hint: e.T("schedules.hint.directory")},
		{Name: "missed", Label: e.T("schedules.field.missed"), Value: s.Missed, Choices: ui.Choices(e, "schedules.missed", "run_once", "skip")},
		{Name: "tell", Label: e.T("schedules.field.tell"), Value: s.Tell, Choices: ui.Choices(e, "schedules.tell", "creator", "person")},
	}
}

func timing(v ui.Values) core.ScheduleTiming {
	switch core.ScheduleKind(v["kind"]) {
	case core.ScheduleOnce:
		return core.ScheduleTiming{At: v["when"], Zone: v["zone"]}
	case core.ScheduleCron:
		return core.ScheduleTiming{Cron: v["when"], Zone: v["zone"]}
	default:
		return core.ScheduleTiming{Every: v["when"], Zone: v["zone"]}
	}
}

func target(v ui.Values) core.ScheduleTarget {
	if agent, own := strings.CutPrefix(v["target"], ownSession); own {
		return core.ScheduleTarget{Agent: agent, Directory: v["directory"]}
	}
	return core.ScheduleTarget{Session: v["target"], Directory: v["directory"]}
}

func (t *tab) addForm() tea.Cmd {
	e := t.Env
	return e.Open(&ui.Form{
		Title: e.T("schedules.new_title"), Verb: e.T("tasks.verb.add"), Fields: t.fields(core.Schedule{}),
		Submit: func(v ui.Values) ui.Request {
			in := core.ScheduleAdd{Text: v["text"], ScheduleTiming: timing(v), ScheduleTarget: target(v), Missed: v["missed"], Tell: v["tell"]}
			return ui.Call(api.ScheduleAdd, in, func(s core.ScheduleDetail) tea.Cmd {
				return tea.Batch(ui.Say(e.T("tasks.added", s.ID)), t.Open(s.ID.String()))
			})
		},
	})
}

// editForm sends only what was changed, so that an interval keeps its beat and a schedule its own session.
func (t *tab) editForm(s core.Schedule) tea.Cmd {
	e, fields := t.Env, t.fields(s)
	return e.Open(&ui.Form{
		Title: e.T("tasks.edit.title", s.ID), Fields: fields,
		Submit: func(v ui.Values) ui.Request {
			changed := v.Changed(fields)
			if changed["kind"] != "" {
				changed["when"] = v["when"]
			}
			changed["kind"] = v["kind"]
			in := core.ScheduleEdit{
				ID: s.ID.String(), Text: changed["text"], ScheduleTiming: timing(changed), ScheduleTarget: target(changed),
				Missed: changed["missed"], Tell: changed["tell"],
			}
			return ui.Call(api.ScheduleEdit, in, func(core.ScheduleDetail) tea.Cmd { return ui.Say(e.T("tasks.saved", s.ID)) })
		},
	})
}
