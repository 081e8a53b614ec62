package feishu

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"wb/core"
	"wb/internal/i18n"
)

// Five questions of twenty options must fit one card, so a menu holds only the start of each.
const menuChars = 20

func (a *App) decision(card core.ChatCard) layout {
	d, w := card.Decision, a.words
	l := layout{
		title: d.ID.String() + " " + d.Title, colour: "orange",
		subtitle: i18n.Name(w, "kind", d.Kind) + " · " + d.Asked.By + " · " + i18n.Name(w, "decision", d.Status),
	}
	open := link(w.T("channel.open"), card.Link)
	if card.Outdated {
		l.subtitle, l.colour, l.body, l.foot = "", "grey", plain(w.T("feishu.note.outdated")), open
		return l
	}
	l.body = a.decisionText(d)
	if d.Status == core.DecisionOpen {
		l.body = append(plain(clip(d.Why, 500)), l.body...)
		form := a.form(d)
		for _, element := range form {
			// A form's button calls back with its name, and takes no value.
			if element["tag"] == "button" {
				element["name"] = fmt.Sprint(element["name"], keyMark, card.Key)
			}
		}
		l.foot = append([]object{{"tag": "form", "name": "decision", "elements": form}}, open...)
		return l
	}
	outcome := d.Why
	if l.colour = "grey"; d.Answer != nil {
		outcome = d.Answer.By + ": " + d.Answer.Says + " " + d.Why
		if d.Status != core.DecisionRefused && d.Status != core.DecisionWithdrawn {
			l.colour = "green"
		}
	}
	l.foot = append(plain(clip(outcome, 1000)), open...)
	return l
}

// decisionText leaves nothing out, and starts with what is to be permitted.
func (a *App) decisionText(d *core.Decision) (body []object) {
	w := a.words
	if len([]rune(d.Title)) > 80 {
		body = plain(d.Title)
	}
	for _, field := range [][2]string{{w.T("card.operation"), d.Operation}, {w.T("card.impact"), d.Impact}, {w.T("card.rollback"), d.Rollback}} {
		if field[1] != "" {
			body = append(body, plain(field[0]+":\n"+field[1])...)
		}
	}
	if s := d.Signoff; s != nil && s.Document != nil && s.Document.Revision != "" {
		body = append(body, link(w.T("feishu.document", s.Document.Revision), s.Document.URL)...)
	}
	body = slices.Concat(body, markdown(d.Context), plain(a.options(d.Options, d.Recommended)))
	for i, q := range d.Questions {
		body = append(body, plain(w.T("card.question_of", i+1, len(d.Questions))+": "+q.Prompt+"\n"+a.options(q.Options, q.Recommended))...)
	}
	return body
}

func (a *App) options(options []core.Option, recommended int) string {
	lines := make([]string, len(options))
	for i, option := range options {
		if lines[i] = strings.TrimSuffix(fmt.Sprintf("%d. %s: %s", i+1, option.Label, option.Consequence), ": "); i+1 == recommended {
			lines[i] += " (" + a.words.T("card.recommended") + ")"
		}
	}
	return strings.Join(lines, "\n")
}

func submit(name, text, style string) object {
	return object{"tag": "button", "name": name, "text": label(text), "type": style, "form_action_type": "submit"}
}

func input(name, hint string) object {
	return object{"tag": "input", "name": name, "placeholder": label(hint), "width": "fill"}
}

func (a *App) form(d *core.Decision) []object {
	switch {
	case d.Kind == core.DecisionChoice:
		return a.optionForm(core.Question{Options: d.Options, Recommended: d.Recommended})
	case len(d.Questions) == 1:
		return a.optionForm(d.Questions[0])
	case len(d.Questions) > 1:
		return a.questionsForm(d.Questions)
	}
	form := []object{input(fieldText, a.words.T("feishu.reason")), submit(string(core.VerdictApprove), a.words.T("feishu.approve"), "primary")}
	if d.Prompt != nil && d.Prompt.ForSession {
		form = append(form, submit(string(core.VerdictApproveForSession), a.words.T("feishu.approve_for_session"), "default"))
	}
	return append(form, submit(string(core.VerdictRefuse), a.words.T("feishu.refuse"), "danger"))
}

func (a *App) optionForm(q core.Question) []object {
	form := []object{input(fieldText, a.words.T("card.words_hint"))}
	for i, option := range q.Options {
		style := "default"
		if i+1 == q.Recommended {
			style = "primary"
		}
		form = append(form, submit(buttonOption+strconv.Itoa(i+1), fmt.Sprint(i+1, ". ", clip(option.Label, 40)), style))
	}
	return append(form, submit(buttonAnswer, a.words.T("feishu.own_answer"), "default"))
}

func (a *App) questionsForm(questions []core.Question) (form []object) {
	for i, q := range questions {
		var menu []object
		for j, option := range q.Options {
			menu = append(menu, object{"value": strconv.Itoa(j + 1), "text": label(fmt.Sprint(j+1, ". ", clip(option.Label, menuChars)))})
		}
		which := a.words.T("card.question_of", i+1, len(questions))
		if len(menu) > 0 {
			form = append(form, object{"tag": "select_static", "name": fmt.Sprintf(fieldPick, i+1), "placeholder": label(which), "options": menu, "width": "fill"})
		}
		form = append(form, input(fmt.Sprintf(fieldReply, i+1), which+": "+a.words.T("card.words_hint")))
	}
	form = append(form, submit(buttonAnswer, a.words.T("feishu.answer"), "primary"))
	if slices.ContainsFunc(questions, func(q core.Question) bool { return q.Recommended != 0 }) {
		form = append(form, submit(buttonRecommended, a.words.T("feishu.recommended"), "default"))
	}
	return form
}
