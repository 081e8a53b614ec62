package ui

import (
	"cmp"
	"reflect"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
)

const (
	// BesideWidth is the least width at which two panes sit side by side.
	BesideWidth = 120
	// WidestText keeps lines readable on a wide terminal.
	WidestText = 100
	// previewHeight is the least room under a list in which the selection is shown.
	previewHeight = 6
)

// Entry is a thing as a Browser lists it, on two lines. Its texts must be harmless.
type Entry struct {
	// Key names it to Fetch. A change of Group starts a heading.
	Key, Group               string
	Mark                     term.Mark
	Name, Title, When, State string
}

// Browser is the body of a tab that lists things and shows the selected one: beside the list, under
// it, or once opened alone. It gives the tab its Update and View.
type Browser[Detail any] struct {
	Env *Env
	// Entries words what the last Load brought.
	Entries func() []Entry
	Fetch   func(key string, then func(Detail) tea.Cmd) Request
	Page    func(*Page, Detail)
	Empty   func(width, height int) Frame

	loader Loader
	list   List
	// opened is the key of what has the screen, which the list need not hold.
	opened string
	shown  *shown[Detail]
	// listWidth and listHeight are as last drawn, for the mouse.
	listWidth, listHeight int
}

// ByID is the Fetch of a thing that one call gives.
func ByID[Detail any](endpoint api.Endpoint[core.Ref, Detail]) func(string, func(Detail) tea.Cmd) Request {
	return func(id string, then func(Detail) tea.Cmd) Request { return Call(endpoint, core.Ref{ID: id}, then) }
}

type shown[Detail any] struct {
	key    string
	loader Loader
	detail Detail
	sheet  Sheet
}

// Load makes the request for the list, and then fetches the selection.
func (b *Browser[Detail]) Load(list Request) tea.Cmd {
	return b.loader.Fetch(b.Env, list.Then(func() tea.Cmd {
		b.lines()
		return b.fetch()
	}))
}

// Open gives one thing the screen.
func (b *Browser[Detail]) Open(key string) tea.Cmd {
	b.opened = key
	return b.fetch()
}

// Selected is the detail of what is open or selected, or nil while that has not come.
func (b *Browser[Detail]) Selected() *Detail {
	if b.shown == nil || !b.shown.loader.Loaded {
		return nil
	}
	return &b.shown.detail
}

// Redraw has the selection laid out again, for a change that no fetch brings.
func (b *Browser[Detail]) Redraw() {
	if b.shown != nil {
		b.shown.sheet.Redraw()
	}
}

func (b *Browser[Detail]) fetch() tea.Cmd {
	key := cmp.Or(b.opened, b.list.Key())
	if key == "" {
		b.shown = nil
		return nil
	}
	if b.shown == nil || b.shown.key != key {
		b.shown = &shown[Detail]{key: key}
	}
	s := b.shown
	return s.loader.Fetch(b.Env, b.Fetch(key, func(detail Detail) tea.Cmd {
		if !reflect.DeepEqual(detail, s.detail) {
			s.detail = detail
			s.sheet.Redraw()
		}
		return nil
	}))
}

// Forget goes back to the list from a thing that is gone. The next Load selects another.
func (b *Browser[Detail]) Forget() { b.opened, b.shown = "", nil }

func (b *Browser[Detail]) back() tea.Cmd {
	b.list.Select(b.opened)
	b.opened = ""
	return b.fetch()
}

// Navigation is the action that opens the selection, or that goes back.
func (b *Browser[Detail]) Navigation() []Action {
	switch {
	case b.opened != "":
		return []Action{{Key: "esc", Label: "tasks.back", Run: b.back}}
	case b.list.Key() != "":
		return []Action{{Key: "enter", Label: "shell.open", Run: func() tea.Cmd { return b.Open(b.list.Key()) }}}
	}
	return nil
}

// Update moves the selection, or scrolls what is open.
func (b *Browser[Detail]) Update(msg tea.Msg) tea.Cmd {
	if pulse, ok := msg.(Pulse); ok && pulse.Reset {
		b.Forget()
	}
	if b.shown == nil {
		return nil
	}
	mouse, pointed := msg.(tea.MouseMsg)
	inPage := pointed && (mouse.Mouse().X > b.listWidth || mouse.Mouse().Y >= b.listHeight)
	was := b.list.Key()
	switch click, clicked := msg.(tea.MouseClickMsg); {
	case clicked && b.opened == "" && (inPage || b.list.Click(click.Y)):
		return b.Open(was)
	case b.opened != "" || inPage:
		b.shown.sheet.Move(msg)
	default:
		b.list.Move(msg)
	}
	if b.list.Key() == was {
		return nil
	}
	return b.fetch()
}

// listLine is a group's heading, which has no entry, or one of an entry's two lines.
type listLine struct {
	heading string
	entry   *Entry
	second  bool
}

func (b *Browser[Detail]) lines() (lines []listLine) {
	var keys []string
	entries, group := b.Entries(), ""
	for i := range entries {
		entry := &entries[i]
		if entry.Group != group {
			group, lines, keys = entry.Group, append(lines, listLine{heading: entry.Group}), append(keys, "")
		}
		lines, keys = append(lines, listLine{entry: entry}, listLine{entry: entry, second: true}), append(keys, entry.Key, entry.Key)
	}
	b.list.SetRows(keys)
	return lines
}
