package main

import (
	"fmt"
	"strings"

	"wb/core"
	"wb/internal/term"
)

func (p *printer) specRow(s core.Spec) []cell {
	status := cell{string(s.Status), p.theme.Good}
	switch s.Status {
	case core.SpecDraft:
		status.style = p.theme.Warn
	case core.SpecSuperseded:
		status.style = p.theme.Muted
	}
	remarks := join([]string{
		onlyIf(s.For != 0, "for "+s.For.String()),
		onlyIf(s.Status == core.SpecDraft && s.Signoff != 0, fmt.Sprint("sign-off ", s.Signoff, " ", s.SignoffStatus)),
		onlyIf(s.SupersededBy != 0, "superseded by "+s.SupersededBy.String()),
	})
	title := onlyIf(s.Title != s.Name, s.Title)
	return []cell{p.id(s.ID), status, p.muted(string(s.Kind)), {text: fmt.Sprint(s.Name, " v", s.Version)}, {text: remarked(title, remarks)}}
}

func (p *printer) spec(s core.Spec) {
	p.row(p.specRow(s)...)
	if s.Status == core.SpecDraft && s.SignoffStatus != core.DecisionOpen {
		p.aside("`wb spec submit %s` asks the person to sign it off.", s.ID)
	}
}

func (p *printer) specDetail(s core.SpecDetail) {
	p.row(p.specRow(s.Spec)...)
	p.field("author", s.Author.By)
	p.field("edited", stamped(s.Edited))
	if s.Approval != nil {
		p.field("approved", stamped(*s.Approval)+", on "+s.Signoff.String())
	}
	p.field("document", specDocument(s.Document))
	var others []string
	for _, v := range s.Versions {
		others = append(others, onlyIf(v.ID != s.ID, fmt.Sprintf("%s (v%d, %s)", v.ID, v.Version, v.Status)))
	}
	p.field("other versions", join(others))
	p.aside("text:")
	p.indented(s.Text)
	p.tasksUnder("tasks", s.Work)
	for _, comment := range s.Comments {
		p.specComment(comment)
	}
	p.field("you can", join(s.Verbs))
}

func (p *printer) specComment(c core.SpecComment) {
	p.record(c.Stamp, remarked(fmt.Sprint("comment ", c.Number), onlyIf(c.ReplyTo != 0, fmt.Sprint("answers ", c.ReplyTo))), c.Text)
}

func specDocument(d *core.SpecDocument) string {
	if d == nil {
		return ""
	}
	return remarked(d.URL, labelled("revision", d.Revision))
}

// markdown is text that keeps its tabs, so that it can be saved, edited and handed back.
func (p *printer) markdown(text string) {
	parts := strings.Split(text, "\t")
	for i := range parts {
		parts[i] = term.Text(parts[i])
	}
	fmt.Fprintln(p.w, strings.Join(parts, "\t"))
}
