// Package service hands one of wb's processes to the user's own service manager. It never needs root.
package service

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"wb/core"
)

// Service is a process to keep running.
type Service struct {
	// Name holds only letters, digits and . _ -
	Name, Description string
	Command, Env      []string
	Log               string
	// Node is the one machine that may run it, since a shared home shows the unit to all.
	Node string
}

// State is what is known of a service.
type State struct {
	Name      string `json:"name"`
	File      string `json:"file"`
	Installed bool   `json:"installed"`
	// Running is the manager's own word, or "unknown" and the reason.
	Running string `json:"running,omitempty"`
	// OutlivesLogout is null if that cannot be told. Logout says why, and how to change it.
	OutlivesLogout *bool  `json:"outlives_logout"`
	Logout         string `json:"logout,omitempty"`
}

// A manager is systemd or launchd.
type manager interface {
	file() (string, error)
	text() string
	enable(ctx context.Context, file string, start bool) error
	disable(ctx context.Context) error
	describe(ctx context.Context, state *State)
}

func (s Service) manager() manager {
	if runtime.GOOS == "darwin" {
		return launchd(s)
	}
	return systemd(s)
}

// Install writes the service's file and enables it.
func (s Service) Install(ctx context.Context, start bool) error {
	m := s.manager()
	file, err := m.file()
	if err != nil {
		return err
	}
	if strings.ContainsAny(s.Log+s.Description+s.Command[0], "\n\r") {
		return core.Errorf(core.Invalid, "a service cannot name a path that holds a line break")
	}
	err = errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.MkdirAll(filepath.Dir(s.Log), 0o700))
	if err == nil {
		err = renameio.WriteFile(file, []byte(m.text()), 0o644)
	}
	if err != nil {
		return fmt.Errorf("write the service's file: %w", err)
	}
	if err := m.enable(ctx, file, start); err != nil {
		return core.Errorf(core.Unsupported, "%s was written, but not enabled: %v. Where a site runs no service manager for users, `wb up` runs wb without one", file, err)
	}
	return nil
}

// Uninstall stops the service and removes its file, even if the manager cannot be reached.
func (s Service) Uninstall(ctx context.Context) error {
	m := s.manager()
	file, err := m.file()
	if err != nil {
		return err
	}
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	disabled := m.disable(ctx)
	if err := os.Remove(file); err != nil {
		return err
	}
	if disabled != nil {
		return core.Errorf(core.Unsupported, "%s was removed, but the service may still run: %v; `wb down` stops it", file, disabled)
	}
	return nil
}

// State asks the manager only about a service that is installed.
func (s Service) State(ctx context.Context) (State, error) {
	m := s.manager()
	file, err := m.file()
	state := State{Name: s.Name, File: file}
	if _, absent := os.Stat(file); err == nil && absent == nil {
		state.Installed = true
		m.describe(ctx, &state)
	}
	return state, err
}

// ask runs one of the manager's programs. Its error holds what the program said.
func ask(ctx context.Context, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = fmt.Errorf("%s said: %s", program, strings.TrimSpace(string(exit.Stderr)))
	}
	return strings.TrimSpace(string(out)), err
}
