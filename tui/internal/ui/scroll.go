package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"wb/internal/term"
)

// Scroll is a position in text that has no selection. The zero value is at the top.
type Scroll struct{ top, height int }

// Move scrolls by a key or the wheel.
func (s *Scroll) Move(msg tea.Msg) { s.top = max(s.top+Movement(msg, s.height), 0) }

// Top is the first line in view.
func (s *Scroll) Top() int { return s.top }

// GoTo puts a line at the top, or as near to it as the text allows.
func (s *Scroll) GoTo(line int) { s.top = line }

// Window gives the lines to draw in height lines.
func (s *Scroll) Window(lines []string, height int) []string {
	s.height = max(height, 0)
	s.top = max(min(s.top, len(lines)-s.height), 0)
	return lines[s.top:min(s.top+s.height, len(lines))]
}

// Paged gives the lines in view. If some are not, the last says so, and that key shows them.
func (e *Env) Paged(scroll *Scroll, lines []string, key string, width, height int) []string {
	if len(lines) <= height {
		return scroll.Window(lines, height)
	}
	shown, foot := slices.Clone(scroll.Window(lines, height-1)), e.Muted.Render(e.T("tasks.detail.end"))
	if below := len(lines) - scroll.top - len(shown); below > 0 {
		foot = e.Hint(key, e.N("tasks.detail.more", below))
	}
	return append(shown, term.PadLeft(foot, width))
}
