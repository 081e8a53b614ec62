package process

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func TestEndKillsAHungProgramAndItsCommandsInOtherGroups(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, "lifeline"), 0o600); err != nil {
		t.Fatal(err)
	}
	// With job control, bash gives the background command a group of its own.
	script := "set -m; exec 3>lifeline; sleep 600 & echo started; wait"
	p, err := Start([]string{"/usr/bin/env", "bash", "-c", script}, dir, []string{"PATH=" + os.Getenv("PATH")})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.End)
	lifeline, err := os.Open(filepath.Join(dir, "lifeline"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := bufio.NewReader(p.Stdout).ReadString('\n'); err != nil {
		t.Fatal(err)
	}

	p.End()

	released := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, lifeline)
		close(released)
	}()
	select {
	case <-released:
	case <-time.After(time.Minute):
		t.Error("the command outlived End")
	}
}
