package decisions

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/ui"
)

// reviseForm sends only the fields that were edited, so that it undoes nobody else's revision.
func reviseForm(e *ui.Env, d core.Decision) *ui.Form {
	var fields []ui.Field
	text := func(name, label, value string) {
		fields = append(fields, ui.Field{Name: name, Label: label, Value: value, Multiline: true})
	}
	text("title", e.T("card.title"), d.Title)
	text("context", e.T("card.context"), d.Context)
	options := slices.Clone(d.Options)
	switch d.Kind {
	case core.DecisionApproval:
		text("operation", e.T("card.operation"), d.Operation)
		text("impact", e.T("card.impact"), d.Impact)
		text("rollback", e.T("card.rollback"), d.Rollback)
	case core.DecisionQuestion:
		for i, q := range d.Questions {
			text(fmt.Sprint("question", i), fmt.Sprint(e.T("card.question"), " ", i+1), q.Prompt)
		}
	case core.DecisionChoice:
		options = append(options, core.Option{})
		recommended := ui.Field{Name: "recommended", Label: e.T("card.recommended"), Value: strconv.Itoa(d.Recommended), Choices: []ui.Choice{{Value: "0", Label: e.T("word.none")}}}
		for i, option := range options {
			fields = append(fields, ui.Field{Name: fmt.Sprint("label", i), Label: fmt.Sprint(e.T("card.option"), " ", i+1), Value: option.Label, Hint: e.T("decisions.option_hint")})
			text(fmt.Sprint("consequence", i), "  "+e.T("card.consequence"), option.Consequence)
			recommended.Choices = append(recommended.Choices, ui.Choice{Value: strconv.Itoa(i + 1)})
		}
		fields = append(fields, recommended)
	}
	fields = append(fields,
		ui.Field{Name: "editorial", Label: e.T("decisions.nature"), Choices: []ui.Choice{{Label: e.T("decisions.substantive")}, {Value: "yes", Label: e.T("decisions.editorial")}}},
		ui.Field{Name: "why", Label: e.T("chat.why")})
	return &ui.Form{
		Title: e.T("decisions.revise_title", d.ID.String()), Verb: e.T("verb.revise"), Fields: fields,
		Submit: func(v ui.Values) ui.Request { return ui.Call(api.DecisionRevise, revision(d, v), nil) },
	}
}

func revision(d core.Decision, v ui.Values) core.DecisionRevise {
	edited := func(name, was string) *string {
		if v[name] == was {
			return nil
		}
		return new(v[name])
	}
	in := core.DecisionRevise{
		ID: d.ID.String(), Title: edited("title", d.Title), Context: edited("context", d.Context), Editorial: v["editorial"] != "", Why: v["why"],
		Operation: edited("operation", d.Operation), Impact: edited("impact", d.Impact), Rollback: edited("rollback", d.Rollback),
	}
	questions := slices.Clone(d.Questions)
	for i := range questions {
		if prompt := edited(fmt.Sprint("question", i), questions[i].Prompt); prompt != nil {
			questions[i].Prompt, in.Questions = *prompt, &questions
		}
	}
	var options []core.Option
	recommended := 0
	for i := range len(d.Options) + 1 {
		if label := v[fmt.Sprint("label", i)]; strings.TrimSpace(label) != "" {
			if options = append(options, core.Option{Label: label, Consequence: v[fmt.Sprint("consequence", i)]}); v["recommended"] == strconv.Itoa(i+1) {
				recommended = len(options)
			}
		}
	}
	if !slices.Equal(options, d.Options) || recommended != d.Recommended {
		in.Options, in.Recommended = &options, &recommended
	}
	return in
}
