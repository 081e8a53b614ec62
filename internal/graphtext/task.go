package graphtext

import (
	"strconv"
	"strings"

	"wb/core"
	"wb/core/graph"
	"wb/internal/term"
)

// inlineNeeds is the most undrawn prerequisites for which the title's column is widened.
const inlineNeeds = 3

func (p *Picture) taskLines(row core.GraphRow) []string {
	theme, task, c := p.Theme, *row.Task, p.columns
	text, muted, status := term.Style{}, theme.Muted, p.statusStyle(task)
	switch row.Highlight {
	case graph.Selected:
		text = theme.Bold
	case graph.Dimmed:
		// Unrelated work steps back but stays readable, and what needs a person keeps its colour.
		text, muted = theme.Muted, theme.Faint
	default:
	}

	title := text.Render(term.Line(task.Title))
	undrawn := row.Undrawn
	if len(undrawn) > 0 {
		if both := title + gap + theme.Muted.Render(p.needs(undrawn)); term.Width(both) <= c.title {
			title, undrawn = both, nil
		}
	}

	id := p.lit(row.Highlight, theme.Accent).Render(term.Pad(task.ID.String(), c.id))
	cells := []string{term.Pad(p.lines(row), p.gutter()) + p.relation(row.Highlight) + id, theme.Fit(title, c.title)}
	for _, column := range [...]struct {
		width int
		text  string
	}{
		{c.status, status.Render(p.statusCell(task))},
		{c.priority, muted.Render("P" + strconv.Itoa(task.Priority))},
		{c.version, muted.Render(term.Line(task.Version))},
		{c.assignee, muted.Render(p.assignee(task))},
		{c.time, muted.Render(p.Words.Time(task.StatusAt, p.Now))},
	} {
		if column.width > 0 {
			cells = append(cells, theme.Fit(column.text, column.width))
		}
	}
	lines := []string{theme.Truncate(strings.TrimRight(strings.Join(cells, gap), " "), p.Width)}
	if len(undrawn) > 0 {
		lines = append(lines, p.needLines(row)...)
	}
	return lines
}

// statusCell also names who holds a task, if there is room for that here but not for a column.
func (p *Picture) statusCell(task core.TaskBrief) string {
	width := p.columns.status
	held := task.Status == core.TaskDoing || task.Status == core.TaskBlocked
	if p.columns.assignee == 0 && held && len(task.Flags)+len(task.Jobs) == 0 {
		holder := p.Theme.Punctuation(" · ") + p.assignee(task)
		for _, wording := range p.wordings(task) {
			if cell := p.Theme.Punctuation(wording) + holder; term.Width(cell) <= width {
				return cell
			}
		}
	}
	return p.status(task, width)
}

// relation says without colour on which side of the selection a task lies.
func (p *Picture) relation(h graph.Highlight) string {
	switch h {
	case graph.Upstream:
		return p.Theme.Upstream.Render(p.Theme.Glyph("↑", "^"))
	case graph.Downstream:
		return p.Theme.Downstream.Render(p.Theme.Glyph("↓", "v"))
	default:
		return " "
	}
}

func (p Painter) needs(ids []core.TaskID) string { return p.Words.T("graph.needs", join(ids, ", ")) }

// needLines names a task's undrawn prerequisites below its title.
func (p *Picture) needLines(row core.GraphRow) []string {
	indent := min(p.indent(), p.Width-minText+1)
	room := p.Width - indent
	lines := term.Wrap(p.needs(row.Undrawn), room)
	if p.NeedLines > 0 && len(lines) > p.NeedLines {
		shown := min(len(row.Undrawn), p.NeedLines*room/len("T-1, "))
		for ; shown > 0 && len(lines) > p.NeedLines; shown-- {
			lines = term.Wrap(p.needs(row.Undrawn[:shown])+more(len(row.Undrawn)-shown), room)
		}
	}
	prefix := term.Pad(p.continued(row), indent)
	for i, line := range lines {
		lines[i] = prefix + p.Theme.Muted.Render(line)
	}
	return lines
}

func join(ids []core.TaskID, separator string) string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = id.String()
	}
	return strings.Join(names, separator)
}

func more(count int) string {
	if count == 0 {
		return ""
	}
	return " +" + strconv.Itoa(count)
}
