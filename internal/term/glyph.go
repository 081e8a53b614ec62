package term

import "strings"

// Glyph chooses between a character and its 7-bit stand-in.
func (t *Theme) Glyph(unicode, ascii string) string {
	if t.ASCII {
		return ascii
	}
	return unicode
}

// Punctuation gives a phrase of wb's own with 7-bit punctuation, if the theme is ASCII.
func (t *Theme) Punctuation(phrase string) string {
	if !t.ASCII {
		return phrase
	}
	return strings.NewReplacer("…", "...", "·", "-", "→", "->", "←", "<-", "↑", "^", "↓", "v").Replace(phrase)
}

// Join sets a dot between the parts that are not empty.
func (t *Theme) Join(parts ...string) string {
	line := ""
	for _, part := range parts {
		if line != "" && part != "" {
			line += t.Faint.Render(t.Glyph(" · ", " - "))
		}
		line += part
	}
	return line
}

// Rule is a faint horizontal line.
func (t *Theme) Rule(width int) string {
	return t.Faint.Render(strings.Repeat(t.Glyph("─", "-"), max(width, 0)))
}

// Meter draws a share, from 0 to 1, as a bar. Any share above 0 shows.
func (t *Theme) Meter(share float64, style Style, width int) string {
	filled := min(max(int(share*float64(width)), 0), width)
	if share > 0 {
		filled = max(filled, 1)
	}
	return style.Render(strings.Repeat(t.Glyph("━", "#"), filled)) + t.Faint.Render(strings.Repeat(t.Glyph("─", "."), max(width-filled, 0)))
}
