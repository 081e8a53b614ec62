package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"

	"wb/core"
)

// onTerminal starts cmd on a terminal that answers no query.
func (m machine) onTerminal(cmd *exec.Cmd, env ...string) *os.File {
	m.t.Helper()
	cmd.Env = append(append(cmd.Env, "TERM=xterm-256color"), env...)
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 30, Cols: 100})
	if err != nil {
		m.t.Fatal(err)
	}
	m.t.Cleanup(func() { _, _, _ = cmd.Process.Kill(), terminal.Close(), cmd.Wait() })
	return terminal
}

func TestATerminalGetsColourAndNoOtherSequence(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	m.must("task", "add", "Clear \x1b[2J ask \x1b]11;?\a and \u009b6n", "--body", "\x1b[6n")
	colour := regexp.MustCompile("\x1b\\[[0-9;]*m")

	for _, line := range []string{"--version", "task list", "task show 1", "task graph", "events", "task show 1 --json"} {
		// Reading ends in an error once the process has closed the terminal.
		shown, _ := io.ReadAll(m.onTerminal(m.command(strings.Fields(line)...)))
		if plain := colour.ReplaceAll(shown, nil); len(plain) == 0 || bytes.ContainsAny(plain, "\x1b\a\u009b") {
			t.Errorf("wb %s sent %q, want text and colour only", line, shown)
		}
		if line == "task list" && !colour.Match(shown) {
			t.Errorf("wb %s sent %q, want colour", line, shown)
		}
	}
	if shown, _ := io.ReadAll(m.onTerminal(m.command("task", "list"), "NO_COLOR=1")); bytes.Contains(shown, []byte("\x1b")) {
		t.Errorf("with NO_COLOR, wb sent %q", shown)
	}
}

func TestAnUnknownRepositoryIsOfferedANewWorkbenchOrAnother(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]string{"\n": "second", "9\n1\n": "default"} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			m := newWorkbench(t)
			project := m.Project(t, "second")
			m.Install(t, "codex", m.save("codex", "#!/bin/sh\necho codex-cli 1.0.0\n"))
			terminal := m.onTerminal(m.Command(project, "wb"))
			readUntil(t, terminal, "join default")
			if _, err := terminal.WriteString(answer); err != nil {
				t.Fatal(err)
			}
			readUntil(t, terminal, "\x1b[?1049h")

			// With a second workbench, only the project's directory can choose between them.
			m.must("init", "-w", "other", "--port", "0")
			out, err := m.Command(project, "wb", "status").Output()
			if err != nil || !strings.HasPrefix(string(out), "workbench: "+want+"\n") {
				t.Errorf("status in the repository = %q, %v; want workbench %s", out, err, want)
			}
			if bridges := object[core.Status](m, "status", "-w", want).Bridges; len(bridges) != 1 || bridges[0].Status != core.BridgeOnline {
				t.Errorf("bridges = %+v, want one online", bridges)
			}
		})
	}
}

func TestUpSaysWhenARepositoryBorrowsTheOnlyWorkbench(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	project := m.Project(t, "second")
	warns := func(dir string, args ...string) bool {
		t.Helper()
		out, err := m.Command(dir, "wb", args...).CombinedOutput()
		if err != nil {
			t.Fatalf("wb %s: %v\n%s", args, err, out)
		}
		return bytes.Contains(out, []byte("`wb init -w default` joins"))
	}

	if !warns(project, "up", "--no-bridge") {
		t.Error("up used another project's workbench, and did not say so")
	}
	if warns(m.Home, "up", "--no-bridge") || warns(project, "up", "--no-bridge", "-w", "default") {
		t.Error("up warned outside a repository, or of a workbench that was named")
	}
	if warns(project, "init", "-w", "default") || warns(project, "up", "--no-bridge") {
		t.Error("wb warned in a repository that has joined")
	}
}

func readUntil(t *testing.T, terminal io.Reader, want string) string {
	t.Helper()
	var shown []byte
	for buffer := make([]byte, 4096); !bytes.Contains(shown, []byte(want)); {
		n, err := terminal.Read(buffer)
		if shown = append(shown, buffer[:n]...); err != nil {
			t.Fatalf("the terminal showed %q and closed, want %q", shown, want)
		}
	}
	return string(shown)
}
