package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"wb/core"
	"wb/internal/term"
)

// View draws the form as a box of this width, and at most this height.
func (f *Form) View(width, height int) Frame {
	e, inner := f.env, width-4
	var note, foot []string
	if err := f.writer.Err; err != nil {
		foot = append([]string{""}, term.Wrap(e.Failure().Label(term.Line(err.Error())), inner)...)
		foot = foot[:min(len(foot), 5)]
		if f.Topic != "" && core.CodeOf(err) == core.Conflict {
			foot = append(foot, term.Wrap(e.Muted.Render(e.T("form.kept")), inner)...)
		}
	}
	if f.Note != "" {
		lines, room := term.Wrap(f.Note, inner), height-4-len(foot)
		if len(f.Fields) > 0 {
			room = height / 3
		}
		note = slices.Clip(e.Paged(&f.note, lines, "pgdown", inner, max(room, 3)))
		if f.unread = f.unread && f.note.top+f.note.height < len(lines); len(f.Fields) > 0 {
			note = append(note, "")
		}
	}
	foot = append(foot, "", f.hints())

	fields, owners := f.fields(inner, max(height-2-len(note)-len(foot), 1))
	inside := Frame{Lines: note}
	inside.Append(fields, "", "")
	inside.Add(foot...)
	f.fieldAt = append(slices.Repeat([]int{-1}, 1+len(note)), owners...)
	return e.Box(f.Title, inside, e.Accent, width)
}

// fields draws the fields that fit around the focus, and says which is on each line.
func (f *Form) fields(width, height int) (frame Frame, owners []int) {
	e, labelWidth, focusEnd := f.env, 0, 0
	for _, field := range f.Fields {
		labelWidth = max(labelWidth, term.Width(field.Label)+2)
	}
	for i, field := range f.Fields {
		label, room := "  "+e.Muted.Render(term.Pad(field.Label, labelWidth)), width-labelWidth-2
		if i == f.focus {
			label = e.Accent.With(e.Bold).Render(e.Glyph("› ", "> ") + term.Pad(field.Label, labelWidth))
		}
		if field.Heading != "" {
			if i > 0 {
				frame.Add("")
			}
			for _, line := range term.Wrap(field.Heading, width) {
				frame.Add(e.Bold.Render(line))
			}
			owners = append(owners, slices.Repeat([]int{-1}, len(frame.Lines)-len(owners))...)
		}
		var value Frame
		if input := f.inputs[i]; input != nil {
			value = input.View(room, min(max(height-len(f.Fields)+1, 3), 8, height), field.Hint, i == f.focus)
		} else {
			value.Add(f.choices(i, room)...)
		}
		frame.Append(value, label, strings.Repeat(" ", labelWidth+2))
		if owners = append(owners, slices.Repeat([]int{i}, len(value.Lines))...); i == f.focus {
			if focusEnd = len(owners); field.Stacked {
				focusEnd = min(focusEnd, focusEnd-len(value.Lines)+f.chosen[i]+max(height/2, 1))
			}
		}
	}
	top := max(min(focusEnd+1, len(owners))-height, 0)
	if frame.Cursor != nil {
		top = min(top, frame.Cursor.Y)
		frame.Cursor.Y -= top
	}
	end := min(top+height, len(owners))
	frame.Lines = frame.Lines[top:end]
	return frame, owners[top:end]
}

// choices draws all options of a field if they fit, and otherwise the chosen one.
func (f *Form) choices(field, width int) []string {
	e, options, chosen := f.env, f.Fields[field].Choices, f.chosen[field]
	label := func(c Choice) string { return term.Line(cmp.Or(c.Label, c.Value, e.T("word.none"))) }
	parts := make([]string, len(options))
	for i, option := range options {
		parts[i] = e.Muted.Render(e.Glyph("○ ", "( ) ") + label(option))
	}
	parts[chosen] = e.Accent.Render(e.Glyph("● ", "(*) ")) + label(options[chosen])
	if f.Fields[field].Stacked {
		return parts
	}
	if line := strings.Join(parts, "  "); term.Width(line) <= width {
		return []string{line}
	}
	return []string{e.Accent.Render(e.Glyph("‹ ", "< ")) + label(options[chosen]) + e.Accent.Render(e.Glyph(" ›", " >")) +
		e.Muted.Render(fmt.Sprintf("  %d/%d", chosen+1, len(options)))}
}

func (f *Form) hints() string {
	e := f.env
	if f.writer.Busy {
		return e.Muted.Render(e.T("form.busy"))
	}
	hints := []string{e.Hint("enter", cmp.Or(f.Verb, e.T("form.save")))}
	switch {
	case f.Submit == nil && f.Apply == nil:
		hints = nil
	case f.unread:
		hints[0] = e.Hint("enter", e.T("form.read_on"))
	case f.nextStep() > 0:
		hints[0] = e.Hint("enter", e.T("form.next_step"))
	}
	if len(f.Fields) > 1 {
		hints = append(hints, e.Hint("tab", e.T("form.next")))
	}
	switch {
	case len(f.Fields) == 0:
	case f.Fields[f.focus].Multiline:
		hints = append(hints, e.Hint("ctrl+j", e.T("input.newline")))
	case f.Fields[f.focus].Stacked:
		hints = append(hints, e.Hint("↑/↓", e.T("form.choose")))
	case f.inputs[f.focus] == nil:
		hints = append(hints, e.Hint("←/→", e.T("form.choose")))
	}
	return strings.Join(append(hints, e.Hint("esc", e.T("shell.close"))), "  ")
}
