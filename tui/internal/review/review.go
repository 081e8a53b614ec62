// Package review is the page on which a report is judged: its criteria and summary, its diff, what
// wb's checks saw, and what was attached to it.
package review

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/ui"
)

// Page reviews one task. The verdicts are its owner's to offer.
type Page struct {
	env    *ui.Env
	id     core.TaskID
	loader ui.Loader
	review core.Review

	report, diff, checks pane
	attachments          []*attachment
	// focus is the pane that has the keys.
	focus *pane
	// fileStarts holds the line of the diff on which each file starts.
	fileStarts []int
	// reportWidth is as last drawn beside another pane, or 0.
	reportWidth int
}

type pane struct {
	ui.Sheet
	title  func() string
	layOut func(*ui.Page)
}

// New makes the page for a screen of this width.
func New(env *ui.Env, id core.TaskID, width int) *Page {
	p := &Page{env: env, id: id}
	p.report = pane{title: func() string { return env.T("tasks.section.report") }, layOut: p.reportPage}
	p.diff = pane{title: func() string { return env.T("review.diff") }, layOut: p.diffPage}
	p.checks = pane{title: func() string { return env.T("review.checks") }, layOut: p.checksPage}
	if p.focus = &p.report; width >= ui.BesideWidth {
		p.focus = &p.diff
	}
	return p
}

// Load fetches the review.
func (p *Page) Load() tea.Cmd {
	return p.loader.Fetch(p.env, ui.Call(api.TaskReview, core.Ref{ID: p.id.String()}, func(review core.Review) tea.Cmd {
		if !sameDiff(review.Diff, p.review.Diff) {
			p.diff.Sheet = ui.Sheet{}
		}
		p.review = review
		p.report.Redraw()
		p.checks.Redraw()
		if p.keepAttachments(); !slices.Contains(p.panes(), p.focus) {
			p.focus = &p.report
		}
		return nil
	}))
}

func (p *Page) panes() []*pane {
	panes := []*pane{&p.report}
	if p.review.Diff != nil {
		panes = append(panes, &p.diff)
	}
	if len(p.review.Checks) > 0 {
		panes = append(panes, &p.checks)
	}
	for _, file := range p.attachments {
		panes = append(panes, &file.pane)
	}
	return panes
}

func (p *Page) turn(by int) tea.Cmd {
	panes := p.panes()
	p.focus = panes[(slices.Index(panes, p.focus)+len(panes)+by)%len(panes)]
	if file := p.focusedAttachment(); file != nil {
		return file.load()
	}
	return nil
}

// Actions are those that move about the page.
func (p *Page) Actions() (actions []ui.Action) {
	if file := p.focusedAttachment(); file != nil {
		actions = append(actions, ui.Action{Key: "s", Label: "review.save", Run: file.askSave})
	}
	if len(p.panes()) > 1 {
		actions = append(actions,
			ui.Action{Key: "tab", Label: "decisions.next_pane", Run: func() tea.Cmd { return p.turn(1) }},
			ui.Action{Key: "shift+tab", Label: "review.previous_pane", Quiet: true, Run: func() tea.Cmd { return p.turn(-1) }})
	}
	if diff := p.review.Diff; diff != nil && len(diff.Files) > 0 {
		actions = append(actions,
			ui.Action{Key: "n", Label: "review.next_file", Quiet: p.focus != &p.diff || len(diff.Files) == 1, Run: p.nextFile},
			ui.Action{Key: "p", Label: "review.previous_file", Quiet: true, Run: p.previousFile})
	}
	return actions
}

// Scroll moves the pane under the wheel, or else the one in focus.
func (p *Page) Scroll(msg tea.Msg) {
	target := p.focus
	if wheel, ok := msg.(tea.MouseWheelMsg); ok && p.reportWidth > 0 {
		if target = p.beside(); wheel.X <= p.reportWidth {
			target = &p.report
		}
	}
	target.Move(msg)
}
