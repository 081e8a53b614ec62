package e2e

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// patience bounds every wait. Only a failing test spends it.
const patience = 2 * time.Minute

// Keys, as a terminal sends them.
const (
	enter  = "\r"
	escape = "\x1b[27u" // Unlike a bare ESC, this cannot run into the next key.
	ctrlZ  = "\x1a"
)

// terminal is a terminal emulator with a program running in it.
type terminal struct {
	t   *testing.T
	pty *os.File

	mu       sync.Mutex
	emulator *vt.Emulator
	written  []byte
	changed  chan struct{} // Closed and replaced after each write.
}

// screen is what a terminal shows at one moment.
type screen struct {
	text         string
	fullScreen   bool
	cursorShown  bool
	beforeCursor string // The characters that are wholly left of the cursor.
}

// openTerminal runs cmd in a terminal of the given size until the test ends.
func openTerminal(t *testing.T, cmd *exec.Cmd, columns, rows uint16) *terminal {
	t.Helper()
	cmd.Env = append(cmd.Env, "TERM=xterm-256color")
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: columns, Rows: rows})
	if err != nil {
		t.Fatalf("start %s in a terminal: %v", cmd.Path, err)
	}
	term := &terminal{t: t, pty: file, emulator: vt.NewEmulator(int(columns), int(rows)), changed: make(chan struct{})}
	go func() { _, _ = io.Copy(term, file) }()
	go term.answerQueries()
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGHUP)
		_ = cmd.Wait()
		_ = file.Close()
	})
	return term
}

// answerQueries passes the emulator's replies to the program. It keeps reading
// after the program has gone, since an unread reply blocks the emulator.
func (term *terminal) answerQueries() {
	reply := make([]byte, 1024)
	for {
		n, err := term.emulator.Read(reply)
		if err != nil {
			return
		}
		_, _ = term.pty.Write(reply[:n])
	}
}

// Write takes the program's output.
func (term *terminal) Write(output []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.written = append(term.written, output...)
	close(term.changed)
	term.changed = make(chan struct{})
	return term.emulator.Write(output)
}

// press types text and keys.
func (term *terminal) press(keys ...string) {
	term.t.Helper()
	if _, err := term.pty.WriteString(strings.Join(keys, "")); err != nil {
		term.t.Fatalf("type %q: %v", keys, err)
	}
}

// look returns the screen, and a channel that is closed when it may have changed.
func (term *terminal) look() (screen, <-chan struct{}) {
	term.mu.Lock()
	defer term.mu.Unlock()
	e := term.emulator
	var before strings.Builder
	cursor := e.CursorPosition()
	for x := range cursor.X {
		if cell := e.CellAt(x, cursor.Y); cell != nil && x+cell.Width <= cursor.X {
			before.WriteString(cell.Content)
		}
	}
	return screen{e.String(), e.IsAltScreen(), !e.CursorHidden(), before.String()}, term.changed
}

// waitUntil returns the first screen that satisfies want.
func (term *terminal) waitUntil(what string, want func(screen) bool) screen {
	term.t.Helper()
	deadline := time.After(patience)
	for {
		s, changed := term.look()
		if want(s) {
			return s
		}
		select {
		case <-changed:
		case <-deadline:
			term.t.Fatalf("the terminal never showed %s. It shows:\n%s", what, s.text)
		}
	}
}

// waitFor returns the first screen that shows all the texts.
func (term *terminal) waitFor(texts ...string) screen {
	term.t.Helper()
	return term.waitUntil(strings.Join(texts, " and "), func(s screen) bool { return containsAll(s.text, texts) })
}

// waitForRow returns the first screen with one row that shows all the texts.
func (term *terminal) waitForRow(texts ...string) screen {
	term.t.Helper()
	return term.waitUntil("a row with "+strings.Join(texts, " and "), func(s screen) bool { return s.row(texts...) != "" })
}

// waitForSilence returns once the program has written nothing for the whole of
// span. A program that repaints more often than that fails the test.
func (term *terminal) waitForSilence(span time.Duration) {
	term.t.Helper()
	deadline := time.After(5 * span)
	for {
		_, changed := term.look()
		select {
		case <-time.After(span):
			return
		case <-changed:
		case <-deadline:
			term.mu.Lock()
			latest := bytes.Clone(term.written[max(0, len(term.written)-400):])
			term.mu.Unlock()
			term.t.Fatalf("the program was never silent for %s. It last wrote:\n%q", span, latest)
		}
	}
}

// row returns the first row that shows all the texts, or "".
func (s screen) row(texts ...string) string {
	for row := range strings.Lines(s.text) {
		if containsAll(row, texts) {
			return row
		}
	}
	return ""
}

func containsAll(text string, parts []string) bool {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			return false
		}
	}
	return true
}
