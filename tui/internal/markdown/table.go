package markdown

import (
	"slices"
	"strings"

	gfm "github.com/yuin/goldmark/extension/ast"

	"wb/internal/term"
)

const columnGap, narrowestColumn = 2, 6

// table narrows its widest columns until it fits, and wraps their cells. One with too many columns
// for that becomes a list of records.
func (r renderer) table(table *gfm.Table, width int) (lines []string) {
	var rows [][]string
	widths := make([]int, len(table.Alignments))
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		cells := make([]string, len(widths))
		for i, cell := 0, row.FirstChild(); cell != nil && i < len(cells); i, cell = i+1, cell.NextSibling() {
			if cells[i] = r.inlines(cell); len(rows) == 0 {
				cells[i] = r.Bold.Render(cells[i])
			}
			widths[i] = min(max(widths[i], term.Width(cells[i])), width)
		}
		rows = append(rows, cells)
	}
	total := columnGap * (len(widths) - 1)
	for _, w := range widths {
		total += w
	}
	for ; total > width; total-- {
		widest := slices.Index(widths, slices.Max(widths))
		if widths[widest]--; widths[widest] < narrowestColumn {
			return records(rows, width)
		}
	}
	for i, cells := range rows {
		if lines = append(lines, tableRow(cells, widths, table.Alignments)...); i == 0 {
			lines = append(lines, r.Rule(total))
		}
	}
	return lines
}

func tableRow(cells []string, widths []int, alignments []gfm.Alignment) (lines []string) {
	start := 0
	for i, cell := range cells {
		for y, part := range term.Wrap(cell, widths[i]) {
			if y == len(lines) {
				lines = append(lines, "")
			}
			if alignments[i] == gfm.AlignRight {
				part = term.PadLeft(part, widths[i])
			}
			lines[y] = term.Pad(lines[y], start) + part
		}
		start += widths[i] + columnGap
	}
	return lines
}

func records(rows [][]string, width int) (lines []string) {
	if len(rows) == 1 {
		return term.Wrap(strings.Join(rows[0], ", "), width)
	}
	for _, cells := range rows[1:] {
		for i, cell := range cells {
			lines = append(lines, term.Wrap(rows[0][i]+": "+cell, width)...)
		}
		lines = append(lines, "")
	}
	return lines[:len(lines)-1]
}
