package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	pollInterval = 10 * time.Millisecond
	startTimeout = time.Minute
	// stopTimeout is how long a process gets to end after each signal.
	stopTimeout = 15 * time.Second
)

// Daemon is a background process that calls Hold on Lock for as long as it runs.
type Daemon struct {
	Name, Lock, Log string
	Command, Env    []string
}

// ExitError says that a process ended before it was ready.
type ExitError struct {
	Status int
	// Output is what the process wrote to its log.
	Output string
}

func (e *ExitError) Error() string {
	return fmt.Sprintf("it ended with status %d: %s", e.Status, e.Output)
}

// Start runs the process unless it is running, and waits until ready returns nil. It reports
// whether it ran it. Callers in several processes must take turns.
func (d Daemon) Start(ctx context.Context, ready func(context.Context) error) (started bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	var ended <-chan error
	notReady := errors.New("it has not taken its lock")
	for {
		_, held, err := Holder(d.Lock)
		switch {
		case err != nil:
			return started, err
		case held:
			if notReady = ready(ctx); notReady == nil {
				return started, nil
			}
		case !started:
			if ended, err = d.spawn(); err != nil {
				return false, fmt.Errorf("start the %s: %w", d.Name, err)
			}
			started = true
		}
		select {
		case err := <-ended:
			return false, fmt.Errorf("start the %s: %w", d.Name, err)
		case <-ctx.Done():
			return started, fmt.Errorf("the %s is not ready (%w); see %s", d.Name, notReady, d.Log)
		case <-time.After(pollInterval):
		}
	}
}

// spawn starts the process in a session of its own, so that it outlives the caller's terminal.
func (d Daemon) spawn() (ended <-chan error, err error) {
	if err := os.MkdirAll(filepath.Dir(d.Log), 0o700); err != nil {
		return nil, err
	}
	log, err := os.OpenFile(d.Log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()
	start, err := log.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(d.Command[0], d.Command[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = "/", append(slices.Clip(d.Env), LogVariable+"="+d.Log), log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	result := make(chan error, 1)
	go func() {
		_ = cmd.Wait()
		silent := fmt.Sprintf("it ended (%v) and wrote nothing to %s; see whether that disk is full", cmd.ProcessState, d.Log)
		result <- &ExitError{Status: cmd.ProcessState.ExitCode(), Output: cmp.Or(logSince(d.Log, start), silent)}
	}()
	return result, nil
}

func logSince(path string, offset int64) string {
	file, err := os.Open(path)
	if err != nil {
		return err.Error()
	}
	defer func() { _ = file.Close() }()
	text, _ := io.ReadAll(io.NewSectionReader(file, offset, 4096))
	return strings.TrimSpace(string(text))
}

// Stop asks the lock's holder to end, kills it if it will not, and waits until the lock is free.
// It reports whether there was a holder.
func (d Daemon) Stop(ctx context.Context) (stopped bool, err error) {
	signals := []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL}
	var nextSignal time.Time
	for {
		pid, held, err := Holder(d.Lock)
		switch {
		case err != nil || !held:
			return stopped, err
		case pid == 0:
			return false, fmt.Errorf("the %s runs on another machine or in another container; stop it there", d.Name)
		case time.Now().Before(nextSignal):
		case len(signals) == 0:
			return false, fmt.Errorf("the %s (pid %d) was killed and has not ended; its disk may be hung", d.Name, pid)
		default:
			if err := syscall.Kill(pid, signals[0]); err != nil && !errors.Is(err, syscall.ESRCH) {
				return false, fmt.Errorf("stop the %s (pid %d): %w", d.Name, pid, err)
			}
			stopped, signals, nextSignal = true, signals[1:], time.Now().Add(stopTimeout)
		}
		select {
		case <-ctx.Done():
			return false, fmt.Errorf("stop the %s: %w", d.Name, ctx.Err())
		case <-time.After(pollInterval):
		}
	}
}
