// Package agenttest runs the project's pinned agent programs for tests, apart
// from the programs, logins and network of the person who runs them.
package agenttest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Machine is a scratch workstation: a home, and a PATH that holds the system's
// basics and what the test installs. Nothing else is in its environment.
type Machine struct {
	// Home is HOME.
	Home string
	// Bin is the only directory on PATH.
	Bin string

	extra []string
}

// NewMachine returns a machine with no agent program, removed when the test ends.
func NewMachine(t testing.TB) *Machine {
	t.Helper()
	// t.TempDir is named after the test, which makes socket paths too long.
	root, err := os.MkdirTemp("", "wb")
	must(t, err)
	t.Cleanup(func() {
		if err := os.RemoveAll(root); err != nil {
			t.Errorf("remove the scratch machine: %v", err)
		}
	})
	root, err = filepath.EvalSymlinks(root)
	must(t, err)

	m := &Machine{Home: filepath.Join(root, "home"), Bin: filepath.Join(root, "bin")}
	if settings := os.Getenv("GORACE"); settings != "" {
		m.Setenv("GORACE", settings)
	}
	must(t, os.Mkdir(m.Home, 0o700))
	must(t, os.Mkdir(m.Bin, 0o700))
	for name := range strings.FieldsSeq("sh bash env cat echo grep head ls mkdir printenv sleep touch true git") {
		m.Install(t, name, Require(t, name))
	}
	return m
}

// Install puts the program at path on the machine's PATH. Installing it again changes nothing.
func (m *Machine) Install(t testing.TB, name, path string) {
	t.Helper()
	if installed, _ := os.Readlink(filepath.Join(m.Bin, name)); installed == path {
		return
	}
	must(t, os.Symlink(path, filepath.Join(m.Bin, name)))
}

// Setenv adds a variable to the machine's environment.
func (m *Machine) Setenv(name, value string) { m.extra = append(m.extra, name+"="+value) }

// Env is the machine's whole environment.
func (m *Machine) Env() []string {
	return append([]string{"HOME=" + m.Home, "PATH=" + m.Bin, "LANG=C.UTF-8"}, m.extra...)
}

// Command runs a program from the machine's PATH in its environment.
func (m *Machine) Command(dir, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(m.Bin, name), args...)
	cmd.Dir, cmd.Env = dir, m.Env()
	return cmd
}

// Project makes an empty git repository in the home and returns its path.
func (m *Machine) Project(t testing.TB, name string) string {
	t.Helper()
	if out, err := m.Command(m.Home, "git", "init", "--quiet", name).CombinedOutput(); err != nil {
		t.Fatalf("git init: %v\n%s", err, out)
	}
	return filepath.Join(m.Home, name)
}

// Require returns the path of a system program. Without it the test is
// skipped, or fails under CI=true.
func Require(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		missing(t, name+" is not on PATH; install it to run this test")
	}
	return path
}

// Repository returns the root of the source tree that holds the working directory.
func Repository() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
		if filepath.Dir(dir) == dir {
			return "", errors.New("no go.mod above the working directory")
		}
		dir = filepath.Dir(dir)
	}
}

func missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WriteFile makes a private file, and its directories, at a path relative to the home.
func (m *Machine) WriteFile(t testing.TB, path, content string) {
	t.Helper()
	path = filepath.Join(m.Home, path)
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o600))
}
