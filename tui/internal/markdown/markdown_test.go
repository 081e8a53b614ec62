package markdown

import (
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"wb/internal/term"
)

const sample = "# Plan\n\nUse `wb task` and **see** [the docs](https://example.com/d).\n\n" +
	"1. 先写解析器，然后再补上所有的测试用例和文档\n   - [x] nested\n2. Vec<T> \\* &amp;\n\n> quoted\n\n" +
	"```go\nif ok {\n\treturn aVeryLongName(first, second)\n}\n```\n\n| Task | n |\n|---|--:|\n| 评测 | 12 |\n"

func TestPicture(t *testing.T) {
	const want = `Plan

Use wb task and see the docs
(https://example.com/d).

1. 先写解析器，然后再补上所有的
   测试用例和文档
   • [x] nested
2. Vec<T> * &

┃ quoted

│ if ok {
│     return
┆ aVeryLongName(first, second)
│ }

Task   n
────────
评测  12`
	if got := strings.Join(Render(term.New(term.Options{Plain: true}), sample, 32), "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTablesAndStrikethrough(t *testing.T) {
	for source, want := range map[string]string{
		"Results:\na | b\n--|--\n`x\\|y` | **1** | 2": "Results:\n\na    b\n──────────\nx|y  1 | 2",
		"- | a | b |\n  |---|---|\n  | 1 | 2 |":       "• a  b\n  ────\n  1  2",
		"a | b\n--|":                                  "a | b\n--|",
		"~~old~~ in ~/a or ~/b":                       "old in ~/a or ~/b",
	} {
		if got := strings.Join(Render(term.New(term.Options{Plain: true}), source, 32), "\n"); got != want {
			t.Errorf("%q is drawn as\n%s\nwant\n%s", source, got, want)
		}
	}
}

func TestAnyTextCutAnywhereFitsAndIsHarmless(t *testing.T) {
	theme := term.New(term.Options{Plain: true})
	pieces := []string{sample, "&#27;[2J", "&#x202e;", "\x1b]0;x\a", "\n", "> ", "- ", "```", "<div>", "|a|b|c|d|e|f|g|\n|-|-|-|-|-|-|-|\n", "[a](\x1b)", "你好"}
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		source = source[:rapid.IntRange(0, len(source)).Draw(t, "cut")]
		width := rapid.IntRange(10, 60).Draw(t, "width")
		for _, line := range Render(theme, source, width) {
			if term.Width(line) > width || strings.ContainsFunc(line, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
				t.Fatalf("line %q at width %d", line, width)
			}
		}
	})
}

func BenchmarkRender10KB(b *testing.B) {
	theme, source := term.New(term.Options{}), strings.Repeat(sample+"\n", 10_000/len(sample))
	for b.Loop() {
		Render(theme, source, 100)
	}
}
