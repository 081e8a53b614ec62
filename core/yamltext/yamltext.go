// Package yamltext reads the values in a YAML file as they were spelled, and names a fault by its line.
package yamltext

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
)

// Decoder reads the documents of a text, and refuses a field that its target lacks.
type Decoder struct{ library *yaml.Decoder }

// NewDecoder starts at the first document.
func NewDecoder(text string) Decoder {
	// The library silently stops at an empty document, so the marker that opens one is blanked.
	lines, opened := strings.Split(text, "\n"), -1
	for i, line := range lines {
		bare, _, _ := strings.Cut(line, "#")
		if opened >= 0 && (strings.HasPrefix(line, "--- ") || strings.TrimRight(line, " \t\r") == "---") {
			lines[opened] = ""
		}
		if bare = strings.TrimRight(bare, " \t\r"); bare == "---" {
			opened = i
		} else if bare != "" {
			opened = -1
		}
	}
	return Decoder{yaml.NewDecoder(strings.NewReader(strings.Join(lines, "\n")), yaml.DisallowUnknownField())}
}

// Decode reads the next document, or gives io.EOF.
func (d Decoder) Decode(target any) (err error) {
	// The library panics where a list is expected and a tagged value is found.
	defer func() {
		if recover() != nil {
			err = errors.New("a value cannot be read; see that each list is one, and put text that starts with ! in quotes")
		}
	}()
	return d.library.Decode(target)
}

// Word is a value as it was spelled. Decoding into a string would turn version 1.10 into 1.1.
type Word string

// UnmarshalYAML takes any scalar.
func (w *Word) UnmarshalYAML(node ast.Node) error {
	switch n := node.(type) {
	case *ast.NullNode:
		*w = ""
	case *ast.StringNode:
		*w = Word(n.Value)
	case *ast.LiteralNode:
		*w = Word(n.Value.Value)
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.InfinityNode, *ast.NanNode:
		*w = Word(n.GetToken().Value)
	case *ast.TagNode:
		return w.UnmarshalYAML(n.Value)
	default:
		return Fault(node, "one value is expected here; put text that holds a colon or starts with a bracket in quotes, and several lines after |")
	}
	return nil
}

// Words is a list, or a single value that stands for a list of one.
type Words []string

// UnmarshalYAML takes a scalar or a sequence of them.
func (w *Words) UnmarshalYAML(decode func(any) error) error {
	var node ast.Node
	if err := decode(&node); err != nil {
		return err
	}
	items := make([]Word, 1)
	var target any = &items[0]
	if node.Type() == ast.SequenceType {
		items, target = nil, &items
	}
	if err := decode(target); err != nil {
		return err
	}
	for _, item := range items {
		*w = append(*w, string(item))
	}
	return nil
}

// Fault refuses a value, at its line.
func Fault(node ast.Node, message string) error {
	return &yaml.SyntaxError{Message: message, Token: node.GetToken()}
}

// Describe says what a decoder found wrong in text, in words that follow the file's name. Shape
// says what the file should hold.
func Describe(text, shape string, err error) string {
	fault, ok := errors.AsType[yaml.Error](err)
	if !ok || fault.GetToken() == nil {
		return ": " + err.Error()
	}
	number, lines := fault.GetToken().Position.Line, strings.Split(text, "\n")
	message := fmt.Sprintf(":%d: %s", number, fault.GetMessage())
	if _, isSyntax := errors.AsType[*yaml.SyntaxError](err); isSyntax && number >= 1 && number <= len(lines) {
		return fmt.Sprintf("%s; the line is %.80q", message, lines[number-1])
	}
	return message + "; " + shape
}
