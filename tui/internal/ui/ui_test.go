package ui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"wb/internal/i18n"
	"wb/internal/term"
)

func plainEnv() *Env {
	return &Env{Theme: term.New(term.Options{Plain: true}), Words: i18n.New(i18n.English)}
}

func TestSelectionSkipsHeadingsAndFollowsItsKey(t *testing.T) {
	var list List
	list.SetRows([]string{"", "a", "a", "", "b", "c"})
	list.Move(tea.KeyPressMsg{Code: tea.KeyDown})
	if list.Key() != "b" {
		t.Fatalf("after down the selection is %q, want b", list.Key())
	}
	list.SetRows([]string{"", "new", "a", "a", "", "b", "c"})
	if from, to := list.Window(2); list.Key() != "b" || from != 4 || to != 6 {
		t.Errorf("selection %q in rows %d to %d, want b under its heading, 4 to 6", list.Key(), from, to)
	}
	list.SetRows([]string{"", "a", ""})
	if list.Key() != "a" {
		t.Errorf("after its row went the selection is %q, want a", list.Key())
	}
}

func TestInputLosesNothingOfAPaste(t *testing.T) {
	input := NewInput(plainEnv(), true)
	input.View(20, 3, "", true)
	input.Update(tea.PasteMsg{Content: "all:\r\n\tgo build\r" + strings.Repeat("line\r", 200) + "你好"})
	if got, want := input.Value(), "all:\n\tgo build\n"+strings.Repeat("line\n", 200)+"你好"; got != want {
		t.Errorf("value = %q, want %q", got, want)
	}
	if frame := input.View(20, 3, "", true); len(frame.Lines) != 3 || frame.Cursor.X != 4 || !strings.HasPrefix(frame.Lines[frame.Cursor.Y], "你好") {
		t.Errorf("lines %q with the cursor at %v, want three, and the cursor after 你好", frame.Lines, frame.Cursor.Position)
	}
	before := input.Value()
	refusal := input.Update(tea.PasteMsg{Content: strings.Repeat("x\n", maxInputLines)})
	if refusal == nil || input.Value() != before {
		t.Error("a paste past the limit was cut, want it refused")
	}
}

func TestAnUntouchedFieldKeepsItsExactValue(t *testing.T) {
	const odd = "a\x1b[0m\rb\u202e"
	input := NewInput(plainEnv(), true)
	input.SetValue(odd)
	if shown := strings.Join(input.View(40, 3, "", true).Lines, ""); input.Value() != odd || !strings.Contains(shown, `a\x1b[0m`) {
		t.Errorf("value %q shown as %q, want %q with visible escapes", input.Value(), shown, odd)
	}
}

func TestATallFormKeepsTheCaretInView(t *testing.T) {
	form := &Form{Title: "Tall"}
	for name := range strings.FieldsSeq("a b c d e f g h i j k l") {
		form.Fields = append(form.Fields, Field{Name: name, Label: name, Value: "1\n2\nend-" + name, Multiline: true})
	}
	form.Start(plainEnv(), nil)
	for _, field := range form.Fields {
		frame := form.View(60, 10)
		if len(frame.Lines) > 10 || !strings.Contains(frame.Lines[frame.Cursor.Y], "end-"+field.Name) {
			t.Fatalf("the cursor is on line %d, want it at the end of field %s:\n%s", frame.Cursor.Y, field.Name, strings.Join(frame.Lines, "\n"))
		}
		form.Update(tea.KeyPressMsg{Code: tea.KeyTab})
	}
}
