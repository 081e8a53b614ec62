package ui

import (
	"strings"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"wb/core"
	"wb/internal/term"
)

const (
	// tabMark stands for a tab while text is edited, since the text area would turn it into spaces.
	tabMark = "⇥"
	// maxInputLines is where the text area would silently cut a paste.
	maxInputLines = 10000
)

// Input is text being typed, with the terminal's own cursor at the caret, where an input method
// opens its window. Enter is left to its owner; alt+enter, shift+enter and ctrl+j break a line.
type Input struct {
	env       *Env
	area      textarea.Model
	multiline bool
	// given is what SetValue got, and shown its harmless form.
	given, shown string
}

// NewInput makes an empty input.
func NewInput(env *Env, multiline bool) *Input {
	area := textarea.New()
	area.Prompt, area.ShowLineNumbers = "", false
	area.MaxWidth, area.MaxHeight, area.MaxContentHeight = 0, 0, 0
	area.DynamicHeight, area.MinHeight = true, 1
	area.SetVirtualCursor(false)
	area.SetStyles(textarea.Styles{
		Focused: textarea.StyleState{Selection: lipgloss.NewStyle().Reverse(true)},
		Cursor:  textarea.CursorStyle{Shape: tea.CursorBar, Blink: true},
	})
	area.KeyMap.InsertNewline.SetEnabled(false)
	area.KeyMap.Paste.SetEnabled(false)
	area.KeyMap.CopySelection.SetEnabled(false)
	area.Focus()
	return &Input{env: env, area: area, multiline: multiline}
}

// Value is the text. If it was not edited, it is exactly what SetValue got.
func (in *Input) Value() string {
	if text := in.area.Value(); text != in.shown {
		return strings.ReplaceAll(text, tabMark, "\t")
	}
	return in.given
}

// SetValue replaces the text.
func (in *Input) SetValue(text string) {
	in.area.SetValue(in.editable(text))
	in.given, in.shown = text, in.area.Value()
}

func (in *Input) editable(text string) string {
	// Terminals paste line ends as carriage returns.
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if !in.multiline {
		return term.Line(text)
	}
	return term.Text(strings.ReplaceAll(text, "\t", tabMark))
}

// Update takes keys and pastes.
func (in *Input) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.PasteMsg:
		text := in.editable(msg.Content)
		if len(text) > core.MaxTextBytes || in.area.LineCount()+strings.Count(text, "\n") > maxInputLines {
			return Send(Notice{Text: in.env.T("input.too_long"), Failed: true})
		}
		in.area, _ = in.area.Update(tea.PasteMsg{Content: text})
	case tea.KeyPressMsg:
		if key := msg.String(); key == "alt+enter" || key == "shift+enter" || key == "ctrl+j" {
			if !in.multiline {
				return nil
			}
			return in.Update(tea.PasteMsg{Content: "\n"})
		}
		msg.Text = term.Line(msg.Text)
		in.area, _ = in.area.Update(msg)
	}
	return nil
}

// View draws the text in as many lines as it needs, up to maxHeight.
func (in *Input) View(width, maxHeight int, placeholder string, focused bool) Frame {
	if width, maxHeight = max(width, 4), max(maxHeight, 1); in.area.Width() != width || in.area.MaxHeight != maxHeight {
		in.area.MaxHeight = maxHeight
		in.area.SetWidth(width)
		in.area, _ = in.area.Update(nil) // Scrolls the caret back into view.
	}
	frame := Frame{Lines: strings.Split(in.area.View(), "\n")}
	if in.area.LineCount() == 1 && in.area.Length() == 0 {
		frame.Lines = []string{in.env.Muted.Render(in.env.Truncate(placeholder, width))}
	}
	if focused {
		frame.Cursor = in.area.Cursor()
	}
	return frame
}
