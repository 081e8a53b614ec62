// Package ui is what a tab is built from: its contract with the root model, calls to the server,
// and the widgets. State changes only on the UI loop; I/O happens only in commands.
package ui

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/client"
	"wb/internal/i18n"
	"wb/internal/term"
)

// Tab is one screen. The root model calls only the visible one, except to hand over a Pulse.
type Tab interface {
	// Load fetches what the tab shows. It is called when the tab appears, after each write, and
	// at most four times a second while events come.
	Load() tea.Cmd
	// Actions lists what can be done now. The root model binds their keys, ahead of its own, and
	// shows them in the footer, the help and the command palette.
	Actions() []Action
	// Update gets Show, Pulse, pastes, the keys that nothing is bound to, and the mouse, whose
	// position counts from the tab's own corner.
	Update(tea.Msg) tea.Cmd
	// View draws the tab. The root model cuts and pads the frame to this size.
	View(width, height int) Frame
}

// Typist is a Tab that has a text input. While Typing, keys that type a character reach Update.
type Typist interface{ Typing() bool }

// Poller is a Tab that shows values which change without an event. It is loaded again after
// Interval, unless that is 0.
type Poller interface{ Interval() time.Duration }

// Drafter is a Tab that may hold text which was typed and not sent.
type Drafter interface{ Unsent() bool }

// Leaver is a Tab that has something to do when the person leaves it or quits.
type Leaver interface{ Leave() tea.Cmd }

// Frame is a drawn tab or widget.
type Frame struct {
	Lines []string
	// Cursor is where the terminal's own cursor goes, from the frame's corner; nil hides it.
	Cursor *tea.Cursor
}

// Add puts lines at the bottom.
func (f *Frame) Add(lines ...string) { f.Lines = append(f.Lines, lines...) }

// Append puts another frame at the bottom, with first before its first line and rest, which must
// be as wide, before the others.
func (f *Frame) Append(other Frame, first, rest string) {
	if other.Cursor != nil {
		cursor := *other.Cursor
		cursor.X, cursor.Y = cursor.X+term.Width(first), cursor.Y+len(f.Lines)
		f.Cursor = &cursor
	}
	for _, line := range other.Lines {
		f.Add(first + line)
		first = rest
	}
}

// Action is something that the person can do.
type Action struct {
	// Key is as tea.KeyPressMsg.String gives it. Without one, only the palette offers the action.
	Key string
	// Label is a key of the catalogue.
	Label string
	// Writes hides the action from a viewer.
	Writes bool
	// Quiet keeps the action out of the footer.
	Quiet bool
	// Unsupported, if set, is the harmless reason for which the action is listed but cannot run.
	Unsupported string
	Run         func() tea.Cmd
}

// Env is what all tabs share. The root model keeps it current, so keep no copy of its fields.
type Env struct {
	*term.Theme
	Words   *i18n.Words
	Context context.Context
	Client  *client.Client
	Status  core.Status
	// Agents are what a session can be started from.
	Agents []core.Agent
	// Environ is the environment of the person's shell.
	Environ []string
	// Live holds the latest text of each session's turn, which may have ended since.
	Live map[core.SessionID]core.LiveReply
	// Stale says that the link to the server is down.
	Stale bool
	Now   func() time.Time
	// Open shows a form at once, so that keys typed ahead reach it.
	Open func(*Form) tea.Cmd
	// Showing reports whether a form is still open.
	Showing func(*Form) bool

	firstLoads int
}

// Getenv gives a variable of Environ.
func (e *Env) Getenv(name string) string {
	for _, pair := range e.Environ {
		if value, ok := strings.CutPrefix(pair, name+"="); ok {
			return value
		}
	}
	return ""
}

// Path reads a path of this machine as the person typed it, perhaps starting with ~/.
func (e *Env) Path(typed string) string {
	typed = strings.TrimSpace(typed)
	if rest, ok := strings.CutPrefix(typed, "~/"); ok && e.Getenv("HOME") != "" {
		return filepath.Join(e.Getenv("HOME"), rest)
	}
	return typed
}

// Loading reports whether some view is being fetched for the first time.
func (e *Env) Loading() bool { return e.firstLoads > 0 }

// T gives a phrase of the catalogue. Its arguments must already be harmless.
func (e *Env) T(key string, args ...any) string { return e.Punctuation(e.Words.T(key, args...)) }

// N is T for a phrase whose first argument is a count.
func (e *Env) N(key string, count int, args ...any) string {
	return e.Punctuation(e.Words.N(key, count, args...))
}

// CanWrite reports whether to offer controls. The server still decides.
func (e *Env) CanWrite() bool {
	return e.Status.Caller.Kind != "" && e.Status.Caller.Kind != string(core.TokenViewer)
}

// Name is i18n.Name, made harmless.
func Name[Value ~string](e *Env, group string, value Value) string {
	return term.Line(i18n.Name(e.Words, group, value))
}
