package tui

import (
	"fmt"
	"math"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// bellInterval spaces out the bell's looks, which are made whatever tab is open.
const bellInterval = time.Second

// bell watches what needs the person, and rings when something is added to it. What was there
// when the cockpit opened is on screen already, and rings nothing.
type bell struct {
	env *ui.Env
	// notifies says that the terminal shows a desktop notification in place of the bell.
	notifies bool
	loader   ui.Loader
	// known names what needed the person at the last look; total also counts what was cut from that list.
	known               map[string]bool
	total               int
	cut, resting, again bool
}

func notifies(getenv func(string) string) bool {
	return slices.Contains([]string{"iTerm.app", "WezTerm", "ghostty"}, getenv("TERM_PROGRAM"))
}

func (b *bell) look() tea.Cmd {
	if b.again = b.resting; b.resting {
		return nil
	}
	b.resting = true
	rested := ui.Step(func() tea.Cmd {
		if b.resting = false; b.again {
			return b.look()
		}
		return nil
	})
	noChanges := core.OverviewQuery{After: new(int64(math.MaxInt64))}
	return tea.Batch(b.loader.Fetch(b.env, ui.Call(api.Overview, noChanges, b.compare)), tea.Tick(bellInterval, func(time.Time) tea.Msg { return rested }))
}

func (b *bell) compare(overview core.Overview) tea.Cmd {
	known, subject := map[string]bool{}, ""
	for _, item := range overview.NeedsYou {
		name := fmt.Sprint(item.Kind, " ", item.Subject)
		if item.Notice != nil {
			name = item.Notice.ID.String()
		}
		names := []string{name}
		if item.Relay != nil {
			names = append(names, item.Relay.Notice.String())
		}
		for _, name := range names {
			if known[name] = true; !b.known[name] {
				subject = item.Subject
			}
		}
	}
	ring := subject != ""
	// A row that moves up into a list that was cut short is not new, and one past its end is.
	cut := overview.NeedsYouTotal > len(overview.NeedsYou)
	if cut || b.cut {
		ring, subject = overview.NeedsYouTotal > b.total, ""
	}
	ring = ring && b.known != nil && b.env.CanWrite()
	b.known, b.total, b.cut = known, overview.NeedsYouTotal, cut
	switch {
	case !ring:
		return nil
	case b.notifies:
		return tea.Raw(ansi.Notify("wb: " + b.env.T("overview.needs_you") + " " + term.Line(subject)))
	}
	return tea.Raw("\a")
}
