package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"
)

// longestHold bounds how long a slow server can keep the keyboard waiting.
const longestHold = time.Second

// typeAhead holds keys while a view loads for the first time. A tab that is still empty would
// drop the enter that opens its input, and then take the letters of a message for commands.
type typeAhead struct {
	held []tea.Msg
	// round numbers the holds, so that the timer of an earlier one ends no later one.
	round int
	// overdue lets keys through until the slow load is over.
	overdue bool
}

type holdOver struct{ round int }

// route hands a message to update, or holds it, and then lets go of the keys that can go.
func (r *root) route(msg tea.Msg) tea.Cmd {
	a := &r.ahead
	loading := func() bool { return r.env.Loading() || !r.connected && r.down == nil }
	var cmds []tea.Cmd
	idle := len(a.held) == 0
	if over, ok := msg.(holdOver); ok {
		a.overdue = a.overdue || over.round == a.round && !idle
	} else if canWait(msg) {
		a.held = append(a.held, msg)
	} else {
		cmds = append(cmds, r.update(msg))
	}
	for a.overdue = a.overdue && loading(); len(a.held) > 0 && (a.overdue || !loading()); a.held = a.held[1:] {
		cmds = append(cmds, r.update(a.held[0]))
	}
	if idle && len(a.held) > 0 {
		a.round++
		over := holdOver{a.round}
		cmds = append(cmds, tea.Tick(longestHold, func(time.Time) tea.Msg { return over }))
	}
	return tea.Batch(cmds...)
}

// canWait picks out the person's input, whose order matters. Only quitting never waits.
func canWait(msg tea.Msg) bool {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return msg.String() != "ctrl+c"
	case tea.PasteMsg, tea.MouseClickMsg:
		return true
	}
	return false
}
