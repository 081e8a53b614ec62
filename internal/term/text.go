// Package term is what the TUI and the command line share about terminals: colours, glyphs, the
// width of text, and making anyone's text harmless. It never talks to the terminal.
package term

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Text makes anyone's text harmless and keeps its lines. A tab becomes four spaces. A control
// character, a bidirectional override or a byte that is not UTF-8 becomes a visible escape.
func Text(text string) string { return harmless(text, "\n", "    ") }

// Line is like Text, but puts everything on one line.
func Line(text string) string { return harmless(text, " ", " ") }

func harmless(text, newline, tab string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r == utf8.RuneError || unsafe(r) }) {
		return text
	}
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case strings.HasPrefix(text, "\r\n"):
		case r == '\n':
			out.WriteString(newline)
		case r == '\t':
			out.WriteString(tab)
		case size == 1 && (r == utf8.RuneError || unsafe(r)):
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case unsafe(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

func unsafe(r rune) bool {
	return unicode.IsControl(r) || r >= 0x061c && (r == '\u2028' || r == '\u2029' || unicode.Is(unicode.Bidi_Control, r))
}

// Pad adds spaces after a line until it has width columns.
func Pad(line string, width int) string {
	return line + strings.Repeat(" ", max(width-Width(line), 0))
}

// PadLeft adds spaces before a line until it has width columns.
func PadLeft(line string, width int) string {
	return strings.Repeat(" ", max(width-Width(line), 0)) + line
}

// Truncate cuts a line to at most width columns, and marks the cut.
func (t *Theme) Truncate(line string, width int) string {
	if Width(line) <= width {
		return line
	}
	mark := t.Glyph("…", "..")
	if width <= len("..") {
		mark = ""
	}
	return ansi.Truncate(line, max(width, 0), mark)
}

// Fit truncates or pads a line to exactly width columns.
func (t *Theme) Fit(line string, width int) string {
	if spare := width - Width(line); spare >= 0 {
		return line + strings.Repeat(" ", spare)
	}
	return Pad(t.Truncate(line, width), width)
}

// Spread sets left and right at the two ends of width columns. Left is cut first.
func (t *Theme) Spread(left, right string, width int) string {
	if right == "" {
		return t.Fit(left, width)
	}
	right = t.Truncate(right, width-1)
	return t.Fit(left, width-Width(right)-1) + " " + right
}

// Size writes a count of bytes in binary units.
func Size(bytes float64) string {
	units := []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	for ; bytes >= 1024 && len(units) > 1; units = units[1:] {
		bytes /= 1024
	}
	if bytes >= 100 || units[0] == "B" {
		return fmt.Sprintf("%.0f %s", bytes, units[0])
	}
	return fmt.Sprintf("%.1f %s", bytes, units[0])
}
