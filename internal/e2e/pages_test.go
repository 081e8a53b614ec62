package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"wb/internal/agenttest"
)

// page is what a Markdown file tells its reader to run.
type page struct {
	path string
	// commands are the lines of its shell blocks, less their comments.
	commands []string
	// mentions are the commands that its prose names in backticks, often with no arguments.
	mentions []string
	// files are its other blocks that begin with a line "# NAME", by that name.
	files map[string]string
}

// readPages reads the pages that match patterns, which are relative to the repository.
func readPages(t *testing.T, patterns ...string) []page {
	t.Helper()
	root, err := agenttest.Repository()
	if err != nil {
		t.Fatal(err)
	}
	var pages []page
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(root, pattern))
		if len(paths) == 0 {
			t.Fatalf("no page matches %s", pattern)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			pages = append(pages, parsePage(strings.TrimPrefix(path, root+"/"), string(text)))
		}
	}
	return pages
}

func parsePage(path, text string) page {
	p := page{path: path, files: map[string]string{}}
	block := regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```$")
	for _, match := range block.FindAllStringSubmatch(text, -1) {
		if !slices.Contains([]string{"", "sh", "bash", "shell", "console"}, match[1]) {
			if name, _, _ := strings.Cut(match[2], "\n"); strings.HasPrefix(name, "# ") {
				p.files[name[2:]] = match[2]
			}
			continue
		}
		for line := range strings.Lines(match[2]) {
			command, _, _ := strings.Cut(" "+line, " # ")
			if command = strings.TrimSpace(command); command != "" {
				p.commands = append(p.commands, command)
			}
		}
	}
	for _, span := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(block.ReplaceAllString(text, ""), -1) {
		if words := strings.Fields(span[1]); len(words) > 1 && slices.Contains([]string{"wb", "make", "go"}, words[0]) {
			p.mentions = append(p.mentions, strings.Join(words, " "))
		}
	}
	return p
}

// uncovered lists what the page shows and ran does not hold.
func (p page) uncovered(ran []string) []string {
	missing := slices.DeleteFunc(slices.Clone(p.commands), func(command string) bool { return slices.Contains(ran, command) })
	for _, mention := range p.mentions {
		if len(startingWith(mention, ran)) == 0 {
			missing = append(missing, mention)
		}
	}
	return missing
}

// startingWith gives the distinct commands whose first words are start.
func startingWith(start string, commands []string) []string {
	found := slices.DeleteFunc(slices.Clone(commands), func(command string) bool { return !strings.HasPrefix(command+" ", start+" ") })
	slices.Sort(found)
	return slices.Compact(found)
}

func TestACommandThatNoWalkRunsIsNoticed(t *testing.T) {
	p := parsePage("new.md", "Run `wb task show`, never `wb task\nshred` or `rm -r`.\n\n"+
		"1. Then:\n\n   ```sh\n   # Look.\n   wb task show T-1   # in full\n   wb task show T-2\n   ```\n\n```yaml\n# plan.yaml\ntasks: []\n```\n")

	if got, want := p.uncovered([]string{"wb task show T-1"}), []string{"wb task show T-2", "wb task shred"}; !slices.Equal(got, want) {
		t.Errorf("uncovered = %q, want %q", got, want)
	}
	if got := p.files["plan.yaml"]; got != "# plan.yaml\ntasks: []\n" {
		t.Errorf("plan.yaml = %q, want the block", got)
	}
}
