// Package overview is the Overview tab. It answers, in order: what needs me, what changed since I
// last looked, will the version ship, who is doing what, is anything broken, and what has it cost.
package overview

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

type tab struct {
	env      *ui.Env
	loader   ui.Loader
	overview core.Overview
	list     ui.List
	// expanded lists every row, where otherwise the sections share one screen.
	expanded bool
	// moved says that the person chose the selection; until then it rests on the first row.
	moved bool
	// lines are those last laid out.
	lines []line
	// sections are the overview in words, as it looks in worded.
	sections []section
	worded   look
}

// look is all, besides the overview, that its words depend on.
type look struct {
	ui.Look
	today    string
	canWrite bool
}

// line is one line of the tab. Only one with a key can be selected.
type line struct {
	// draw, if set, gives the text. Most lines are never on the screen, and so never drawn.
	draw      func() string
	key, text string
	open      func() tea.Cmd
	// actions are what else can be done with the row.
	actions []ui.Action
}

type section struct {
	title, aside string
	rows         []line
}

// New makes the tab.
func New(env *ui.Env) ui.Tab { return &tab{env: env} }

func (t *tab) Load() tea.Cmd {
	return t.loader.Fetch(t.env, ui.Call(api.Overview, core.OverviewQuery{}, func(overview core.Overview) tea.Cmd {
		t.overview, t.worded = overview, look{}
		return nil
	}))
}

// Leave marks as seen only what was on screen.
func (t *tab) Leave() tea.Cmd {
	if t.overview.Changes.Total == 0 || t.env.Stale || !t.env.CanWrite() {
		return nil
	}
	return t.env.Do(ui.Call(api.OverviewSeen, core.OverviewSeen{Seq: t.overview.Seq}, nil))
}

func (t *tab) Actions() []ui.Action {
	var actions []ui.Action
	if i := t.list.Index(); i >= 0 {
		actions = append(actions, ui.Action{Key: "enter", Label: "shell.open", Run: t.lines[i].open})
		actions = append(actions, t.lines[i].actions...)
	}
	if t.expanded {
		actions = append(actions, ui.Action{Key: "esc", Label: "overview.fold", Run: t.toggle})
	}
	if t.overview.Changes.Total > 0 {
		actions = append(actions, ui.Action{Key: "m", Label: "overview.seen", Writes: true, Run: t.Leave})
	}
	if len(t.overview.Sessions) > 0 {
		actions = append(actions, t.env.PauseAll())
	}
	if !slices.ContainsFunc(actions, func(action ui.Action) bool { return action.Key == "b" }) {
		actions = append(actions, setBudget(t.env, core.Budget{}))
	}
	return append(actions,
		ui.Action{Key: "$", Label: "cost.all", Quiet: !hasCost(t.overview.Usage), Run: func() tea.Cmd { return showCost(t.env) }},
		ui.Action{Key: "N", Label: "channels.open", Quiet: true, Run: func() tea.Cmd { return showChannels(t.env) }})
}

func (t *tab) toggle() tea.Cmd {
	t.expanded, t.moved = !t.expanded, true
	return nil
}

func (t *tab) Update(msg tea.Msg) tea.Cmd {
	was := t.list.Key()
	if click, ok := msg.(tea.MouseClickMsg); ok && t.list.Click(click.Y) {
		return t.lines[t.list.Index()].open()
	}
	t.list.Move(msg)
	t.moved = t.moved || t.list.Key() != was
	return nil
}

func (t *tab) View(width, height int) (frame ui.Frame) {
	e, o := t.env, t.overview
	if !t.loader.Loaded {
		return e.Waiting(&t.loader, width, height)
	}
	if len(o.Sessions)+len(o.Versions)+len(o.Problems)+len(o.NeedsYou)+len(o.News)+o.Tasks.Total+o.Changes.Total == 0 && !hasCost(o.Usage) {
		t.lines, t.list = nil, ui.List{}
		return e.Empty(width, height, e.T("overview.empty"), e.Muted.Render(e.T("overview.empty_explain")),
			e.Hint("4", e.T("overview.empty_chat"))+"\n"+e.Hint("2", e.T("overview.empty_tasks")), e.Muted.Render(e.T("overview.empty_demo")))
	}
	if now := (look{e.Look(width), e.Now().Format(time.DateOnly), e.CanWrite()}); now != t.worded {
		t.sections, t.worded = rows{e, o, width - 3}.sections(), now
	}
	t.lines = t.layOut(t.sections, width, height)
	keys := make([]string, len(t.lines))
	for i, l := range t.lines {
		keys[i] = l.key
	}
	if !t.moved {
		t.list = ui.List{}
	}
	t.list.SetRows(keys)
	from, to := t.list.Window(height)
	for _, l := range t.lines[from:to] {
		if l.draw != nil {
			l.text = l.draw()
		}
		if l.key != "" {
			l.text = e.Row(l.text, l.key == t.list.Key(), width)
		}
		frame.Add(l.text)
	}
	return frame
}

func (t *tab) layOut(sections []section, width, height int) (lines []line) {
	e, gaps := t.env, len(sections)-1
	shares, spare := share(sections, height-len(sections)-gaps)
	if spare == 0 && height < 30 && !t.expanded {
		gaps = 0
		shares, _ = share(sections, height-len(sections))
	}
	for i, s := range sections {
		if i > 0 && gaps > 0 {
			lines = append(lines, line{})
		}
		lines = append(lines, line{text: " " + e.Heading(s.title, s.aside, width-2)})
		if t.expanded || shares[i] == len(s.rows) {
			lines = append(lines, s.rows...)
			continue
		}
		// The row for the rest has the key of the first that it hides, so the selection stays put.
		shown := max(shares[i]-1, 1)
		for shown > 0 && s.rows[shown].key == s.rows[shown-1].key {
			shown--
		}
		hidden := slices.CompactFunc(slices.Clone(s.rows[shown:]), func(a, b line) bool { return a.key == b.key })
		more := line{key: s.rows[shown].key, text: "  " + e.Muted.Render(e.T("overview.more", len(hidden))), open: t.toggle}
		lines = slices.Concat(lines, s.rows[:shown], []line{more})
	}
	return lines
}

// share deals lines to the sections in turn, two at a time to the first, which matters most.
func share(sections []section, lines int) (shares []int, spare int) {
	shares = make([]int, len(sections))
	for i, s := range sections {
		shares[i] = min(len(s.rows), 2)
		lines -= shares[i]
	}
	for dealt := true; dealt; {
		dealt = false
		for turn := -1; turn < len(sections); turn++ {
			if i := max(turn, 0); lines > 0 && shares[i] < len(sections[i].rows) {
				shares[i], lines, dealt = shares[i]+1, lines-1, true
			}
		}
	}
	return shares, max(lines, 0)
}

func widest(texts []string, limit int) (width int) {
	for _, text := range texts {
		width = max(width, term.Width(text))
	}
	return min(width, limit)
}
