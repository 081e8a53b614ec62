package term

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"
)

func TestControlCharactersBecomeVisible(t *testing.T) {
	const hostile = "a\x1b[2J\r\n\tb\u202e\u009b\xff\r你"
	if got, want := Text(hostile), `a\x1b[2J`+"\n"+`    b\u202e\u009b\xff\x0d你`; got != want {
		t.Errorf("Text = %q, want %q", got, want)
	}
	rapid.Check(t, func(t *rapid.T) {
		line := Line(string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")) + rapid.String().Draw(t, "text"))
		if !utf8.ValidString(line) || strings.ContainsFunc(line, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
			t.Fatalf("Line left %q", line)
		}
	})
}

func TestFitAndWrapRespectWidthAndLoseNothing(t *testing.T) {
	theme := New(Options{})
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("ab  你好，（."))).Draw(t, "text")
		width := rapid.IntRange(2, 20).Draw(t, "width")
		if got := Width(theme.Fit(theme.Bad.Render(text), width)); got != width {
			t.Fatalf("Fit is %d wide, want %d", got, width)
		}
		lines := Wrap(theme.Bad.Render(text), width)
		if slices.ContainsFunc(lines, func(line string) bool { return Width(line) > width }) {
			t.Fatalf("Wrap = %q, wider than %d", lines, width)
		}
		if got := ansi.Strip(strings.Join(lines, "")); strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Fatalf("Wrap = %q, want all of %q", lines, text)
		}
	})
}

func TestWrapBreaksWhereAReaderWould(t *testing.T) {
	bold := New(Options{}).Bold.Render
	for text, want := range map[string][]string{
		"one two three\n\nx":  {"one two", "three", "", "x"},
		"ab 你好世界":             {"ab 你好", "世界"},
		"你好世界，再见":             {"你好世", "界，再见"},
		bold("one two three"): {bold("one two"), bold("three")},
	} {
		if got := Wrap(text, 8); !slices.Equal(got, want) {
			t.Errorf("Wrap(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestDetect(t *testing.T) {
	for _, c := range []struct {
		env  map[string]string
		want Options
	}{
		{nil, Options{}},
		{map[string]string{"LANG": "zh_CN.utf8", "COLORFGBG": "0;15"}, Options{Light: true}},
		{map[string]string{"LANG": "en_US.UTF-8", "LC_ALL": "C", "NO_COLOR": "1"}, Options{ASCII: true, NoColor: true}},
	} {
		if got := Detect(func(name string) string { return c.env[name] }); got != c.want {
			t.Errorf("Detect(%v) = %+v, want %+v", c.env, got, c.want)
		}
	}
}
