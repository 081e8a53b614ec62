package review

import (
	"slices"
	"strings"

	"wb/internal/term"
	"wb/tui/internal/ui"
)

// longestTitle bounds the name of a pane, which may be a file's.
const longestTitle = 24

// View shows one pane or, where there is room, the report beside another.
func (p *Page) View(width, height int) (frame ui.Frame) {
	e := p.env
	if !p.loader.Loaded {
		return e.Waiting(&p.loader, width, height)
	}
	task := p.review.TaskBrief
	status := e.Painter(width).Status(task, width-3)
	frame.Add("  " + e.Truncate(e.Accent.With(e.Bold).Render(task.ID.String())+"  "+e.Bold.Render(term.Line(task.Title)), width-3))
	if switcher := p.switcher(width - 3); term.Width(status+switcher)+6 <= width {
		frame.Add("  " + e.Spread(status, switcher, width-3))
	} else {
		frame.Add("  "+status, "  "+switcher)
	}
	if height > 24 {
		frame.Add("")
	}
	room := height - len(frame.Lines)
	if p.reportWidth = 0; width < ui.BesideWidth || len(p.panes()) == 1 {
		frame.Append(p.paneView(p.focus, min(width-3, ui.BesideWidth), room), "  ", "  ")
		return frame
	}
	p.reportWidth = min(width*3/8, 72)
	frame.Append(e.Beside(p.paneView(&p.report, p.reportWidth-3, room), p.paneView(p.beside(), width-p.reportWidth-3, room), p.reportWidth-2, room), "  ", "  ")
	return frame
}

// beside is the pane that stands next to the report.
func (p *Page) beside() *pane {
	if panes := p.panes(); p.focus == &p.report && len(panes) > 1 {
		return panes[1]
	}
	return p.focus
}

func (p *Page) paneView(which *pane, width, height int) ui.Frame {
	key := "tab"
	if which == p.focus {
		key = "↓"
	}
	return which.View(p.env, key, width, height, which.layOut)
}

// switcher names the panes, leaving out the first ones if the one in focus would not fit.
func (p *Page) switcher(width int) string {
	e, panes := p.env, p.panes()
	if len(panes) == 1 {
		return ""
	}
	names, focus := make([]string, len(panes)), slices.Index(panes, p.focus)
	for i, pane := range panes {
		title := e.Truncate(pane.title(), longestTitle)
		if names[i] = e.Muted.Render(" " + title + " "); i == focus {
			names[i] = e.Accent.With(e.Bold).Render("[" + title + "]")
		}
	}
	first := 0
	for first < focus && term.Width(strings.Join(names[first:focus+1], "")) >= width {
		first++
	}
	return e.Truncate(strings.Join(names[first:], ""), width)
}
