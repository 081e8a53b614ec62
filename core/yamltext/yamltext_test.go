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
		if DeeperThan(MaxDepth, text) {
			t.Errorf("brackets after %q count as nesting", start)
		}
		if !DeeperThan(MaxDepth, text+"b: "+brackets[:MaxDepth+1]) {
			t.Errorf("nesting that follows a long text after %q is missed", start)
		}
	}
}
