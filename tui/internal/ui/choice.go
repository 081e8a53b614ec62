package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"
)

// Choices offers values under their names in a group of the catalogue.
func Choices[Value ~string](e *Env, group string, values ...Value) []Choice {
	choices := make([]Choice, len(values))
	for i, value := range values {
		choices[i] = Choice{Value: string(value), Label: Name(e, group, value)}
	}
	return choices
}

// ChoiceField makes a field whose options include its value, so that sending the form untouched
// never changes it.
func ChoiceField(name, label, value string, options []Choice) Field {
	if !slices.ContainsFunc(options, func(c Choice) bool { return c.Value == value }) {
		options = append(options, Choice{Value: value})
	}
	return Field{Name: name, Label: label, Value: value, Choices: options}
}

// AgentChoices offers the hosts and the defined agents.
func (e *Env) AgentChoices() []Choice {
	choices := make([]Choice, len(e.Agents))
	for i, agent := range e.Agents {
		if choices[i] = (Choice{Value: agent.ID}); agent.Defined {
			choices[i].Label = agent.ID + " (" + agent.Host + ")"
		}
	}
	return choices
}

// Pick asks which of some things is meant, unless there is only one. There must be one.
func (e *Env) Pick(title, label string, choices []Choice, picked func(value string) tea.Cmd) tea.Cmd {
	if len(choices) == 1 {
		return picked(choices[0].Value)
	}
	return e.Open(&Form{
		Title: title, Verb: e.T("shell.open"), Fields: []Field{{Name: "pick", Label: label, Choices: choices, Stacked: true}},
		Apply: func(v Values) tea.Cmd { return picked(v["pick"]) },
	})
}
