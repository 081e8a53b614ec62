package main

import (
	"fmt"
	"strings"

	"wb/core"
)

func (p *printer) decisionStatus(status core.DecisionStatus) cell {
	switch status {
	case core.DecisionOpen, core.DecisionSubmitted:
		return cell{string(status), p.theme.Warn}
	case core.DecisionRefused, core.DecisionWithdrawn, core.DecisionExpired:
		return p.muted(string(status))
	}
	return cell{string(status), p.theme.Good}
}

func (p *printer) decisionRow(d core.Decision) []cell {
	return []cell{p.id(d.ID), p.decisionStatus(d.Status), p.muted(string(d.Kind)), {text: remarked(d.Title, decisionRemarks(d))}}
}

func decisionRemarks(d core.Decision) string {
	open := d.Status == core.DecisionOpen
	remarks := []string{
		onlyIf(d.Revision > 1, fmt.Sprint("revision ", d.Revision)),
		onlyIf(open && !d.WithPerson, "on its way up to the person"),
		onlyIf(d.Relay != nil, "relayed, not confirmed"),
		onlyIf(open && d.Prompt != nil, "its host is waiting"),
		onlyIf(open, labelled("expires", when(d.ExpiresAt))),
		onlyIf(open || d.Status == core.DecisionSubmitted, labelled("holds up", join(d.Tasks))),
	}
	if d.Consult != nil && d.Consult.Status != core.ConsultNone {
		remarks = append(remarks, "consult "+spaced(d.Consult.Status))
	}
	return join(remarks)
}

func (p *printer) decision(d core.Decision) {
	p.row(p.decisionRow(d)...)
	if d.Answer != nil {
		p.field("answer", d.Answer.Says)
	}
	if d.Consult != nil {
		p.field("consult", d.Consult.Why)
	}
}

func (p *printer) decisionDetail(d core.DecisionDetail) {
	p.row(p.decisionRow(d.Decision)...)
	p.field("asked", stamped(d.Asked))
	p.field("imported", d.Origin.String())
	p.field("revision", fmt.Sprint(d.Revision))
	if s := d.Signoff; s != nil {
		p.field("signs off", join([]string{s.Spec.String(), "SHA-256 " + s.Digest, specDocument(s.Document)}))
	}
	p.card(d.Card)
	if d.Answer != nil {
		p.field(fmt.Sprint("answer to revision ", d.Answer.Revision), d.Answer.Says)
	}
	p.relay(d.Relay)
	p.field("why", d.Why)
	if c := d.Consult; c != nil {
		p.field("consult", join([]string{c.Why, onlyIf(c.SessionID != 0, "the chat is in `wb session history "+c.SessionID.String()+"`")}))
	}
	p.tasksUnder("tasks", d.Waiting)
	for _, revision := range d.Revisions {
		if revision.Number > 1 {
			p.revision(revision)
		}
	}
	p.aside("history:")
	for _, record := range d.History {
		p.record(record.Stamp, spaced(record.Kind), record.Text)
	}
	p.field("you can", join(d.Verbs))
}

func (p *printer) card(c core.Card) {
	p.field("context", c.Context)
	p.options(c.Options, c.Recommended)
	for i, q := range c.Questions {
		p.field(fmt.Sprint("question ", i+1), q.Prompt)
		p.options(q.Options, q.Recommended)
	}
	p.field("operation", c.Operation)
	p.field("impact", c.Impact)
	p.field("rollback", c.Rollback)
}

func (p *printer) options(options []core.Option, recommended int) {
	for i, option := range options {
		p.line("%d. %s", i+1, remarked(option.Label, onlyIf(i+1 == recommended, "recommended")))
		p.indented(option.Consequence)
	}
}

func (p *printer) revision(r core.Revision) {
	p.record(r.Stamp, remarked(fmt.Sprint("revision ", r.Number), onlyIf(r.Editorial, "editorial")), r.Why)
	for _, change := range r.Changes {
		name := change.Field + onlyIf(change.Number != 0, fmt.Sprint(" ", change.Number))
		side := func(sign, text string) {
			for line := range strings.Lines(text) {
				p.indented(sign + " " + name + ": " + strings.TrimSuffix(line, "\n"))
			}
		}
		side("-", change.From)
		side("+", change.To)
	}
}
