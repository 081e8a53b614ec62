package decisions

import (
	"slices"
	"strconv"

	"wb/core"
	"wb/internal/term"
	"wb/tui/internal/card"
	"wb/tui/internal/ui"
)

// row is a group's heading, or the first or second line of a card.
type row struct {
	heading string
	count   int
	card    *core.Decision
	second  bool
}

// setRows takes cards newest first. Those that wait for the person are listed oldest first, as a queue.
func (t *tab) setRows(cards []core.Decision) {
	var keys []string
	t.rows = nil
	for _, group := range []core.DecisionGroup{core.DecisionsForYou, core.DecisionsUnderWay, core.DecisionsClosed} {
		members := slices.DeleteFunc(slices.Clone(cards), func(d core.Decision) bool { return d.Group != group })
		if group == core.DecisionsForYou {
			slices.Reverse(members)
		} else if len(members) == 0 {
			continue
		}
		t.rows, keys = append(t.rows, row{heading: "decisions." + string(group), count: len(members)}), append(keys, "")
		for _, d := range members {
			t.rows, keys = append(t.rows, row{card: &d}, row{card: &d, second: true}), append(keys, d.ID.String(), d.ID.String())
		}
	}
	t.list.SetRows(keys)
	if t.opened != 0 {
		t.list.Select(t.opened.String())
	}
}

func (t *tab) View(width, height int) ui.Frame {
	e, d := t.env, t.current()
	switch {
	case t.opened != 0:
		return d.view(width, height)
	case !t.loader.Loaded:
		return e.Waiting(&t.loader, width, height)
	case d == nil:
		return e.Empty(width, height, e.T("decisions.none"), e.Muted.Render(e.T("decisions.explain")), e.Hint("4", e.T("shell.open_chat")))
	case width >= ui.BesideWidth:
		t.listWidth = min(width*2/5, 64)
		return e.Beside(t.listView(height), d.preview(min(width-t.listWidth-3, ui.WidestText), height), t.listWidth, height)
	}
	t.listWidth = width
	frame := t.listView(height)
	if room := height - len(frame.Lines) - 1; room >= 8 {
		frame.Add(e.Rule(width))
		frame.Append(d.preview(width-2, room), " ", " ")
	}
	return frame
}

func (t *tab) listView(height int) (frame ui.Frame) {
	e, idWidth := t.env, 0
	from, to := t.list.Window(height)
	for _, r := range t.rows {
		if r.card != nil {
			idWidth = max(idWidth, len(r.card.ID.String())+2)
		}
	}
	for _, r := range t.rows[from:to] {
		if r.card == nil {
			count := strconv.Itoa(r.count)
			if r.count == 0 {
				count = e.T("overview.nothing")
			}
			frame.Add(" " + e.Heading(e.T(r.heading), count, t.listWidth-2))
			continue
		}
		d := *r.card
		mark, state := card.State(e, d)
		line := e.Spread(mark.String()+" "+e.Accent.Render(term.Pad(d.ID.String(), idWidth))+term.Line(d.Title), e.Muted.Render(e.Words.Time(d.UpdatedAt, e.Now())), t.listWidth-3)
		if r.second {
			line = term.Pad("", idWidth+2) + e.Join(mark.Render(state), e.Muted.Render(ui.Name(e, "kind", d.Kind)), e.Muted.Render(term.Line(e.Words.Actor(d.Asked.By))))
		}
		frame.Add(e.Row(line, d.ID.String() == t.list.Key(), t.listWidth))
	}
	return frame
}
