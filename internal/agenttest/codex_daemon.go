package agenttest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// ConfigureCodex adds TOML tables to Codex's config.
func (m *Machine) ConfigureCodex(t testing.TB, format string, args ...any) {
	t.Helper()
	path := filepath.Join(m.Home, ".codex", "config.toml")
	config, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, fmt.Appendf(config, "\n"+format+"\n", args...), 0o600))
}

// StartCodexDaemon serves the socket that Codex's terminals share, until the test ends.
// `codex app-server daemon start` would copy the whole program into the home, and detach.
func (m *Machine) StartCodexDaemon(t testing.TB) {
	t.Helper()
	var stderr bytes.Buffer
	cmd := m.Command(m.Home, "codex", "app-server", "--listen", "unix://")
	cmd.Stderr, cmd.SysProcAttr = &stderr, &syscall.SysProcAttr{Setpgid: true}
	must(t, cmd.Start())
	var socket string
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
		if socket == "" {
			t.Logf("Codex's daemon said:\n%s", &stderr)
			return
		}
		// The socket itself is outside the home.
		_ = os.Remove(socket)
		_ = os.Remove(socket + ".lock")
	})
	link := filepath.Join(m.Home, ".codex", "app-server-control", "app-server-control.sock")
	for deadline := time.Now().Add(2 * time.Minute); socket == ""; time.Sleep(20 * time.Millisecond) {
		if socket, _ = filepath.EvalSymlinks(link); time.Now().After(deadline) {
			t.Fatal("Codex's daemon did not listen")
		}
	}
}
