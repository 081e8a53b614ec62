package ui

import (
	"strings"

	"wb/internal/graphtext"
	"wb/internal/term"
)

// Row draws one line of a list in width columns, of which the first two are the selection's gutter.
func (e *Env) Row(line string, selected bool, width int) string {
	if !selected {
		return "  " + e.Fit(line, width-2)
	}
	return e.Selected.Render(e.Accent.Render(e.Glyph("▌", ">")) + " " + e.Fit(line, width-2))
}

// Heading draws a title, an aside and a rule up to width.
func (e *Env) Heading(title, aside string, width int) string {
	line := e.Bold.Render(title) + " "
	if aside != "" {
		line += e.Muted.Render(aside) + " "
	}
	return e.Truncate(line+e.Rule(width-term.Width(line)), width)
}

// Hint draws a key and what it does.
func (e *Env) Hint(key, label string) string {
	return e.Accent.Render(e.Punctuation(key)) + " " + e.Muted.Render(label)
}

// WriteHint is Hint for a key that writes, with a label of the catalogue. A viewer gets none.
func (e *Env) WriteHint(key, label string) string {
	if !e.CanWrite() {
		return ""
	}
	return e.Hint(key, e.T(label))
}

// Painter draws tasks and versions in width columns.
func (e *Env) Painter(width int) graphtext.Painter {
	return graphtext.Painter{Theme: e.Theme, Words: e.Words, Now: e.Now(), Width: width, NeedLines: 1}
}

// Empty draws a screen that has nothing to show: a title, then paragraphs on what to do next.
func (e *Env) Empty(width, height int, title string, paragraphs ...string) Frame {
	lines, widest := []string{e.Bold.Render(title)}, 0
	for _, paragraph := range paragraphs {
		if paragraph != "" {
			lines = append(append(lines, ""), term.Wrap(paragraph, min(width-4, 60))...)
		}
	}
	for _, line := range lines {
		widest = max(widest, term.Width(line))
	}
	frame := Frame{Lines: make([]string, max(height-len(lines), 0)*2/5)}
	margin := strings.Repeat(" ", max(width-widest, 0)/2)
	frame.Append(Frame{Lines: lines}, margin, margin)
	return frame
}

// Waiting draws a tab whose loader has brought nothing yet.
func (e *Env) Waiting(loader *Loader, width, height int) Frame {
	if loader.Err != nil {
		return e.Empty(width, height, e.T("shell.unloaded"), e.Muted.Render(term.Line(loader.Err.Error())))
	}
	return Frame{Lines: []string{"  " + e.Muted.Render(e.T("word.loading"))}}
}

// Beside sets two frames side by side, with a rule after the left one's width columns. The right
// one starts at column width+2.
func (e *Env) Beside(left, right Frame, width, height int) Frame {
	frame, rule := Frame{Cursor: left.Cursor}, e.Faint.Render(e.Glyph("│", "|"))+" "
	for y := range height {
		frame.Add(e.Fit(lineAt(left, y), width) + rule + lineAt(right, y))
	}
	if right.Cursor != nil {
		cursor := *right.Cursor
		cursor.X += width + 2
		frame.Cursor = &cursor
	}
	return frame
}

func lineAt(frame Frame, y int) string {
	if y < len(frame.Lines) {
		return frame.Lines[y]
	}
	return ""
}

// Box draws a border with a title around a frame, in width columns. The frame has width-4.
func (e *Env) Box(title string, inside Frame, border term.Style, width int) Frame {
	rule := func(n int) string { return strings.Repeat(e.Glyph("─", "-"), max(n, 0)) }
	if title != "" {
		title = " " + e.Bold.Render(e.Truncate(title, width-6)) + " "
	}
	side, padded := border.Render(e.Glyph("│", "|")), Frame{Cursor: inside.Cursor}
	for _, line := range inside.Lines {
		padded.Add(e.Fit(line, width-4) + " " + side)
	}
	box := Frame{Lines: []string{border.Render(e.Glyph("╭", "+")+rule(1)) + title + border.Render(rule(width-3-term.Width(title))+e.Glyph("╮", "+"))}}
	box.Append(padded, side+" ", side+" ")
	box.Add(border.Render(e.Glyph("╰", "+") + rule(width-2) + e.Glyph("╯", "+")))
	return box
}
