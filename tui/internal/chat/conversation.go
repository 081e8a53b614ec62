package chat

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/ui"
)

const pageSize = 30

// conversation is what the tab keeps of one session, also while another is selected.
type conversation struct {
	env     *ui.Env
	session core.SessionID

	// messages has no gap, and is oldest first. earlier is the cursor of the page before it.
	messages []core.Message
	earlier  string
	// stuck holds the queued and unknown messages, newest first, however far back they are.
	stuck                      []core.Message
	latest, older, stuckLoader ui.Loader

	draft  *ui.Input
	sender ui.Writer

	transcript
}

func newConversation(env *ui.Env, session core.SessionID) *conversation {
	return &conversation{env: env, session: session, draft: ui.NewInput(env, true)}
}

func mayChange(m core.Message) bool { return m.Status.Pending() || m.Status == core.MessageUnknown }

func (c *conversation) awaits(id core.MessageID) bool {
	return slices.ContainsFunc(c.messages, func(m core.Message) bool { return m.ID == id && m.Status.Pending() })
}

// load fetches the latest messages, back to the oldest shown one that may still change.
func (c *conversation) load() tea.Cmd {
	limit := pageSize
	if i := slices.IndexFunc(c.messages, mayChange); i >= 0 {
		limit = max(limit, len(c.messages)-i+pageSize/3)
	}
	history := core.SessionHistory{ID: c.session.String(), Page: core.Page{Limit: &limit}}
	stuck := core.MessageList{Session: c.session.String(), Status: []string{string(core.MessageQueued), string(core.MessageUnknown)}}
	return tea.Batch(
		c.latest.Fetch(c.env, ui.Call(api.SessionHistory, history, c.merge)),
		c.stuckLoader.Fetch(c.env, ui.Call(api.MessageList, stuck, func(page core.List[core.Message]) tea.Cmd {
			c.stuck = page.Items
			return nil
		})))
}

// merge keeps the earlier messages only if the page joins them and they cannot be out of date.
func (c *conversation) merge(page core.List[core.Message]) tea.Cmd {
	joint := slices.IndexFunc(c.messages, func(m core.Message) bool { return len(page.Items) > 0 && m.ID == page.Items[0].ID })
	if joint > 0 && !slices.ContainsFunc(c.messages[:joint], mayChange) {
		c.messages = append(c.messages[:joint], page.Items...)
	} else {
		c.messages, c.earlier = page.Items, page.Next
	}
	return nil
}

func (c *conversation) scroll(lines int) tea.Cmd {
	if lines == 0 {
		return nil
	}
	if nearTop := c.move(lines); !nearTop || c.earlier == "" {
		return nil
	}
	query := core.SessionHistory{ID: c.session.String(), Page: core.Page{Limit: new(pageSize), Cursor: c.earlier}}
	return c.older.Fetch(c.env, ui.Call(api.SessionHistory, query, func(page core.List[core.Message]) tea.Cmd {
		if c.earlier == query.Cursor {
			c.messages, c.earlier = slices.Concat(page.Items, c.messages), page.Next
		}
		return nil
	}))
}

// send leaves the draft in place until the server has it.
func (c *conversation) send() tea.Cmd {
	text := c.draft.Value()
	if strings.TrimSpace(text) == "" {
		return nil
	}
	return c.sender.Write(c.env, text, ui.Call(api.MessageSend, core.MessageSend{Session: c.session.String(), Text: text}, func(core.Message) tea.Cmd {
		c.draft.SetValue(strings.TrimPrefix(c.draft.Value(), text))
		c.anchor = 0
		return nil
	}))
}

func (c *conversation) stuckAs(status core.MessageStatus) []core.Message {
	return slices.DeleteFunc(slices.Clone(c.stuck), func(m core.Message) bool { return m.Status != status })
}
