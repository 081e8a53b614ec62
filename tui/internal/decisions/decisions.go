// Package decisions is the Decisions tab: the cards, and for one of them its consult and its past.
package decisions

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/tui/internal/ui"
)

// pageSize is how many of the closed cards are listed at first.
const pageSize = 50

type tab struct {
	env    *ui.Env
	loader ui.Loader
	// rows holds one entry a line, and list the selection among them.
	rows []row
	list ui.List
	// latest is how many of the closed cards to list; more says that there are earlier ones.
	latest int
	more   bool
	// details keeps each card that was looked at, and with it its draft.
	details map[core.DecisionID]*detail
	// opened is the card that has the screen, or 0 for the list.
	opened core.DecisionID
	// listWidth is as last drawn, for the mouse.
	listWidth int
}

// New makes the tab.
func New(env *ui.Env) ui.Tab {
	return &tab{env: env, latest: pageSize, details: map[core.DecisionID]*detail{}}
}

// current is the card that is open or selected, or nil.
func (t *tab) current() *detail {
	id := t.opened
	if i := t.list.Index(); id == 0 && i >= 0 {
		id = t.rows[i].card.ID
	}
	if id != 0 && t.details[id] == nil {
		t.details[id] = newDetail(t.env, id)
	}
	return t.details[id]
}

func (t *tab) Load() tea.Cmd {
	limit := t.latest
	return t.loader.Fetch(t.env, func(ctx context.Context, c *client.Client) (ui.Step, error) {
		current, err := client.Call(ctx, c, api.DecisionList, core.DecisionList{Page: core.Page{Limit: new(0)}, Closed: new(false)})
		if err != nil {
			return nil, err
		}
		closed, err := client.Call(ctx, c, api.DecisionList, core.DecisionList{Page: core.Page{Limit: &limit}, Closed: new(true)})
		return func() tea.Cmd {
			// A card that was closed between the two calls is in both.
			cards := slices.DeleteFunc(current.Items, func(d core.Decision) bool {
				return slices.ContainsFunc(closed.Items, func(later core.Decision) bool { return later.ID == d.ID })
			})
			t.more = closed.Next != ""
			t.setRows(append(cards, closed.Items...))
			return t.loadCurrent()
		}, err
	})
}

func (t *tab) loadCurrent() tea.Cmd {
	if d := t.current(); d != nil {
		return d.load()
	}
	return nil
}

func (t *tab) Typing() bool { return t.opened != 0 && t.current().isTyping() }

// Unsent reports whether a question for a consult was typed and not sent.
func (t *tab) Unsent() bool {
	for _, d := range t.details {
		if d.talk.Unsent() && d.can("consult") {
			return true
		}
	}
	return false
}

// Interval keeps the time current for which a question has had no reply.
func (t *tab) Interval() time.Duration {
	if t.opened != 0 && t.current().talk.Running() {
		return time.Second
	}
	return 0
}

func (t *tab) open(pane pane) tea.Cmd {
	d := t.current()
	t.opened, d.pane, d.typing = d.id, pane, pane == consultPane
	return nil
}

func (t *tab) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case ui.Pulse:
		if msg.Reset {
			*t = tab{env: t.env, loader: t.loader, latest: pageSize, details: map[core.DecisionID]*detail{}}
		}
		return nil
	case ui.Show:
		if t.opened = msg.Decision; t.opened != 0 {
			t.open(cardPane)
			return t.loadCurrent()
		}
		return nil
	}
	if t.opened != 0 {
		return t.current().update(msg)
	}
	was := t.list.Key()
	if click, ok := msg.(tea.MouseClickMsg); ok && was != "" && (click.X > t.listWidth || t.list.Click(click.Y)) {
		return t.open(cardPane)
	}
	if t.list.Move(msg); t.list.Key() == was {
		return nil
	}
	return t.loadCurrent()
}
