package ui

import (
	"wb/internal/i18n"
	"wb/internal/term"
)

// Sheet is a page that scrolls. It keeps its lines until Redraw or a change of look, since a text
// can run to megabytes. The zero value is ready.
type Sheet struct {
	Scroll
	lines []string
	look  Look
}

// Look is all, besides the data, that laid-out text depends on.
type Look struct {
	options  term.Options
	language i18n.Language
	width    int
}

// Look is that of text laid out now, at this width.
func (e *Env) Look(width int) Look { return Look{e.Options, e.Words.Language(), width} }

// Redraw has the page laid out again when it is next shown.
func (s *Sheet) Redraw() { s.look = Look{} }

// View draws the part in view. If there is more, it says that key shows it.
func (s *Sheet) View(e *Env, key string, width, height int, layOut func(*Page)) Frame {
	if now := e.Look(width); s.look != now {
		p := &Page{Env: e, Width: width}
		layOut(p)
		s.lines, s.look = p.Lines, now
	}
	return Frame{Lines: e.Paged(&s.Scroll, s.lines, key, width, height)}
}
