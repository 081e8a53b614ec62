package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

const (
	screenColumns, screenRows = 120, 40
	// patience is how long a screen may take before the run gives up on it.
	patience = 20 * time.Second
)

// terminal is a program on a pseudo-terminal. Output is stamped as it is read and emulated later,
// so that the emulator's own time is in no figure.
type terminal struct {
	cmd      *exec.Cmd
	master   *os.File
	emulator *vt.Emulator
	output   chan stampedOutput
	started  time.Time
}

type stampedOutput struct {
	bytes []byte
	at    time.Time
}

func openTerminal(cmd *exec.Cmd) (t *terminal, err error) {
	t = &terminal{cmd: cmd, emulator: vt.NewEmulator(screenColumns, screenRows), output: make(chan stampedOutput, 1024), started: time.Now()}
	if t.master, err = pty.StartWithSize(cmd, &pty.Winsize{Cols: screenColumns, Rows: screenRows}); err != nil {
		return nil, err
	}
	go func() { _, _ = io.Copy(t.master, t.emulator) }()
	go func() {
		defer close(t.output)
		for {
			buffer := make([]byte, 4096)
			n, err := t.master.Read(buffer)
			if err != nil {
				return
			}
			t.output <- stampedOutput{buffer[:n], time.Now()}
		}
	}()
	return t, nil
}

// waitFor gives the time at which the screen came to show all the texts.
func (t *terminal) waitFor(ctx context.Context, texts ...string) (at time.Time, err error) {
	for _, text := range texts {
		for !strings.Contains(t.emulator.String(), text) {
			if at, err = t.next(ctx, patience); err != nil || at.IsZero() {
				return at, fmt.Errorf("the screen did not come to show %q (%v):\n%s", text, err, t.emulator.String()) //nolint:errorlint // There may be none.
			}
		}
	}
	return at, nil
}

// next emulates the next output and gives its time, or zero if there is none within wait.
func (t *terminal) next(ctx context.Context, wait time.Duration) (time.Time, error) {
	select {
	case out, open := <-t.output:
		if !open {
			return time.Time{}, fmt.Errorf("the program ended, showing:\n%s", t.emulator.String())
		}
		_, err := t.emulator.Write(out.bytes)
		return out.at, err
	case <-time.After(wait):
		return time.Time{}, nil
	case <-ctx.Done():
		return time.Time{}, context.Cause(ctx)
	}
}

// settle gives the time of the last output before a silence, or zero if there was none.
func (t *terminal) settle(ctx context.Context, silence time.Duration) (last time.Time, err error) {
	for {
		at, err := t.next(ctx, silence)
		if at.IsZero() || err != nil {
			return last, err
		}
		last = at
	}
}

// press gives how long a key took to its first frame, and to its last before a silence.
func (t *terminal) press(ctx context.Context, key string, silence time.Duration) (first, last time.Duration, err error) {
	pressed := time.Now()
	if _, err := t.master.WriteString(key); err != nil {
		return 0, 0, err
	}
	began, err := t.next(ctx, patience)
	if err != nil {
		return 0, 0, err
	}
	if began.IsZero() {
		return 0, 0, fmt.Errorf("the key %q changed nothing on:\n%s", key, t.emulator.String())
	}
	ended, err := t.settle(ctx, silence)
	return began.Sub(pressed), max(began.Sub(pressed), ended.Sub(pressed)), err
}

func (t *terminal) close() {
	_, _, _ = t.cmd.Process.Kill(), t.cmd.Wait(), t.master.Close()
	if answers, ok := t.emulator.InputPipe().(io.Closer); ok {
		_ = answers.Close()
	}
}
