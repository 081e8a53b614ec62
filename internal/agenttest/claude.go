package agenttest

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"wb/internal/fakemodel"
)

const claudeKey = "dummy"

// InstallClaude puts the pinned Claude Code on the machine's PATH, and points it at model.
func (m *Machine) InstallClaude(t testing.TB, model *fakemodel.Server) {
	t.Helper()
	m.Install(t, "claude", native(t, "@anthropic-ai/claude-code", "claude"))
	m.Setenv("ANTHROPIC_BASE_URL", model.URL)
	m.Setenv("ANTHROPIC_API_KEY", claudeKey)
	m.Setenv("CLAUDE_CODE_MAX_RETRIES", "0")
	for name := range strings.FieldsSeq("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC DISABLE_TELEMETRY DISABLE_ERROR_REPORTING DISABLE_AUTOUPDATER") {
		m.Setenv(name, "1")
	}
	// Its inbox sockets and scratch files would otherwise lie beside those of the person's own Claude Code.
	scratch := filepath.Join(m.Home, ".run")
	must(t, os.MkdirAll(scratch, 0o700))
	m.Setenv("XDG_RUNTIME_DIR", scratch)
	m.Setenv("CLAUDE_CODE_TMPDIR", scratch)
}

// TrustClaude answers the UI's first-run questions for a project. Call it
// before any Claude Code starts, since a running one rewrites the answers.
func (m *Machine) TrustClaude(t testing.TB, dir string) {
	t.Helper()
	m.WriteFile(t, ".claude.json", fmt.Sprintf(`{
  "hasCompletedOnboarding": true,
  "customApiKeyResponses": {"approved": [%q], "rejected": []},
  "projects": {%q: {"hasTrustDialogAccepted": true}}
}`, claudeKey, dir))
}

// ClaudeUI is Claude Code's terminal UI, in a tmux server of its own.
type ClaudeUI struct {
	t       testing.TB
	machine *Machine
	socket  string
}

// OpenClaudeUI starts the UI in a directory given to TrustClaude, and ends it with the test.
func (m *Machine) OpenClaudeUI(t testing.TB, dir string, args ...string) *ClaudeUI {
	t.Helper()
	m.Install(t, "tmux", Require(t, "tmux"))
	folder, err := os.MkdirTemp(m.Home, ".tmux")
	must(t, err)

	ui := &ClaudeUI{t: t, machine: m, socket: filepath.Join(folder, "socket")}
	// In its default mode the UI has a model judge each command.
	// The pane outlives its program, so that a failure shows the program's last words.
	ui.tmux(append([]string{"set-option", "-g", "remain-on-exit", "on", ";", "new-session", "-d", "-x", "160", "-y", "100", "-c", dir,
		filepath.Join(m.Bin, "claude"), "--permission-mode", "manual"}, args...)...)
	t.Cleanup(ui.Kill)
	ui.WaitFor("for shortcuts")
	return ui
}

// Say types a line and sends it.
func (ui *ClaudeUI) Say(text string) {
	ui.t.Helper()
	ui.tmux("send-keys", "-l", text)
	// An Enter that is read together with the text counts as part of a paste.
	ui.WaitFor(text)
	ui.Press("Enter")
}

// Press presses a key, by tmux's name for it.
func (ui *ClaudeUI) Press(key string) {
	ui.t.Helper()
	ui.tmux("send-keys", key)
}

// WaitFor returns once the screen shows text.
func (ui *ClaudeUI) WaitFor(text string) {
	ui.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(50 * time.Millisecond) {
		screen := ui.tmux("capture-pane", "-p", "-J", "-S", "-")
		if strings.Contains(screen, text) {
			return
		}
		if time.Now().After(deadline) || strings.Contains(screen, "Pane is dead") {
			ui.t.Fatalf("Claude Code does not show %q:\n%s", text, screen)
		}
	}
}

// Kill ends the UI with no chance to tidy up, and its tmux with it. It may be called again.
func (ui *ClaudeUI) Kill() {
	out, _ := ui.machine.Command("/", "tmux", "-S", ui.socket, "display-message", "-p", "#{?pane_dead,,#{pane_pid}}").Output()
	if pid, err := strconv.Atoi(strings.TrimSpace(string(out))); err == nil && pid > 0 {
		_ = syscall.Kill(-pid, syscall.SIGKILL) // The pane's program leads a process group.
	}
	_ = ui.machine.Command("/", "tmux", "-S", ui.socket, "kill-server").Run()
}

func (ui *ClaudeUI) tmux(args ...string) string {
	ui.t.Helper()
	out, err := ui.machine.Command("/", "tmux", append([]string{"-u", "-f", os.DevNull, "-S", ui.socket}, args...)...).CombinedOutput()
	if err != nil {
		ui.t.Fatalf("tmux %s: %v\n%s", args[0], err, out)
	}
	return string(out)
}
