package overview

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// rows words an overview in lines of one width.
type rows struct {
	*ui.Env
	overview core.Overview
	width    int
}

// cells is a row in the columns that all sections share.
type cells struct {
	key                     string
	mark                    term.Mark
	name, what, state, when string
	show                    *ui.Show
	// open is used in place of show. below are further lines of the row.
	open    func() tea.Cmd
	below   []string
	actions []ui.Action
}

// part is a section before it is laid out. none is its aside while it has no cells.
type part struct {
	title, aside, none string
	cells              []cells
}

func (r rows) sections() []section {
	o := r.overview
	changed := strconv.Itoa(o.Changes.Total + len(o.News))
	if o.Changes.Total > len(o.Changes.Latest) {
		changed = r.T("overview.latest", len(o.Changes.Latest))
	}
	needs := strconv.Itoa(o.NeedsYouTotal)
	if o.NeedsYouTotal > len(o.NeedsYou) {
		needs = r.T("overview.first", len(o.NeedsYou), o.NeedsYouTotal)
	}
	parts := []part{
		{r.T("overview.needs_you"), needs, r.T("overview.nothing"), r.attention("needs", o.NeedsYou)},
		{r.T("overview.changes"), changed, r.T("overview.nothing"), slices.Concat(r.news(), r.changes())},
		{r.T("overview.versions"), r.counts(o.Tasks), r.Join(r.T("overview.no_version"), r.counts(o.Tasks)), r.versions()},
		{r.T("overview.team"), "", r.T("overview.no_session"), r.team()},
		{r.T("overview.problems"), strconv.Itoa(len(o.Problems)), r.T("overview.none_known"), r.attention("problem", o.Problems)},
	}
	if hasCost(o.Usage) {
		parts = append(parts, part{r.T("cost.title"), r.totalCost(), r.totalCost(), r.cost()})
	}
	var names, times []string
	for _, part := range parts {
		for _, c := range part.cells {
			names, times = append(names, c.name), append(times, c.when)
		}
	}
	nameWidth, whenWidth := widest(names, r.width/7), widest(times, 18)
	rest := r.width - nameWidth - whenWidth - 8
	whatWidth := min(rest*11/20, 64)
	sections := make([]section, len(parts))
	for i, part := range parts {
		if sections[i] = (section{title: part.title, aside: part.aside}); len(part.cells) == 0 {
			sections[i].aside = part.none
		}
		ownWidth := r.nameWidthOf(part.cells, nameWidth)
		for _, c := range part.cells {
			draw := func() string {
				what := c.what
				if c.state != "" {
					what = r.Fit(what, whatWidth+nameWidth-ownWidth) + "  " + c.state
				}
				return r.Spread(c.mark.String()+" "+r.Fit(c.name, ownWidth)+"  "+what, r.Muted.Render(c.when), r.width)
			}
			open := c.open
			if open == nil {
				open = func() tea.Cmd { return ui.Send(*cmp.Or(c.show, &ui.Show{Tab: ui.Log})) }
			}
			sections[i].rows = append(sections[i].rows, line{key: c.key, draw: draw, open: open, actions: c.actions})
			for _, text := range c.below {
				sections[i].rows = append(sections[i].rows, line{key: c.key, text: term.Pad("", ownWidth+4) + text, open: open, actions: c.actions})
			}
		}
	}
	return sections
}

// nameWidthOf lets a section of short ids give its titles the spare room, where room is scarce.
func (r rows) nameWidthOf(section []cells, shared int) int {
	if r.width >= 120 {
		return shared
	}
	names := make([]string, len(section))
	for i, c := range section {
		names[i] = c.name
	}
	return widest(names, shared)
}

func (r rows) session(id core.SessionID) (core.Session, bool) {
	for _, s := range r.overview.Sessions {
		if s.ID == id {
			return s, true
		}
	}
	return core.Session{}, false
}

func (r rows) changes() (all []cells) {
	for _, event := range slices.Backward(r.overview.Changes.Latest) {
		c := cells{
			key: fmt.Sprint("event", event.Seq), mark: r.EventMark(event.Kind), name: r.Accent.Render(term.Line(event.Subject)),
			what: term.Line(event.Summary), when: r.Words.Time(event.At, r.Now()),
		}
		c.state = r.Join(c.mark.Render(term.Line(r.Words.Event(event.Kind))), r.Muted.Render(term.Line(r.Words.Actor(event.Actor))))
		if show, ok := ui.ShowEvent(event); ok {
			c.show = &show
		}
		all = append(all, c)
	}
	return all
}

func (r rows) counts(tasks core.TaskCounts) string {
	var parts []string
	for i, count := range []int{tasks.Ready, tasks.Doing, tasks.Blocked, tasks.Done} {
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", ui.Name(r.Env, "task", []string{"ready", "doing", "blocked", "done"}[i])))
		}
	}
	return r.Join(parts...)
}

func (r rows) meter(share float64, style term.Style) string {
	return r.Meter(share, style, min(max(r.width/8, 6), 16))
}

func (r rows) versions() (all []cells) {
	for _, v := range r.overview.Versions {
		var late, due, eta, path string
		if v.Late {
			late = r.Bad.Render(r.T("word.late"))
		}
		if v.Due != "" {
			due = r.T("word.due", term.Line(r.Words.Date(v.Due, r.Now())))
		}
		switch {
		case v.Progress.Total == 0:
		case v.Progress.Accepted == v.Progress.Total:
			eta = r.Good.Render(r.T("overview.all_accepted"))
		case v.ETA.IsZero():
			eta = r.Muted.Render(r.T("word.eta", r.T("word.unknown")))
		default:
			eta = r.T("word.eta", r.Words.Time(v.ETA, r.Now()))
		}
		if len(v.CriticalPath) > 0 {
			path = r.Muted.Render(r.T("overview.path", strings.Join(strings.Fields(strings.Trim(fmt.Sprint(v.CriticalPath), "[]")), r.Punctuation(" → "))))
		}
		progress := r.meter(float64(v.Progress.Accepted)/float64(max(v.Progress.Total, 1)), r.Good) +
			" " + r.T("overview.accepted", v.Progress.Accepted, v.Progress.Total)
		if v.Progress.Total == 0 {
			progress = r.Muted.Render(r.T("overview.no_task"))
		}
		c := cells{key: "version" + v.ID, mark: r.Version(v.Status), name: r.Bold.Render(term.Line(v.ID)), show: &ui.Show{Tab: ui.Tasks, Version: v.ID}}
		if r.width >= 120 {
			c.what, c.state = r.Join(progress, r.Muted.Render(term.Line(v.Goal))), r.Join(late, due, eta, path)
		} else {
			c.what = r.Join(progress, late, due, eta)
			if longer := r.Join(c.what, path); term.Width(longer) <= r.width-r.width/7-4 {
				c.what = longer
			}
		}
		all = append(all, c)
	}
	return all
}

// team has a row for each claim, and one for each session that holds none.
func (r rows) team() (all []cells) {
	busy := map[core.SessionID]bool{}
	describe := func(s core.Session) string {
		paused := ""
		if s.Paused {
			paused = r.Paused().Label(r.T("chat.paused"))
		}
		return r.Join(paused, r.Activity(s.Activity).Render(r.ActivityName(s.Activity)), r.Muted.Render(ui.Name(r.Env, "role", s.Role)))
	}
	for _, task := range r.overview.Claimed {
		mark := r.Task(task.Status, false)
		c := cells{
			key: "claim" + task.ID.String(), mark: mark, name: term.Line(r.Words.Actor(task.Assignee)),
			what: r.Accent.Render(task.ID.String()) + " " + term.Line(task.Title), state: mark.Render(ui.Name(r.Env, "task", task.Status)),
			when: r.Words.Time(task.StatusAt, r.Now()), show: &ui.Show{Tab: ui.Tasks, Task: task.ID},
		}
		if c.state = r.Join(c.state, r.Warn.Render(ui.Name(r.Env, "proof", task.Proof))); !task.ETA.IsZero() {
			c.state = r.Join(c.state, r.T("word.eta", r.Words.Time(task.ETA, r.Now())))
		}
		if s, ok := r.session(task.AssigneeID); ok {
			c.state, busy[s.ID] = r.Join(c.state, describe(s)), true
		}
		all = append(all, c)
	}
	for _, s := range r.overview.Sessions {
		if busy[s.ID] {
			continue
		}
		what := r.Muted.Render(r.T("overview.no_claim"))
		if len(s.Tasks) > 0 {
			what = r.Accent.Render(strings.Trim(fmt.Sprint(s.Tasks), "[]"))
		}
		all = append(all, cells{
			key: "session" + s.ID.String(), mark: r.Activity(s.Activity), name: term.Line(s.Name),
			what: what, state: describe(s), show: &ui.Show{Tab: ui.Chat, Session: s.ID},
		})
	}
	return all
}
