package tui

import (
	"wb/tui/internal/chat"
	"wb/tui/internal/cluster"
	"wb/tui/internal/decisions"
	"wb/tui/internal/definitions"
	"wb/tui/internal/eventlog"
	"wb/tui/internal/overview"
	"wb/tui/internal/pipelines"
	"wb/tui/internal/schedules"
	"wb/tui/internal/specs"
	"wb/tui/internal/tasks"
	"wb/tui/internal/ui"
)

var tabLabels = [...]string{"tab.overview", "tab.tasks", "tab.cluster", "tab.chat", "tab.decisions", "tab.log"}

// newTabs makes the tabs in the order of ui.TabID.
func newTabs(env *ui.Env) []ui.Tab {
	return []ui.Tab{
		overview.New(env),
		ui.Sections(env,
			ui.Section{Label: "section.tasks", Tab: tasks.New(env)},
			ui.Section{Label: "section.schedules", Tab: schedules.New(env), Holds: func(show ui.Show) bool { return show.Schedule != 0 }},
			ui.Section{Label: "section.specs", Tab: specs.New(env), Holds: func(show ui.Show) bool { return show.Spec != 0 }}),
		cluster.New(env),
		ui.Sections(env,
			ui.Section{Label: "section.sessions", Tab: chat.New(env)},
			ui.Section{Label: "section.pipelines", Tab: pipelines.New(env), Holds: func(show ui.Show) bool { return show.Pipeline != 0 }},
			ui.Section{Label: "section.definitions", Tab: definitions.New(env)}),
		decisions.New(env),
		eventlog.New(env),
	}
}
