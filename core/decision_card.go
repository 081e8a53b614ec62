package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	maxOptions   = 20
	maxQuestions = 5
)

// cleaned checks a card of some kind, and gives it as it is stored.
func (c Card) cleaned(kind DecisionKind) (Card, error) {
	c.Options, c.Questions = slices.Clone(c.Options), slices.Clone(c.Questions)
	err := cmp.Or(
		set(&c.Title, &c.Title, "the title", cleanLine),
		set(&c.Context, &c.Context, "the context", cleanText),
		set(&c.Operation, &c.Operation, "the operation", cleanText),
		set(&c.Impact, &c.Impact, "the impact", cleanText),
		set(&c.Rollback, &c.Rollback, "the rollback", cleanText),
		cleanOptions(c.Options, c.Recommended),
	)
	for i := 0; err == nil && i < len(c.Questions); i++ {
		q := &c.Questions[i]
		q.Options = slices.Clone(q.Options)
		err = cmp.Or(set(&q.Prompt, &q.Prompt, fmt.Sprint("question ", i+1), requiredText), cleanOptions(q.Options, q.Recommended))
	}
	switch {
	case err != nil:
		return c, err
	case c.Title == "":
		return c, Errorf(Invalid, "a decision needs a title")
	case (len(c.Options) > 0 && kind != DecisionChoice) || (len(c.Questions) > 0 && kind != DecisionQuestion) ||
		(c.Operation+c.Impact+c.Rollback != "" && kind != DecisionApproval):
		return c, Errorf(Invalid, "options belong to a choice, questions to a question card, and operation, impact and rollback to an approval; this card's kind is %s", kind)
	case kind == DecisionChoice && len(c.Options) < 2:
		return c, Errorf(Invalid, "a choice needs at least two options")
	case kind == DecisionQuestion && (len(c.Questions) == 0 || len(c.Questions) > maxQuestions):
		return c, Errorf(Invalid, "a question card holds 1 to %d questions, not %d", maxQuestions, len(c.Questions))
	case kind == DecisionApproval && c.Operation == "":
		return c, Errorf(Invalid, "an approval must say exactly what operation it asks for")
	}
	return c, nil
}

func cleanOptions(options []Option, recommended int) error {
	if len(options) > maxOptions {
		return Errorf(TooLarge, "%d options are too many; the limit is %d", len(options), maxOptions)
	}
	for i := range options {
		o := &options[i]
		if err := cmp.Or(set(&o.Label, &o.Label, "an option", cleanLine), set(&o.Consequence, &o.Consequence, "a consequence", cleanText)); err != nil {
			return err
		}
		if o.Label == "" {
			return Errorf(Invalid, "option %d is blank", i+1)
		}
		if first := slices.Index(options, *o); first < i {
			return Errorf(Invalid, "options %d and %d are the same, so an answer could not tell them apart", first+1, i+1)
		}
	}
	if recommended < 0 || recommended > len(options) {
		return Errorf(Invalid, "option %d is recommended, but there are %d, counted from 1", recommended, len(options))
	}
	return nil
}

// changesTo lists how a later card differs.
func (c Card) changesTo(later Card) []CardChange {
	changes := []CardChange{{Field: "title", From: c.Title, To: later.Title}, {Field: "context", From: c.Context, To: later.Context}}
	for i := range max(len(c.Options), len(later.Options)) {
		changes = append(changes, CardChange{"option", i + 1, nth(c.Options, i), nth(later.Options, i)})
	}
	changes = append(changes, CardChange{Field: "recommended", From: ordinal(c.Recommended), To: ordinal(later.Recommended)})
	for i := range max(len(c.Questions), len(later.Questions)) {
		changes = append(changes, CardChange{"question", i + 1, nth(c.Questions, i), nth(later.Questions, i)})
	}
	changes = append(changes,
		CardChange{Field: "operation", From: c.Operation, To: later.Operation},
		CardChange{Field: "impact", From: c.Impact, To: later.Impact},
		CardChange{Field: "rollback", From: c.Rollback, To: later.Rollback})
	return slices.DeleteFunc(changes, func(change CardChange) bool { return change.From == change.To })
}

func (o Option) words() string { return strings.TrimSuffix(o.Label+": "+o.Consequence, ": ") }

func (q Question) words() string {
	lines := []string{q.Prompt}
	for i, option := range q.Options {
		if lines = append(lines, fmt.Sprintf("%d. %s", i+1, option.words())); i+1 == q.Recommended {
			lines[i+1] += " (recommended)"
		}
	}
	return strings.Join(lines, "\n")
}

func nth[T interface{ words() string }](items []T, i int) string {
	if i >= len(items) {
		return ""
	}
	return items[i].words()
}

func ordinal(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprint(n)
}

// read checks a response against a card, fills in what it leaves to the recommendations, and says it in words.
func (d *Decision) read(r Response) (_ Response, says string, err error) {
	if r.Text, err = cleanText("the answer", r.Text); err != nil {
		return r, "", err
	}
	if d.Kind == DecisionApproval || d.Kind == DecisionSignoff {
		return d.readVerdict(r)
	}
	if r.Verdict != "" {
		return r, "", Errorf(Invalid, "%s is a %s, not an approval; pick an option or write an answer", d.ID, d.Kind)
	}
	if d.Kind == DecisionChoice {
		if len(r.Replies) > 1 || (len(r.Replies) == 1 && (r.Option != 0 || r.Text != "")) {
			return r, "", Errorf(Invalid, "%s is a choice, and takes one answer", d.ID)
		} else if len(r.Replies) == 1 {
			r.Option, r.Text = r.Replies[0].Option, r.Replies[0].Text
		}
		reply, says, err := Question{Options: d.Options, Recommended: d.Recommended}.read(Reply{r.Option, r.Text}, r.Recommended, d.ID.String())
		return Response{Option: reply.Option, Text: reply.Text}, says, err
	}
	if r.Option != 0 || r.Text != "" {
		if len(d.Questions) > 1 || len(r.Replies) > 0 {
			return r, "", Errorf(Invalid, "%s has %d questions; give one reply to each, in order", d.ID, len(d.Questions))
		}
		r.Replies = []Reply{{r.Option, r.Text}}
	}
	if len(r.Replies) > len(d.Questions) {
		return r, "", Errorf(Invalid, "%s has %d questions, and %d replies were given", d.ID, len(d.Questions), len(r.Replies))
	}
	replies, lines := make([]Reply, len(d.Questions)), make([]string, len(d.Questions))
	copy(replies, r.Replies)
	for i, q := range d.Questions {
		if replies[i], says, err = q.read(replies[i], r.Recommended, fmt.Sprint("question ", i+1)); err != nil {
			return r, "", err
		}
		lines[i] = clip(q.Prompt, 100) + " → " + says
	}
	return Response{Replies: replies}, strings.Join(lines, "\n"), nil
}

func (q Question) read(r Reply, takeRecommended bool, name string) (_ Reply, says string, err error) {
	if r.Text, err = cleanText("the answer", r.Text); err != nil {
		return r, "", err
	}
	if r == (Reply{}) && takeRecommended {
		if r.Option = q.Recommended; r.Option == 0 {
			return r, "", Errorf(Invalid, "%s has no recommendation to take; pick an option or write an answer", name)
		}
	}
	switch {
	case r == (Reply{}):
		return r, "", Errorf(Invalid, "%s has no answer; pick an option or write one", name)
	case r.Option < 0 || r.Option > len(q.Options):
		return r, "", Errorf(Invalid, "%s has %d options, counted from 1, so %d is not one", name, len(q.Options), r.Option)
	case r.Option == 0:
		return r, r.Text, nil
	}
	return r, strings.TrimSuffix(fmt.Sprintf("%d. %s: %s", r.Option, q.Options[r.Option-1].Label, r.Text), ": "), nil
}

// readVerdict takes only an explicit yes as permission.
func (d *Decision) readVerdict(r Response) (Response, string, error) {
	if r.Verdict == "" {
		return r, "", Errorf(Invalid, "%s is %s; approve or refuse it", d.ID, d.nature())
	}
	verdict, err := parseChoice("verdict", string(r.Verdict), VerdictApprove, VerdictApproveForSession, VerdictRefuse)
	if err != nil {
		return r, "", err
	}
	if verdict == VerdictApproveForSession && (d.Prompt == nil || !d.Prompt.ForSession) {
		return r, "", Errorf(Unsupported, "%s can be approved only this once", d.ID)
	}
	says := map[Verdict]string{VerdictApprove: "approved", VerdictApproveForSession: "approved for this session", VerdictRefuse: "refused"}[verdict]
	return Response{Verdict: verdict, Text: r.Text}, strings.TrimSuffix(says+": "+r.Text, ": "), nil
}
