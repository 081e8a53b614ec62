package ui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"wb/internal/term"
)

// Section is one page of a tab.
type Section struct {
	// Label is a key of the catalogue.
	Label string
	Tab
	// Holds reports whether a Show is for this section. The first section takes the rest, and needs none.
	Holds func(Show) bool
}

type sections struct {
	env     *Env
	all     []Section
	current int
	// ends holds the column after each name, as last drawn.
	ends []int
}

// Sections makes one tab of several pages, which it names on its first line.
func Sections(env *Env, all ...Section) Tab { return &sections{env: env, all: all} }

func (s *sections) visible() Tab { return s.all[s.current].Tab }

func (s *sections) Load() tea.Cmd { return s.visible().Load() }

func (s *sections) turnTo(index int) tea.Cmd {
	s.current = (index + len(s.all)) % len(s.all)
	return s.Load()
}

func (s *sections) Actions() []Action {
	actions := append(s.visible().Actions(),
		Action{Key: "]", Label: "section.next", Quiet: true, Run: func() tea.Cmd { return s.turnTo(s.current + 1) }},
		Action{Key: "[", Label: "section.previous", Quiet: true, Run: func() tea.Cmd { return s.turnTo(s.current - 1) }})
	for i, section := range s.all {
		if i != s.current {
			actions = append(actions, Action{Label: section.Label, Run: func() tea.Cmd { return s.turnTo(i) }})
		}
	}
	return actions
}

func (s *sections) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case Pulse:
		var cmds []tea.Cmd
		for _, section := range s.all {
			cmds = append(cmds, section.Update(msg))
		}
		return tea.Batch(cmds...)
	case Show:
		s.current = max(slices.IndexFunc(s.all, func(section Section) bool { return section.Holds != nil && section.Holds(msg) }), 0)
	case tea.MouseWheelMsg:
		msg.Y--
		return s.visible().Update(msg)
	case tea.MouseClickMsg:
		if msg.Y--; msg.Y >= 0 {
			return s.visible().Update(msg)
		}
		if i := slices.IndexFunc(s.ends, func(end int) bool { return msg.X < end }); i >= 0 {
			return s.turnTo(i)
		}
		return nil
	}
	return s.visible().Update(msg)
}

func (s *sections) View(width, height int) Frame {
	e, line := s.env, " "
	s.ends = s.ends[:0]
	for i, section := range s.all {
		name := " " + e.T(section.Label) + " "
		if i == s.current {
			if e.NoColor {
				name = "[" + e.T(section.Label) + "]"
			}
			line += e.Selected.With(e.Accent).With(e.Bold).Render(name)
		} else {
			line += e.Muted.Render(name)
		}
		s.ends = append(s.ends, term.Width(line))
	}
	if hint := "  " + e.Hint("]", e.T("section.next")); !s.Typing() && term.Width(line+hint) <= width {
		line += hint
	}
	frame := Frame{Lines: []string{line}}
	frame.Append(s.visible().View(width, height-1), "", "")
	return frame
}

func (s *sections) Typing() bool {
	typist, ok := s.visible().(Typist)
	return ok && typist.Typing()
}

func (s *sections) Interval() time.Duration {
	if poller, ok := s.visible().(Poller); ok {
		return poller.Interval()
	}
	return 0
}

func (s *sections) Unsent() bool {
	return slices.ContainsFunc(s.all, func(section Section) bool {
		drafter, ok := section.Tab.(Drafter)
		return ok && drafter.Unsent()
	})
}
