package main

import (
	"fmt"

	"wb/core"
)

func (p *printer) taskStatus(t core.TaskBrief) cell {
	status := string(t.Status)
	if t.Ready {
		status = "ready"
	}
	return cell{status, p.theme.Task(t.Status, t.Ready).Style}
}

// taskRow puts the title last, so that a long one pads no other row.
func (p *printer) taskRow(t core.TaskBrief) []cell {
	title := remarked(t.Title, taskRemarks(t))
	return []cell{p.id(t.ID), p.taskStatus(t), p.muted(fmt.Sprint("P", t.Priority)), p.muted(t.Version), p.muted(t.Assignee), {text: title}}
}

func taskRemarks(t core.TaskBrief) string {
	remarks := []string{spaced(join(t.Flags))}
	switch {
	case t.Status == core.TaskTodo:
		const named = 5
		waits := join(t.WaitsFor[:min(len(t.WaitsFor), named)])
		if len(t.WaitsFor) > named {
			waits += fmt.Sprintf(" and %d more", len(t.WaitsFor)-named)
		}
		remarks = append(remarks, labelled("waits for", join([]string{waits, join(t.WaitsForDecisions)})))
	case t.Status.Open() && t.Status != core.TaskDone:
		remarks = append(remarks, labelled("waits for", join(t.WaitsForDecisions)))
	case t.Status == core.TaskDone:
		remarks = append(remarks, "not yet accepted")
	case t.Merged:
		remarks = append(remarks, "merged into "+t.Version)
	case t.Status == core.TaskAccepted:
		remarks = append(remarks, "not merged")
	}
	remarks = append(remarks, t.Proof.Label())
	if t.Status.Open() && t.Status != core.TaskDone {
		remarks = append(remarks, labelled("ETA", when(t.ETA)))
		for _, job := range t.Jobs {
			remarks = append(remarks, "job "+job.ID+" "+string(job.Status))
		}
	}
	return join(remarks)
}

func (p *printer) task(t core.TaskBrief) { p.row(p.taskRow(t)...) }

func (p *printer) taskList(empty string) func(core.List[core.Task]) {
	return listOf(p, empty, func(t core.Task) []cell { return p.taskRow(t.TaskBrief) })
}

func (p *printer) taskChange(t core.TaskChange) {
	p.task(t.TaskBrief)
	if t.KeptAsNote {
		p.line("Your report is from an earlier attempt, so it was kept as a note and changed no status.")
	}
	p.tasksUnder("became ready", t.BecameReady)
}

func (p *printer) taskChanges(list core.List[core.TaskChange]) {
	listOf(p, "No task changed.", func(t core.TaskChange) []cell { return p.taskRow(t.TaskBrief) })(list)
	var ready []core.TaskBrief
	for _, t := range list.Items {
		ready = append(ready, t.BecameReady...)
	}
	p.tasksUnder("became ready", ready)
}

func (p *printer) tasksUnder(heading string, tasks []core.TaskBrief) {
	if len(tasks) > 0 {
		p.aside("%s:", heading)
		p.table(rowsOf(tasks, p.taskRow))
	}
}

// claimed takes under 600 bytes besides the body, and says so when it leaves something out.
func (p *printer) claimed(t core.TaskChange) {
	cut := false
	fit := func(text string, limit int) string {
		short := clip(text, limit)
		cut = cut || short != clip(text, limit+1)
		return short
	}
	p.row(p.id(t.ID), p.taskStatus(t.TaskBrief), cell{text: fit(t.Title, 120)})
	p.field("criteria", fit(t.Criteria, 200))
	p.field("paths", fit(join(t.Paths), 80))
	if t.Worktree != nil && t.Worktree.Directory != "" && t.Worktree.Status != core.WorktreeRemoved {
		p.field("work in", t.Worktree.Directory)
	}
	p.text(t.Body)
	if cut {
		p.aside("Cut short; `wb task show %s` has all.", t.ID)
	}
	p.aside("When done: wb task report %s --summary TEXT", t.ID)
}

func (p *printer) taskDetail(t core.TaskDetail) {
	p.row(p.id(t.ID), p.taskStatus(t.TaskBrief), cell{t.Title, p.theme.Bold})
	p.field("state", taskRemarks(t.TaskBrief))
	p.field("blocker", t.Blocker)
	p.field("version", t.Version)
	p.field("assignee", t.Assignee)
	p.field("priority", fmt.Sprint(t.Priority))
	if t.Parent != 0 {
		p.field("parent", t.Parent.String())
	}
	p.field("imported", t.Origin.String())
	p.field("labels", join(t.Labels))
	p.field("repo", t.Repo)
	p.field("paths", join(t.Paths))
	p.field("check", t.Check)
	p.field("body", t.Body)
	p.field("criteria", t.Criteria)
	p.worktree(t.Worktree)
	if t.Report != nil {
		p.field("commit", t.Report.Commit)
	}
	p.relay(t.Relay)
	p.tasksUnder("needs", t.Prerequisites)
	p.tasksUnder("needed by", t.Dependants)
	p.tasksUnder("children", t.Children)
	p.aside("history:")
	for _, record := range t.History {
		p.record(record.Stamp, record.Kind, record.Text)
	}
	p.field("you can", join(t.Verbs))
}
