package main

import (
	"fmt"
	"slices"
	"strings"

	"wb/core"
)

func (p *printer) worktree(w *core.Worktree) {
	if w == nil {
		return
	}
	p.field("branch", remarked(w.Branch, labelled("from", w.From)))
	switch w.Status {
	case core.WorktreeMaking:
		p.field("worktree", "being set up; the executor starts when that ends")
	case core.WorktreeReady:
		p.field("worktree", w.Directory)
	case core.WorktreeKept:
		p.field("worktree", w.Directory+" is kept: "+w.Why)
	default:
		p.field("worktree", strings.TrimSuffix(string(w.Status)+": "+w.Why, ": "))
	}
}

func (p *printer) checkRun(run core.CheckRun, withOutput bool) {
	p.row(p.muted(when(run.At)), cell{text: run.Line()})
	if withOutput && run.Output != "" {
		p.indented(strings.TrimRight(run.Output, "\n"))
	}
}

func (p *printer) review(r core.Review, patches bool) {
	p.task(r.TaskBrief)
	p.field("criteria", r.Criteria)
	if r.Report == nil {
		p.line("It has no report.")
	} else {
		p.field("reported", stamped(r.Report.Stamp))
		p.field("summary", r.Report.Summary)
		p.field("commit", r.Report.Commit)
		for _, file := range r.Report.Attachments {
			p.field("attached", fmt.Sprintf("%s (%d bytes)", file.Name, file.Size))
		}
	}
	for _, job := range r.LinkedJobs {
		p.field("job", remarked(job.ID+" "+string(job.Status), job.Reason))
	}
	for i, run := range r.Checks[:min(len(r.Checks), 5)] {
		p.checkRun(run, i == 0 && !run.Status.Good())
	}
	if r.Diff != nil {
		p.diff(r.Diff, patches)
	}
	p.field("you can", join(slices.DeleteFunc(r.Verbs, func(verb string) bool { return verb == "review" })))
}

func (p *printer) diff(d *core.Diff, patches bool) {
	if d.Status != core.DiffReady {
		p.field("diff", strings.TrimSuffix(string(d.Status)+": "+d.Why, ": "))
		return
	}
	p.field("not committed", join(d.Uncommitted))
	if d.FilesTotal == 0 {
		p.field("diff", "no file changed")
	}
	for _, file := range d.Files {
		size := fmt.Sprintf("+%d -%d", file.Added, file.Removed)
		if file.Binary {
			size = "binary"
		}
		p.row(cell{remarked(file.Path, labelled("was", file.From)), p.theme.Bold}, p.muted(size))
		if patches {
			p.text(strings.TrimSuffix(file.Patch, "\n"))
		}
		if patches && file.Cut {
			p.aside("Cut short; `git diff %s %s` has all.", core.ShortCommit(d.Base), core.ShortCommit(d.Commit))
		}
	}
	if more := d.FilesTotal - len(d.Files); more > 0 {
		p.aside("and %d more files", more)
	}
}
