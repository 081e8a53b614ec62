package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
)

// target is the bound on a row's figures. The zero value sets none.
type target struct {
	rule  string
	holds func(figure float64) bool
}

func under(limit float64) target {
	return target{fmt.Sprint("under ", limit), func(figure float64) bool { return figure < limit }}
}

// atMost and atLeast take what the limit was worked out from, if it was.
func atMost(limit float64, from string) target {
	return target{bound("at most", limit, from), func(figure float64) bool { return figure <= limit }}
}

func atLeast(limit float64, from string) target {
	return target{bound("at least", limit, from), func(figure float64) bool { return figure >= limit }}
}

func bound(words string, limit float64, from string) string {
	return strings.TrimSuffix(words+" "+rounded(limit)+", "+from, ", ")
}

// table holds rows of figures, in the order in which they were first set.
type table struct {
	title   string
	columns []string
	rows    []*row
}

type row struct {
	name    string
	figures map[string]float64
	target  target
}

// column sets the figures of one column.
type column struct {
	table *table
	name  string
}

func (t *table) column(name string) column {
	if !slices.Contains(t.columns, name) {
		t.columns = append(t.columns, name)
	}
	return column{t, name}
}

// show sets a figure that has no target, such as a baseline.
func (c column) show(name string, figure float64) { c.judge(name, figure, target{}) }

// judge sets a figure. Its target holds for every figure of the row.
func (c column) judge(name string, figure float64, against target) {
	t := c.table
	i := slices.IndexFunc(t.rows, func(r *row) bool { return r.name == name })
	if i < 0 {
		i, t.rows = len(t.rows), append(t.rows, &row{name: name, figures: map[string]float64{}})
	}
	t.rows[i].figures[c.name], t.rows[i].target = figure, against
}

func (r *row) missed() bool {
	for _, figure := range r.figures {
		if r.target.holds != nil && !r.target.holds(figure) {
			return true
		}
	}
	return false
}

func (t *table) write(out io.Writer) error {
	lines := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(lines, "\n%s\t%s\t\n", t.title, strings.Join(t.columns, "\t"))
	for _, r := range t.rows {
		fmt.Fprint(lines, "  ", r.name, "\t")
		for _, name := range t.columns {
			if figure, measured := r.figures[name]; measured {
				fmt.Fprint(lines, rounded(figure))
			}
			fmt.Fprint(lines, "\t")
		}
		if r.missed() {
			fmt.Fprint(lines, "MISSED: ", r.target.rule)
		} else if r.target.rule != "" {
			fmt.Fprint(lines, "met: ", r.target.rule)
		}
		fmt.Fprintln(lines)
	}
	return lines.Flush()
}

func rounded(figure float64) string {
	switch {
	case figure >= 100:
		return fmt.Sprintf("%.0f", figure)
	case figure >= 10:
		return fmt.Sprintf("%.1f", figure)
	}
	return fmt.Sprintf("%.2f", figure)
}
