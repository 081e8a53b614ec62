package core

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

const maxSpecNesting = 64

// specText is Markdown with what wb reads from it.
type specText struct {
	markdown, title, digest string
	plan                    Plan
}

// readSpecText finds the title and the blocks of tasks. A block that a reader would not see as one,
// such as an example inside another block or a comment, is not taken.
func readSpecText(markdown string) (_ specText, err error) {
	if markdown, err = requiredText("the text", markdown); err != nil {
		return specText{}, err
	}
	// In Markdown a lone CR ends a line too.
	markdown = strings.ReplaceAll(markdown, "\r", "\n")
	source := []byte(markdown)
	digest := sha256.Sum256(source)
	read := specText{markdown: markdown, digest: hex.EncodeToString(digest[:])}
	blocks, tooDeep := parseBlocks(source)
	// The YAML keeps each line at its number, so that a fault is named by its line in the Markdown.
	var tasks strings.Builder
	written := 0
	_ = ast.Walk(blocks, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if heading, ok := node.(*ast.Heading); ok && heading.Level == 1 {
			read.title = cmp.Or(read.title, clip(string(heading.Lines().Value(source)), maxSummaryChars))
		}
		if block, ok := node.(*ast.FencedCodeBlock); ok && entering && listsTasks(block, source) {
			lines := block.Lines()
			gap := strings.Count(markdown[written:lines.At(0).Start], "\n")
			tasks.WriteString(strings.Repeat("\n", gap-1) + "---\n")
			tasks.Write(lines.Value(source))
			written = lines.At(lines.Len() - 1).Stop
		}
		return ast.WalkContinue, nil
	})
	if tooDeep {
		return specText{}, Errorf(TooLarge, "the text nests its quotes or lists more than %d deep", maxSpecNesting)
	}
	if tasks.Len() == 0 {
		return read, nil
	}
	if read.plan, err = ParsePlan("the text", tasks.String()); err != nil {
		return specText{}, err
	}
	return read, withinListLimit("tasks in one plan", len(read.plan.Tasks))
}

// parseBlocks gives up at maxSpecNesting, since parsing takes time by the square of the depth.
func parseBlocks(source []byte) (_ ast.Node, tooDeep bool) {
	parsers := parser.DefaultBlockParsers()
	for i := range parsers {
		parsers[i].Value = shallowParser{parsers[i].Value.(parser.BlockParser), &tooDeep}
	}
	blocks := parser.NewParser(parser.WithBlockParsers(parsers...)).Parse(text.NewReader(source))
	return blocks, tooDeep
}

type shallowParser struct {
	parser.BlockParser
	tooDeep *bool
}

func (p shallowParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if len(context.OpenedBlocks()) > maxSpecNesting {
		*p.tooDeep = true
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, context)
}

func listsTasks(block *ast.FencedCodeBlock, source []byte) bool {
	return block.Info != nil && block.Lines().Len() > 0 && slices.Contains(strings.Fields(strings.ToLower(string(block.Info.Segment.Value(source)))), "tasks")
}

// fits refuses tasks in a spec, and a plan with none.
func (t specText) fits(spec *Spec) error {
	switch {
	case spec.Kind == SpecKindPlan && len(t.plan.Tasks) == 0:
		return Errorf(Invalid, "a plan needs tasks; list them as for `wb apply`, in a block that opens with ```yaml tasks")
	case spec.Kind == SpecKindSpec && len(t.plan.Tasks)+len(t.plan.Versions) > 0:
		return Errorf(Invalid, "%[1]s is a spec, and only a plan lists tasks; add one with `wb spec add NAME --for %[1]s`", spec.Name)
	}
	return nil
}
