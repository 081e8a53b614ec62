package definition

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"wb/core"
	"wb/internal/config"
	"wb/internal/shell"
)

// Profile is what definitions add to a session.
type Profile struct {
	Instructions string
	Servers      config.MCPServers
	// Source is the folder that its agent was read from.
	Source Folder
}

// Profile describes a session of an agent, of a crew's member written crew/member, or with no name of
// a bare host, which gets only the skills. The first of the folders to have the name is the one used.
func (l Library) Profile(folders []Folder, agent string) (Profile, error) {
	var own Parsed
	var parts []string
	if agent != "" {
		var err error
		if own, parts, err = l.persona(folders, agent); err != nil {
			return Profile{}, err
		}
	}
	parts = append(parts, l.skillList(folders, own.ownSkills))
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return Profile{Instructions: strings.Join(parts, "\n\n"), Servers: own.servers, Source: own.source}, nil
}

func (l Library) persona(folders []Folder, agent string) (d Parsed, parts []string, err error) {
	kind := core.DefinitionAgent
	name, member, inCrew := strings.Cut(strings.ToLower(agent), "/")
	if inCrew {
		kind = core.DefinitionCrew
	}
	i := slices.IndexFunc(folders, func(f Folder) bool { return f.Kind == kind && strings.EqualFold(handle(f.Name), name) })
	if i < 0 {
		return d, nil, fmt.Errorf("this machine has no %s named %s; see `wb %[1]s list`", kind, name)
	}
	if d = l.Parse(folders[i]); !inCrew || d.Fault() != nil {
		return d, []string{d.body}, d.Fault()
	}
	body, found := d.memberBodies[member]
	if !found {
		return d, nil, fmt.Errorf("the crew %s has no member %s; see `wb crew show %[1]s`", d.Name, member)
	}
	return d, []string{d.body, body, d.roster(member)}, nil
}

func (d *Parsed) roster(self string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "You are in the crew %s. Its members follow; `wb session list` shows which are running, and under what names.", d.Name)
	for _, member := range d.Members {
		fmt.Fprintf(&text, "\n- %s (%s)", member.Name, member.Role)
		if strings.EqualFold(member.Name, self) {
			text.WriteString(": you")
		} else if member.Description != "" {
			text.WriteString(": " + member.Description)
		}
	}
	return text.String()
}

// skillList offers each name once: an agent's own skill wins, then the project's, then the user's. They
// are loaded through wb, since hosts look for skills in different places, and some in none.
func (l Library) skillList(folders []Folder, skills []skill) string {
	for _, folder := range folders {
		if folder.Kind != core.DefinitionSkill {
			continue
		}
		d := l.Parse(folder)
		if slices.ContainsFunc(skills, func(s skill) bool { return strings.EqualFold(s.name, d.Name) }) {
			continue
		}
		if skills = append(skills, skill{name: d.Name, description: d.Description}); d.Fault() == nil {
			skills[len(skills)-1].command = "wb skill show " + shell.Quote(d.Name)
		}
	}
	var text strings.Builder
	for _, s := range skills {
		if s.command != "" {
			fmt.Fprintf(&text, "\n- %s: %.1024s (`%s`)", s.name, cmp.Or(s.description, "no description"), s.command)
		}
	}
	if text.Len() == 0 {
		return ""
	}
	return "You have these skills. Before work that one of them fits, run its command alone and follow what it prints." + text.String()
}
