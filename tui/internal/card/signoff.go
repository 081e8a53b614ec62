package card

import (
	"strings"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/markdown"
	"wb/tui/internal/ui"
)

// digestDigits is enough of a text's digest to tell it from the others of its spec.
const digestDigits = 12

// signoffFacts say which text a sign-off is for.
func signoffFacts(p *ui.Page, signoff *core.Signoff) {
	e := p.Env
	p.Fact(e.T("specs.field.signoff"), e.Join(e.Accent.Render(signoff.Spec.String()), e.Muted.Render(e.T("specs.digest", term.Line(signoff.Digest[:min(len(signoff.Digest), digestDigits)])))))
	Document(p, signoff.Document)
}

// Document names the document elsewhere that a spec's text was taken from, if any.
func Document(p *ui.Page, document *core.SpecDocument) {
	if document == nil {
		return
	}
	e, revision := p.Env, ""
	if document.Revision != "" {
		revision = e.Muted.Render(e.T("specs.revision", term.Line(document.Revision)))
	}
	p.Fact(e.T("specs.field.document"), e.Join(term.Line(document.URL), revision))
}

// signOff shows the whole text before it approves.
func (a answerer) signOff() *ui.Form {
	text := markdown.Render(a.Theme, a.d.Context, ui.NoteWidth)
	note := a.Muted.Render(a.T("specs.approve_note", a.d.Signoff.Spec)) + "\n\n" + strings.Join(text, "\n")
	form := a.form(a.T("specs.approve"), note, nil, func(ui.Values) core.Response { return core.Response{Verdict: core.VerdictApprove} })
	form.MustRead = true
	return form
}

func (a answerer) refuseSignoff() *ui.Form {
	return a.form(a.T("card.refuse"), "", a.reason(), func(v ui.Values) core.Response { return core.Response{Verdict: core.VerdictRefuse, Text: v["why"]} })
}
