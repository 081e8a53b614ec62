package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// struck is text between double tildes. Single ones stay, since they start paths and rough numbers.
type struck struct{ ast.Emphasis }

type strikeParser struct{}

func (strikeParser) Trigger() []byte                           { return []byte{'~'} }
func (strikeParser) IsDelimiter(b byte) bool                   { return b == '~' }
func (strikeParser) CanOpenCloser(a, b *parser.Delimiter) bool { return a.Char == b.Char }
func (strikeParser) OnMatch(int) ast.Node                      { return &struck{} }

func (s strikeParser) Parse(_ ast.Node, block text.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, segment := block.PeekLine()
	node := parser.ScanDelimiter(line, before, 2, s)
	if node == nil || node.OriginalLength != 2 || before == '~' {
		return nil
	}
	node.Segment = segment.WithStop(segment.Start + 2)
	block.Advance(2)
	context.PushDelimiter(node)
	return node
}
