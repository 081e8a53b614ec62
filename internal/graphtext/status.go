package graphtext

import (
	"wb/core"
	"wb/internal/i18n"
	"wb/internal/term"
)

// Status says where a task stands, with its glyph and colour, in at most width columns.
func (p Painter) Status(task core.TaskBrief, width int) string {
	return p.Theme.Task(task.Status, task.Ready).String() + " " + p.statusStyle(task).Render(p.status(task, width-2))
}

func (p Painter) statusStyle(task core.TaskBrief) term.Style {
	switch {
	case imported(task):
		return p.Theme.Muted
	case len(task.Flags) > 0 || task.Proof == core.ProofSentBack || task.Proof == core.ProofOverridden:
		return p.Theme.Warn
	}
	return p.Theme.Task(task.Status, task.Ready).Style
}

func imported(task core.TaskBrief) bool {
	return len(task.Flags) > 0 && task.Flags[0] == core.FlagImported
}

// status gives the fullest wording of a task's status that fits.
func (p Painter) status(task core.TaskBrief, width int) string {
	var wording string
	for _, wording = range p.wordings(task) {
		if wording = p.Theme.Punctuation(term.Line(wording)); term.Width(wording) <= width {
			return wording
		}
	}
	return p.Theme.Truncate(wording, width)
}

// wordings lists the ways to say a task's status, longest first.
func (p Painter) wordings(task core.TaskBrief) []string {
	w := p.Words
	name := i18n.Name(w, "task", task.Status)
	switch {
	case imported(task):
		flag := i18n.Name(w, "flag", core.FlagImported)
		return []string{name + " · " + flag, flag, w.T("graph.imported")}
	case len(task.Flags) > 0:
		flag := i18n.Name(w, "flag", task.Flags[0])
		return []string{name + " · " + flag, flag, name + " " + p.Theme.Warning().Glyph}
	case task.Status == core.TaskAccepted:
		return p.acceptedWordings(task, name)
	case task.Proof != "":
		proof, full := i18n.Name(w, "proof", task.Proof), name
		if task.Status == core.TaskDone {
			full = w.T("graph.done")
		}
		return []string{full + " · " + proof, name + " · " + proof, proof, i18n.Name(w, "graph.proof", task.Proof)}
	case task.Status.Open() && task.Status != core.TaskDone && len(task.Jobs) > 0:
		job := w.T("job.brief", task.Jobs[0].ID, i18n.Name(w, "job", task.Jobs[0].Status)) + more(len(task.Jobs)-1)
		return []string{name + " · " + job, job, w.T("job.short", i18n.Name(w, "job", task.Jobs[0].Status)), name}
	case task.Status == core.TaskDone:
		return []string{w.T("graph.done"), name}
	case task.Ready:
		return []string{w.T("task.ready")}
	case task.Status == core.TaskTodo && len(task.WaitsForDecisions) > 0:
		first, others := task.WaitsForDecisions[0].String(), more(len(task.WaitsForDecisions)+len(task.WaitsFor)-1)
		return []string{w.T("graph.waits_decision", first+others), w.T("graph.waits", first+others), w.T("graph.waiting")}
	case task.Status == core.TaskTodo && len(task.WaitsFor) > 0:
		var wordings []string
		for n := min(len(task.WaitsFor), 3); n > 0; n-- {
			wordings = append(wordings, w.T("graph.waits", join(task.WaitsFor[:n], ", ")+more(len(task.WaitsFor)-n)))
		}
		return append(wordings, w.T("graph.waiting"))
	case task.Status.Open() && !task.ETA.IsZero():
		return []string{name + " · " + w.T("word.eta", w.Time(task.ETA, p.Now)), name}
	}
	return []string{name}
}

// acceptedWordings give up where the task was merged, which the graph draws, before what its acceptance rests on.
func (p Painter) acceptedWordings(task core.TaskBrief, name string) []string {
	w, place := p.Words, p.Words.T("graph.unmerged")
	if task.Merged {
		place = w.T("graph.merged", task.Version)
	}
	if task.Proof == "" {
		return []string{place, name}
	}
	proof, brief := i18n.Name(w, "proof", task.Proof), i18n.Name(w, "graph.proof", task.Proof)
	return []string{place + " · " + proof, place + " · " + brief, name + " · " + proof, name + " · " + brief, brief}
}
