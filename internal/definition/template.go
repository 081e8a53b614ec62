package definition

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"wb/core"
)

// template gives a new definition's files, which work as they are, and those that go beside them.
func template(kind core.DefinitionKind, p core.Persona) ([]core.DefinitionFile, map[string]string) {
	named := func(keysAndValues ...string) string {
		return frontMatter(append([]string{"name", p.Name, "description", cmp.Or(p.Description, "What this "+string(kind)+" is for")}, keysAndValues...)...)
	}
	files := []core.DefinitionFile{{Path: mainFile(kind)}}
	switch kind {
	case core.DefinitionAgent:
		files[0].Text = named("host", p.Host, "role", string(p.Role)) + "Do what you are asked, check the result, and say what you did and what you did not check.\n"
	case core.DefinitionSkill:
		files[0].Text = named() + "Write here the steps to follow, and name the files beside this one that they need.\n"
	case core.DefinitionCrew:
		files[0].Text = named("primary-agent", "lead", "host", p.Host) + "Say what you checked, and what you did not.\n"
		files = append(files,
			core.DefinitionFile{Path: "agents/lead.md", Text: frontMatter("description", "Plans the work and checks it", "role", "controller") + "Plan the work, hand it out, and check what comes back.\n"},
			core.DefinitionFile{Path: "agents/worker.md", Text: frontMatter("description", "Does the work", "role", "executor") + "Do the work that you are given, and report with evidence.\n"})
	}
	return files, map[string]string{"evals/example.yaml": `# Run this with: wb eval run evals/example.yaml
name: example
target: {type: ` + string(kind) + `, path: ..}
sampling: {runs: 1, passThreshold: 1}
cases:
  - name: answers
    input: {message: Reply with the word ready.}
    evaluators:
      - {type: exit_code, equals: success}
      - {type: output_contains, value: ready, caseInsensitive: true}
`}
}

// frontMatter leaves out the keys that have no value.
func frontMatter(keysAndValues ...string) string {
	var text strings.Builder
	for pair := range slices.Chunk(keysAndValues, 2) {
		if pair[1] != "" {
			text.WriteString(pair[0] + ": " + yamlText(pair[1]) + "\n")
		}
	}
	return "---\n" + text.String() + "---\n\n"
}

// yamlText quotes all but plain words. Go's escapes are among YAML's.
func yamlText(text string) string {
	if regexp.MustCompile(`^\pL[\pL\pN ,.'_-]*$`).MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}

// renamed gives a copy's files, so that it does not go by the name of the original.
func renamed(kind core.DefinitionKind, files []core.DefinitionFile, name string) []core.DefinitionFile {
	files = slices.Clone(files)
	for i, file := range files {
		if p := readPage(file.Path, file.Text); partOf(kind, file.Path) == mainPart && p.entries["name"] != nil {
			lines := strings.Split(strings.ReplaceAll(file.Text, "\r", "\n"), "\n")
			lines[p.line("name")-1] = "name: " + yamlText(name)
			files[i].Text = strings.Join(lines, "\n")
		}
	}
	return files
}
