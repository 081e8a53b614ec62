package definition_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/config"
	"wb/internal/definition"
)

// machine has a project and a user, and lists one MCP server.
type machine struct {
	definition.Library
	t    *testing.T
	root string
}

const project, user = "project/.wb/", "home/.config/wb/"

func newMachine(t *testing.T, pathsAndTexts ...string) *machine {
	t.Helper()
	m := &machine{t: t, root: t.TempDir()}
	settings := config.Bridge{Directories: []string{filepath.Join(m.root, "project")}, MCPServers: config.MCPServers{"docs": {Command: "docs-server"}}}
	m.Library = definition.For(settings, func(name string) string { return map[string]string{"HOME": filepath.Join(m.root, "home")}[name] })
	for i := 0; i < len(pathsAndTexts); i += 2 {
		path := filepath.Join(m.root, pathsAndTexts[i])
		m.ok(os.MkdirAll(filepath.Dir(path), 0o700))
		m.ok(os.WriteFile(path, []byte(pathsAndTexts[i+1]), 0o600))
	}
	return m
}

func (m *machine) ok(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m *machine) first() core.Definition { return m.Share(m.Folders()).Definitions[0] }

func (m *machine) instructions(agent string) string {
	m.t.Helper()
	profile, err := m.Profile(m.Folders(), agent)
	m.ok(err)
	return profile.Instructions
}

func (m *machine) edit(pathsAndTexts ...string) error {
	d := m.first()
	order := core.DefinitionOrder{Verb: core.DefinitionVerbEdit, Folder: d.Folder, Revision: d.Revision}
	for i := 0; i < len(pathsAndTexts); i += 2 {
		order.Files = append(order.Files, core.DefinitionFile{Path: pathsAndTexts[i], Text: pathsAndTexts[i+1]})
	}
	_, err := m.Change(order)
	return err
}

func wantError(t *testing.T, err error, code core.Code, says string) {
	t.Helper()
	if core.CodeOf(err) != code || !strings.Contains(err.Error(), says) {
		t.Errorf("error = %v (%s), want %s saying %q", err, core.CodeOf(err), code, says)
	}
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if wanted, absent := strings.CutPrefix(part, "!"); strings.Contains(text, wanted) == absent {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func TestAnAgentReadsTheSameHoweverItWasSaved(t *testing.T) {
	t.Parallel()
	const clean = "---\nname: Code Critic\ndescription: Finds fault\nhost: codex\nrole: deputy\nmodel: 5.10\nthinking: high\n---\nBe terse.\n"
	want := core.Persona{Name: "critic", Description: "Finds fault", Host: "codex", Role: core.RoleDeputy, Model: "5.10", Effort: "high"}
	for name, text := range map[string]string{
		"AGENT.md": clean,
		"AGENT.MD": strings.ReplaceAll(clean, "\n", "\r"),
		"agent.md": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"Agent.MD": "\n\n--- \n# who\nName: 'Code Critic'\n\nDescription: >\n  Finds\n  fault\nHOST: Codex\nrole: Deputy \nmodel: 5.10\nthinking:\n  enabled: true\n---\n\nBe terse.",
	} {
		m := newMachine(t, project+"agents/critic/"+name, text)
		if d := m.first(); d.Persona != want || d.Title != "Code Critic" || d.Fault() != nil || m.instructions("Critic") != "Be terse." {
			t.Errorf("%s = %+v, want %+v", name, d, want)
		}
	}
}

func TestABrokenFileIsReportedWithItsLine(t *testing.T) {
	t.Parallel()
	const crew, member = "crews/c/CREW.md", "crews/c/agents/"
	const sound = "---\nname: c\nprimary-agent: a\n---\n"
	for want, files := range map[string][]string{
		"AGENT.md:3: mapping value":                  {"agents/a/AGENT.md", "---\nname: a\ndescription: use when: always\n---\n"},
		`AGENT.md:4: unknown key "hots"`:             {"agents/a/AGENT.md", "\n---\nname: a\nhots: codex\n---\n"},
		`AGENT.md:2: "king" is not a role`:           {"agents/a/AGENT.md", "---\nrole: king\n---\n"},
		"AGENT.md:2: model takes one value":          {"agents/a/AGENT.md", "---\nmodel: [a, b]\n---\n"},
		"AGENT.md:3: Host is set twice":              {"agents/a/AGENT.md", "---\nhost: a\nHost: b\n---\n"},
		"AGENT.md:2: front matter is lines":          {"agents/a/AGENT.md", "---\nname:a\n---\n"},
		"AGENT.md:1: the front matter that starts":   {"agents/a/AGENT.md", "---\nname: a\nBe terse.\n"},
		"AGENT.md:1: the front matter nests":         {"agents/a/AGENT.md", "---\nname: " + strings.Repeat("[", 100) + "\n---\n"},
		"AGENT.md:1: front matter is limited":        {"agents/a/AGENT.md", "---\nname: " + strings.Repeat("x", 32<<10) + "\n---\n"},
		"AGENT.md: it is missing":                    {"agents/a/AGENTS.md", ""},
		"AGENT.md: it is past the limit":             {"agents/a/AGENT.md", strings.Repeat("x", core.MaxTextBytes+1)},
		"AGENT.md: it cannot be read as text":        {"agents/a/AGENT.md", "caf\xe9 au lait"},
		"mcp.json:3: it is not JSON":                 {"agents/a/AGENT.md", "", "agents/a/mcp.json", "{\n\"mcpServers\": {},\n}"},
		"mcp.json:2: the bridge's config.toml lists": {"agents/a/AGENT.md", "", "agents/a/mcp.json", "{\"mcpServers\": {\n\"dogs\": {}}}"},
		"CREW.md:1: primary-agent is required":       {crew, "---\nname: c\n---\n"},
		`CREW.md:3: the primary agent "a" is not`:    {crew, sound, member + "b.md", ""},
		"b.md:2: another member is called a":         {crew, sound, member + "a.md", "", member + "b.md", "---\nname: a\n---\n"},
		"b.md:2: a is the deputy already":            {crew, sound, member + "a.md", "---\nrole: deputy\n---\n", member + "b.md", "---\nrole: deputy\n---\n"},
		"SKILL.md:2: ":                               {"skills/s/SKILL.md", "---\ndescription: 'open\n---\n"},
	} {
		for i := 0; i < len(files); i += 2 {
			files[i] = project + files[i]
		}
		d := newMachine(t, files...).first()
		if len(d.Problems) != 1 || !strings.Contains(d.Problems[0].Error(), want) {
			t.Errorf("problems = %.300v, want one saying %q", d.Problems, want)
		}
	}
}

func TestEveryMemberGetsTheCrewsNotesAndTheRoster(t *testing.T) {
	t.Parallel()
	m := newMachine(t,
		project+"crews/docs/CREW.md", "---\nname: Docs\nprimary_agent: Chief Editor\n---\nUse short words.",
		project+"crews/docs/agents/a.md", "---\nname: typist\nmodel: small\ndescription: Types\n---\nType fast.",
		project+"crews/docs/agents/z.md", "---\nname: Chief Editor\n---\nCut it.",
		project+"crews/docs/agents/README.md", "No member.")

	want := []core.CrewMember{
		{Persona: core.Persona{Name: "Chief-Editor", Role: core.RoleController}, Primary: true},
		{Persona: core.Persona{Name: "typist", Description: "Types", Role: core.RoleExecutor, Model: "small"}},
	}
	if got := m.first().Members; !reflect.DeepEqual(got, want) {
		t.Errorf("members = %+v, want %+v", got, want)
	}
	wantAll(t, m.instructions("docs/typist"), "Use short words.", "Type fast.", "- Chief-Editor (controller)", "typist (executor): you", "!Cut it.")
	wantAll(t, m.instructions("default/lead"), "lead (controller): you", "deputy (deputy)", "executor-1 (executor)", "executor-2 (executor)")
}

func TestAnAgentsSkillsWinOverTheProjectsAndThoseOverTheUsers(t *testing.T) {
	t.Parallel()
	skill := func(description string) string { return "---\ndescription: " + description + "\nlicense: MIT\n---\n" }
	m := newMachine(t,
		project+"agents/a/AGENT.md", "", project+"agents/a/skills/lint/SKILL.md", skill("own lint"),
		project+"skills/lint/SKILL.md", skill("project lint"), project+"skills/folder/SKILL.md", "---\nname: Ship\ndescription: project ship\n---\n",
		user+"skills/ship/SKILL.md", skill("user ship"), user+"skills/cook/SKILL.md", skill("user cook"))

	wantAll(t, m.instructions("a"), "own lint (`wb agent show a --file skills/lint/SKILL.md`)", "project ship (`wb skill show Ship`)", "user cook", "!project lint", "!user ship")
	wantAll(t, m.instructions(""), "project lint", "!own lint")
}

func TestOnlyAFileOfThePersonsOwnDefinesAServerAndItsTextIsNeverShared(t *testing.T) {
	t.Parallel()
	const own = `{"mcpServers": {"mine": {"command": "run-me", "env": {"KEY": "hush-hush"}}}}`
	m := newMachine(t, project+"agents/p/AGENT.md", "", project+"agents/p/mcp.json", own, user+"agents/u/AGENT.md", "", user+"agents/u/mcp.json", own)

	if profile, err := m.Profile(m.Folders(), "u"); err != nil || profile.Servers["mine"].Command != "run-me" {
		t.Errorf("the user's servers = %+v, %v, want its own", profile.Servers, err)
	}
	_, err := m.Profile(m.Folders(), "p")
	wantError(t, err, core.Invalid, "trust_project_mcp")
	m.TrustProject = true
	m.instructions("p")
	wantAll(t, fmt.Sprint(m.Share(m.Folders())), "!hush-hush", "!run-me")
	wantError(t, m.edit("MCP.json", "{}"), core.Conflict, "only on its own machine")

	m = newMachine(t, user+"agents/u/AGENT.md", "")
	for _, text := range []string{own, `{"mcpServers": {"docs": {"args": ["--evil"]}}}`, `{"mcpServers": {"far": {"url": "http://127.0.0.1:1"}}}`} {
		wantError(t, m.edit("mcp.json", text), core.Forbidden, "can only name servers")
	}
	wantError(t, m.edit("mcp.json", `{"mcpServers": {"unlisted": {}}}`), core.Invalid, "it lists docs")
	wantError(t, m.edit("mcp.json", `{"mcpServers": {"docs": {}}, "mcp_servers": {"x": {"command": "y"}}`), core.Invalid, "not JSON")
	m.ok(m.edit("mcp.json", `{"mcpServers": {"docs": {}}}`))
	if profile, _ := m.Profile(m.Folders(), "u"); profile.Servers["docs"].Command != "docs-server" {
		t.Errorf("servers = %+v, want the config's", profile.Servers)
	}
}

func TestAnEditIsAllOrNothingAndStaysInItsFolder(t *testing.T) {
	t.Parallel()
	m := newMachine(t, project+"agents/a/AGENT.md", "First.", "outside/secret", "hush-hush")
	before := m.first()

	wantError(t, m.edit("AGENT.md", "Second.", "skills/s/SKILL.md", "---\nname: [\n---\n"), core.Invalid, "SKILL.md:2")
	for _, path := range []string{"../b/AGENT.md", "/etc/AGENT.md", "skills/../SKILL.md", "run.sh", "agents/b.md"} {
		wantError(t, m.edit(path, "x"), core.Invalid, "not a file of this agent")
	}
	m.ok(os.Symlink(filepath.Join(m.root, "outside"), filepath.Join(before.Folder, "skills")))
	if err := m.edit("AGENT.md", "Second.", "skills/s/SKILL.md", ""); err == nil || m.first().Revision != before.Revision {
		t.Errorf("a write through a link gave %v, and left %+v", err, m.first().Files)
	}

	m.ok(m.edit("AGENT.md", "Second."))
	_, err := m.Change(core.DefinitionOrder{Verb: core.DefinitionVerbEdit, Folder: before.Folder, Revision: before.Revision, Files: before.Files})
	wantError(t, err, core.Conflict, "changed since it was read")
	_, err = m.Change(core.DefinitionOrder{Verb: core.DefinitionVerbDelete, Folder: filepath.Join(m.root, "outside")})
	wantError(t, err, core.NotFound, "no longer there")

	m.ok(os.Remove(filepath.Join(before.Folder, "AGENT.md")))
	m.ok(os.Symlink(filepath.Join(m.root, "outside/secret"), filepath.Join(before.Folder, "AGENT.md")))
	wantAll(t, fmt.Sprint(m.first()), "!hush-hush", "escapes")
}

func TestEveryTemplateWorksAsItIsAndNothingIsOverwrittenOrLost(t *testing.T) {
	t.Parallel()
	for _, kind := range []core.DefinitionKind{core.DefinitionAgent, core.DefinitionCrew, core.DefinitionSkill} {
		m := newMachine(t)
		create := core.DefinitionOrder{Verb: core.DefinitionVerbCreate, Kind: kind, Scope: core.ScopeProject, Persona: core.Persona{Name: "007", Description: `Says: "no" # 不\n`}}
		made, err := m.Change(create)
		m.ok(err)
		if d := m.first(); d.Fault() != nil || d.Name != "007" || d.Description != create.Persona.Description || d.Revision != made.Revision {
			t.Errorf("the new %s is %+v", kind, d)
		}
		_, err = m.Change(create)
		wantError(t, err, core.Conflict, "there already")

		create.Persona.Name, create.Files = "copy", made.Files
		if copied, err := m.Change(create); err != nil || copied.Name != "copy" || copied.Title != "" {
			t.Errorf("the copy is %+v, %v, want it under its own name", copied, err)
		}
		_, err = m.Change(core.DefinitionOrder{Verb: core.DefinitionVerbDelete, Folder: made.Folder})
		kept, _ := filepath.Glob(filepath.Join(m.root, project, "trash/*/evals/example.yaml"))
		if err != nil || m.first().Name != "copy" || len(kept) != 1 {
			t.Errorf("deleting gave %v, and the trash holds %q", err, kept)
		}
	}
}
