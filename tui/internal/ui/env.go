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
	"wb/internal/shell"
	"wb/internal/term"
)

// Env is what all tabs share. The root model keeps it current, so keep no copy of its fields.
type Env struct {
	*term.Theme
	Words   *i18n.Words
	Context context.Context
	Client  *client.Client
	Screen  Screen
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
func (e *Env) Getenv(name string) string { return shell.Getenv(e.Environ, name) }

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

// ActivityName names what a session is doing. A bare "unknown" would not say what is unknown.
func (e *Env) ActivityName(activity core.Activity) string {
	if activity == core.ActivityUnknown {
		return e.T("chat.activity_unknown")
	}
	return Name(e, "activity", activity)
}
