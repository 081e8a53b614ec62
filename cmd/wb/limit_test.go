package main

import (
	"os"
	"strings"
	"testing"

	"wb/core"
)

// endless is input that never ends, and counts what was taken of it.
type endless struct{ taken int }

func (e *endless) Read(into []byte) (int, error) {
	for i := range into {
		into[i] = 'x'
	}
	e.taken += len(into)
	return len(into), nil
}

func TestEndlessInputIsRefusedAtItsLimit(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	m.claimAs("ann")
	// The pipe holds some more than wb has read.
	const slack = 1 << 20
	for _, c := range []struct {
		command, says string
		limit         int
	}{
		{"task add A --body -", "1 MiB", core.MaxTextBytes},
		{"task report 1 --summary - --as ann", "1 MiB", core.MaxTextBytes},
		{"send ann -", "1 MiB", core.MaxTextBytes},
		{"decision add --file -", "16 MiB", core.MaxRequestBytes},
		{"apply -", "16 MiB", core.MaxRequestBytes},
	} {
		input, cmd := &endless{}, m.command(strings.Fields(c.command)...)
		cmd.Stdin = input
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), c.says) || input.taken > c.limit+slack {
			t.Errorf("wb %s took %d bytes and ended with %v: %.200s; want exit status 2 and %q", c.command, input.taken, cmd.ProcessState, out, c.says)
		}
	}

	// A file with a hole takes no room. Were it read whole, wb would run out of memory or find it is not JSON.
	huge := m.save("huge", "")
	if err := os.Truncate(huge, 1<<40); err != nil {
		t.Fatal(err)
	}
	m.refuses(2, "1 GiB", "import", huge)
	m.refuses(2, "64 MiB", "send", "ann", "See this", "--attach", huge)
	m.refuses(2, "64 deep", "decision", "add", "--file", m.save("card.yaml", "title: "+strings.Repeat("[", 100_000)))
	m.wantHistory("T-1", "added by owner", "claimed by ann")
	m.wantOutbox()
}
