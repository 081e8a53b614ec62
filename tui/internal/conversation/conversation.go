// Package conversation loads and draws the messages of one session, and holds the draft of the next.
package conversation

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/ui"
)

const pageSize = 30

// Conversation is what a tab keeps of one session, also while another is selected.
type Conversation struct {
	env     *ui.Env
	Session core.SessionID
	// Unfolded shows wake-ups whole, and every step.
	Unfolded bool

	// messages has no gap, and is oldest first. earlier is the cursor of the page before it.
	messages []core.Message
	earlier  string
	// stuck holds the queued and unknown messages, newest first, however far back they are.
	stuck                      []core.Message
	latest, older, stuckLoader ui.Loader

	Draft *ui.Input
	// Files are uploaded, and go with the draft.
	Files  []core.Attachment
	sender ui.Writer

	transcript
}

// New makes a conversation that has loaded nothing.
func New(env *ui.Env, session core.SessionID) *Conversation {
	return &Conversation{env: env, Session: session, Draft: ui.NewInput(env, true)}
}

func mayChange(m core.Message) bool { return m.Status.Pending() || m.Status == core.MessageUnknown }

// Restart forgets all but the draft, and turns to a session.
func (c *Conversation) Restart(session core.SessionID) {
	c.Session, c.messages, c.earlier, c.stuck, c.transcript = session, nil, "", nil, transcript{}
}

// Empty reports whether the session is known to have no message.
func (c *Conversation) Empty() bool { return c.latest.Loaded && len(c.messages) == 0 }

// Running reports whether some message has yet to be answered.
func (c *Conversation) Running() bool {
	return slices.ContainsFunc(c.messages, func(m core.Message) bool { return m.Status.Pending() })
}

// Stoppable reports whether a turn runs that the caller may stop.
func (c *Conversation) Stoppable() bool {
	return slices.ContainsFunc(c.messages, func(m core.Message) bool { return m.Status != core.MessageQueued && slices.Contains(m.Verbs, "cancel") })
}

// Turns gives up to limit of the loaded messages that the session can be rewound to, newest first.
func (c *Conversation) Turns(limit int) (turns []core.Message) {
	for _, m := range slices.Backward(c.messages) {
		if len(turns) == limit {
			break
		}
		if slices.Contains(m.Verbs, "rewind") {
			turns = append(turns, m)
		}
	}
	return turns
}

// Stop asks for the running turn to be stopped.
func (c *Conversation) Stop() tea.Cmd {
	return c.env.Do(ui.Call(api.SessionStop, core.Ref{ID: c.Session.String()}, func(s core.Session) tea.Cmd {
		return ui.Say(c.env.T("chat.stop_asked", s.Name))
	}))
}

// Load fetches the latest messages, back to the oldest shown one that may still change.
func (c *Conversation) Load() tea.Cmd {
	limit := pageSize
	if i := slices.IndexFunc(c.messages, mayChange); i >= 0 {
		limit = max(limit, len(c.messages)-i+pageSize/3)
	}
	history := core.SessionHistory{ID: c.Session.String(), Page: core.Page{Limit: &limit}}
	stuck := core.MessageList{Session: c.Session.String(), Status: []string{string(core.MessageQueued), string(core.MessageUnknown)}}
	return tea.Batch(
		c.latest.Fetch(c.env, ui.Call(api.SessionHistory, history, c.merge)),
		c.stuckLoader.Fetch(c.env, ui.Call(api.MessageList, stuck, func(page core.List[core.Message]) tea.Cmd {
			c.stuck = page.Items
			return nil
		})))
}

// merge keeps the earlier messages only if the page joins them and they cannot be out of date.
func (c *Conversation) merge(page core.List[core.Message]) tea.Cmd {
	for i := range page.Items {
		delete(c.settled, page.Items[i].ID)
	}
	joint := slices.IndexFunc(c.messages, func(m core.Message) bool { return len(page.Items) > 0 && m.ID == page.Items[0].ID })
	if joint > 0 && !slices.ContainsFunc(c.messages[:joint], mayChange) {
		c.messages = append(c.messages[:joint], page.Items...)
	} else {
		c.messages, c.earlier = page.Items, page.Next
		clear(c.settled)
	}
	return nil
}

// Scroll moves by lines, and loads earlier messages near the top.
func (c *Conversation) Scroll(lines int) tea.Cmd {
	if lines == 0 {
		return nil
	}
	if nearTop := c.move(lines); !nearTop || c.earlier == "" {
		return nil
	}
	query := core.SessionHistory{ID: c.Session.String(), Page: core.Page{Limit: new(pageSize), Cursor: c.earlier}}
	return c.older.Fetch(c.env, ui.Call(api.SessionHistory, query, func(page core.List[core.Message]) tea.Cmd {
		if c.earlier == query.Cursor {
			c.messages, c.earlier = slices.Concat(page.Items, c.messages), page.Next
		}
		return nil
	}))
}

// StuckFor gives the queued and unknown messages that take a verb, newest first.
func (c *Conversation) StuckFor(verb string) []core.Message {
	return slices.DeleteFunc(slices.Clone(c.stuck), func(m core.Message) bool { return !slices.Contains(m.Verbs, verb) })
}

// Unknown counts the messages whose outcome is unknown.
func (c *Conversation) Unknown() (count int) {
	for _, m := range c.stuck {
		if m.Status == core.MessageUnknown {
			count++
		}
	}
	return count
}
