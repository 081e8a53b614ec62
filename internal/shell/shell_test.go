package shell

import (
	"os/exec"
	"strings"
	"testing"
)

func TestAShellReadsQuotedWordsBackAsTheyWere(t *testing.T) {
	words := []string{"plain/path", "", "two words", "it's", "$HOME", "~", "*", "a\nb", "评测", "=ls", `back\slash`}
	out, err := exec.CommandContext(t.Context(), "/bin/sh", "-c", `printf '%s|' `+Quote(words...)).Output()
	if want := strings.Join(words, "|") + "|"; err != nil || string(out) != want {
		t.Errorf("the shell read %q, %v; want %q", out, err, want)
	}
}
