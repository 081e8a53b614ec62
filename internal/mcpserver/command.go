package mcpserver

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// addTool offers the command called name. Its input's fields are spelled out as arguments describes.
func addTool[In any](s server, name, description string) {
	mcp.AddTool(s.mcp, &mcp.Tool{Name: name, Description: description},
		func(ctx context.Context, request *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
			return s.run(ctx, request, arguments(name, reflect.ValueOf(in))), nil, nil
		})
}

// arguments spells an input as a command line. A field is the flag of its JSON name, unless its
// wb tag names another flag, or says that it is the verb or, for all verbs or those listed, an
// argument. Values are joined to their flags and arguments follow "--", so text stays text.
func arguments(command string, in reflect.Value) []string {
	line := commandLine{words: []string{command}}
	line.add(in)
	return slices.Concat(line.words, line.flags, []string{"--"}, line.arguments)
}

type commandLine struct{ words, flags, arguments []string }

func (l *commandLine) add(in reflect.Value) {
	for field, value := range in.Fields() {
		if value.IsZero() {
			continue
		}
		value = reflect.Indirect(value)
		if value.Kind() != reflect.Slice {
			l.addValue(field, value)
			continue
		}
		for _, item := range value.Seq2() {
			l.addValue(field, item)
		}
	}
}

func (l *commandLine) addValue(field reflect.StructField, value reflect.Value) {
	if value.Kind() == reflect.Struct {
		l.add(value)
		return
	}
	text := fmt.Sprint(value)
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	switch tag := strings.Fields(field.Tag.Get("wb")); {
	case len(tag) == 0:
	case tag[0] == "verb":
		l.words = append(l.words, strings.TrimLeft(strings.TrimSpace(text), "-"))
		return
	case tag[0] != "argument":
		name = tag[0]
	case len(tag) == 1 || slices.Contains(tag[1:], l.words[len(l.words)-1]):
		l.arguments = append(l.arguments, text)
		return
	}
	l.flags = append(l.flags, "--"+strings.ReplaceAll(name, "_", "-")+"="+text)
}
