package definition

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"wb/core"
	"wb/internal/textfile"
)

const serversFile = "mcp.json"

// Folder is the text of the files that make one definition.
type Folder struct {
	Kind  core.DefinitionKind
	Scope core.DefinitionScope
	// Name is the folder's own, and Dir its path, which is empty if it is built in.
	Name, Dir string
	// Files are by their paths inside it, as they are spelled there.
	Files map[string]string
	// Unreadable says why a file is not among Files.
	Unreadable map[string]string
}

// ReadFolder follows no link out of dir, so that a project cannot have other files shared as its own.
func ReadFolder(kind core.DefinitionKind, scope core.DefinitionScope, dir string) Folder {
	f := Folder{Kind: kind, Scope: scope, Name: filepath.Base(dir), Dir: dir}
	root, err := os.OpenRoot(dir)
	if err != nil {
		f.Unreadable = map[string]string{mainFile(kind): err.Error()}
		return f
	}
	defer func() { _ = root.Close() }()
	f.read(root.FS(), ".")
	return f
}

func (f *Folder) read(files fs.FS, dir string) {
	f.Files, f.Unreadable = map[string]string{}, map[string]string{}
	patterns := []string{"*"}
	if f.Kind != core.DefinitionSkill {
		patterns = append(patterns, "agents/*", "skills/*/*")
	}
	for _, pattern := range patterns {
		found, _ := fs.Glob(files, path.Join(dir, pattern)) // The patterns are sound.
		for _, whole := range found {
			name := strings.TrimPrefix(whole, dir+"/")
			if partOf(f.Kind, name) == noPart {
				continue
			}
			if text, err := readText(files, whole); err != nil {
				f.Unreadable[name] = err.Error()
			} else {
				f.Files[name] = text
			}
		}
	}
}

func readText(files fs.FS, name string) (string, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", errors.New("it is not a plain file")
	}
	file, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	return textfile.Read(file, "it", core.MaxTextBytes)
}

// HasMainFile reports whether the folder has its AGENT.md, CREW.md or SKILL.md, as text or not.
func (f Folder) HasMainFile() bool {
	entries, _ := os.ReadDir(f.Dir) // What cannot be listed has none.
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return partOf(f.Kind, entry.Name()) == mainPart })
}

// Revision changes with the folder's place and with any of its files.
func (f Folder) Revision() string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode([]any{f.Dir, f.Name, f.Files}) // Text always encodes.
	return fmt.Sprintf("%x", sum.Sum(nil)[:8])
}

// part is what a file is to its definition.
type part int

const (
	noPart part = iota
	mainPart
	memberPart
	serversPart
	skillPart
)

func mainFile(kind core.DefinitionKind) string { return strings.ToUpper(string(kind)) + ".md" }

func partOf(kind core.DefinitionKind, name string) part {
	steps := strings.Split(name, "/")
	switch last := strings.ToLower(steps[len(steps)-1]); {
	case slices.ContainsFunc(steps, func(step string) bool { return step == "" || strings.HasPrefix(step, ".") }):
	case strings.EqualFold(name, mainFile(kind)):
		return mainPart
	case kind == core.DefinitionSkill:
	case strings.EqualFold(name, serversFile):
		return serversPart
	case len(steps) == 3 && steps[0] == "skills" && last == "skill.md":
		return skillPart
	case len(steps) == 2 && steps[0] == "agents" && strings.HasSuffix(last, ".md") && last != "readme.md" && kind == core.DefinitionCrew:
		return memberPart
	}
	return noPart
}
