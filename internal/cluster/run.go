package cluster

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"wb/core"
)

const largestOutput = 32 << 20

// program is one run of a fixed command.
type program struct {
	argv []string
	// env is nil for the server's own.
	env   []string
	stdin string
}

// output is what a program printed, as valid UTF-8.
type output struct {
	stdout, stderr string
	exit           int
}

// run gives an error only if the program did not start or did not end in time. What it had
// printed by then is given all the same.
func (p program) run(ctx context.Context) (output, error) {
	cmd := exec.CommandContext(ctx, p.argv[0], p.argv[1:]...)
	stdout, stderr := &bounded{}, &bounded{}
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = p.env, strings.NewReader(p.stdin), stdout, stderr
	// Its own session keeps it from any terminal, and lets its children be ended with it.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	// A shared ssh connection keeps the pipes open after ssh itself has ended.
	cmd.WaitDelay = 500 * time.Millisecond
	started := time.Now()
	err := cmd.Run()
	out := output{stdout: stdout.text(), stderr: strings.TrimSpace(stderr.text()), exit: cmd.ProcessState.ExitCode()}
	switch {
	case ctx.Err() != nil:
		return out, timedOut(time.Since(started).Round(time.Second))
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, fs.ErrNotExist):
		return out, fault{core.SourceToolMissing, p.argv[0] + " is not installed, or not on the server's PATH"}
	case cmd.ProcessState == nil:
		return out, err
	case stdout.overflowed:
		return out, fault{core.SourceFailed, p.argv[0] + " printed more than 32 MiB"}
	}
	return out, nil
}

// complaint is the last thing that a failed program said.
func (o output) complaint() string {
	text := cmp.Or(o.stderr, strings.TrimSpace(o.stdout), "it failed and said nothing")
	text = strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:])
	return strings.ToValidUTF8(text[:min(len(text), 300)], "")
}

type bounded struct {
	kept       bytes.Buffer
	overflowed bool
}

func (b *bounded) Write(p []byte) (int, error) {
	if b.overflowed = b.overflowed || b.kept.Len()+len(p) > largestOutput; b.overflowed {
		return 0, errors.New("too much output")
	}
	return b.kept.Write(p)
}

func (b *bounded) text() string { return strings.ToValidUTF8(b.kept.String(), "\uFFFD") }
