package yamltext

import (
	"strings"
	"testing"
)

func TestOnlyBracketsOutsideTextNestHoweverLongTheText(t *testing.T) {
	t.Parallel()
	brackets := strings.Repeat("[", 40<<10)
	for start, end := range map[string]string{`a: "`: `"`, "a: '": "'", "a: |\n  ": "", "a: b # ": ""} {
		text := start + brackets + end + "\n"
		if CheckLimits(text) != nil {
			t.Errorf("brackets after %q count as nesting", start)
		}
		if CheckLimits(text+"b: "+brackets[:maxDepth+1]) == nil {
			t.Errorf("nesting that follows a long text after %q is missed", start)
		}
	}
}

func TestEntriesCountAlikeInEveryStyle(t *testing.T) {
	t.Parallel()
	// Each has five entries. Its texts hold what would start one elsewhere.
	for _, five := range []string{
		"a:\n  - x, y\n  - b: []\n    c: '- d: [e, f]' # g: h\n",
		`{"a": ["x, y", {"b": [], "c": "- d: [e, f]"}]}` + "\n",
	} {
		full := five + "---\n[" + strings.Repeat("x,", maxEntries-5)
		if err := CheckLimits(full + "]"); err != nil {
			t.Errorf("at the limit with %q: %v", five, err)
		}
		if err := CheckLimits(full + "x]"); err == nil || !strings.Contains(err.Error(), "250,000") {
			t.Errorf("past the limit with %q: %v, want a refusal that names it", five, err)
		}
	}
}
