package ui

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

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

// Verbatim adds harmless text in which every space counts, such as code. A long line goes on below its lead.
func (p *Page) Verbatim(lead string, style term.Style, harmless string) {
	indent := term.Width(lead)
	for line := range strings.SplitSeq(ansi.Hardwrap(harmless, max(p.Width-indent, 2), true), "\n") {
		p.Add(lead + style.Render(line))
		lead = strings.Repeat(" ", indent)
	}
}

// Numbered adds anyone's file, with the number of each line.
func (p *Page) Numbered(text string) {
	lines := strings.Split(strings.TrimSuffix(term.Text(text), "\n"), "\n")
	digits := len(strconv.Itoa(len(lines)))
	for i, line := range lines {
		p.Verbatim(p.Env.Muted.Render(term.PadLeft(strconv.Itoa(i+1), digits))+"  ", term.Style{}, line)
	}
}

// Indent adds lines that were laid out two columns narrower.
func (p *Page) Indent(lines []string) {
	for _, line := range lines {
		p.Add("  " + line)
	}
}

// Title starts the page of one thing with its harmless id and name.
func (p *Page) Title(id, name string) {
	e := p.Env
	p.Hang(e.Accent.With(e.Bold).Render(id)+"  ", e.Bold.Render(e.Truncate(name, 2*p.Width)))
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
