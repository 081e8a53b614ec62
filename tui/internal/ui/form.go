package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"
)

// NoteWidth is the width of a form's note on a screen of 80 columns or more.
const NoteWidth = 72

// Form asks for the input of one write; with no fields it asks for confirmation. Open it with
// Env.Open. It stays open, with what was typed, until the server has accepted. Its texts are
// shown as they are: translate them, and make them harmless.
type Form struct {
	Title string
	// Topic, if set, says which forms share what was typed, even where their fields differ.
	Topic string
	// Note is shown above the fields, and scrolls if it is long. With neither Submit nor Apply,
	// the form is only for reading it.
	Note string
	// MustRead makes enter page through the note before it submits, and Stepwise through the headings.
	MustRead, Stepwise bool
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
	note   Scroll
	// unread says that the note's end has not been drawn.
	unread bool
	// fieldAt is the field on each line that was last drawn, or -1.
	fieldAt []int
}

// Field is text on one line, text on several, or a choice.
type Field struct {
	Name, Label string
	// Heading is shown above the field.
	Heading string
	// Value is the text or the choice to start with.
	Value string
	// Hint is shown while the text is empty.
	Hint      string
	Multiline bool
	Choices   []Choice
	// Stacked lists the choices one a line.
	Stacked bool
}

// Choice is one option of a field. Label is Value if empty.
type Choice struct{ Value, Label string }

// Values holds each field's text or choice by its name.
type Values map[string]string

// Number reads a field as a whole number, or gives nil.
func (v Values) Number(name string) *int {
	n, err := strconv.Atoi(strings.TrimSpace(v[name]))
	if err != nil {
		return nil
	}
	return &n
}

// Changed holds the values that differ from those with which the fields started.
func (v Values) Changed(fields []Field) Values {
	changed := Values{}
	for _, field := range fields {
		if value := v[field.Name]; value != field.Value {
			changed[field.Name] = value
		}
	}
	return changed
}

// Start readies the form. If the last one was the same and was dismissed, what was typed comes back.
func (f *Form) Start(env *Env, last *Form) {
	f.env, f.unread = env, f.MustRead
	dismissed := last != nil && !last.closed && !last.writer.Busy && f.Apply == nil && last.Topic == f.Topic
	if dismissed && last.Title == f.Title && last.Verb == f.Verb && fmt.Sprint(last.Fields) == fmt.Sprint(f.Fields) {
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
		if dismissed && f.Topic != "" {
			if was := slices.IndexFunc(last.Fields, func(old Field) bool { return old.Name == field.Name }); was >= 0 && last.inputs[was] != nil {
				f.inputs[i] = last.inputs[was]
			}
		}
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
	case key == "enter" && f.nextStep() > 0:
		f.focus = f.nextStep()
		return nil
	case (key == "enter" || key == "ctrl+s") && f.unread:
		f.note.Move(tea.KeyPressMsg{Code: tea.KeyPgDown})
		return nil
	case key == "enter" || key == "ctrl+s":
		return f.submit()
	case len(f.Fields) == 0 || key == "pgup" || key == "pgdown":
		f.note.Move(msg)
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
	stacked := f.Fields[f.focus].Stacked
	switch {
	case stacked && key == "down" && f.chosen[f.focus] < count-1:
		f.chosen[f.focus]++
	case stacked && key == "up" && f.chosen[f.focus] > 0:
		f.chosen[f.focus]--
	case stacked && len(key) == 1 && key >= "1" && key <= "9":
		f.chosen[f.focus] = min(int(key[0]-'1'), count-1)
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

// nextStep is the field under the next heading of a stepwise form, or 0.
func (f *Form) nextStep() int {
	for i := f.focus + 1; f.Stepwise && i < len(f.Fields); i++ {
		if f.Fields[i].Heading != "" {
			return i
		}
	}
	return 0
}

func (f *Form) submit() tea.Cmd {
	if f.closed = f.Submit == nil && f.Apply == nil; f.closed {
		return nil
	}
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
	return f.writer.Write(f.env, fmt.Sprintf("%q", values), f.Submit(values).Then(func() tea.Cmd { f.closed = true; return nil }))
}
