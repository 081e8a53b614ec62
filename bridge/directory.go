package bridge

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"wb/core"
	"wb/internal/config"
)

// allowedDirectory resolves wanted, or else the first allowed directory, and
// refuses it unless it is in an allowed one. Links are followed on both sides.
func allowedDirectory(wanted string, allowed []string) (string, error) {
	refuse := func(format string, args ...any) (string, error) {
		return "", &obstacle{core.ProblemPermissionDenied, fmt.Sprintf(format, args...)}
	}
	if wanted == "" && len(allowed) == 0 {
		return refuse("no directory is allowed for agents yet; run `wb` in the project, or add it to `directories` in config.toml")
	}
	if wanted == "" {
		wanted = allowed[0]
	}
	resolved, ok := resolveDirectory(wanted)
	if !ok {
		return refuse("%s is not the full path of a directory on the bridge's machine", wanted)
	}
	for _, dir := range allowed {
		root, ok := resolveDirectory(dir)
		if inner, err := filepath.Rel(root, resolved); ok && err == nil && filepath.IsLocal(inner) {
			return resolved, nil
		}
	}
	return refuse("agents may not run in %s; to allow it, add it to `directories` in config.toml", resolved)
}

func resolveDirectory(path string) (string, bool) {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil || !filepath.IsAbs(path) {
		return "", false
	}
	info, err := os.Stat(resolved)
	return resolved, err == nil && info.IsDir()
}

// directories lists where agents may run: the config's directories, and the tasks' worktrees.
func (b *bridge) directories(settings config.Bridge) []string {
	if len(settings.Directories) == 0 {
		return nil
	}
	return append(slices.Clone(settings.Directories), b.worktrees())
}
