package tasks

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// verbForm opens a form about one task, whose title heads the note.
func (t *tab) verbForm(task core.TaskBrief, verb, note string, submit func(ui.Values) ui.Request, fields ...ui.Field) tea.Cmd {
	e := t.env
	return e.Open(&ui.Form{
		Title: e.T("tasks."+verb+".title", task.ID), Verb: e.T("tasks." + verb),
		Note:   strings.TrimSuffix(e.Bold.Render(e.Truncate(term.Line(task.Title), ui.NoteWidth))+"\n"+note, "\n"),
		Fields: fields, Submit: submit,
	})
}

// changed says what became of a task, and what that made ready.
func (t *tab) changed(change core.TaskChange) tea.Cmd {
	e := t.env
	text := e.T("tasks.changed", change.ID, ui.Name(e, "task", change.Status))
	switch {
	case change.KeptAsNote:
		text = e.T("tasks.kept_as_note", change.ID)
	case change.Proof == core.ProofPending:
		text = e.T("tasks.pending", change.ID)
	case change.Merged:
		text = change.ID.String() + " " + e.T("graph.merged", change.Version)
	case change.Status == core.TaskAccepted:
		text = change.ID.String() + " " + e.T("graph.unmerged")
	}
	var ready []core.TaskID
	for _, task := range change.BecameReady {
		ready = append(ready, task.ID)
	}
	switch {
	case len(ready) > 0:
		text += e.T("tasks.now_ready", strings.Join(names(ready), ", "))
	case !change.Status.Open() && !t.history:
		text += e.T("tasks.see_history")
	}
	return ui.Say(text)
}

// acceptForm asks for evidence. With override the check has no say.
func (t *tab) acceptForm(task core.TaskBrief, override bool) tea.Cmd {
	// A version's name cannot hold a space.
	const noMerge = "no merge"
	e := t.env
	var note []string
	quote := func(label, text string) {
		p := ui.Page{Env: e, Width: ui.NoteWidth}
		p.Fact(label, e.Truncate(term.Line(text), 3*ui.NoteWidth))
		if len(p.Lines) > 2 {
			p.Lines = []string{p.Lines[0], e.Truncate(p.Lines[1]+" "+strings.TrimSpace(p.Lines[2]), ui.NoteWidth)}
		}
		note = append(note, p.Lines...)
	}
	verb := "accept"
	switch detail := t.selectedDetail(); {
	case override:
		verb, note = "override", append(note, e.Warning().Label(e.T("tasks.override.note")))
	case detail == nil:
	case detail.Check != "":
		note = append(note, e.Muted.Render(e.T("tasks.accept.checked", term.Line(detail.Check))))
	default:
		note = append(note, e.Muted.Render(e.T("tasks.accept.stated")))
	}
	if detail := t.selectedDetail(); detail != nil && detail.Report != nil {
		quote(e.T("tasks.field.criteria"), detail.Criteria)
		quote(e.T("tasks.section.report"), detail.Report.Summary)
	}
	into, targets := task.Version, append(t.plannedVersions(), ui.Choice{Value: noMerge, Label: e.T("tasks.no_merge")})
	if into == "" {
		into = noMerge
	}
	return t.verbForm(task, verb, strings.Join(note, "\n"), func(v ui.Values) ui.Request {
		terms := core.AcceptTerms{Evidence: v["evidence"], NoMerge: v["into"] == noMerge, Override: override}
		if !terms.NoMerge {
			terms.Into = v["into"]
		}
		return ui.Call(api.TaskAccept, core.TaskAccept{ID: task.ID.String(), AcceptTerms: terms}, t.changed)
	},
		ui.Field{Name: "evidence", Label: e.T("tasks.field.evidence"), Hint: e.T("tasks.hint.evidence"), Multiline: true},
		ui.ChoiceField("into", e.T("tasks.field.into"), into, targets))
}

// reasonForm asks why, for a verb that takes only that.
func (t *tab) reasonForm(task core.TaskBrief, verb string, endpoint api.Endpoint[core.TaskReason, core.TaskChange], hint string) tea.Cmd {
	e := t.env
	return t.verbForm(task, verb, e.Muted.Render(e.T("tasks."+verb+".note")), func(v ui.Values) ui.Request {
		return ui.Call(endpoint, core.TaskReason{ID: task.ID.String(), Why: v["why"]}, t.changed)
	}, ui.Field{Name: "why", Label: e.T("tasks.field.why"), Hint: hint, Multiline: true})
}

func (t *tab) rejectForm(task core.TaskBrief) tea.Cmd {
	return t.reasonForm(task, "reject", api.TaskReject, t.env.T("tasks.hint.reject"))
}

func (t *tab) cancelForm(task core.TaskBrief) tea.Cmd {
	return t.reasonForm(task, "cancel", api.TaskCancel, t.env.T("tasks.hint.optional"))
}

func (t *tab) reopenForm(task core.TaskBrief) tea.Cmd {
	return t.reasonForm(task, "reopen", api.TaskReopen, t.env.T("tasks.hint.optional"))
}

func (t *tab) unclaimForm(task core.TaskBrief) tea.Cmd {
	return t.reasonForm(task, "unclaim", api.TaskUnclaim, t.env.T("tasks.hint.optional"))
}

func (t *tab) blockForm(task core.TaskBrief) tea.Cmd {
	return t.reasonForm(task, "block", api.TaskBlock, "")
}

func (t *tab) unblockForm(task core.TaskBrief) tea.Cmd {
	return t.reasonForm(task, "unblock", api.TaskUnblock, t.env.T("tasks.hint.optional"))
}

func (t *tab) claimForm(task core.TaskBrief) tea.Cmd {
	return t.verbForm(task, "claim", t.env.Muted.Render(t.env.T("tasks.claim.note")), func(ui.Values) ui.Request {
		return ui.Call(api.TaskClaim, core.Ref{ID: task.ID.String()}, t.changed)
	})
}

func (t *tab) reportForm(task core.TaskBrief) tea.Cmd {
	e := t.env
	return t.verbForm(task, "report", "", func(v ui.Values) ui.Request {
		var paths []string
		for line := range strings.Lines(v["files"]) {
			if path := e.Path(line); path != "" {
				paths = append(paths, path)
			}
		}
		return func(ctx context.Context, server *client.Client) (ui.Step, error) {
			report := core.TaskReport{ID: task.ID.String(), Summary: v["summary"], Commit: v["commit"]}
			for _, path := range paths {
				file, err := ui.Upload(ctx, server, path)
				if err != nil {
					return nil, err
				}
				report.Attachments = append(report.Attachments, file)
			}
			return ui.Call(api.TaskReport, report, t.changed)(ctx, server)
		}
	},
		ui.Field{Name: "summary", Label: e.T("tasks.field.summary"), Multiline: true},
		ui.Field{Name: "commit", Label: e.T("tasks.field.commit"), Hint: e.T("tasks.hint.optional")},
		ui.Field{Name: "files", Label: e.T("tasks.field.files"), Hint: e.T("tasks.hint.files"), Multiline: true})
}

func (t *tab) noteForm(task core.TaskBrief) tea.Cmd {
	e := t.env
	return t.verbForm(task, "note", "", func(v ui.Values) ui.Request {
		return ui.Call(api.TaskNote, core.TaskNote{ID: task.ID.String(), Text: v["text"]}, func(core.TaskChange) tea.Cmd {
			return ui.Say(e.T("tasks.noted", task.ID))
		})
	}, ui.Field{Name: "text", Label: e.T("tasks.field.note"), Multiline: true})
}

// start takes one key where there is only one agent to start.
func (t *tab) start(task core.TaskBrief) tea.Cmd {
	e := t.env
	start := func(host string) ui.Request {
		return ui.CallHost(api.TaskStart, core.TaskStart{ID: task.ID.String(), Host: host}, func(change core.TaskChange) tea.Cmd {
			if change.Worktree != nil && change.Worktree.Status == core.WorktreeMaking {
				return ui.Say(e.T("tasks.setting_up", change.ID))
			}
			return ui.Say(e.T("tasks.started", change.ID, change.Assignee))
		})
	}
	agents := e.AgentChoices()
	if len(agents) < 2 {
		return tea.Sequence(ui.Say(e.T("tasks.starting", task.ID)), e.Do(start("")))
	}
	return t.verbForm(task, "start", e.Muted.Render(e.T("tasks.start.note")), func(v ui.Values) ui.Request { return start(v["host"]) },
		ui.Field{Name: "host", Label: e.T("chat.host"), Choices: agents, Stacked: true})
}

func (t *tab) verify(task core.TaskBrief) tea.Cmd {
	e := t.env
	return e.Do(ui.Call(api.TaskVerify, core.Ref{ID: task.ID.String()}, func(run core.CheckRun) tea.Cmd {
		return ui.Say(strings.TrimSuffix(e.T("tasks.verifying", task.ID, ui.Name(e, "check", run.Status))+": "+run.Why, ": "))
	}))
}
