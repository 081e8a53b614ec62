package main

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"
)

// The generator lives in a test, so that wb itself carries none of it.
var rewriteReference = flag.Bool("rewrite", false, "write docs/commands.md and docs/wb.1 from the commands")

func TestTheReferenceSaysWhatTheCommandsSay(t *testing.T) {
	root := new(app).rootCommand()
	functions := template.FuncMap{
		"shown": shownCommands, "usage": usageLine, "about": aboutCommand, "flags": flagLines, "unindent": unindent,
		"markdown": escapeMarkdown, "roff": escapeRoff, "anchor": strings.NewReplacer(" ", "-").Replace,
		"trimSuffix": strings.TrimSuffix, "upper": strings.ToUpper,
	}
	for _, name := range []string{"commands.md", "wb.1"} {
		layout, err := template.New(name + ".tmpl").Funcs(functions).ParseFiles(filepath.Join("testdata", "reference", name+".tmpl"))
		if err != nil {
			t.Fatal(err)
		}
		var want strings.Builder
		if err := layout.Execute(&want, root); err != nil {
			t.Fatal(err)
		}
		path := filepath.Join("..", "..", "docs", name)
		if *rewriteReference {
			if err := os.WriteFile(path, []byte(want.String()), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		got, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(strings.Split(string(got), "\n"), strings.Split(want.String(), "\n")); diff != "" {
			t.Errorf("docs/%s is stale; run `make reference` and commit what it changes:\n%.2000s", name, diff)
		}
	}
}

// shownCommands is cmd and all below it, less the hidden.
func shownCommands(cmd *cobra.Command) []*cobra.Command {
	return slices.DeleteFunc(everyCommand(cmd), func(c *cobra.Command) bool { return c.Hidden })
}

func usageLine(cmd *cobra.Command) string {
	return cmd.CommandPath() + strings.TrimPrefix(cmd.Use, cmd.Name())
}

// paragraph is a part of a command's help. A laid-out one has indented lines, which must not be refilled.
type paragraph struct {
	Text    string
	LaidOut bool
}

func aboutCommand(cmd *cobra.Command) []paragraph {
	if cmd.Long == "" {
		return []paragraph{{Text: cmd.Short + "."}}
	}
	var paragraphs []paragraph
	for text := range strings.SplitSeq(strings.TrimSpace(cmd.Long), "\n\n") {
		paragraphs = append(paragraphs, paragraph{text, strings.Contains("\n"+text, "\n ")})
	}
	return paragraphs
}

type flagLine struct{ Name, Usage string }

// flagLines reads a command's own flags as its help prints them, defaults included.
func flagLines(cmd *cobra.Command) []flagLine {
	var lines []flagLine
	for line := range strings.Lines(cmd.LocalFlags().FlagUsages()) {
		name, usage, _ := strings.Cut(strings.TrimSpace(line), "  ")
		lines = append(lines, flagLine{name, strings.TrimSpace(usage)})
	}
	return lines
}

func unindent(example string) string {
	return strings.ReplaceAll(strings.TrimSpace(example), "\n  ", "\n")
}

// escapeMarkdown leaves code spans as they are.
func escapeMarkdown(text string) string {
	return regexp.MustCompile("`[^`]*`|[*<]").ReplaceAllStringFunc(text, func(found string) string {
		if len(found) > 1 {
			return found
		}
		return `\` + found
	})
}

// escapeRoff keeps each character as it is typed, and no line from being read as a request.
func escapeRoff(text string) string {
	text = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, `"`, `\(dq`, "~", `\(ti`, "^", `\(ha`).Replace(text)
	return regexp.MustCompile(`(?m)^\.`).ReplaceAllLiteralString(text, `\&.`)
}

func TestTheReferenceKeepsHelpTextFromBeingReadAsMarkup(t *testing.T) {
	if got, want := escapeMarkdown("0 * * <name> `a *<b>`"), "0 \\* \\* \\<name> `a *<b>`"; got != want {
		t.Errorf("Markdown = %q, want %q", got, want)
	}
	if got, want := escapeRoff(".wb/a --b\n'c\\n"), "\\&.wb/a \\-\\-b\n\\(aqc\\en"; got != want {
		t.Errorf("roff = %q, want %q", got, want)
	}
}
