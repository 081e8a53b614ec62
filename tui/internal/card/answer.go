package card

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

const confirmKey = "C"

// Confirm makes a relayed answer the person's own. It names the relay's notice, so that a newer
// one is never confirmed unseen.
func Confirm(e *ui.Env, relay *core.Relay) []ui.Action {
	if relay == nil {
		return nil
	}
	return []ui.Action{{Key: confirmKey, Label: "relay.confirm", Writes: true, Run: func() tea.Cmd {
		return e.Do(ui.Call(api.RelayConfirm, core.Ref{ID: relay.Notice.String()}, func(core.Notice) tea.Cmd {
			return ui.Say(e.T("relay.confirmed", relay.Says))
		}))
	}}}
}

// Answers are the ways to answer an open card. Each is bound to the revision given.
func Answers(e *ui.Env, d core.Decision) (actions []ui.Action) {
	a := answerer{e, d}
	offer := func(key, label string, form func() *ui.Form) {
		actions = append(actions, ui.Action{Key: key, Label: label, Writes: true, Run: func() tea.Cmd { return e.Open(form()) }})
	}
	switch d.Kind {
	case core.DecisionApproval:
		offer("y", "card.approve", func() *ui.Form { return a.verdict(core.VerdictApprove, e.T("card.approve")) })
		if d.Prompt != nil && d.Prompt.ForSession {
			offer("Y", "card.approve_session", func() *ui.Form { return a.verdict(core.VerdictApproveForSession, e.T("card.approve_session_verb")) })
		}
		offer("d", "card.refuse", func() *ui.Form { return a.verdict(core.VerdictRefuse, e.T("card.refuse")) })
	case core.DecisionSignoff:
		offer("y", "specs.approve", a.signOff)
		offer("d", "card.refuse", a.refuseSignoff)
	case core.DecisionQuestion:
		offer("a", "card.answer", a.questions)
		if !slices.ContainsFunc(d.Questions, func(q core.Question) bool { return q.Recommended == 0 }) {
			offer("R", "card.take_all", a.recommendations)
		}
	case core.DecisionChoice:
		offer("a", "card.answer", a.choice)
	}
	return actions
}

type answerer struct {
	*ui.Env
	d core.Decision
}

func (a answerer) form(verb, note string, fields []ui.Field, read func(ui.Values) core.Response) *ui.Form {
	d := a.d
	return &ui.Form{
		Title: a.Join(d.ID.String(), a.T("decisions.revision", d.Revision), term.Line(d.Title)),
		Topic: "answer " + d.ID.String(), Note: note, Verb: verb, Fields: fields,
		Submit: func(v ui.Values) ui.Request {
			in := core.DecisionAnswer{ID: d.ID.String(), Revision: d.Revision, Response: read(v)}
			return ui.Call(api.DecisionAnswer, in, func(answered core.Decision) tea.Cmd {
				_, state := State(a.Env, answered)
				return ui.Say(d.ID.String() + " " + state)
			})
		},
	}
}

func (a answerer) verdict(verdict core.Verdict, verb string) *ui.Form {
	note := []string{a.Muted.Render(a.T("card.asks", term.Line(a.Words.Actor(a.d.Asked.By)))), term.Text(a.d.Operation)}
	for _, part := range [][2]string{{a.T("card.impact"), a.d.Impact}, {a.T("card.rollback"), a.d.Rollback}, {a.T("card.context"), a.d.Context}} {
		if part[1] != "" {
			note = append(note, a.Muted.Render(term.Pad(part[0], ui.LabelWidth))+term.Text(part[1]))
		}
	}
	var fields []ui.Field
	if verdict == core.VerdictRefuse {
		fields = a.reason()
	}
	form := a.form(verb, strings.Join(note, "\n\n"), fields, func(v ui.Values) core.Response { return core.Response{Verdict: verdict, Text: v["why"]} })
	form.MustRead = verdict != core.VerdictRefuse
	return form
}

func (a answerer) reason() []ui.Field {
	return []ui.Field{{Name: "why", Label: a.T("chat.why"), Hint: a.T("card.refuse_hint"), Multiline: true}}
}

// fields ask one question: its options, if it has any, and text.
func (a answerer) fields(n int, q core.Question) []ui.Field {
	text := ui.Field{Name: fmt.Sprint("text", n), Label: a.T("card.words"), Multiline: true}
	if len(q.Options) == 0 {
		text.Heading = term.Text(q.Prompt)
		return []ui.Field{text}
	}
	pick := ui.Field{Name: fmt.Sprint("option", n), Label: a.T("card.option"), Heading: term.Text(q.Prompt), Value: strconv.Itoa(q.Recommended), Stacked: true}
	for i, option := range q.Options {
		label := fmt.Sprintf("%d. %s", i+1, option.Label)
		if i+1 == q.Recommended {
			label += a.Glyph("  ★ ", "  * ") + a.T("card.recommended")
		}
		pick.Choices = append(pick.Choices, ui.Choice{Value: strconv.Itoa(i + 1), Label: label})
	}
	pick.Choices, text.Hint = append(pick.Choices, ui.Choice{Value: "0", Label: a.T("card.own_answer")}), a.T("card.words_hint")
	return []ui.Field{pick, text}
}

func reply(v ui.Values, n int) core.Reply {
	option, _ := strconv.Atoi(v[fmt.Sprint("option", n)])
	return core.Reply{Option: option, Text: v[fmt.Sprint("text", n)]}
}

func (a answerer) choice() *ui.Form {
	fields := a.fields(0, core.Question{Options: a.d.Options, Recommended: a.d.Recommended})
	return a.form(a.T("card.submit"), "", fields, func(v ui.Values) core.Response {
		r := reply(v, 0)
		return core.Response{Option: r.Option, Text: r.Text}
	})
}

func (a answerer) questions() *ui.Form {
	var fields []ui.Field
	for i, q := range a.d.Questions {
		fields = append(fields, a.fields(i, q)...)
	}
	form := a.form(a.T("card.submit"), "", fields, func(v ui.Values) (response core.Response) {
		for i := range a.d.Questions {
			response.Replies = append(response.Replies, reply(v, i))
		}
		return response
	})
	form.Stepwise = true
	return form
}

func (a answerer) recommendations() *ui.Form {
	var lines []string
	for _, q := range a.d.Questions {
		lines = append(lines, term.Line(q.Prompt)+"\n  "+a.Accent.Render(a.Glyph("★ ", "* ")+term.Line(q.Options[q.Recommended-1].Label)))
	}
	return a.form(a.T("card.take_all"), strings.Join(lines, "\n"), nil, func(ui.Values) core.Response { return core.Response{Recommended: true} })
}
