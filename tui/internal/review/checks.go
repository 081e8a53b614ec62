package review

import (
	"strings"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// tailLines is how much of the latest run's output stands with the report.
const tailLines = 4

func (p *Page) latestCheck(page *ui.Page) {
	e, review := p.env, &p.review
	page.Heading(e.T("review.checks"), "")
	switch {
	case len(review.Checks) > 0:
		run := review.Checks[0]
		outcome(page, run)
		lines := outputLines(run)
		for _, line := range lines[max(len(lines)-tailLines, 0):] {
			page.Add(e.Truncate(outputBar(e)+line, page.Width))
		}
	case review.Check == "":
		page.Wrap(e.Muted.Render(e.T("review.no_check")))
	default:
		page.Wrap(e.Warning().Label(e.T("review.not_run", term.Line(review.Check))))
	}
}

func (p *Page) checksPage(page *ui.Page) {
	e := p.env
	for _, run := range p.review.Checks {
		page.Heading(e.T("review.attempt", run.Attempt), e.Words.Moment(run.At, e.Now()))
		outcome(page, run)
		if run.Tip != "" {
			merged := e.T("review.merged_with", shortCommit(run.Commit), term.Line(run.Branch), shortCommit(run.Tip))
			if run.Merge != "" {
				merged = e.Join(merged, e.T("review.merge_is", shortCommit(run.Merge)))
			}
			page.Hang("  ", e.Muted.Render(merged))
		}
		for _, line := range outputLines(run) {
			page.Verbatim(outputBar(e), term.Style{}, line)
		}
	}
}

// outcome says what ran and how it ended.
func outcome(page *ui.Page, run core.CheckRun) {
	e := page.Env
	mark := ui.RunMark(e, run.Status)
	facts := []string{mark.Render(ui.Name(e, "check", run.Status))}
	if run.Integrating {
		facts = append(facts, e.T("review.integration"))
	}
	if run.Check != "" {
		facts = append(facts, e.T("review.check", term.Line(run.Check)))
	}
	if run.ExitCode != nil {
		facts = append(facts, e.Muted.Render(e.T("cluster.exit", *run.ExitCode)))
	}
	if run.Seconds != nil {
		facts = append(facts, e.Muted.Render(e.T("review.seconds", *run.Seconds)))
	}
	page.Hang(mark.String()+" ", e.Join(facts...))
	if len(run.Conflicts) > 0 {
		page.Hang("  ", e.T("review.conflicts", term.Line(strings.Join(run.Conflicts, ", "))))
	}
	if run.Why != "" {
		page.Hang("  ", term.Text(run.Why))
	}
}

func outputLines(run core.CheckRun) []string {
	if run.Output == "" {
		return nil
	}
	return strings.Split(strings.TrimRight(term.Text(run.Output), "\n"), "\n")
}

func outputBar(e *ui.Env) string { return e.Faint.Render(e.Glyph("│ ", "| ")) }
