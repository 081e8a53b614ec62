// Package tuitest runs a screen on a real pseudo-terminal, read by a terminal emulator.
package tuitest

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"wb/internal/term"
)

// Keys that type no character. After Esc, wait for its effect before typing more.
const (
	Enter = "\r"
	Esc   = "\x1b"
	Tab   = "\t"
	Up    = "\x1b[A"
	Right = "\x1b[C"
)

// Screen is a terminal with a program on it.
type Screen struct {
	t       *testing.T
	master  *os.File
	changed chan struct{}
	ended   chan struct{}

	mu       sync.Mutex
	emulator *vt.Emulator
	output   []byte
	bells    int
}

// Start calls run with a terminal of this size, and ends it with the test.
func Start(t *testing.T, width, height int, run func(ctx context.Context, terminal *os.File) error) *Screen {
	t.Helper()
	master, terminal, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	s := &Screen{t: t, master: master, emulator: vt.NewEmulator(width, height), changed: make(chan struct{}, 1), ended: make(chan struct{})}
	s.emulator.SetCallbacks(vt.Callbacks{Bell: func() { s.bells++ }})
	s.setSize(width, height)
	go func() { _, _ = io.Copy(master, s.emulator) }()
	go s.read()
	go func() {
		defer close(s.ended)
		if err := run(t.Context(), terminal); err != nil {
			t.Errorf("the program ended with %v", err)
		}
	}()
	t.Cleanup(func() {
		<-s.ended
		if pipe, ok := s.emulator.InputPipe().(io.Closer); ok {
			_ = pipe.Close()
		}
		_, _ = terminal.Close(), master.Close()
	})
	return s
}

func (s *Screen) read() {
	buffer := make([]byte, 64<<10)
	for {
		n, err := s.master.Read(buffer)
		if err != nil {
			return
		}
		s.mu.Lock()
		s.output = append(s.output, buffer[:n]...)
		_, _ = s.emulator.Write(buffer[:n])
		s.mu.Unlock()
		select {
		case s.changed <- struct{}{}:
		default:
		}
	}
}

func (s *Screen) setSize(width, height int) {
	if err := pty.Setsize(s.master, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}); err != nil {
		s.t.Fatal(err)
	}
}

// Resize changes the terminal's size.
func (s *Screen) Resize(width, height int) {
	s.mu.Lock()
	s.emulator.Resize(width, height)
	s.mu.Unlock()
	s.setSize(width, height)
	_ = syscall.Kill(os.Getpid(), syscall.SIGWINCH)
}

// Type sends keys.
func (s *Screen) Type(keys ...string) {
	s.t.Helper()
	if _, err := s.master.WriteString(strings.Join(keys, "")); err != nil {
		s.t.Fatal(err)
	}
}

// Paste sends text as a terminal pastes it.
func (s *Screen) Paste(text string) {
	s.Type("\x1b[200~", strings.ReplaceAll(text, "\n", "\r"), "\x1b[201~")
}

// Click clicks on the first place that shows text.
func (s *Screen) Click(text string) {
	s.t.Helper()
	x, y := s.Find(text)
	s.Type(fmt.Sprintf("\x1b[<0;%d;%dM", x+1, y+1))
}

// Text is what the terminal shows.
func (s *Screen) Text() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.String()
}

// Output is every byte that the program has written.
func (s *Screen) Output() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return string(s.output)
}

// Bells counts the times that the bell has rung.
func (s *Screen) Bells() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.bells
}

// Cursor is where the terminal's cursor is.
func (s *Screen) Cursor() (x, y int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	at := s.emulator.CursorPosition()
	return at.X, at.Y
}

// Find waits for text, and gives the column and line where it first starts.
func (s *Screen) Find(text string) (x, y int) {
	s.t.Helper()
	before, _, _ := strings.Cut(s.See(text), text)
	return term.Width(before[strings.LastIndex(before, "\n")+1:]), strings.Count(before, "\n")
}

// See waits until the terminal shows all the texts, and gives all that it shows.
func (s *Screen) See(texts ...string) string {
	s.t.Helper()
	return s.Until("show "+strings.Join(texts, " | "), func(shown string) bool {
		for _, text := range texts {
			if !strings.Contains(shown, text) {
				return false
			}
		}
		return true
	})
}

// Gone waits until the terminal does not show text.
func (s *Screen) Gone(text string) {
	s.t.Helper()
	s.Until("stop showing "+text, func(shown string) bool { return !strings.Contains(shown, text) })
}

// Until waits for a screen that passes the check, and gives it.
func (s *Screen) Until(what string, check func(shown string) bool) string {
	s.t.Helper()
	for giveUp := time.After(30 * time.Second); ; {
		if shown := s.Text(); check(shown) {
			return shown
		}
		select {
		case <-s.changed:
		case <-giveUp:
			s.t.Fatalf("the terminal did not %s:\n%s", what, s.Text())
		}
	}
}

// Ended is closed when the program has returned.
func (s *Screen) Ended() <-chan struct{} { return s.ended }
