package tasks

import (
	"strings"

	"wb/core"
	"wb/internal/graphtext"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// labelWidth is the column in which the value of a fact starts.
const labelWidth = 11

// page is text being laid out for the detail pane.
type page struct {
	env     *ui.Env
	painter graphtext.Painter
	width   int
	lines   []string
	// links holds the task that a click on a line leads to.
	links map[int]core.TaskID
}

func (p *page) add(lines ...string) { p.lines = append(p.lines, lines...) }

func (p *page) wrap(harmless string) { p.add(term.Wrap(harmless, p.width)...) }

// hang wraps harmless text to the right of a lead.
func (p *page) hang(lead, harmless string) {
	for _, line := range term.Wrap(harmless, p.width-term.Width(lead)) {
		p.add(lead + line)
		lead = strings.Repeat(" ", term.Width(lead))
	}
}

// fact adds a labelled value, unless that is empty.
func (p *page) fact(label, harmless string) {
	if harmless != "" {
		p.hang(p.env.Muted.Render(term.Pad(label+" ", labelWidth)), harmless)
	}
}

func (p *page) heading(title, aside string) { p.add("", p.env.Heading(title, aside, p.width)) }

// passage adds someone's text under a heading, unless it is empty.
func (p *page) passage(title, aside, text string) {
	if text != "" {
		p.heading(title, aside)
		p.wrap(term.Text(text))
	}
}

func (p *page) stamp(s core.Stamp) string {
	e := p.env
	return e.Join(term.Line(e.Words.Actor(s.By)), e.Words.Moment(s.At, e.Now()))
}
