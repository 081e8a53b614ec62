package ui

import (
	"slices"
	"strings"

	"wb/core"
	"wb/internal/term"
)

// LabelWidth is the column in which the value of a fact starts.
const LabelWidth = 11

// Page is text being laid out at one width.
type Page struct {
	Env   *Env
	Width int
	Lines []string
}

// Add puts lines at the bottom as they are.
func (p *Page) Add(lines ...string) { p.Lines = append(p.Lines, lines...) }

// Wrap adds harmless text.
func (p *Page) Wrap(harmless string) { p.Add(term.Wrap(harmless, p.Width)...) }

// Hang wraps harmless text to the right of a lead.
func (p *Page) Hang(lead, harmless string) {
	for _, line := range term.Wrap(harmless, p.Width-term.Width(lead)) {
		p.Add(lead + line)
		lead = strings.Repeat(" ", term.Width(lead))
	}
}

// Barred wraps harmless text with a bar before each line.
func (p *Page) Barred(bar, harmless string) {
	for _, line := range term.Wrap(harmless, p.Width-term.Width(bar)) {
		p.Add(bar + line)
	}
}

// Fact adds a labelled value, unless that is empty.
func (p *Page) Fact(label, harmless string) {
	if harmless != "" {
		p.Hang(p.Env.Muted.Render(term.Pad(label+" ", LabelWidth)), harmless)
	}
}

// Heading starts a section.
func (p *Page) Heading(title, aside string) {
	if len(p.Lines) > 0 {
		p.Add("")
	}
	p.Add(p.Env.Heading(title, aside, p.Width))
}

// Passage adds someone's text under a heading, unless it is empty.
func (p *Page) Passage(title, aside, text string) {
	if text != "" {
		p.Heading(title, aside)
		p.Wrap(term.Text(text))
	}
}

// Stamp says who made a record, and when.
func (e *Env) Stamp(s core.Stamp) string {
	return e.Join(term.Line(e.Words.Actor(s.By)), e.Words.Moment(s.At, e.Now()))
}

// Paged gives the lines in view. If some are not, the last says so, and that key shows them.
func (e *Env) Paged(scroll *Scroll, lines []string, key string, width, height int) []string {
	if len(lines) <= height {
		return scroll.Window(lines, height)
	}
	shown, foot := slices.Clone(scroll.Window(lines, height-1)), e.Muted.Render(e.T("tasks.detail.end"))
	if below := len(lines) - scroll.top - len(shown); below > 0 {
		foot = e.Hint(key, e.N("tasks.detail.more", below))
	}
	return append(shown, term.PadLeft(foot, width))
}
