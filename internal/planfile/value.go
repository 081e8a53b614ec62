package planfile

import (
	"fmt"
	"strconv"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
)

// word is a value as it was spelled. Decoding into a string would turn version 1.10 into 1.1.
type word string

func (w *word) UnmarshalYAML(node ast.Node) error {
	switch n := node.(type) {
	case *ast.NullNode:
		*w = ""
	case *ast.StringNode:
		*w = word(n.Value)
	case *ast.LiteralNode:
		*w = word(n.Value.Value)
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.InfinityNode, *ast.NanNode:
		*w = word(n.GetToken().Value)
	case *ast.TagNode:
		return w.UnmarshalYAML(n.Value)
	default:
		return fault(node, "one value is expected here; put text that holds a colon or starts with a bracket in quotes, and several lines after |")
	}
	return nil
}

// words is a list, or a single value that stands for a list of one.
type words []string

func (w *words) UnmarshalYAML(decode func(any) error) error {
	var node ast.Node
	if err := decode(&node); err != nil {
		return err
	}
	items := make([]word, 1)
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

// priority is a whole number or nothing. Decoding into an int would turn 1.5 into 1.
type priority struct{ value *int }

func (p *priority) UnmarshalYAML(node ast.Node) error {
	var spelled word
	if err := spelled.UnmarshalYAML(node); err != nil || spelled == "" {
		return err
	}
	number, err := strconv.ParseFloat(string(spelled), 64)
	if err != nil || number != float64(int(number)) {
		return fault(node, fmt.Sprintf("priority %q is not a whole number; use 0 (first) to 4", spelled))
	}
	p.value = new(int(number))
	return nil
}

func fault(node ast.Node, message string) error {
	return &yaml.SyntaxError{Message: message, Token: node.GetToken()}
}
