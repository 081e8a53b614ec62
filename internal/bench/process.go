package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/creack/pty"
)

// timed runs a program from its start to its exit, with its output thrown away.
func (w *workbench) timed(program string, args ...string) func() (time.Duration, error) {
	return func() (time.Duration, error) {
		cmd := w.command(program, args...)
		cmd.Stderr = os.Stderr
		return timeRun(cmd)
	}
}

// timedOnPty runs a program on a terminal that answers no queries, where one that asks has to wait.
func (w *workbench) timedOnPty(program string, args ...string) func() (time.Duration, error) {
	return func() (time.Duration, error) {
		screen, terminal, err := pty.Open()
		if err != nil {
			return 0, err
		}
		defer func() { _, _ = terminal.Close(), screen.Close() }()
		go func() { _, _ = io.Copy(io.Discard, screen) }()

		cmd := w.command(program, args...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = terminal, terminal, terminal
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
		return timeRun(cmd)
	}
}

func timeRun(cmd *exec.Cmd) (time.Duration, error) {
	start := time.Now()
	err := cmd.Run()
	return time.Since(start), err
}

// timedFsync appends one page to a file on the database's disk, and waits until it is there.
func (w *workbench) timedFsync() (time.Duration, error) {
	file, err := os.OpenFile(filepath.Join(w.dir, "fsync"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	page := make([]byte, 4096)
	start := time.Now()
	if _, err := file.Write(page); err != nil {
		return 0, err
	}
	err = file.Sync()
	return time.Since(start), err
}
