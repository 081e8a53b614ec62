package core

import (
	"fmt"
	"strings"
)

// DefinitionKind is what a definition describes.
type DefinitionKind string

// The kinds of definition.
const (
	DefinitionAgent DefinitionKind = "agent"
	DefinitionCrew  DefinitionKind = "crew"
	DefinitionSkill DefinitionKind = "skill"
)

// DefinitionScope is where a definition is kept.
type DefinitionScope string

// The scopes. Of two definitions with one name, that of the earlier scope wins.
const (
	ScopeProject DefinitionScope = "project"
	ScopeUser    DefinitionScope = "user"
	ScopeBuiltin DefinitionScope = "builtin"
)

// DefinitionStatus says whether a definition can be used.
type DefinitionStatus string

// A hidden definition has the name of one that wins over it.
const (
	DefinitionOK     DefinitionStatus = "ok"
	DefinitionBroken DefinitionStatus = "broken"
	DefinitionHidden DefinitionStatus = "hidden"
)

// Definition is an agent, a crew or a skill: a folder on a bridge's machine, as that bridge last read it.
type Definition struct {
	// ID is kind:name, with a number after it if an earlier definition has that id.
	ID     string           `json:"id"`
	Status DefinitionStatus `json:"status" enum:"ok,broken,hidden"`
	Kind   DefinitionKind   `json:"kind" enum:"agent,crew,skill"`
	Persona
	// Title is the name in its file, if that is not Name. It finds the definition too.
	Title  string          `json:"title,omitempty"`
	Scope  DefinitionScope `json:"scope" enum:"project,user,builtin"`
	Bridge string          `json:"bridge"`
	// Folder is empty for one that is built in.
	Folder  string       `json:"folder,omitempty"`
	Members []CrewMember `json:"members,omitempty"`
	// Skills and MCPServers name those that are its own.
	Skills     []string      `json:"skills,omitempty"`
	MCPServers []string      `json:"mcp_servers,omitempty"`
	Problems   []FileProblem `json:"problems,omitempty"`
	// Revision changes with any of its files.
	Revision string `json:"revision"`
	// Verbs are what the caller may do with it: start, up, edit, delete and copy.
	Verbs []string `json:"verbs"`
	// Files are left out of a list. The first is AGENT.md, CREW.md or SKILL.md.
	Files []DefinitionFile `json:"files,omitempty"`
}

// Persona is what a file's front matter says of an agent. What is empty is left to whoever starts it.
type Persona struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Host        string `json:"host,omitempty"`
	Role        Role   `json:"role,omitempty"`
	Model       string `json:"model,omitempty"`
	Effort      string `json:"effort,omitempty"`
}

// CrewMember is one of a crew's agents. It always has a role.
type CrewMember struct {
	Persona
	Primary bool `json:"primary,omitempty"`
	// Session is the active session that was started from it, if any.
	Session string `json:"session,omitempty"`
}

// DefinitionFile is one file of a definition. Path is relative to its folder.
type DefinitionFile struct {
	Path string `json:"path"`
	Text string `json:"text"`
	// Private marks an mcp.json that defines servers of its own. Its text stays on its machine.
	Private bool `json:"private,omitempty"`
}

// FileProblem is a fault in a definition. Line is 0 if the fault is the whole file's.
type FileProblem struct {
	File    string `json:"file"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

// Error writes the problem as file:line: message.
func (p FileProblem) Error() string {
	if p.Line == 0 {
		return joinNonBlank(p.File, p.Message)
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
}

// Fault is an Invalid error that lists the definition's problems, or nil if it has none.
func (d *Definition) Fault() error {
	if len(d.Problems) == 0 {
		return nil
	}
	lines := make([]string, len(d.Problems))
	for i, problem := range d.Problems {
		lines[i] = problem.Error()
	}
	return Errorf(Invalid, "the %s %s is broken: %s", d.Kind, d.Name, strings.Join(lines, "\n"))
}

// requireSound refuses to start anything from a broken definition. The fault is not the request's.
func (d *Definition) requireSound() error {
	if fault := d.Fault(); fault != nil {
		return Errorf(Conflict, "%v", fault)
	}
	return nil
}

// DefinitionList chooses definitions.
type DefinitionList struct {
	Kind string `json:"kind,omitempty" doc:"agent, crew or skill; all if absent"`
	// Fresh has each bridge that is online read its files first. Bridges do so every second anyway.
	Fresh bool `json:"fresh,omitempty"`
}

// DefinitionRef names a definition. With Scope it finds the one kept there, hidden or not.
type DefinitionRef struct {
	ID    string `json:"id"`
	Scope string `json:"scope,omitempty"`
}

// DefinitionCreate makes a definition from a template, or with From as a copy of another's files.
type DefinitionCreate struct {
	Kind        string `json:"kind" doc:"agent, crew or skill"`
	Name        string `json:"name"`
	Scope       string `json:"scope,omitempty" doc:"project, which is the default, or user"`
	Description string `json:"description,omitempty"`
	Host        string `json:"host,omitempty"`
	Role        string `json:"role,omitempty"`
	From        string `json:"from,omitempty"`
	Bridge      string `json:"bridge,omitempty" doc:"needed only if several are online"`
}

// DefinitionEdit writes and removes files, all or none. It is refused if the result would be broken.
type DefinitionEdit struct {
	DefinitionRef
	// Revision is the one that was read.
	Revision string           `json:"revision"`
	Files    []DefinitionFile `json:"files,omitempty"`
	Remove   []string         `json:"remove,omitempty"`
}

// DefinitionDelete takes a definition's folder away. With a Revision it must still be at that one.
type DefinitionDelete struct {
	DefinitionRef
	Revision string `json:"revision,omitempty"`
}

// DefinitionShare is every definition that a bridge has, with its files; those that win come first.
type DefinitionShare struct {
	Definitions []Definition `json:"definitions"`
}

// DefinitionVerb is what a DefinitionOrder asks.
type DefinitionVerb string

// After any of these the bridge shares its definitions, and only then answers.
const (
	DefinitionVerbRead   DefinitionVerb = "read"
	DefinitionVerbCreate DefinitionVerb = "create"
	DefinitionVerbEdit   DefinitionVerb = "edit"
	DefinitionVerbDelete DefinitionVerb = "delete"
)

// DefinitionOrder is what a bridge is asked to do with agents', crews' and skills' files.
type DefinitionOrder struct {
	Verb  DefinitionVerb  `json:"verb"`
	Kind  DefinitionKind  `json:"kind,omitempty"`
	Scope DefinitionScope `json:"scope,omitempty"`
	// Persona names what is to be created, and fills its template in if there are no Files.
	Persona Persona `json:"persona,omitzero"`
	// Folder is that of what is to be edited or deleted.
	Folder   string           `json:"folder,omitempty"`
	Revision string           `json:"revision,omitempty"`
	Files    []DefinitionFile `json:"files,omitempty"`
	Remove   []string         `json:"remove,omitempty"`
}

// DefinitionResult answers a DefinitionOrder with what it concerned, or with why nothing was changed.
type DefinitionResult struct {
	Definition *Definition `json:"definition,omitempty"`
	Refusal    *Error      `json:"refusal,omitempty"`
}

// DefinitionTable stores what the bridges have shared.
type DefinitionTable interface {
	// List gives them by bridge, each bridge's in its own order, without their files.
	List() ([]Definition, error)
	Files(bridge, revision string) ([]DefinitionFile, error)
	// Replace drops what a bridge shared before.
	Replace(bridge string, definitions []Definition) error
}
