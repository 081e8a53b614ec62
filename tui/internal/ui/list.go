package ui

import (
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"
)

// Movement gives the rows by which a key or the wheel asks to move, or 0. page is the height in view.
func Movement(msg tea.Msg, page int) int {
	switch msg := msg.(type) {
	case tea.MouseWheelMsg:
		return map[tea.MouseButton]int{tea.MouseWheelUp: -3, tea.MouseWheelDown: 3}[msg.Button]
	case tea.KeyPressMsg:
		switch msg.String() {
		case "up", "k":
			return -1
		case "down", "j":
			return 1
		case "pgup", "ctrl+u":
			return -max(page-1, 1)
		case "pgdown", "ctrl+d":
			return max(page-1, 1)
		case "home", "g":
			return -math.MaxInt32
		case "end", "G":
			return math.MaxInt32
		}
	}
	return 0
}

// List is a selection and a scroll position over rows of one line each. The zero value is ready.
type List struct {
	keys                []string
	cursor, top, height int
}

// SetRows names the rows. The selection follows its key, not its place. A row whose key is empty
// cannot be selected, and rows that follow each other with one key are one item.
func (l *List) SetRows(keys []string) {
	selected, was := l.Key(), l.cursor
	l.keys = keys
	if l.Select(selected) {
		// A list that shows its start stays there, so that new first rows are seen.
		if l.top > 0 {
			l.top += l.cursor - was
		}
		return
	}
	l.cursor = max(min(l.cursor, len(keys)-1), 0)
	if l.Key() == "" && !l.step(1) {
		l.step(-1)
	}
	l.Select(l.Key())
}

// Key is the selected row's key, or empty if no row can be selected.
func (l *List) Key() string {
	if l.cursor < len(l.keys) {
		return l.keys[l.cursor]
	}
	return ""
}

// Index is the selected row's place, or -1.
func (l *List) Index() int {
	if l.Key() == "" {
		return -1
	}
	return l.cursor
}

// Select selects the row with this key, if there is one.
func (l *List) Select(key string) bool {
	i := slices.Index(l.keys, key)
	if i < 0 || key == "" {
		return false
	}
	l.cursor = i
	return true
}

// Move moves the selection by a key or the wheel, and reports whether it changed.
func (l *List) Move(msg tea.Msg) bool {
	was, rows := l.cursor, Movement(msg, l.height)
	for l.cursor < was+rows && rows > 0 && l.step(1) {
		continue
	}
	for l.cursor > was+rows && rows < 0 && l.step(-1) {
		continue
	}
	l.Select(l.Key())
	return l.cursor != was
}

func (l *List) step(direction int) bool {
	for i := l.cursor + direction; i >= 0 && i < len(l.keys); i += direction {
		if l.keys[i] != "" && l.keys[i] != l.Key() {
			l.cursor = i
			return true
		}
	}
	return false
}

// Click selects the row on line y of the window. It reports whether that row was already
// selected, which asks to open it.
func (l *List) Click(y int) (again bool) {
	if y < 0 || y >= l.height || l.top+y >= len(l.keys) {
		return false
	}
	was := l.cursor
	return l.Select(l.keys[l.top+y]) && l.cursor == was
}

// Window gives the rows to draw in height lines. It keeps the selection in view, with the rows
// around it that cannot be selected, such as its heading.
func (l *List) Window(height int) (from, to int) {
	l.height = max(height, 0)
	first, last := l.cursor, l.cursor
	for first > 0 && l.keys[first-1] == "" {
		first--
	}
	for last+1 < len(l.keys) && (l.keys[last+1] == "" || l.keys[last+1] == l.Key()) {
		last++
	}
	l.top = min(max(l.top, last-l.height+1), first)
	l.top = max(min(max(l.top, l.cursor-l.height+1), len(l.keys)-l.height), 0)
	return l.top, min(l.top+l.height, len(l.keys))
}
