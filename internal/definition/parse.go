package definition

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"wb/core"
	"wb/internal/config"
	"wb/internal/shell"
)

// Parsed is a definition with what only its own machine needs of it.
type Parsed struct {
	core.Definition
	source Folder
	body   string
	// memberBodies are by the members' names.
	memberBodies map[string]string
	ownSkills    []skill
	servers      config.MCPServers
}

// skill is a line of the list that an agent is given.
type skill struct{ name, description, command string }

// Parse reads a folder's files. What is at fault in them is in the result's Problems.
func (l Library) Parse(f Folder) Parsed {
	d := Parsed{source: f, memberBodies: map[string]string{}}
	d.Kind, d.Scope, d.Folder, d.Revision, d.Name = f.Kind, f.Scope, f.Dir, f.Revision(), handle(f.Name)
	names := slices.Sorted(maps.Keys(f.Files))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(partOf(f.Kind, a), partOf(f.Kind, b)) })
	var main *page
	var members []*page
	for _, name := range names {
		file := core.DefinitionFile{Path: name, Text: f.Files[name]}
		switch partOf(f.Kind, name) {
		case mainPart:
			main = readPage(d.at(name), file.Text)
		case memberPart:
			members = append(members, readPage(d.at(name), file.Text))
		case serversPart:
			if file.Private = l.readServers(&d, name, file.Text); file.Private {
				file.Text = ""
			}
		case skillPart:
			d.readOwnSkill(name, file.Text)
		}
		d.Files = append(d.Files, file)
	}
	for name, why := range f.Unreadable {
		d.Problems = append(d.Problems, core.FileProblem{File: d.at(name), Message: why})
	}
	switch {
	case main != nil:
		d.readMain(main, members)
	case len(f.Unreadable) == 0:
		d.Problems = append(d.Problems, core.FileProblem{File: d.at(mainFile(f.Kind)), Message: "it is missing"})
	}
	slices.SortStableFunc(d.Problems, func(a, b core.FileProblem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return d
}

func (d *Parsed) at(name string) string { return filepath.Join(d.Folder, name) }

// handle is a name as a command takes it.
func handle(name string) string { return strings.Join(strings.Fields(name), "-") }

func (d *Parsed) readMain(main *page, members []*page) {
	d.body = main.body
	switch name := d.Name; d.Kind {
	case core.DefinitionAgent:
		d.Persona = main.persona()
		d.Name, d.Title = name, d.Name
	case core.DefinitionCrew:
		main.only("name", "description", "primary-agent", "host")
		d.Title, d.Description, d.Host = main.required("name"), main.text("description"), strings.ToLower(main.text("host"))
		d.readMembers(main, members)
	case core.DefinitionSkill:
		// Skills are shared with the hosts, which have keys of their own.
		d.Name, d.Title, d.Description = cmp.Or(handle(main.text("name")), name), name, main.text("description")
	}
	if strings.EqualFold(d.Title, d.Name) {
		d.Title = ""
	}
	d.Problems = append(d.Problems, main.problems...)
}

// readMembers puts the primary first. It is the controller unless it, or another, says otherwise.
func (d *Parsed) readMembers(main *page, pages []*page) {
	primary := handle(main.required("primary-agent"))
	holders, found := map[core.Role]string{}, false
	for _, p := range pages {
		member := core.CrewMember{Persona: p.persona()}
		stem := handle(strings.TrimSuffix(filepath.Base(p.file), filepath.Ext(p.file)))
		member.Name = cmp.Or(handle(member.Name), stem)
		member.Primary = !found && (strings.EqualFold(member.Name, primary) || strings.EqualFold(stem, primary))
		if _, taken := d.memberBodies[strings.ToLower(member.Name)]; taken {
			p.fault(p.line("name"), "another member is called %s too", member.Name)
		}
		if holder := holders[member.Role]; holder != "" && (member.Role == core.RoleController || member.Role == core.RoleDeputy) {
			p.fault(p.line("role"), "%s is the %s already, and there is only one", holder, member.Role)
		}
		holders[member.Role], d.memberBodies[strings.ToLower(member.Name)] = member.Name, p.body
		if d.Members = append(d.Members, member); member.Primary {
			d.Members, found = append([]core.CrewMember{member}, d.Members[:len(d.Members)-1]...), true
		}
		d.Problems = append(d.Problems, p.problems...)
	}
	if !found && primary != "" {
		main.fault(main.line("primary-agent"), "the primary agent %.70q is not among the members; add agents/%[1]s.md", primary)
	}
	for i := range d.Members {
		if member := &d.Members[i]; member.Primary && holders[core.RoleController] == "" {
			member.Role = cmp.Or(member.Role, core.RoleController)
		} else {
			member.Role = cmp.Or(member.Role, core.RoleExecutor)
		}
	}
}

func (d *Parsed) readOwnSkill(name, text string) {
	p := readPage(d.at(name), text)
	own := skill{name: cmp.Or(handle(p.text("name")), path.Base(path.Dir(name))), description: p.text("description")}
	own.command = "wb " + string(d.Kind) + " show " + d.Name + " --file " + shell.Quote(name)
	d.ownSkills, d.Skills, d.Problems = append(d.ownSkills, own), append(d.Skills, own.name), append(d.Problems, p.problems...)
}
