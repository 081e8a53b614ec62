package planfile

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"

	"wb/core"
)

type card struct {
	Kind        word       `yaml:"kind"`
	Title       word       `yaml:"title"`
	Context     word       `yaml:"context"`
	Options     []option   `yaml:"options"`
	Recommended ordinal    `yaml:"recommended"`
	Questions   []question `yaml:"questions"`
	Operation   word       `yaml:"operation"`
	Impact      word       `yaml:"impact"`
	Rollback    word       `yaml:"rollback"`
	Tasks       words      `yaml:"tasks"`
	Expires     word       `yaml:"expires"`
}

type question struct {
	Prompt      word     `yaml:"prompt"`
	Options     []option `yaml:"options"`
	Recommended ordinal  `yaml:"recommended"`
}

const cardShape = "a card has title, context, kind, tasks and expires, and then options (label, consequence) and recommended, " +
	"or questions (prompt, options, recommended), or operation, impact and rollback"

// ParseCard reads one decision card. A fault is as in Parse.
func ParseCard(name, text string) (core.DecisionAdd, error) {
	var c card
	decoder := yaml.NewDecoder(strings.NewReader(text), yaml.DisallowUnknownField())
	err := decoder.Decode(&c)
	switch {
	case errors.Is(err, io.EOF):
		return core.DecisionAdd{}, core.Errorf(core.Invalid, "%s is empty; %s", name, cardShape)
	case err != nil:
		return core.DecisionAdd{}, core.Errorf(core.Invalid, "%s%s", name, strings.Replace(describe(text, err), shape, cardShape, 1))
	}
	var second any
	if err := decoder.Decode(&second); second != nil || err != nil && !errors.Is(err, io.EOF) {
		return core.DecisionAdd{}, core.Errorf(core.Invalid, "%s holds more than one document; give each card a file of its own", name)
	}
	in := core.DecisionAdd{Kind: string(c.Kind), Tasks: c.Tasks, Expires: string(c.Expires), Card: core.Card{
		Title: string(c.Title), Context: string(c.Context), Options: optionsOf(c.Options), Recommended: int(c.Recommended),
		Operation: string(c.Operation), Impact: string(c.Impact), Rollback: string(c.Rollback),
	}}
	for _, q := range c.Questions {
		in.Questions = append(in.Questions, core.Question{Prompt: string(q.Prompt), Options: optionsOf(q.Options), Recommended: int(q.Recommended)})
	}
	return in, nil
}

// option is a label with its consequence, or a bare label.
type option core.Option

func (o *option) UnmarshalYAML(decode func(any) error) error {
	var node ast.Node
	if err := decode(&node); err != nil {
		return err
	}
	var full struct {
		Label       word `yaml:"label"`
		Consequence word `yaml:"consequence"`
	}
	var target any = &full.Label
	if _, isMap := node.(ast.MapNode); isMap {
		target = &full
	}
	err := decode(target)
	*o = option{Label: string(full.Label), Consequence: string(full.Consequence)}
	return err
}

func optionsOf(options []option) (converted []core.Option) {
	for _, o := range options {
		converted = append(converted, core.Option(o))
	}
	return converted
}

// ordinal is an option's number.
type ordinal int

func (o *ordinal) UnmarshalYAML(node ast.Node) error {
	var spelled word
	if err := spelled.UnmarshalYAML(node); err != nil || spelled == "" {
		return err
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(string(spelled)), 64)
	if err != nil || number != float64(int(number)) {
		return fault(node, fmt.Sprintf("recommended is %q; give an option's number, counted from 1", spelled))
	}
	*o = ordinal(number)
	return nil
}
