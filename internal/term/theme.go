package term

import (
	"image/color"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// Options say what a terminal can show. The zero value is a dark terminal with colour and UTF-8.
type Options struct {
	Light bool
	// NoColor keeps bold and underline.
	NoColor bool
	// Plain is for output that is not a terminal: no escape sequence at all.
	Plain bool
	// ASCII draws with 7-bit characters.
	ASCII bool
}

// Detect reads options from the environment. Only COLORFGBG can tell of a light background here;
// the TUI asks the terminal as well.
func Detect(getenv func(string) string) Options {
	colours := getenv("COLORFGBG")
	background, _ := strconv.Atoi(colours[strings.LastIndex(colours, ";")+1:])
	options := Options{Light: background == 7 || background > 8, NoColor: getenv("NO_COLOR") != "", Plain: getenv("TERM") == "dumb"}
	// No locale at all is usual in containers and over ssh, whose terminals do show UTF-8.
	for _, name := range []string{"LC_ALL", "LC_CTYPE", "LANG"} {
		if locale := strings.ToLower(getenv(name)); locale != "" {
			options.ASCII = !strings.Contains(locale, "utf-8") && !strings.Contains(locale, "utf8")
			break
		}
	}
	return options
}

// Style is a look for text. The zero value changes nothing. It costs far less than a
// lipgloss.Style, which matters when each cell of a graph has its own.
type Style struct{ open string }

// Render styles one line, which may itself hold styled parts.
func (s Style) Render(line string) string {
	if s.open == "" || line == "" {
		return line
	}
	return s.open + strings.ReplaceAll(line, ansi.ResetStyle, ansi.ResetStyle+s.open) + ansi.ResetStyle
}

// With combines two styles; where they differ, other wins.
func (s Style) With(other Style) Style { return Style{s.open + other.open} }

// Theme is the palette and glyphs for one terminal.
type Theme struct {
	Options
	Bold, Italic, Underline, Strike Style
	// Muted is for secondary text, and Faint for rules and what is dimmed.
	Muted, Faint Style
	// Accent marks focus, keys and ids.
	Accent Style
	// Good is accepted or healthy, Active is under way, Warn wants a look, and Bad is broken.
	Good, Active, Warn, Bad Style
	// Upstream and Downstream light what the selected task needs, and what needs it.
	Upstream, Downstream Style
	Code                 Style
	// Selected is the background of the selected row. Without colour it is bold.
	Selected Style
}

// New makes a theme.
func New(options Options) *Theme {
	t := &Theme{Options: options}
	if options.Plain {
		return t
	}
	style := func(s ansi.Style) Style { return Style{s.String()} }
	t.Bold, t.Italic = style(ansi.Style{}.Bold()), style(ansi.Style{}.Italic(true))
	t.Underline, t.Strike = style(ansi.Style{}.Underline(true)), style(ansi.Style{}.Strikethrough(true))
	if options.NoColor {
		t.Selected, t.Faint = t.Bold, style(ansi.Style{}.Faint())
		return t
	}
	// The 256-colour cube looks the same everywhere, and needs no probing for true colour.
	pick := func(onLight, onDark uint8) color.Color {
		return lipgloss.LightDark(!options.Light)(ansi.IndexedColor(onLight), ansi.IndexedColor(onDark))
	}
	ink := func(onLight, onDark uint8) Style { return style(ansi.Style{}.ForegroundColor(pick(onLight, onDark))) }
	t.Muted, t.Faint, t.Accent = ink(242, 246), ink(249, 240), ink(26, 111)
	t.Good, t.Active, t.Warn, t.Bad = ink(28, 114), ink(30, 80), ink(130, 179), ink(160, 210)
	t.Upstream, t.Downstream, t.Code = ink(91, 177), ink(166, 215), ink(90, 182)
	t.Selected = style(ansi.Style{}.BackgroundColor(pick(254, 236)))
	return t
}
