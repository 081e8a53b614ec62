package ui

import (
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"wb/internal/client"
)

// Form asks for the input of one write; with no fields it asks for confirmation. Open it with
// Env.Open. It stays open, with what was typed, until the server has accepted. Its texts are
// shown as they are: translate them, and make them harmless.
type Form struct {
	Title string
	// Note is shown above the fields.
	Note string
	// Verb says what enter does.
	Verb   string
	Fields []Field
	// Submit describes the write.
	Submit func(Values) Request
	// Apply is used in place of Submit by a form that writes nothing, such as a filter.
	Apply func(Values) tea.Cmd

	env    *Env
	inputs []*Input
	chosen []int
	focus  int
	writer Writer
	closed bool
	// fieldAt is the field on each line that was last drawn, or -1.
	fieldAt []int
}

// Field is text on one line, text on several, or a choice.
type Field struct {
	Name, Label string
	// Value is the text or the choice to start with.
	Value string
	// Hint is shown while the text is empty.
	Hint      string
	Multiline bool
	Choices   []Choice
}

// Choice is one option of a field. Label is Value if empty.
type Choice struct{ Value, Label string }

// Values holds each field's text or choice by its name.
type Values map[string]string

// Start readies the form. If the last one was the same and was dismissed, what was typed comes back.
func (f *Form) Start(env *Env, last *Form) {
	f.env = env
	if last != nil && !last.closed && !last.writer.Busy && f.Apply == nil && last.Title == f.Title && fmt.Sprint(last.Fields) == fmt.Sprint(f.Fields) {
		f.inputs, f.chosen, f.focus, f.writer = last.inputs, last.chosen, last.focus, last.writer
		return
	}
	f.inputs, f.chosen = make([]*Input, len(f.Fields)), make([]int, len(f.Fields))
	for i, field := range f.Fields {
		if len(field.Choices) > 0 {
			f.chosen[i] = max(slices.IndexFunc(field.Choices, func(c Choice) bool { return c.Value == field.Value }), 0)
			continue
		}
		f.inputs[i] = NewInput(env, field.Multiline)
		f.inputs[i].SetValue(field.Value)
	}
}

// Closed reports whether the form has done its job.
func (f *Form) Closed() bool { return f.closed }

// Busy reports whether the form waits for the server's answer.
func (f *Form) Busy() bool { return f.writer.Busy }

// Update takes keys, pastes and clicks, whose position counts from the form's corner.
func (f *Form) Update(msg tea.Msg) tea.Cmd {
	key := ""
	if press, ok := msg.(tea.KeyPressMsg); ok {
		key = press.String()
	}
	switch {
	case f.writer.Busy:
		return nil
	case key == "enter" || key == "ctrl+s":
		return f.submit()
	case len(f.Fields) == 0:
		return nil
	}
	if click, ok := msg.(tea.MouseClickMsg); ok && click.Y >= 0 && click.Y < len(f.fieldAt) && f.fieldAt[click.Y] >= 0 {
		if f.focus != f.fieldAt[click.Y] {
			f.focus = f.fieldAt[click.Y]
			return nil
		}
		key = "right"
	}
	input, count := f.inputs[f.focus], len(f.Fields[f.focus].Choices)
	switch {
	case key == "tab" || key == "down" && (input == nil || input.area.Line() == input.area.LineCount()-1):
		f.focus = (f.focus + 1) % len(f.Fields)
	case key == "shift+tab" || key == "up" && (input == nil || input.area.Line() == 0):
		f.focus = (f.focus + len(f.Fields) - 1) % len(f.Fields)
	case input != nil:
		return input.Update(msg)
	case key == "right" || key == "l" || key == "space":
		f.chosen[f.focus] = (f.chosen[f.focus] + 1) % count
	case key == "left" || key == "h":
		f.chosen[f.focus] = (f.chosen[f.focus] + count - 1) % count
	}
	return nil
}

func (f *Form) submit() tea.Cmd {
	values := Values{}
	for i, field := range f.Fields {
		if f.inputs[i] != nil {
			values[field.Name] = f.inputs[i].Value()
		} else {
			values[field.Name] = field.Choices[f.chosen[i]].Value
		}
	}
	if f.Apply != nil {
		f.closed = true
		return f.Apply(values)
	}
	request := f.Submit(values)
	return f.writer.Write(f.env, fmt.Sprintf("%q", values), func(ctx context.Context, c *client.Client) (Step, error) {
		step, err := request(ctx, c)
		return func() tea.Cmd { f.closed = true; return step() }, err
	})
}
