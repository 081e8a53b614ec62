// Package markdown draws an agent's Markdown as terminal lines. Nothing is hidden: a link shows
// its address, HTML shows as text, and a long line of code wraps.
//
// Tables and strikethrough are read here because importing goldmark/extension compiles its regular
// expressions at every start of wb.
package markdown

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"wb/internal/term"
)

// Render draws anyone's text, which may be cut off anywhere, in lines of at most width columns.
func Render(theme *term.Theme, source string, width int) []string {
	r := renderer{Theme: theme, source: []byte(term.Text(source))}
	inlines := parser.WithInlineParsers(append(parser.DefaultInlineParsers(), util.Prioritized(strikeParser{}, 500))...)
	r.cells = parser.NewParser(parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)), inlines)
	document := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...), inlines, parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))
	return r.blocks(document.Parse(text.NewReader(r.source)), width, true)
}

type renderer struct {
	*term.Theme
	source []byte
	// cells parses text that can hold no block.
	cells parser.Parser
}

func (r renderer) blocks(parent ast.Node, width int, spaced bool) (lines []string) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		block := r.block(node, width)
		if spaced && len(lines) > 0 && len(block) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, block...)
	}
	return lines
}

func (r renderer) block(node ast.Node, width int) []string {
	switch node := node.(type) {
	case *ast.Heading:
		return term.Wrap(r.Accent.With(r.Bold).Render(r.inlines(node)), width)
	case *ast.Paragraph, *ast.TextBlock:
		if lines := r.withTable(node, width); lines != nil {
			return lines
		}
		return term.Wrap(r.inlines(node), width)
	case *ast.Blockquote:
		bar := r.Faint.Render(r.Glyph("┃ ", "> "))
		return r.nest(node, bar, bar, width, true)
	case *ast.List:
		return r.list(node, width)
	case *ast.ThematicBreak:
		return []string{r.Rule(width)}
	}
	return r.verbatim(node, width)
}

// nest draws a node's blocks behind a margin, which it leaves out once that would leave no room.
func (r renderer) nest(node ast.Node, first, rest string, width int, spaced bool) []string {
	if width-term.Width(first) < 8 {
		return r.blocks(node, width, spaced)
	}
	lines := r.blocks(node, width-term.Width(first), spaced)
	if len(lines) == 0 {
		return []string{first}
	}
	for i := range lines {
		lines[i], first = first+lines[i], rest
	}
	return lines
}

func (r renderer) list(list *ast.List, width int) (lines []string) {
	number, digits := list.Start, len(fmt.Sprint(list.Start+list.ChildCount()-1))
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		bullet := r.Glyph("• ", "- ")
		if list.IsOrdered() {
			bullet = fmt.Sprintf("%*d. ", digits, number)
			number++
		}
		if !list.IsTight && len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, r.nest(item, r.Muted.Render(bullet), strings.Repeat(" ", term.Width(bullet)), width, !list.IsTight)...)
	}
	return lines
}

func (r renderer) verbatim(node ast.Node, width int) (lines []string) {
	code, diff := string(node.Lines().Value(r.source)), false
	switch node := node.(type) {
	case *ast.HTMLBlock:
		if node.HasClosure() {
			code += string(node.ClosureLine.Value(r.source))
		}
	case *ast.FencedCodeBlock:
		diff = string(node.Language(r.source)) == "diff"
	}
	for line := range strings.Lines(code) {
		style, bar := r.Code, r.Glyph("│ ", "| ")
		if diff {
			style = map[byte]term.Style{'+': r.Good, '-': r.Bad, '@': r.Muted}[line[0]]
		}
		for _, part := range term.Wrap(strings.TrimSuffix(line, "\n"), width-2) {
			lines, bar = append(lines, r.Faint.Render(bar)+style.Render(part)), r.Glyph("┆ ", ": ")
		}
	}
	return lines
}
