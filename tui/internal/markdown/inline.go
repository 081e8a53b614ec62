package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"wb/internal/term"
)

func (r renderer) inlines(parent ast.Node) string {
	var out strings.Builder
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		out.WriteString(r.inline(node))
	}
	return out.String()
}

func (r renderer) inline(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Text:
		value := node.Value(r.source)
		if !node.IsRaw() {
			value = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(value)))
		}
		// An entity can spell a control character, so the text is made harmless a second time.
		if node.SoftLineBreak() || node.HardLineBreak() {
			return term.Line(string(value)) + "\n"
		}
		return term.Line(string(value))
	case *ast.CodeSpan:
		if r.NoColor {
			return "`" + r.inlines(node) + "`"
		}
		return r.Code.Render(r.inlines(node))
	case *ast.Emphasis:
		if node.Level > 1 {
			return r.Bold.Render(r.inlines(node))
		}
		return r.Italic.Render(r.inlines(node))
	case *ast.Link:
		return r.link(r.inlines(node), string(node.Destination))
	case *ast.Image:
		return r.link(r.inlines(node), string(node.Destination))
	case *ast.AutoLink:
		return r.Underline.Render(string(node.Label(r.source)))
	case *ast.RawHTML:
		return string(node.Segments.Value(r.source))
	case *struck:
		return r.Strike.Render(r.inlines(node))
	}
	return r.inlines(node)
}

func (r renderer) link(label, address string) string {
	if label == address || label == "" {
		return r.Underline.Render(address)
	}
	return r.Underline.Render(label) + " " + r.Muted.Render("("+address+")")
}
