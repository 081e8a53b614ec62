package home

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Project is where a caller stands. Its paths have no symbolic links.
type Project struct {
	Here string
	// Checkout is the top of the Git worktree that holds Here, and Root that of the repository's
	// main worktree. Outside a repository both are Here.
	Checkout, Root string
	Repository     bool
}

// ProjectAt describes dir. It reads Git's files itself, as starting git would double the time
// that a command takes.
func ProjectAt(dir string) (Project, error) {
	here, err := filepath.Abs(dir)
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	if err != nil {
		return Project{}, fmt.Errorf("find the current directory: %w", err)
	}
	// A repository of dotfiles does not make a project of everything in the user's home.
	for top := here; top != filepath.Dir(top); top = filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil && !(Project{Root: top}).TooWide() {
			return Project{Here: here, Checkout: top, Root: mainWorktree(top), Repository: true}, nil
		}
	}
	return Project{Here: here, Checkout: here, Root: here}, nil
}

// TooWide reports whether the project would take in the user's whole home directory.
func (p Project) TooWide() bool {
	return p.Root == filepath.Dir(p.Root) || Within(p.Root, resolved(os.Getenv("HOME")))
}

func mainWorktree(checkout string) string {
	gitDir, linked := follow(checkout, ".git", "gitdir:")
	if !linked {
		return checkout
	}
	common, linked := follow(gitDir, "commondir", "")
	switch {
	case !linked:
		return checkout
	case filepath.Base(common) == ".git":
		return filepath.Dir(common)
	}
	return common
}

// follow reads the path that one of Git's pointer files holds.
func follow(dir, file, prefix string) (string, bool) {
	text, err := os.ReadFile(filepath.Join(dir, file))
	if err != nil {
		return "", false
	}
	path := strings.TrimSpace(strings.TrimPrefix(string(text), prefix))
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return resolved(path), true
}

// Within reports whether path, which has no symbolic links, is dir or lies below it.
func Within(dir, path string) bool {
	relative, err := filepath.Rel(resolved(dir), path)
	return err == nil && filepath.IsLocal(relative)
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Allows reports whether agents may run in dir, which has no symbolic links.
func (h *Home) Allows(dir string) bool {
	return slices.ContainsFunc(h.Config.Directories, func(allowed string) bool { return Within(allowed, dir) })
}
