package acp

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"wb/bridge/internal/host"
	"wb/internal/shell"
)

// maxArgumentBytes is within the 128 KiB that Linux allows one argument.
const maxArgumentBytes = 120 << 10

func qwen() *dialect {
	return &dialect{
		name: "qwen", install: "npm install -g @qwen-code/qwen-code", args: []string{"--acp"},
		prepare: prepareQwen, directories: qwenDirectories, compact: "/compress",
		reports: []host.Ability{host.AbilityModels, host.AbilityUsage},
	}
}

func prepareQwen(spec host.Spec) (args, env []string, err error) {
	// In its stock mode Qwen Code lets a model decide what needs no prompt.
	args = []string{"--approval-mode", "default"}
	if size := len(spec.Session.Instructions); size > maxArgumentBytes {
		return nil, nil, fmt.Errorf("%w: its instructions are %d bytes, and Qwen Code takes %d; move some into a skill", host.ErrUnsupported, size, maxArgumentBytes)
	}
	if spec.Session.Instructions != "" {
		args = append(args, "--append-system-prompt="+spec.Session.Instructions)
	}
	return args, nil, nil
}

// qwenDirectories reads each project's directory from one of its transcripts, since
// the name of the project's folder cannot be turned back into a path.
func qwenDirectories(env []string) []string {
	var projects []string
	if home := shell.Getenv(env, "HOME"); home != "" {
		projects, _ = filepath.Glob(filepath.Join(home, ".qwen", "projects", "*"))
	}
	var dirs []string
	for _, project := range projects {
		transcripts, _ := filepath.Glob(filepath.Join(project, "chats", "*.jsonl"))
		for _, transcript := range transcripts {
			if dir := firstDirectory(transcript); dir != "" {
				dirs = append(dirs, dir)
				break
			}
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// firstDirectory returns "" if the transcript cannot be read or names none.
func firstDirectory(transcript string) string {
	file, err := os.Open(transcript)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	var record struct{ Cwd string }
	_ = json.NewDecoder(file).Decode(&record)
	return record.Cwd
}
