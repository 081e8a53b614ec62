package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"wb/internal/term"
)

const columnGap, narrowestColumn = 2, 6

// withTable draws a paragraph that ends in a table, and gives nil for any other.
func (r renderer) withTable(paragraph ast.Node, width int) (lines []string) {
	source := slices.Collect(strings.Lines(string(paragraph.Lines().Value(r.source))))
	for i := 1; i < len(source); i++ {
		right := alignments(source[i])
		if right == nil || len(right) != len(splitRow(source[i-1], -1)) {
			continue
		}
		if i > 1 {
			lines = append(term.Wrap(r.parsed(strings.Join(source[:i-1], "")), width), "")
		}
		return append(lines, r.table(slices.Delete(source, i, i+1)[i-1:], right, width)...)
	}
	return nil
}

// alignments reads the rule under a table's head, and says which columns are set right.
func alignments(rule string) (right []bool) {
	if !strings.Contains(rule, "|") {
		return nil
	}
	for _, cell := range splitRow(rule, -1) {
		if dashes := strings.Trim(cell, ":"); dashes == "" || strings.Trim(dashes, "-") != "" {
			return nil
		}
		right = append(right, cell[0] != ':' && strings.HasSuffix(cell, ":"))
	}
	return right
}

// splitRow gives up to limit cells, or with -1 all. The last takes any that are left, so no text is lost.
func splitRow(row string, limit int) []string {
	const escapedBar = "\x00" // Harmless text holds no control character.
	row = strings.ReplaceAll(strings.TrimSpace(row), `\|`, escapedBar)
	cells := strings.SplitN(strings.TrimSuffix(strings.TrimPrefix(row, "|"), "|"), "|", limit)
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(strings.TrimSpace(cell), escapedBar, "|")
	}
	return cells
}

func (r renderer) parsed(source string) string {
	r.source = []byte(source)
	return r.inlines(r.cells.Parse(text.NewReader(r.source)))
}

// table narrows its widest columns until it fits, and wraps their cells. One with too many columns
// for that becomes a list of records.
func (r renderer) table(source []string, right []bool, width int) (lines []string) {
	var rows [][]string
	widths := make([]int, len(right))
	for _, row := range source {
		cells := make([]string, len(widths))
		for i, cell := range splitRow(row, len(cells)) {
			if cells[i] = r.parsed(cell); len(rows) == 0 {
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
		if lines = append(lines, tableRow(cells, widths, right)...); i == 0 {
			lines = append(lines, r.Rule(total))
		}
	}
	return lines
}

func tableRow(cells []string, widths []int, right []bool) (lines []string) {
	start := 0
	for i, cell := range cells {
		for y, part := range term.Wrap(cell, widths[i]) {
			if y == len(lines) {
				lines = append(lines, "")
			}
			if right[i] {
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
