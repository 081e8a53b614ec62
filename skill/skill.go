// Package skill holds the skills that teach agents to use wb, and installs them where Codex and
// Claude Code look, together with the rule that lets the agent verbs out of Codex's sandbox.
package skill

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
)

// Name is how agents know the skill of working on the workbench.
const Name = "project-agent-control"

// callingName is that of the skill of calling other agents.
const callingName = "call-agents"

//go:embed project-agent-control call-agents
var pages embed.FS

// layout is where the hosts of one person keep their settings.
type layout struct{ codex, claude string }

func locate(getenv func(string) string) (layout, error) {
	codex, err := hostHome(getenv, "CODEX_HOME", ".codex")
	if err != nil {
		return layout{}, err
	}
	claude, err := hostHome(getenv, "CLAUDE_CONFIG_DIR", ".claude")
	return layout{codex: codex, claude: claude}, err
}

func hostHome(getenv func(string) string, variable, usual string) (string, error) {
	if dir := getenv(variable); dir != "" {
		return filepath.Abs(dir)
	}
	if getenv("HOME") == "" {
		return "", errors.New("the skill has nowhere to go; set HOME or " + variable)
	}
	return filepath.Join(getenv("HOME"), usual), nil
}

func (l layout) skillRoots() []string {
	return []string{filepath.Join(l.codex, "skills"), filepath.Join(l.claude, "skills")}
}

func (l layout) skillFolders() (folders []string) {
	for _, root := range l.skillRoots() {
		folders = append(folders, filepath.Join(root, Name), filepath.Join(root, callingName))
	}
	return folders
}

func (l layout) rulePath() string { return filepath.Join(l.codex, "rules", "wb.rules") }

// contents gives every file that this version of wb installs, by path.
func (l layout) contents() (map[string][]byte, error) {
	files := map[string][]byte{l.rulePath(): seal(l.rulePath(), sandboxRule())}
	err := fs.WalkDir(pages, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		page, err := pages.ReadFile(path)
		for _, root := range l.skillRoots() {
			files[filepath.Join(root, path)] = seal(path, page)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("read the embedded skill: %w", err)
	}
	return files, nil
}
