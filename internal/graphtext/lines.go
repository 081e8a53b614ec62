package graphtext

import (
	"cmp"
	"slices"
	"strings"

	"wb/core"
	"wb/core/graph"
	"wb/internal/term"
)

// The glyph of a cell, indexed by its arms: 1 up, 2 down, 4 left, 8 right.
const (
	unicodeCells = " ╵╷│╴╯╮┤╶╰╭├─┴┬┼"
	asciiCells   = " |||-'.+-'.+-'.+"
)

// cellBytes is room for the two glyphs of a cell, with their styles.
const cellBytes = 36

// gutter is the width of the trunk and the lanes: two columns each.
func (p *Picture) gutter() int {
	if p.columns.flat {
		return 2
	}
	return 2 + 2*p.lanes
}

// lines draws the trunk and the cells of a row, two columns each.
func (p *Picture) lines(row core.GraphRow) string {
	var out strings.Builder
	out.Grow(cellBytes * (1 + len(row.Cells)))
	stroke := p.Theme.Good
	if row.Highlight == graph.Dimmed {
		stroke = p.Theme.Faint
	}
	heavy := stroke.Render(p.Theme.Glyph("━", "="))
	switch {
	case p.columns.flat:
	case row.Merged:
		out.WriteString(p.trunk(row.Trunk).Render(p.Theme.Glyph("┣", "H")) + heavy)
	case row.Version != nil:
		out.WriteString(p.Theme.Version(row.Version.Status).String() + " ")
	case row.Trunk != "":
		out.WriteString(p.trunk(row.Trunk).Render(p.Theme.Glyph("┃", "H")) + " ")
	default:
		out.WriteString("  ")
	}
	for lane, cell := range row.Cells {
		merging := row.Merged && lane < row.Lane
		switch {
		case row.Task != nil && lane == row.Lane:
			mark := p.Theme.Task(row.Task.Status, row.Task.Ready)
			out.WriteString(p.lit(row.Highlight, mark.Style).Render(mark.Glyph))
		case merging && cell.Up == "":
			out.WriteString(heavy)
		default:
			out.WriteString(p.cell(cell))
		}
		switch {
		case merging:
			out.WriteString(heavy)
		case row.Task != nil && lane == row.Lane && branchesLeft(row.Cells[lane+1:]):
			out.WriteString(p.lit(cell.Right, p.Theme.Muted).Render(p.Theme.Glyph("◂", "<")))
		case cell.Right != "":
			out.WriteString(p.lit(cell.Right, p.Theme.Muted).Render(p.Theme.Glyph("─", "-")))
		default:
			out.WriteByte(' ')
		}
	}
	return out.String()
}

// branchesLeft reports whether one of the cells holds a line that branches off to the left and
// goes on. Without an arrowhead, such a branch looks like a line that leaves the task.
func branchesLeft(cells []graph.Cell) bool {
	return slices.ContainsFunc(cells, func(c graph.Cell) bool { return c.Left != "" && c.Down != "" && !c.Cross })
}

// continued draws the lines that run on below a row, for an extra line of its text.
func (p *Picture) continued(row core.GraphRow) string {
	below := graph.Row{Trunk: row.Trunk, Cells: make([]graph.Cell, len(row.Cells))}
	for lane, cell := range row.Cells {
		below.Cells[lane] = graph.Cell{Up: cell.Down, Down: cell.Down}
	}
	return p.lines(core.GraphRow{Row: below})
}

// cell draws the centre of a cell. A crossing shows only the vertical line, so that it cannot
// be taken for a junction.
func (p *Picture) cell(cell graph.Cell) string {
	if cell.Cross {
		cell.Left, cell.Right = "", ""
	}
	arms := 0
	var lit graph.Highlight
	for i, arm := range [...]graph.Highlight{cell.Up, cell.Down, cell.Left, cell.Right} {
		if arm != "" {
			arms |= 1 << i
		}
		if lit == "" || lit == graph.Dimmed {
			lit = cmp.Or(arm, lit)
		}
	}
	if arms == 0 {
		return " "
	}
	return p.lit(lit, p.Theme.Muted).Render(p.Theme.Glyph(string([]rune(unicodeCells)[arms]), asciiCells[arms:arms+1]))
}

func (p *Picture) trunk(state graph.Trunk) term.Style {
	if state == graph.TrunkReleased {
		return p.Theme.Version(core.VersionReleased).Style
	}
	return p.Theme.Version(core.VersionPlanned).Style
}

// lit gives the style of something that looks like usual unless the selection bears on it.
func (p *Picture) lit(h graph.Highlight, usual term.Style) term.Style {
	switch h {
	case graph.Upstream:
		return p.Theme.Upstream
	case graph.Downstream:
		return p.Theme.Downstream
	case graph.Dimmed:
		return p.Theme.Faint
	default:
		return usual
	}
}
