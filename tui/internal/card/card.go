// Package card draws a decision, and makes the forms that answer it, for every tab that shows one.
package card

import (
	"strconv"
	"strings"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/markdown"
	"wb/tui/internal/ui"
)

// State says where a card stands, with its mark.
func State(e *ui.Env, d core.Decision) (term.Mark, string) {
	switch {
	case d.Status == core.DecisionOpen && !d.WithPerson:
		return e.Task(core.TaskTodo, false), e.T("decisions.on_its_way")
	case d.Relay != nil:
		return e.Decision(d.Status), e.T("relay.waits")
	case d.Status == core.DecisionOpen:
		return e.Decision(d.Status), e.T("decisions.needs_answer")
	case d.Status == core.DecisionSubmitted:
		return e.Decision(d.Status), e.T("decisions.not_accepted")
	}
	return e.Decision(d.Status), ui.Name(e, "decision", d.Status)
}

// Body lays out all that a card asks, and marks what was answered.
func Body(p *ui.Page, d core.Decision) {
	e := p.Env
	var answer core.Response
	if d.Answer != nil {
		answer = d.Answer.Response
	}
	if d.Operation != "" {
		p.Heading(e.T("card.operation"), "")
		p.Barred(e.Warn.Render(e.Glyph("│ ", "| ")), term.Text(d.Operation))
		p.Add("")
		p.Fact(e.T("card.impact"), stated(e, d.Impact))
		p.Fact(e.T("card.rollback"), stated(e, d.Rollback))
	}
	context := e.T("card.context")
	if d.Signoff != nil {
		context = e.T("specs.text")
		signoffFacts(p, d.Signoff)
	}
	if d.Context != "" {
		p.Heading(context, "")
		p.Add(markdown.Render(e.Theme, d.Context, p.Width)...)
	}
	if len(d.Options) > 0 {
		p.Heading(e.T("card.options"), "")
		options(p, d.Options, d.Recommended, answer.Option)
	}
	for i, q := range d.Questions {
		var reply core.Reply
		if i < len(answer.Replies) {
			reply = answer.Replies[i]
		}
		p.Heading(e.T("card.question_of", i+1, len(d.Questions)), "")
		p.Wrap(term.Text(q.Prompt))
		if options(p, q.Options, q.Recommended, reply.Option); reply.Text != "" {
			p.Hang(e.Fact(true).String()+" ", term.Text(reply.Text))
		}
	}
}

// stated keeps a blank impact from reading as no impact.
func stated(e *ui.Env, text string) string {
	if text == "" {
		return e.Muted.Render(e.T("card.not_stated"))
	}
	return term.Text(text)
}

func options(p *ui.Page, all []core.Option, recommended, chosen int) {
	e := p.Env
	for i, option := range all {
		label, number := e.Bold.Render(term.Line(option.Label)), term.PadLeft(strconv.Itoa(i+1), 2)+". "
		if i+1 == recommended {
			label += "  " + e.Accent.Render(e.Glyph("★ ", "* ")+e.T("card.recommended"))
		}
		if i+1 == chosen {
			label += "  " + e.Fact(true).Label(e.T("card.chosen"))
		}
		if p.Hang(e.Accent.Render(number), label); option.Consequence != "" {
			p.Hang(strings.Repeat(" ", len(number)), term.Text(option.Consequence))
		}
	}
}

// Relay lays out an answer that waits to be confirmed, with the words that it was taken from.
func Relay(p *ui.Page, relay *core.Relay) {
	if relay == nil {
		return
	}
	e := p.Env
	p.Heading(e.T("relay.title"), e.Join(e.Stamp(relay.Stamp), relay.Message.String()))
	p.Fact(e.T("relay.quote"), term.Text(relay.Quote))
	p.Fact(e.T("relay.says"), term.Text(relay.Says))
	if e.CanWrite() {
		p.Fact(" ", e.Hint(confirmKey, e.T("relay.confirm")))
	}
}
