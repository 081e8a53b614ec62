// Package workspace lists, reads and saves the files under one directory, for the person. Nothing
// in it leads out of that directory, or to a file that says what git, a host or wb runs.
package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"wb/core"
)

// Workspace is a session's directory. Every refusal of its methods is a *core.Error.
type Workspace struct {
	// Root and Worktrees hold no symbolic link.
	Root string
	// Sealed are paths that are out of reach, by whatever name, with all that is in them.
	Sealed []string
	// Worktrees is a folder that a sealed one around it does not close.
	Worktrees string
	// ReadOnly, unless it is empty, is why nothing may be saved.
	ReadOnly string
	// Mask hides secrets in a text.
	Mask func(string) string
}

// SealedNames are the files and folders that say what an agent, wb or Git runs.
func SealedNames() []string {
	return strings.Fields(".git .wb .agents .claude .claude.json .codex .gemini .kiro .opencode .qwen .mcp.json opencode.json opencode.jsonc")
}

// guard judges paths as the disk stands now.
type guard struct {
	Workspace
	names  []string
	sealed []fs.FileInfo
}

func (w Workspace) guard() guard {
	g := guard{Workspace: w, names: SealedNames()}
	paths := slices.Clone(w.Sealed)
	// A sealed name may be a link to a file with a harmless one.
	for _, name := range g.names {
		paths = append(paths, filepath.Join(w.Root, name))
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			g.sealed = append(g.sealed, info)
		}
	}
	return g
}

// resolve gives the path, relative to the root and with no link in it, to which a path leads.
func (g guard) resolve(path string) (string, error) {
	outside := core.Errorf(core.Forbidden, "%s leads out of the session's directory", path)
	if path != "" && !filepath.IsLocal(path) {
		return "", outside
	}
	asked := filepath.Join(g.Root, path)
	if g.closes(asked) {
		return "", sealed(path)
	}
	target, err := filepath.EvalSymlinks(asked)
	if err != nil {
		return "", refusalOf(path, err)
	}
	inner, err := filepath.Rel(g.Root, target)
	switch {
	case err != nil || !filepath.IsLocal(inner):
		return "", outside
	case target != asked && g.closes(target):
		return "", sealed(path)
	}
	return inner, nil
}

func sealed(path string) error {
	return core.Errorf(core.Forbidden, "%s belongs to git, an agent program or wb itself, and is out of reach", shown(path))
}

// closes reports whether an absolute path passes through anything sealed. Hosts keep checkouts
// in a folder of theirs called worktrees, and those are ordinary files.
func (g guard) closes(path string) bool {
	above := "/"
	if strings.HasPrefix(path, g.Worktrees+"/") {
		above = g.Worktrees
	}
	names := strings.Split(strings.Trim(strings.TrimPrefix(path, above), "/"), "/")
	for i, name := range names {
		above = filepath.Join(above, name)
		if name = strings.ToLower(name); name != ".git" && i+2 < len(names) && names[i+1] == "worktrees" {
			continue
		}
		info, err := os.Stat(above)
		if slices.Contains(g.names, name) || err == nil && slices.ContainsFunc(g.sealed, func(s fs.FileInfo) bool { return os.SameFile(s, info) }) {
			return true
		}
	}
	return false
}

// refusalOf gives what the system said of a path as a refusal, without the path on this machine.
func refusalOf(path string, err error) error {
	if _, refusal := errors.AsType[*core.Error](err); refusal || err == nil {
		return err
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return core.Errorf(core.NotFound, "there is no file %s", shown(path))
	case errors.Is(err, fs.ErrPermission):
		return core.Errorf(core.Forbidden, "%s: %v", shown(path), err)
	}
	return core.Errorf(core.Conflict, "%s: %v", shown(path), err)
}

func shown(path string) string {
	if path == "" {
		return "the session's directory"
	}
	return path
}
