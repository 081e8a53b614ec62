// Package chat is the Chat tab: the sessions, and the conversation with one of them.
package chat

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/tui/internal/conversation"
	"wb/tui/internal/files"
	"wb/tui/internal/ui"
)

type tab struct {
	env      *ui.Env
	loader   ui.Loader
	sessions []core.Session
	list     ui.List
	// wanted is the session to select once it is listed.
	wanted core.SessionID
	// archived lists archived sessions too.
	archived      bool
	conversations map[core.SessionID]*conversation.Conversation
	mail          mail
	// abilities holds what the host of each session that was selected can do.
	abilities     map[core.SessionID][]core.Ability
	abilityLoader ui.Loader
	check         *linkCheck
	typing        bool
	// files has the screen, if it is not nil.
	files *files.Page
	// sidebar and inputTop are where things were last drawn, for the mouse.
	sidebar, inputTop int
}

// New makes the tab.
func New(env *ui.Env) ui.Tab {
	return &tab{env: env, abilities: map[core.SessionID][]core.Ability{}, conversations: map[core.SessionID]*conversation.Conversation{}}
}

// selected gives the selected session and its conversation, which is nil if there is no session.
func (t *tab) selected() (core.Session, *conversation.Conversation) {
	if t.list.Index() < 0 {
		return core.Session{}, nil
	}
	session := t.sessions[t.list.Index()/linesPerSession]
	if t.conversations[session.ID] == nil {
		t.conversations[session.ID] = conversation.New(t.env, session.ID)
	}
	return session, t.conversations[session.ID]
}

func (t *tab) Load() tea.Cmd {
	wanted, query := t.wanted, core.SessionList{Page: core.Page{Limit: new(0)}, All: t.archived}
	return tea.Batch(t.mail.load(t.env), t.check.load(t.env), t.loader.Fetch(t.env, ui.Call(api.SessionList, query, func(page core.List[core.Session]) tea.Cmd {
		t.setSessions(page.Items)
		if wanted != 0 && wanted == t.wanted {
			found := t.list.Select(wanted.String())
			if !found && !query.All {
				t.archived = true
				return t.Load()
			}
			if t.wanted = 0; !found {
				t.archived = false
				return tea.Batch(t.Load(), ui.Send(ui.Notice{Text: t.env.T("chat.no_such", wanted.String()), Failed: true}))
			}
		}
		return t.loadConversation()
	})))
}

func (t *tab) loadConversation() tea.Cmd {
	session, c := t.selected()
	if c == nil {
		return nil
	}
	return tea.Batch(c.Load(), t.abilityLoader.Fetch(t.env, ui.Call(api.SessionShow, ref(session), func(s core.Session) tea.Cmd {
		t.abilities[s.ID] = s.Abilities
		return nil
	})))
}

// added lists a new session before the next load does, and opens its input.
func (t *tab) added(session core.Session) tea.Cmd {
	t.setSessions(append(slices.DeleteFunc(t.sessions, func(s core.Session) bool { return s.ID == session.ID }), session))
	t.typing = t.list.Select(session.ID.String())
	return nil
}

// setSessions lists the controller first, which makes it the default target.
func (t *tab) setSessions(sessions []core.Session) {
	rank := func(s core.Session) int {
		if s.Status == core.SessionArchived {
			return 2
		}
		return -1 - slices.Index([]core.Role{core.RoleDeputy, core.RoleController}, s.Role)
	}
	slices.SortStableFunc(sessions, func(a, b core.Session) int { return rank(a) - rank(b) })
	var keys []string
	for _, s := range sessions {
		keys = append(keys, slices.Repeat([]string{s.ID.String()}, linesPerSession)...)
	}
	was := t.list.Key()
	t.sessions = sessions
	t.list.SetRows(keys)
	// What the person is typing must not go on into another session's input.
	t.typing = t.typing && t.list.Key() == was
}

func (t *tab) openFiles(session core.Session) (cmd tea.Cmd) {
	t.files, cmd = files.Open(t.env, session, func() tea.Cmd { t.files = nil; return nil })
	return cmd
}

func (t *tab) Typing() bool {
	session, _ := t.selected()
	return t.typing && canSend(session)
}

func canSend(s core.Session) bool { return slices.Contains(s.Verbs, "send") }

// Unsent reports whether any session has a draft.
func (t *tab) Unsent() bool {
	for _, c := range t.conversations {
		if c.Unsent() {
			return true
		}
	}
	return false
}

// Interval keeps the time current for which a message has had no reply.
func (t *tab) Interval() time.Duration {
	if session, _ := t.selected(); session.InFlight != 0 || session.Activity == core.ActivityWorking || t.check.open(t.env) {
		return time.Second
	}
	return 0
}

func (t *tab) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case ui.Pulse:
		if msg.Reset {
			t.files = nil
			for id, c := range t.conversations {
				c.Restart(id)
			}
		}
		return nil
	case ui.Show:
		t.typing, t.wanted, t.files = false, msg.Session, nil
		t.list.Select(msg.Session.String())
		return nil
	}
	if t.files != nil {
		return t.files.Update(msg)
	}
	session, c := t.selected()
	if c == nil {
		return nil
	}
	switch msg := msg.(type) {
	case tea.PasteMsg:
		if t.typing = canSend(session); t.typing {
			return c.Draft.Update(msg)
		}
	case tea.MouseClickMsg:
		if t.typing = msg.X > t.sidebar && msg.Y >= t.inputTop; msg.X < t.sidebar {
			t.typing = t.list.Click(msg.Y)
			return t.loadConversation()
		}
	case tea.MouseWheelMsg:
		if msg.X > t.sidebar || t.Typing() {
			return c.Scroll(ui.Movement(msg, c.Height()))
		}
		return t.moveSelection(msg)
	case tea.KeyPressMsg:
		return t.key(msg, c)
	}
	return nil
}

func (t *tab) key(msg tea.KeyPressMsg, c *conversation.Conversation) tea.Cmd {
	switch key := msg.String(); {
	case key == "pgup" || key == "pgdown":
	case t.Typing():
		return c.Draft.Update(msg)
	case key == "up" || key == "down" || key == "j" || key == "k":
		return t.moveSelection(msg)
	case key == "K":
		return c.Scroll(-1)
	case key == "J":
		return c.Scroll(1)
	}
	return c.Scroll(ui.Movement(msg, c.Height()))
}

func (t *tab) moveSelection(msg tea.Msg) tea.Cmd {
	if !t.list.Move(msg) {
		return nil
	}
	t.typing = false
	return t.loadConversation()
}
