// Package cardfile reads a decision card from YAML, of which JSON is a part.
package cardfile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"wb/core"
	"wb/core/yamltext"
)

type card struct {
	Kind        yamltext.Word  `yaml:"kind"`
	Title       yamltext.Word  `yaml:"title"`
	Context     yamltext.Word  `yaml:"context"`
	Options     []option       `yaml:"options"`
	Recommended ordinal        `yaml:"recommended"`
	Questions   []question     `yaml:"questions"`
	Operation   yamltext.Word  `yaml:"operation"`
	Impact      yamltext.Word  `yaml:"impact"`
	Rollback    yamltext.Word  `yaml:"rollback"`
	Tasks       yamltext.Words `yaml:"tasks"`
	Expires     yamltext.Word  `yaml:"expires"`
}

type question struct {
	Prompt      yamltext.Word `yaml:"prompt"`
	Options     []option      `yaml:"options"`
	Recommended ordinal       `yaml:"recommended"`
}

const cardShape = "a card has title, context, kind, tasks and expires, and then options (label, consequence) and recommended, " +
	"or questions (prompt, options, recommended), or operation, impact and rollback"

// Parse reads one decision card. A fault is an Invalid error that starts with name and the line.
func Parse(name, text string) (core.DecisionAdd, error) {
	var c card
	if err := yamltext.DecodeOne(name, text, cardShape, &c); err != nil {
		return core.DecisionAdd{}, core.Errorf(core.Invalid, "%v", err)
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
		Label       yamltext.Word `yaml:"label"`
		Consequence yamltext.Word `yaml:"consequence"`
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
	var spelled yamltext.Word
	if err := spelled.UnmarshalYAML(node); err != nil || spelled == "" {
		return err
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(string(spelled)), 64)
	if err != nil || number != float64(int(number)) {
		return yamltext.Fault(node, fmt.Sprintf("recommended is %q; give an option's number, counted from 1", spelled))
	}
	*o = ordinal(number)
	return nil
}
