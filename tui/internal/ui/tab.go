// Package ui is what a tab is built from: its contract with the root model, calls to the server,
// and the widgets. State changes only on the UI loop; I/O happens only in commands.
package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"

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
