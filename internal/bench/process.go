package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/creack/pty"
	"github.com/shirou/gopsutil/v4/process"
)

// timed runs a program from its start to its exit, with its output thrown away.
func (w *workbench) timed(program string, args ...string) func() (time.Duration, error) {
	return func() (time.Duration, error) {
		cmd := w.command(program, args...)
		cmd.Stderr = os.Stderr
		return timeOf(cmd.Run)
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
		return timeOf(cmd.Run)
	}
}

// output runs a command that must succeed.
func output(cmd *exec.Cmd) (string, error) {
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args, " "), err, &complaint)
	}
	return string(out), nil
}

// cpuTime is what a running process has used so far, in steps of 10 ms.
func cpuTime(p *process.Process) (time.Duration, error) {
	used, err := p.Times()
	if err != nil {
		return 0, err
	}
	return time.Duration((used.User + used.System) * float64(time.Second)), nil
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
