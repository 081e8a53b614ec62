package main

import (
	"bufio"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// A terminal that closes hangs up more than once: through its shell, and through the kernel.
func TestTheDemoIsDeletedWhenItsTerminalCloses(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Setenv("TMPDIR", m.Home)
	demo := m.command("demo", "--serve")
	stdout, err := demo.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := demo.Start(); err != nil {
		t.Fatal(err)
	}
	dir, err := bufio.NewReader(stdout).ReadString('\n')

	go func() {
		for running := true; running; {
			running = demo.Process.Signal(syscall.SIGHUP) == nil
		}
	}()
	_ = demo.Wait() // A hang-up may end it once it has tidied up.

	if err != nil || !strings.HasPrefix(dir, m.Home) {
		t.Fatalf("the demo printed %q, %v; want its home", dir, err)
	}
	absent(t, filepath.Dir(dir))
}
