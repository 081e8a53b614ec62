package definition_test

import (
	"strings"
	"testing"

	"wb/core"
	"wb/internal/definition"
)

// A crew is sound, or each of its problems points at a line that its file has.
func FuzzCrew(f *testing.F) {
	f.Add("---\nname: Shop\nprimary-agent: lead\nhost: codex\n---\nNotes.", "---\nname: Lead\nrole: controller\nthinking:\n  enabled: true\n---\nYou lead.", `{"mcpServers":{"docs":{}}}`)
	f.Add("\n---\r\nname: [a\r\n---", "---\nrole: &r deputy\nmodel: !!str 1.10\nname: *r\n---\n", `{"mcpServers":{"db":{"command":"db","env":{"KEY":"private"}}}}`)
	f.Fuzz(func(t *testing.T, crew, member, servers string) {
		files := map[string]string{"CREW.md": crew, "agents/lead.md": member, "agents/other.md": "You help.", "mcp.json": servers}
		d := definition.Library{}.Parse(definition.Folder{Kind: core.DefinitionCrew, Scope: core.ScopeProject, Name: "shop", Files: files})

		for _, problem := range d.Problems {
			if text, found := files[problem.File]; !found || problem.Message == "" || problem.Line < 0 || problem.Line > 1+strings.Count(text, "\n")+strings.Count(text, "\r") {
				t.Fatalf("the problem %+v points nowhere", problem)
			}
		}
		for _, file := range d.Files {
			if file.Path == "mcp.json" && strings.Contains(file.Text, `:"private"`) {
				t.Fatalf("a server's settings are shared: %s", file.Text)
			}
		}
		if len(d.Problems) > 0 {
			return
		}
		if len(d.Members) != 2 || !d.Members[0].Primary || d.Members[1].Primary || strings.EqualFold(d.Members[0].Name, d.Members[1].Name) ||
			d.Members[0].Role == core.RoleController && d.Members[1].Role == core.RoleController {
			t.Fatalf("members = %+v, want two of different names, the primary first, and one controller at most", d.Members)
		}
	})
}
