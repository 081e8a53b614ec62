package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"
	"unicode"

	tty "github.com/charmbracelet/x/term"

	"wb/core"
	"wb/internal/term"
)

// printer writes a command's result. Its methods make what they are given harmless, so no caller
// has to know which text came from an agent. A failed write is reported by flush.
type printer struct {
	w     *bufio.Writer
	theme *term.Theme
}

// A cell is text with its look, which applies only on a terminal.
type cell struct {
	text  string
	style term.Style
}

func newPrinter(file *os.File) *printer {
	options := term.Detect(os.Getenv)
	options.Plain = options.Plain || options.NoColor || !isTerminal(file)
	return &printer{w: bufio.NewWriter(file), theme: term.New(options)}
}

func isTerminal(file *os.File) bool { return tty.IsTerminal(file.Fd()) }

func (p *printer) flush() error {
	if err := p.w.Flush(); err != nil {
		return fmt.Errorf("write the output: %w", err)
	}
	return nil
}

// object writes one line of JSON, and escapes the control characters that JSON allows bare.
func (p *printer) object(value any) error {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Errorf("write JSON: %w", err)
	}
	for _, r := range line.String() {
		if r > '~' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			fmt.Fprintf(p.w, `\u%04x`, r)
		} else {
			_, _ = p.w.WriteRune(r)
		}
	}
	return nil
}

func (p *printer) line(format string, args ...any) {
	fmt.Fprintln(p.w, term.Line(fmt.Sprintf(format, args...)))
}

// aside is a line that is not part of the result.
func (p *printer) aside(format string, args ...any) {
	p.row(cell{fmt.Sprintf(format, args...), p.theme.Muted})
}

// text writes nothing if there is none.
func (p *printer) text(text string) {
	if text != "" {
		fmt.Fprintln(p.w, term.Text(text))
	}
}

// field writes nothing if the value is empty. Further lines are indented, so that none of them
// can pass for a field.
func (p *printer) field(name, value string) {
	if value != "" {
		fmt.Fprintln(p.w, p.theme.Muted.Render(term.Line(name)+":"), strings.ReplaceAll(term.Text(value), "\n", "\n  "))
	}
}

// indented writes text under the line before it, where none of its lines can pass for one of wb's.
func (p *printer) indented(text string) {
	if text != "" {
		fmt.Fprintln(p.w, "  "+strings.ReplaceAll(term.Text(text), "\n", "\n  "))
	}
}

// record writes one entry of a history.
func (p *printer) record(stamp core.Stamp, kind, text string) {
	heading := fmt.Sprintf("%s  %s by %s", cmp.Or(when(stamp.At), "time not recorded"), kind, stamp.By)
	if text == "" {
		p.aside("%s", heading)
	}
	p.field(heading, text)
}

func (p *printer) row(cells ...cell) { p.table([][]cell{cells}) }

// table aligns rows that have the same number of cells, and leaves out columns that are empty.
func (p *printer) table(rows [][]cell) {
	if len(rows) == 0 {
		return
	}
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i].text = term.Line(row[i].text)
			widths[i] = max(widths[i], term.Width(row[i].text))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, c := range row {
			if widths[i] > 0 {
				line.WriteString(term.Pad(c.style.Render(c.text), widths[i]+2))
			}
		}
		fmt.Fprintln(p.w, strings.TrimRight(line.String(), " "))
	}
}

func (p *printer) id(id any) cell { return cell{fmt.Sprint(id), p.theme.Accent} }

func (p *printer) muted(text string) cell { return cell{text, p.theme.Muted} }

// listOf prints a list as a table, with the line empty if it has no items.
func listOf[T any](p *printer, empty string, row func(T) []cell) func(core.List[T]) {
	return func(list core.List[T]) {
		if len(list.Items) == 0 {
			p.aside("%s", empty)
		}
		p.table(rowsOf(list.Items, row))
		printRest(p, list)
	}
}

func rowsOf[T any](items []T, row func(T) []cell) [][]cell {
	rows := make([][]cell, len(items))
	for i, item := range items {
		rows[i] = row(item)
	}
	return rows
}

// printRest says that a list was cut, since a reader would otherwise take it for the whole.
func printRest[T any](p *printer, list core.List[T]) {
	total := fmt.Sprint(list.Total)
	if list.TotalCapped {
		total += " or more"
	}
	if list.Next != "" {
		p.aside("%d of %s; go on with --cursor %s, or see all with --limit 0", len(list.Items), total, list.Next)
	}
}

// clip gives text as one harmless line of at most limit bytes, which is what an agent pays for.
func clip(text string, limit int) string {
	if text = term.Line(text); len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len("...")], "") + "..."
}

// when is empty for a time that is not known.
func when(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.Local().Format("2006-01-02 15:04")
}

// labelled is empty if the value is.
func labelled(label, value string) string {
	if value == "" {
		return ""
	}
	return label + " " + value
}

func stamped(s core.Stamp) string { return join([]string{"by " + s.By, when(s.At)}) }

// remarked leaves out the brackets if there are no remarks.
func remarked(text, remarks string) string {
	return strings.TrimSpace(text + onlyIf(remarks != "", " ("+remarks+")"))
}

// counted is empty for none.
func counted(n int, what string) string { return onlyIf(n != 0, fmt.Sprint(n, " ", what)) }

func onlyIf(holds bool, text string) string {
	if !holds {
		return ""
	}
	return text
}

// spaced gives one of the API's names as words.
func spaced[Name ~string](name Name) string { return strings.ReplaceAll(string(name), "_", " ") }

// join leaves out the items that are empty.
func join[T any](items []T) string {
	var names []string
	for _, item := range items {
		if name := fmt.Sprint(item); name != "" {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// plural is empty for none.
func plural(n int, noun string) string { return counted(n, noun+onlyIf(n != 1, "s")) }
