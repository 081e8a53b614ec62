package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// definitions gives all that the bridges have shared, with their ids and statuses. Those of bridges
// that are online come first, so that a name means something that can be used now.
func (tx *tx) definitions() ([]Definition, error) {
	shared, err := tx.Definitions.List()
	if err != nil {
		return nil, err
	}
	bridges, err := tx.bridgesOnlineFirst()
	var all []Definition
	uses := map[string]int{}
	for _, bridge := range bridges {
		taken := map[string]bool{}
		for _, d := range shared {
			if d.Bridge != bridge.ID {
				continue
			}
			d.ID = string(d.Kind) + ":" + d.Name
			key := strings.ToLower(d.ID)
			if uses[key]++; uses[key] > 1 {
				d.ID += fmt.Sprint(":", uses[key])
			}
			d.checkNames(&bridge)
			switch {
			case taken[key]:
				d.Status = DefinitionHidden
			case len(d.Problems) > 0:
				d.Status = DefinitionBroken
			default:
				d.Status = DefinitionOK
			}
			taken[key] = true
			all = append(all, d)
		}
	}
	return all, err
}

func (tx *tx) bridgesOnlineFirst() ([]Bridge, error) {
	bridges, err := tx.Bridges.List()
	slices.SortStableFunc(bridges, func(a, b Bridge) int { return cmp.Compare(b.Status, a.Status) })
	return bridges, err
}

// checkNames adds a problem for each name that no session could take.
func (d *Definition) checkNames(bridge *Bridge) {
	names := []string{d.Name}
	for _, member := range d.Members {
		names = append(names, member.Name)
	}
	for _, name := range names {
		if _, err := cleanName("definition", name); err != nil {
			d.Problems = append(d.Problems, FileProblem{File: d.Folder, Message: err.Error()})
		}
	}
	if d.Kind == DefinitionAgent && bridge.knowsHost(d.Name) {
		d.Problems = append(d.Problems, FileProblem{File: d.Folder, Message: d.Name + " is the name of a host; rename the folder"})
	}
}

func (b *Bridge) knowsHost(name string) bool {
	return slices.ContainsFunc(b.Hosts, func(h Host) bool { return strings.EqualFold(h.Name, name) })
}

// findDefinition prefers an id or a name to a title.
func (tx *tx) findDefinition(ref DefinitionRef, bridge string) (*Definition, error) {
	all, err := tx.definitions()
	if err != nil {
		return nil, err
	}
	var scope DefinitionScope
	if strings.TrimSpace(ref.Scope) != "" {
		if scope, err = parseChoice("scope", ref.Scope, ScopeProject, ScopeUser, ScopeBuiltin); err != nil {
			return nil, err
		}
	}
	word, name, _ := strings.Cut(ref.ID, ":")
	kind, err := parseDefinitionKind(word)
	if err != nil {
		return nil, Errorf(NotFound, "%q is not the id of a definition; write it as agent:NAME, crew:NAME or skill:NAME", clip(ref.ID, 80))
	}
	name = strings.TrimSpace(name)
	all = slices.DeleteFunc(all, func(d Definition) bool {
		return d.Kind != kind || scope != "" && d.Scope != scope || bridge != "" && !strings.EqualFold(d.Bridge, bridge)
	})
	for _, matches := range []func(Definition) bool{
		func(d Definition) bool {
			return strings.EqualFold(d.Name, name) || strings.EqualFold(d.ID, string(kind)+":"+name)
		},
		func(d Definition) bool { return name != "" && strings.EqualFold(d.Title, name) },
	} {
		if i := slices.IndexFunc(all, matches); i >= 0 {
			return &all[i], nil
		}
	}
	return nil, Errorf(NotFound, "there is no %s named %q; see `wb %s list`", strings.TrimSpace(string(scope)+" "+string(kind)), clip(name, maxNameChars), kind)
}

func parseDefinitionKind(text string) (DefinitionKind, error) {
	return parseChoice("kind of definition", text, DefinitionAgent, DefinitionCrew, DefinitionSkill)
}

// presentDefinition adds what the caller may do with a definition, and which of its members are running.
func (tx *tx) presentDefinition(d *Definition) error {
	d.Verbs = []string{}
	if d.Status == DefinitionOK && d.Kind != DefinitionSkill && tx.actor.may(mayPlan) {
		d.Verbs = append(d.Verbs, map[DefinitionKind]string{DefinitionAgent: "start", DefinitionCrew: "up"}[d.Kind])
	}
	if tx.actor.may(mayOwn) {
		if d.Scope != ScopeBuiltin {
			d.Verbs = append(d.Verbs, "edit", "delete")
		}
		d.Verbs = append(d.Verbs, "copy")
	}
	if len(d.Members) == 0 || d.Status == DefinitionHidden {
		return nil
	}
	active, err := tx.sessions(false, Window{})
	for i := range d.Members {
		if session := startedFrom(active.Items, d.memberName(d.Members[i])); session != nil {
			d.Members[i].Session = session.Name
		}
	}
	return err
}

// memberName is how a member is known outside its crew.
func (d *Definition) memberName(member CrewMember) string { return d.Name + "/" + member.Name }

// startedFrom gives the first of the sessions that was started from an agent, or nil. A guest holds no seat in a crew.
func startedFrom(sessions []Session, agent string) *Session {
	if i := slices.IndexFunc(sessions, func(s Session) bool { return !s.Guest && strings.EqualFold(s.Agent, agent) }); i >= 0 {
		return &sessions[i]
	}
	return nil
}
