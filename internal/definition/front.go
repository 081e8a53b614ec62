package definition

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"wb/core"
	"wb/core/yamltext"
	"wb/internal/textfile"
)

const maxFrontBytes = 32 << 10

// page is a Markdown file with YAML front matter. Reading a key notes any fault in it.
type page struct {
	file, body string
	// entries are by their keys, as plainKey spells them.
	entries map[string]*ast.MappingValueNode
	// unparsed says that the front matter is no guide to what the file lacks.
	unparsed bool
	// offset is the number of lines before the front matter's first.
	offset   int
	problems []core.FileProblem
}

func plainKey(key string) string {
	return strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(key))
}

func readPage(file, text string) *page {
	text = strings.ReplaceAll(text, "\r", "\n")
	p := &page{file: file, body: strings.TrimSpace(text), entries: map[string]*ast.MappingValueNode{}}
	lines := strings.Split(text, "\n")
	isFence := func(line string) bool { return strings.TrimRight(line, " \t") == "---" }
	start := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if start < 0 || !isFence(lines[start]) {
		return p
	}
	p.offset, p.unparsed = start+1, true
	length := slices.IndexFunc(lines[p.offset:], isFence)
	if length < 0 {
		p.fault(p.offset, "the front matter that starts here has no closing ---")
		return p
	}
	p.body = strings.TrimSpace(strings.Join(lines[p.offset+length+1:], "\n"))
	front := strings.Join(lines[p.offset:p.offset+length], "\n") + "\n"
	if len(front) > maxFrontBytes {
		p.fault(p.offset, "front matter is limited to %d KiB", maxFrontBytes>>10)
		return p
	}
	if err := yamltext.CheckLimits(front); err != nil {
		p.fault(p.offset, "the front matter %v", err)
		return p
	}
	tree, err := parser.ParseBytes([]byte(front), 0)
	if fault, ok := errors.AsType[yaml.Error](err); ok && fault.GetToken() != nil {
		line := p.offset + fault.GetToken().Position.Line
		p.fault(line, "%s; put text that holds a colon or a bracket in quotes. The line is %s", fault.GetMessage(), textfile.QuoteLine(text, line))
		return p
	}
	if err != nil {
		p.fault(p.offset, "%v", err)
		return p
	}
	for _, document := range tree.Docs {
		p.take(document.Body)
	}
	p.unparsed = len(p.problems) > 0
	return p
}

func (p *page) take(node ast.Node) {
	switch node := node.(type) {
	case nil, *ast.CommentGroupNode, *ast.NullNode:
	case *ast.MappingNode:
		for _, entry := range node.Values {
			key := plainKey(entry.Key.GetToken().Value)
			if p.entries[key] != nil {
				p.fault(p.lineOf(entry.Key), "%s is set twice", entry.Key.GetToken().Value)
			}
			p.entries[key] = entry
		}
	default:
		p.fault(p.lineOf(node), "front matter is lines of key: value, with a space after the colon")
	}
}

func (p *page) fault(line int, format string, args ...any) {
	p.problems = append(p.problems, core.FileProblem{File: p.file, Line: line, Message: fmt.Sprintf(format, args...)})
}

func (p *page) lineOf(node ast.Node) int { return p.offset + node.GetToken().Position.Line }

// line is that of a key, or for one that is missing the first.
func (p *page) line(key string) int {
	if entry := p.entries[plainKey(key)]; entry != nil {
		return p.lineOf(entry.Key)
	}
	return max(p.offset, 1)
}

// text gives a key's value as it was spelled, on one line.
func (p *page) text(key string) string {
	entry := p.entries[plainKey(key)]
	if entry == nil {
		return ""
	}
	var text yamltext.Word
	if text.UnmarshalYAML(entry.Value) != nil {
		p.fault(p.line(key), "%s takes one value; put text that holds a colon or a bracket in quotes", key)
	}
	return strings.Join(strings.Fields(string(text)), " ")
}

func (p *page) required(key string) string {
	known := len(p.problems)
	text := p.text(key)
	if text == "" && !p.unparsed && len(p.problems) == known {
		p.fault(p.line(key), "%s is required in the front matter", key)
	}
	return text
}

// only refuses any other key, so that a typo, or a limit that wb would not keep, is never passed over.
func (p *page) only(keys ...string) {
	for plain, entry := range p.entries {
		if !slices.ContainsFunc(keys, func(key string) bool { return plainKey(key) == plain }) {
			p.fault(p.lineOf(entry.Key), "unknown key %.40q; the keys are %s", entry.Key.GetToken().Value, strings.Join(keys, ", "))
		}
	}
}

// persona reads the keys of an AGENT.md. Its Name is the one in the file, if there is one.
func (p *page) persona() core.Persona {
	p.only("name", "description", "host", "role", "model", "thinking")
	persona := core.Persona{
		Name: p.text("name"), Description: p.text("description"), Host: strings.ToLower(p.text("host")),
		Role: core.Role(strings.ToLower(p.text("role"))), Model: p.text("model"), Effort: p.effort(),
	}
	if !slices.Contains([]core.Role{"", core.RoleController, core.RoleDeputy, core.RoleExecutor, core.RoleLiaison}, persona.Role) {
		p.fault(p.line("role"), "%.40q is not a role; use controller, deputy, executor or liaison", persona.Role)
	}
	return persona
}

// effort reads thinking: an effort, a switch, or a table with enabled in it.
func (p *page) effort() string {
	source, key := p, "thinking"
	if entry := p.entries[key]; entry != nil && entry.Value.Type() == ast.MappingType {
		source, key = &page{file: p.file, offset: p.offset, entries: map[string]*ast.MappingValueNode{}}, "enabled"
		source.take(entry.Value)
		source.only(key)
		defer func() { p.problems = append(p.problems, source.problems...) }()
	}
	switch word := strings.ToLower(source.text(key)); word {
	case "true", "yes", "on":
		return "high"
	case "false", "no", "off":
		return "low"
	default:
		return word
	}
}
