// Package definition reads and writes the folders that define agents, crews and skills.
package definition

import (
	"cmp"
	"embed"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"wb/core"
	"wb/internal/config"
)

//go:embed builtin
var builtin embed.FS

// Library is the definitions that one machine has.
type Library struct {
	// Shelves come in the order in which they win.
	Shelves []Shelf
	// Servers are those that an mcp.json may name.
	Servers config.MCPServers
	// TrustProject lets a project's mcp.json define servers of its own.
	TrustProject bool
}

// Shelf is a folder that holds the folders agents, crews and skills.
type Shelf struct {
	Scope core.DefinitionScope
	Dir   string
}

// For gives the library of a bridge: its directories' definitions, and then its user's.
func For(settings config.Bridge, getenv func(string) string) Library {
	l := Library{Servers: settings.MCPServers, TrustProject: settings.TrustProjectMCP}
	for _, dir := range settings.Directories {
		l.Shelves = append(l.Shelves, Shelf{core.ScopeProject, filepath.Join(dir, ".wb")})
	}
	if base := cmp.Or(getenv("XDG_CONFIG_HOME"), filepath.Join(getenv("HOME"), ".config")); filepath.IsAbs(base) {
		l.Shelves = append(l.Shelves, Shelf{core.ScopeUser, filepath.Join(base, "wb")})
	}
	return l
}

func kinds() []core.DefinitionKind {
	return []core.DefinitionKind{core.DefinitionAgent, core.DefinitionCrew, core.DefinitionSkill}
}

func (s Shelf) folderOf(kind core.DefinitionKind) string {
	return filepath.Join(s.Dir, string(kind)+"s")
}

// Folders reads every definition's files, those that win first. It parses none.
func (l Library) Folders() []Folder {
	var folders []Folder
	for _, shelf := range l.Shelves {
		for _, kind := range kinds() {
			entries, _ := os.ReadDir(shelf.folderOf(kind)) // Most shelves lack most kinds.
			for _, entry := range entries {
				dir := filepath.Join(shelf.folderOf(kind), entry.Name())
				if info, err := os.Stat(dir); err == nil && info.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
					folders = append(folders, ReadFolder(kind, shelf.Scope, dir))
				}
			}
		}
	}
	shipped, _ := fs.Glob(builtin, "builtin/crews/*") // The pattern is sound.
	for _, dir := range shipped {
		folder := Folder{Kind: core.DefinitionCrew, Scope: core.ScopeBuiltin, Name: path.Base(dir)}
		folder.read(builtin, dir)
		folders = append(folders, folder)
	}
	return folders
}

// maxSharedBytes keeps the definitions within one request, however JSON escapes them.
const maxSharedBytes = core.MaxRequestBytes / 8

// Share describes folders for the server. One whose files do not fit is broken, and says why.
func (l Library) Share(folders []Folder) core.DefinitionShare {
	share, room := core.DefinitionShare{Definitions: []core.Definition{}}, maxSharedBytes
	for _, folder := range folders {
		d := l.Parse(folder).Definition
		size := 0
		for _, file := range d.Files {
			size += len(file.Text)
		}
		if size > room {
			d.Files = nil
			d.Problems = append(d.Problems, core.FileProblem{File: folder.Dir, Message: "it takes this machine's definitions past their limit of 2 MiB; move long text into other files"})
		} else {
			room -= size
		}
		share.Definitions = append(share.Definitions, d)
	}
	return share
}

// ScopeOf says whose a folder is. One that is on no shelf is trusted no more than a project's.
func (l Library) ScopeOf(dir string) core.DefinitionScope {
	for _, shelf := range l.Shelves {
		if filepath.Dir(filepath.Dir(dir)) == shelf.Dir {
			return shelf.Scope
		}
	}
	return core.ScopeProject
}
