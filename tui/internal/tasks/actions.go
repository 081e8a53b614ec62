package tasks

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/card"
	"wb/tui/internal/ui"
)

// Actions come in the order in which the footer should offer them.
func (t *tab) Actions() []ui.Action {
	if t.search != nil {
		return []ui.Action{
			{Key: "enter", Label: "tasks.keep", Run: func() tea.Cmd { t.search = nil; return nil }},
			{Key: "esc", Label: "tasks.clear", Run: t.clearFilter},
		}
	}
	if t.review != nil {
		return t.reviewActions()
	}
	var actions []ui.Action
	switch {
	case t.detail.open:
		actions = append(actions, ui.Action{Key: "esc", Label: "tasks.back", Run: t.closeDetail})
	case t.filter != filter{}:
		actions = append(actions, ui.Action{Key: "esc", Label: "tasks.clear", Run: t.clearFilter})
	}
	if !t.detail.open && t.rows.selected != (subject{}) {
		actions = append(actions, ui.Action{Key: "enter", Label: "shell.open", Run: func() tea.Cmd { t.detail.open = true; return nil }})
	}
	task, urgent, rest := t.selectedTask(), []ui.Action(nil), []ui.Action(nil)
	if task != nil {
		urgent, rest = t.taskActions(*task)
	}
	if t.detail.open {
		return slices.Concat(actions, urgent, t.versionActions(task), rest, t.viewActions(task))
	}
	return slices.Concat(actions, urgent, t.versionActions(task), t.viewActions(task), rest)
}

func (t *tab) reviewActions() []ui.Action {
	back := []ui.Action{{Key: "esc", Label: "tasks.back", Run: t.closeReview}}
	task := t.selectedTask()
	if task == nil {
		return append(back, t.review.Actions()...)
	}
	note := []ui.Action{{Key: "m", Label: "tasks.note", Writes: true, Run: func() tea.Cmd { return t.noteForm(*task) }}}
	return slices.Concat(back, t.verdicts(*task), t.review.Actions(), t.checkActions(*task), note)
}

func (t *tab) verdicts(task core.TaskBrief) []ui.Action {
	return []ui.Action{
		t.verb(task, "accept", ui.Action{Key: "a", Label: "tasks.accept"}, func(task core.TaskBrief) tea.Cmd { return t.acceptForm(task, false) }),
		t.verb(task, "reject", ui.Action{Key: "r", Label: "tasks.reject"}, t.rejectForm),
	}
}

func (t *tab) checkActions(task core.TaskBrief) []ui.Action {
	return []ui.Action{
		t.verb(task, "verify", ui.Action{Key: "y", Label: "tasks.verify"}, t.verify),
		t.verb(task, "override", ui.Action{Key: "O", Label: "tasks.override"}, func(task core.TaskBrief) tea.Cmd { return t.acceptForm(task, true) }),
	}
}

func (t *tab) closeDetail() tea.Cmd {
	t.detail.open = false
	return t.fetchRows()
}

func (t *tab) viewActions(task *core.TaskBrief) []ui.Action {
	history := ui.Action{Key: "h", Label: "tasks.history", Run: t.toggleHistory}
	if t.history {
		history.Label = "tasks.open_only"
	}
	mode := ui.Action{Key: "v", Label: "tasks.list", Run: t.toggleList}
	if t.listed {
		mode.Label = "tasks.graph"
	}
	actions := []ui.Action{
		history,
		{Key: "/", Label: "tasks.filter", Run: t.startSearch},
		{Key: "n", Label: "tasks.add", Writes: true, Run: func() tea.Cmd { return t.addForm(nil) }},
		mode,
		{Key: "f", Label: "tasks.filter_by", Quiet: true, Run: t.filterForm},
		{Key: "V", Label: "tasks.add_version", Writes: true, Quiet: task != nil, Run: t.addVersionForm},
	}
	for i := range actions {
		actions[i].Quiet = actions[i].Quiet || t.detail.open
	}
	return actions
}

func (t *tab) toggleHistory() tea.Cmd {
	t.history, t.detail.open, t.rows.seeking = !t.history, false, false
	return t.requery()
}

func (t *tab) toggleList() tea.Cmd {
	t.listed, t.filter.status, t.detail.open, t.rows.seeking = !t.listed, "", false, false
	return t.requery()
}

// taskActions gives the verdicts on a task, which the footer puts first, and all else.
func (t *tab) taskActions(task core.TaskBrief) (verdicts, rest []ui.Action) {
	review := t.verb(task, "review", ui.Action{Key: "w", Label: "review.open"}, t.startReview)
	review.Writes = false
	verdicts = slices.Concat([]ui.Action{review}, t.verdicts(task), []ui.Action{t.verb(task, "start", ui.Action{Key: "S", Label: "tasks.start"}, t.start)})
	rest = []ui.Action{
		{Key: "e", Label: "tasks.edit", Writes: true, Run: func() tea.Cmd { return t.edit(task.ID) }},
		{Key: "m", Label: "tasks.note", Writes: true, Run: func() tea.Cmd { return t.noteForm(task) }},
		t.verb(task, "reopen", ui.Action{Key: "o", Label: "tasks.reopen"}, t.reopenForm),
		t.verb(task, "unclaim", ui.Action{Key: "u", Label: "tasks.unclaim"}, t.unclaimForm),
		t.verb(task, "cancel", ui.Action{Key: "x", Label: "tasks.cancel"}, t.cancelForm),
		t.verb(task, "claim", ui.Action{Key: "s", Label: "tasks.claim", Quiet: true}, t.claimForm),
		t.verb(task, "report", ui.Action{Key: "d", Label: "tasks.report", Quiet: true}, t.reportForm),
		t.verb(task, "block", ui.Action{Label: "tasks.block"}, t.blockForm),
		t.verb(task, "unblock", ui.Action{Label: "tasks.unblock"}, t.unblockForm),
		{Key: "N", Label: "tasks.add_next", Writes: true, Quiet: true, Run: func() tea.Cmd { return t.addForm([]core.TaskID{task.ID}) }},
		{Key: "L", Label: "tasks.log", Quiet: true, Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Log, Task: task.ID}) }},
	}
	rest = append(rest, t.checkActions(task)...)
	if len(task.WaitsForDecisions) > 0 {
		show := ui.Show{Tab: ui.Decisions, Decision: task.WaitsForDecisions[0]}
		verdicts = append(verdicts, ui.Action{Key: "D", Label: "chat.open_card", Run: func() tea.Cmd { return ui.Send(show) }})
		verdicts = append(verdicts, ui.Action{
			Key: "U", Label: "tasks.unlink", Writes: true, Quiet: !slices.Contains(task.Flags, core.FlagDecisionDropped),
			Run: func() tea.Cmd { return t.unlinkForm(task) },
		})
	}
	if detail := t.selectedDetail(); detail != nil && t.detail.open {
		verdicts = append(card.Confirm(t.env, detail.Relay), verdicts...)
	}
	if id := task.AssigneeID; id != 0 {
		rest = append(rest, ui.Action{Key: "c", Label: "tasks.chat", Quiet: true, Run: func() tea.Cmd { return ui.Send(ui.Show{Tab: ui.Chat, Session: id}) }})
	}
	return verdicts, rest
}

// verb binds a change of status. The server says which ones it would take, and only those are
// in the footer. Until it has said so of the task as it now stands, every form opens, so that no
// key is lost, and the server answers when the form is sent.
func (t *tab) verb(task core.TaskBrief, name string, action ui.Action, open func(core.TaskBrief) tea.Cmd) ui.Action {
	known, last := t.selectedDetail(), t.detail.task
	// Going by the last task of this status keeps the footer from flickering while the cursor moves.
	offered := last != nil && last.Status == task.Status && slices.Contains(last.Verbs, name)
	refused := known != nil && known.Status == task.Status && !offered
	action.Writes, action.Quiet = true, action.Quiet || !offered
	action.Run = func() tea.Cmd {
		if refused {
			e := t.env
			return ui.Send(ui.Notice{Text: e.T("tasks.not_now", e.T(action.Label), task.ID, ui.Name(e, "task", task.Status)), Failed: true})
		}
		return open(task)
	}
	return action
}

// versionActions act on the selected version, or on that of the selected task.
func (t *tab) versionActions(task *core.TaskBrief) []ui.Action {
	name := t.rows.selected.version
	if task != nil {
		name = task.Version
	}
	v := t.version(name)
	if v == nil {
		return nil
	}
	// Only the list has a version's verbs. One that it does not offer is out of the footer, and its form says why.
	var verbs []string
	if i := slices.IndexFunc(t.versions, func(listed core.Version) bool { return listed.ID == name }); i >= 0 {
		verbs = t.versions[i].Verbs
	}
	verb := func(name, key string, open func(core.Version) tea.Cmd) ui.Action {
		quiet := task != nil || !slices.Contains(verbs, name)
		return ui.Action{Key: key, Label: "tasks." + name, Writes: true, Quiet: quiet, Run: func() tea.Cmd { return open(*v) }}
	}
	actions := []ui.Action{verb("release", "R", t.releaseForm), verb("land", "I", t.landForm)}
	if task == nil {
		actions = append(actions, verb("edit", "e", t.editVersionForm))
	}
	if notes := t.releaseNotes(name); task == nil && notes != "" {
		actions = append(actions, ui.Action{Key: "c", Label: "tasks.copy_notes", Quiet: !t.detail.open, Run: func() tea.Cmd {
			return tea.Batch(tea.SetClipboard(term.Text(notes)), ui.Say(t.env.T("tasks.notes_copied", name)))
		}})
	}
	return actions
}
