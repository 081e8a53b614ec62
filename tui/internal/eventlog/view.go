package eventlog

import (
	"fmt"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// detailHeight is a rule, and room for the longest summary at 80 columns.
const detailHeight = 4

func (t *tab) View(width, height int) ui.Frame {
	e := t.env
	frame := ui.Frame{Lines: []string{" " + e.Spread(t.describeFilter(), t.describeState(), width-2)}}
	switch {
	case !t.latest.Loaded:
		frame.Append(e.Waiting(&t.latest, width, height-1), "", "")
		return frame
	case len(t.events) == 0 && t.filter != core.EventList{}:
		frame.Append(e.Empty(width, height-1, e.T("log.no_match"), e.Hint("esc", e.T("log.clear"))), "", "")
		return frame
	case len(t.events) == 0:
		return e.Empty(width, height, e.T("log.empty"), e.Muted.Render(e.T("log.empty_explain")))
	}
	from, to := t.list.Window(height - 1 - detailHeight)
	widths := t.columnWidths(t.rows[from:to], width)
	for row := from; row < to; row++ {
		if t.rows[row] < 0 {
			frame.Add("  " + e.Muted.With(e.Bold).Render(e.Words.Day(t.events[t.rows[row+1]].At, e.Now())))
		} else {
			frame.Add(e.Row(t.line(t.events[t.rows[row]], widths), row == t.list.Index(), width))
		}
	}
	frame.Add(make([]string, max(height-detailHeight-len(frame.Lines), 0))...)
	event, _ := t.selected()
	facts := e.Join(term.Line(event.Kind), term.Line(e.Words.Actor(event.Actor)), e.Words.Moment(event.At, e.Now()), fmt.Sprint("#", event.Seq))
	frame.Add(" " + e.Heading(term.Line(event.Subject), facts, width-2))
	frame.Append(ui.Frame{Lines: term.Wrap(term.Line(event.Summary), width-2)}, " ", " ")
	return frame
}

// columns gives an event's actor, kind and subject.
func (t *tab) columns(event core.Event) [3]string {
	e := t.env
	return [...]string{
		term.Line(e.Words.Actor(event.Actor)),
		e.EventMark(event.Kind).Label(term.Line(e.Words.Event(event.Kind))),
		e.Accent.Render(term.Line(event.Subject)),
	}
}

// columnWidths fits the rows in view. A column only grows, so that scrolling seldom shifts it.
func (t *tab) columnWidths(rows []int, width int) [3]int {
	for _, row := range rows {
		for i, cell := range t.columns(t.events[max(row, 0)]) {
			t.widest[i] = max(t.widest[i], term.Width(cell))
		}
	}
	return [...]int{min(t.widest[0], width/7), min(t.widest[1], 18), min(t.widest[2], width/8)}
}

func (t *tab) line(event core.Event, widths [3]int) string {
	e, cells := t.env, t.columns(event)
	return e.Muted.Render(event.At.Local().Format("15:04:05")) + "  " +
		e.Fit(cells[0], widths[0]) + " " + e.Fit(cells[1], widths[1]) + " " + e.Fit(cells[2], widths[2]) + " " + term.Line(event.Summary)
}

func (t *tab) describeFilter() string {
	e := t.env
	var parts []string
	for _, part := range [][2]string{
		{e.T("log.kind"), t.filter.Kind}, {e.T("log.session"), t.filter.Session},
		{e.T("log.task"), t.filter.Task}, {e.T("log.text"), t.filter.Search},
	} {
		if part[1] != "" {
			parts = append(parts, e.Muted.Render(part[0])+" "+e.Bold.Render(term.Line(part[1])))
		}
	}
	if len(parts) == 0 {
		return e.Bold.Render(e.T("log.all"))
	}
	return e.Join(parts...)
}

func (t *tab) describeState() string {
	if t.paused {
		return t.env.Warn.Render(t.env.T("log.paused"))
	}
	return t.env.Muted.Render(t.env.T("log.following"))
}
