package importer

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"wb/core"
	"wb/core/yamltext"
	"wb/internal/textfile"
)

// fields are YAML's values as they were spelled, by their keys in lower case. A single value is a list of one.
type fields map[string][]string

func (f fields) one(name string) string { return strings.Join(f[name], ", ") }

func (f fields) take(name string) string { return strings.Join(f.takeAll(name), ", ") }

func (f fields) takeAll(name string) []string {
	values := f[name]
	delete(f, name)
	return values
}

// document is a Markdown file. Its fields are nil if it has no front matter.
type document struct {
	fields fields
	body   string
}

var frontMatter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\s*---[ \t]*\n)((?s:.*?)\n)??---[ \t]*(?:\n|$)`) })

// bareHandle finds a name such as @parser that lacks its quotes. That is not YAML, but Backlog.md reads it.
var bareHandle = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)(^\s*- +|^(?i:assignee|reporter): *\[? *|, *)(@[^\s,\]"']+)`)
})

func parseDocument(path, text string) (d document, err error) {
	match := frontMatter().FindStringSubmatch(text)
	if match == nil {
		return document{body: text}, nil
	}
	d.body = text[len(match[0]):]
	linesAbove := strings.Count(match[1], "\n")
	if d.fields, err = parseFields(path, match[2], linesAbove); err != nil {
		if mended, again := parseFields(path, bareHandle().ReplaceAllString(match[2], `$1"$2"`), linesAbove); again == nil {
			d.fields, err = mended, nil
		}
	}
	return d, err
}

func parseFields(path, text string, linesAbove int) (fields, error) {
	if err := yamltext.CheckLimits(text); err != nil {
		return nil, core.Errorf(core.TooLarge, "%s %v", path, err)
	}
	file, err := parser.ParseBytes([]byte(text), 0)
	if fault, ok := errors.AsType[yaml.Error](err); ok && fault.GetToken() != nil {
		line := fault.GetToken().Position.Line
		return nil, core.Errorf(core.Invalid, "%s, line %d: %s; the line is %s", path, line+linesAbove, fault.GetMessage(), textfile.QuoteLine(text, line))
	}
	if err != nil {
		return nil, core.Errorf(core.Invalid, "%s is not YAML: %v", path, err)
	}
	found := fields{}
	for _, part := range file.Docs {
		mapping, ok := part.Body.(*ast.MappingNode)
		if !ok && part.Body != nil {
			return nil, core.Errorf(core.Invalid, "%s: fields such as `title: Text` are expected from line %d on", path, linesAbove+1)
		}
		for i := 0; ok && i < len(mapping.Values); i++ {
			pair := mapping.Values[i]
			found[strings.ToLower(strings.Join(spelledValues(pair.Key), ""))] = spelledValues(pair.Value)
		}
	}
	return found, nil
}

// spelledValues does not decode numbers, which would turn the milestone 1.10 into 1.1.
func spelledValues(node ast.Node) (values []string) {
	var text string
	switch n := node.(type) {
	case nil, *ast.NullNode:
	case *ast.SequenceNode:
		for _, item := range n.Values {
			values = append(values, spelledValues(item)...)
		}
	case *ast.TagNode:
		return spelledValues(n.Value)
	case *ast.StringNode:
		text = n.Value
	case *ast.LiteralNode:
		text = n.Value.Value
	default:
		text = node.String()
	}
	if text = strings.TrimSpace(text); text != "" {
		values = append(values, text)
	}
	return values
}
