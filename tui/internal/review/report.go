package review

import (
	"cmp"
	"strconv"

	"wb/core"
	"wb/internal/clustertext"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// reportPage sets what was asked for above what is claimed, and that above what wb saw.
func (p *Page) reportPage(page *ui.Page) {
	e, review := p.env, &p.review
	page.Heading(e.T("tasks.field.criteria"), "")
	page.Wrap(cmp.Or(term.Text(review.Criteria), e.Muted.Render(e.T("review.no_criteria"))))
	if report := review.Report; report != nil {
		page.Passage(e.T("tasks.section.report"), e.Stamp(report.Stamp), report.Summary)
	} else {
		page.Heading(e.T("tasks.section.report"), "")
		page.Wrap(e.Muted.Render(e.T("review.no_report")))
	}
	p.latestCheck(page)
	Verdict(page, review.Task)
	p.changes(page)
	if len(p.attachments) > 0 {
		page.Heading(e.T("review.attachments"), strconv.Itoa(len(p.attachments)))
	}
	for _, file := range p.attachments {
		page.Add(e.Spread(term.Line(file.Name), e.Muted.Render(term.Size(float64(file.Size))), page.Width))
	}
	if len(review.LinkedJobs) > 0 {
		page.Heading(e.T("cluster.task_jobs"), strconv.Itoa(len(review.LinkedJobs)))
	}
	painter := clustertext.Painter{Theme: e.Theme, Words: e.Words, Now: e.Now(), Width: page.Width}
	for _, job := range review.LinkedJobs {
		page.Hang(e.Accent.Render(term.Line(job.ID))+"  ", e.Join(term.Line(job.Name), painter.Status(job.Status), painter.Facts(job)))
	}
}

// Verdict lays out a task's acceptance, whether asked for or given, with what it rests on and where it was merged.
func Verdict(p *ui.Page, task core.Task) {
	e := p.Env
	if intent := task.Intent; intent != nil {
		p.Passage(e.T("tasks.section.intent"), e.Stamp(intent.Stamp), intent.Evidence)
	}
	if acceptance := task.Acceptance; acceptance != nil {
		basis := e.Join(ui.Name(e, "proof", task.Proof), term.Line(acceptance.Check))
		if acceptance.Imported {
			basis = ui.Name(e, "flag", core.FlagImported)
		}
		p.Heading(e.T("tasks.section.acceptance"), e.Stamp(acceptance.Stamp))
		if p.Fact(e.T("tasks.field.basis"), basis); acceptance.Evidence != "" {
			p.Wrap(term.Text(acceptance.Evidence))
		}
	}
	if integration := task.Integration; integration != nil {
		p.Passage(e.T("tasks.section.integration"), e.Stamp(integration.Stamp), e.T("tasks.merged", integration.Version))
		p.Fact(e.T("tasks.field.branch"), e.Join(term.Line(integration.Branch), shortCommit(integration.Commit)))
	}
}

func shortCommit(id string) string { return term.Line(core.ShortCommit(id)) }
