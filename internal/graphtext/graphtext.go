// Package graphtext draws the version-branch graph, and lists of tasks in the same columns, as
// lines for a terminal. The command line and the TUI both use it, so they show one picture.
package graphtext

import (
	"strings"
	"time"

	"wb/core"
	"wb/core/graph"
	"wb/internal/i18n"
	"wb/internal/term"
)

const (
	defaultWidth = 80
	// minText is the least room beside the lanes in which an id and a few words fit.
	minText = 20
)

// Painter holds what a picture depends on besides its rows.
type Painter struct {
	Theme *term.Theme
	Words *i18n.Words
	Now   time.Time
	// Width bounds every line; 0 means 80. It is raised if it leaves under 20 columns beside the
	// lanes, which a graph asked for with [Lanes] never does from 24 columns up.
	Width int
	// NeedLines bounds the extra lines that name one task's undrawn prerequisites; the rest are
	// then counted. 0 names them all.
	NeedLines int
}

// Lanes is the most lanes that leave room for the text in width columns.
func Lanes(width int) int { return min(max(width/12, 1), 12) }

// Text draws a whole graph. Every line ends in a newline; a graph with no rows gives none.
func (p Painter) Text(g core.Graph) string {
	var text strings.Builder
	picture := p.Graph(g)
	for i := range g.Rows {
		for _, line := range picture.Row(i) {
			text.WriteString(line)
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// Picture is a set of rows whose columns are measured, ready to be drawn a row at a time.
type Picture struct {
	Painter
	rows    []core.GraphRow
	lanes   int
	columns columns
	// drawn holds the lines of each row that has been asked for.
	drawn [][]string
}

// Graph measures a window of the graph.
func (p Painter) Graph(g core.Graph) *Picture { return p.picture(g.Rows, g.Lanes, false) }

// List measures tasks as a flat list, which shows their priorities and versions instead of lines.
func (p Painter) List(tasks []core.TaskBrief) *Picture {
	rows := make([]core.GraphRow, len(tasks))
	for i := range tasks {
		rows[i] = core.GraphRow{Row: graph.Row{Kind: graph.RowTask, Cells: []graph.Cell{{}}}, Task: &tasks[i]}
	}
	return p.picture(rows, 1, true)
}

func (p Painter) picture(rows []core.GraphRow, lanes int, flat bool) *Picture {
	if p.Width <= 0 {
		p.Width = defaultWidth
	}
	picture := &Picture{Painter: p, rows: rows, lanes: lanes, drawn: make([][]string, len(rows))}
	picture.columns.flat = flat
	picture.Width = max(p.Width, picture.gutter()+minText)
	picture.measure()
	return picture
}

// Row draws row i. That takes one line, and more only to name undrawn prerequisites.
// A row is drawn once, so the caller must not change the lines.
func (p *Picture) Row(i int) []string {
	if p.drawn[i] == nil {
		p.drawn[i] = p.draw(p.rows[i])
	}
	return p.drawn[i]
}

func (p *Picture) draw(row core.GraphRow) []string {
	switch {
	case row.Task != nil:
		return p.taskLines(row)
	case row.Version != nil:
		return []string{p.heading(row, p.version(*row.Version, p.Width-term.Width(p.lines(row))))}
	case row.Kind == graph.RowNoVersion:
		return []string{p.heading(row, p.Theme.Bold.Render(p.Words.T("graph.no_version")))}
	default:
		return []string{strings.TrimRight(p.lines(row), " ")}
	}
}

// heading starts its text right after the last line that passes through the row.
func (p *Picture) heading(row core.GraphRow, text string) string {
	return p.Theme.Truncate(p.lines(row)+text, p.Width)
}
