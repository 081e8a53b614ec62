package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"wb/core"
	"wb/internal/cardfile"
)

// cardFlags adds the flags that describe a card, and returns the function that gives it: the
// file's, with what the flags replace.
func (a *app) cardFlags(cmd *cobra.Command) func(*cobra.Command) (core.DecisionAdd, error) {
	var texts core.Card
	lists := cardLists{groups: make([]optionGroup, 1)}
	flags := cmd.Flags()
	a.textFlag(cmd, &texts.Context, "context", "what the person needs to know")
	flags.Func("option", "an option's `LABEL`; repeat it", lists.option)
	flags.Func("consequence", "what follows from that option (`TEXT`)", lists.consequence)
	flags.Func("recommend", "the option that you recommend, `N` from 1", lists.recommend)
	flags.Func("question", "a question (`TEXT`); up to five", lists.question)
	a.textFlag(cmd, &texts.Operation, "operation", "exactly what is to be approved")
	a.textFlag(cmd, &texts.Impact, "impact", "what the operation changes")
	a.textFlag(cmd, &texts.Rollback, "rollback", "how to undo it")
	file := fileFlag(cmd, "file", "read the card from `FILE`, or - for stdin")

	return func(cmd *cobra.Command) (in core.DecisionAdd, err error) {
		if flags.Changed("file") {
			text, err := a.readFile(cmd.Context(), *file, core.MaxRequestBytes)
			if err == nil {
				in, err = cardfile.Parse(fileName(*file), text)
			}
			if err != nil {
				return in, err
			}
		}
		in.Context = *cmp.Or(given(cmd, "context", &texts.Context), &in.Context)
		in.Operation = *cmp.Or(given(cmd, "operation", &texts.Operation), &in.Operation)
		in.Impact = *cmp.Or(given(cmd, "impact", &texts.Impact), &in.Impact)
		in.Rollback = *cmp.Or(given(cmd, "rollback", &texts.Rollback), &in.Rollback)
		err = lists.fill(&in.Card)
		return in, err
	}
}

// cardLists gathers the flags whose meaning depends on their order. The first group is a choice's
// own; each --question starts another.
type cardLists struct{ groups []optionGroup }

type optionGroup struct {
	core.Question
	recommends bool
	// consequences holds each with the number of options that came before it.
	consequences []placedText
}

type placedText struct {
	after int
	text  string
}

func (l *cardLists) last() *optionGroup { return &l.groups[len(l.groups)-1] }

func (l *cardLists) question(prompt string) error {
	l.groups = append(l.groups, optionGroup{Question: core.Question{Prompt: prompt}})
	return nil
}

func (l *cardLists) option(label string) error {
	l.last().Options = append(l.last().Options, core.Option{Label: label})
	return nil
}

func (l *cardLists) consequence(text string) error {
	l.last().consequences = append(l.last().consequences, placedText{len(l.last().Options), text})
	return nil
}

func (l *cardLists) recommend(number string) (err error) {
	if l.last().recommends {
		return errors.New("only one option can be recommended")
	}
	l.last().recommends = true
	l.last().Recommended, err = optionNumber(number)
	return err
}

func (l *cardLists) fill(card *core.Card) error {
	var questions []core.Question
	for _, group := range l.groups {
		if err := group.pair(); err != nil {
			return err
		}
		questions = append(questions, group.Question)
	}
	if own := l.groups[0]; len(own.Options) > 0 {
		card.Options = own.Options
	}
	if own := l.groups[0]; own.recommends {
		card.Recommended = own.Recommended
	}
	if len(questions) > 1 {
		card.Questions = slices.Delete(questions, 0, 1)
	}
	return nil
}

// pair gives each consequence to the option before it or, where every option has one, in order.
func (g optionGroup) pair() error {
	for i, c := range g.consequences {
		switch {
		case len(g.consequences) == len(g.Options):
			g.Options[i].Consequence = c.text
		case c.after == 0 || i > 0 && g.consequences[i-1].after == c.after:
			return core.Errorf(core.Invalid, "the consequence %q belongs to no option; put each --consequence right after its --option", clip(c.text, 40))
		default:
			g.Options[c.after-1].Consequence = c.text
		}
	}
	return nil
}
