package bridge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"

	"wb/bridge/internal/awake"
	"wb/bridge/internal/process"
	"wb/core"
)

// outputBytes is how much of the end of a command's output is recorded.
const outputBytes = 8 << 10

// scrubbed keeps of an environment only what finds programs and sets the locale.
func scrubbed(env []string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !slices.Contains([]string{"PATH", "HOME", "USER", "LOGNAME", "TMPDIR", "TZ", "LANG"}, name) && !strings.HasPrefix(name, "LC_")
	})
}

// shell runs one of the config's commands in dir, ends all that it started, and puts what it saw
// in outcome. With no command it does nothing.
func (g *gitJob) shell(dir, command string, outcome *core.CheckOutcome) error {
	if command == "" {
		return nil
	}
	began := time.Now()
	p, err := process.Start([]string{"/bin/sh", "-c", "exec 2>&1\n" + command}, dir, scrubbed(g.bridge.Env))
	if err != nil {
		return fmt.Errorf("run a command in %s: %w", dir, err)
	}
	_ = p.Stdin.Close()
	var output outputTail
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		_, _ = io.Copy(&output, p.Stdout)
	}()
	late := errors.New("it was stopped after " + g.settings.Limit().String())
	ctx, cancel := awake.WithTimeout(g.ctx, g.settings.Limit(), late, nil)
	defer cancel()
	spare := context.AfterFunc(ctx, p.Kill)
	err = p.Wait()
	killed := !spare()
	outcome.Seconds, outcome.ExitCode = new(float64(time.Since(began).Milliseconds())/1000), nil
	select {
	case <-drained:
	case <-time.After(5 * time.Second): // A process that left the group holds the pipe.
	}
	p.End()
	<-drained
	outcome.Output = tail(g.bridge.masker().Text(string(output)), outputBytes)

	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case g.ctx.Err() != nil:
		return g.ctx.Err()
	case err == nil:
		outcome.Status, outcome.ExitCode = core.CheckPassed, new(0)
	case killed:
		outcome.Status, outcome.Why = core.CheckTimedOut, late.Error()
	case exited && exit.Exited():
		outcome.Status, outcome.ExitCode = core.CheckFailed, new(exit.ExitCode())
	default:
		outcome.Status, outcome.Why = core.CheckFailed, err.Error()
	}
	return nil
}

// outputTail keeps more than is recorded, so that a secret which the cut would halve is masked whole.
type outputTail []byte

func (t *outputTail) Write(data []byte) (int, error) {
	*t = append(*t, data...)
	*t = (*t)[max(0, len(*t)-4*outputBytes):]
	return len(data), nil
}

func tail(text string, limit int) string {
	return strings.ToValidUTF8(text[max(0, len(text)-limit):], "")
}
