package main

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"wb/internal/agenttest"
)

// machine is a scratch workstation with wb, and no agent program, on its PATH.
type machine struct {
	*agenttest.Machine
	t *testing.T
}

type outcome struct {
	stdout, stderr string
	status         int
}

func newMachine(t *testing.T) machine {
	t.Helper()
	m := machine{agenttest.NewMachine(t), t}
	m.Install(t, "wb", agenttest.Require(t, "wb"))
	t.Cleanup(func() { stopAllUnder(t, m.Home) })
	return m
}

// newWorkbench is a machine whose one workbench has a running server.
func newWorkbench(t *testing.T) machine {
	t.Helper()
	m := newMachine(t)
	m.must("init", "--port", "0")
	m.must("up", "--no-bridge")
	return m
}

// file is a path in the home of the machine's first workbench.
func (m machine) file(name string) string {
	return filepath.Join(m.Home, ".local/state/wb/default", name)
}

func (m machine) command(args ...string) *exec.Cmd { return m.Command(m.Home, "wb", args...) }

// try may be called from any goroutine.
func (m machine) try(args ...string) outcome {
	var stdout, stderr bytes.Buffer
	cmd := m.command(args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		return outcome{stderr: err.Error(), status: -1}
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func (m machine) must(args ...string) string {
	m.t.Helper()
	got := m.try(args...)
	if got.status != 0 {
		m.t.Fatalf("wb %s: exit status %d: %s", strings.Join(args, " "), got.status, got.stderr)
	}
	return got.stdout
}

func object[T any](m machine, args ...string) (value T) {
	m.t.Helper()
	if err := json.Unmarshal([]byte(m.must(append(args, "--json")...)), &value); err != nil {
		m.t.Fatalf("wb %s --json: %v", strings.Join(args, " "), err)
	}
	return value
}
