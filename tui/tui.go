// Package tui is the cockpit in the terminal: a root model that owns the frame, the keys and the
// link to the server, and one small model for each tab under tui/internal.
package tui

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/client"
	"wb/internal/i18n"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// Config says what to show, and where.
type Config struct {
	Client *client.Client
	// Language is "en" or "zh"; if empty, the locale decides.
	Language string
	// ASCII draws with 7-bit characters, whatever the locale.
	ASCII bool
	// Setup is offered first, if it is not nil.
	Setup *Setup
	// Terminal and Environ are the process's own if nil.
	Terminal *os.File
	Environ  []string
}

// Setup is what a first run offers to do.
type Setup struct {
	// Directory is where agents would be allowed to work.
	Directory string
	Hosts     []core.Host
	// Files are those that Apply would change.
	Files []string
	// Connect, if no agent program is here, is the command that links a workstation which has one.
	Connect string
	Apply   func(context.Context) error
}

// Run shows the cockpit until the person quits or ctx ends.
func Run(ctx context.Context, config Config) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if config.Environ == nil {
		config.Environ = os.Environ()
	}
	env := &ui.Env{Context: ctx, Client: config.Client, Now: time.Now, Environ: config.Environ}
	look := term.Detect(env.Getenv)
	look.ASCII = look.ASCII || config.ASCII
	env.Theme, env.Words = term.New(look), i18n.New(i18n.Detect(config.Language, env.Getenv))
	env.Screen.File = cmp.Or(config.Terminal, os.Stdout)
	// A key is painted at the next tick, and 120 a second is the most that Bubble Tea gives.
	options := []tea.ProgramOption{tea.WithEnvironment(config.Environ), tea.WithFPS(120), tea.WithOutput(&env.Screen)}
	if config.Terminal != nil {
		options = append(options, tea.WithInput(config.Terminal))
	}
	program := tea.NewProgram(newRoot(env, config.Setup, notifies(env.Getenv)), options...)
	defer context.AfterFunc(ctx, program.Quit)()
	go follow(ctx, config.Client, program.Send)
	if _, err := program.Run(); err != nil {
		return fmt.Errorf("run the cockpit: %w", err)
	}
	return nil
}
