package term

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"
)

func TestWidthAgreesWithTheRenderer(t *testing.T) {
	t.Parallel()
	piece := rapid.OneOf(
		rapid.SampledFrom([]string{"a", "1", " ", "─", "·", "…", "✓", "☝", "评", "\x1b[1;38;5;9m", "\x1b[m", "\x1b[2J", "\x1b[", "\t", "\u0301", "\ufe0f", "\u200d", "\U0001f3fd"}),
		rapid.Map(rapid.Int32Range(0x2000, 0x2800), func(r int32) string { return string(r) }),
	)
	rapid.Check(t, func(t *rapid.T) {
		line := strings.Join(rapid.SliceOfN(piece, 0, 6).Draw(t, "pieces"), "")
		if got, want := Width(line), ansi.StringWidth(line); got != want {
			t.Fatalf("Width(%q) = %d, want %d", line, got, want)
		}
	})
}
