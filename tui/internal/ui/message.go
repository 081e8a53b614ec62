package ui

import (
	tea "charm.land/bubbletea/v2"

	"wb/core"
)

// TabID names a tab by its place.
type TabID int

// The tabs.
const (
	Overview TabID = iota
	Tasks
	Cluster
	Chat
	Decisions
	Log
)

// Show opens a tab, which then gets it in Update, before Load. Tasks selects the task or the
// version, or opens the schedule or the spec; Chat opens the session or the pipeline, Decisions the card,
// and Log filters by the task or the session.
type Show struct {
	Tab      TabID
	Task     core.TaskID
	Version  string
	Session  core.SessionID
	Decision core.DecisionID
	Schedule core.ScheduleID
	Spec     core.SpecID
	Pipeline core.PipelineID
	// Review opens the task's review.
	Review bool
}

// Pulse is what the event stream brought since the last one. Every tab gets it, and must not
// fetch for it: the visible one is then loaded.
type Pulse struct {
	// Changed says that there were events, or that the link is back.
	Changed bool
	// Reset says that the database is another one: forget everything.
	Reset bool
}

// Notice is a line above the footer. It stays until the next key.
type Notice struct {
	Text   string
	Failed bool
	// Fetch marks a failed read, which gives way to the line that says the screen is stale.
	Fetch bool
}

// Step is the rest of a command, which the root model runs on the UI loop.
type Step func() tea.Cmd

// Wrote tells the root model that a write succeeded.
type Wrote struct{}

// Send is a command that gives a message, such as a Show.
func Send(msg tea.Msg) tea.Cmd { return func() tea.Msg { return msg } }

// Say shows what was done. The text is made harmless.
func Say(text string) tea.Cmd { return Send(Notice{Text: text}) }

// Fail shows an error.
func Fail(err error) tea.Cmd { return Send(Notice{Text: err.Error(), Failed: true}) }
