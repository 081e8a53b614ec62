package config

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

const template = `# This workbench's private settings. After an edit run "wb restart";
# projects and directories take effect without it.

# In these directories, and their Git worktrees, wb finds this workbench by itself.
projects = []

# Agents may be started in these directories, and below them.
directories = []

# The API's TCP address: loopback, or one private IPv4 address of this machine.
bind = '127.0.0.1'
port = 8796

# language = 'zh'   # en or zh; the locale decides if this is absent
# ascii = true      # draw with 7-bit characters

# An agent program that is not on PATH:
# [hosts.codex]
# command = '/opt/codex/bin/codex'
`

// Set gives top-level keys new values, and keeps the rest of the file, comments included, as it
// is. It creates a missing file, and writes nothing unless the result is valid.
func Set(path string, values map[string]any) error {
	text, err := read(path)
	if errors.Is(err, fs.ErrNotExist) {
		text, err = template, nil
	}
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		line, err := toml.Marshal(map[string]any{key: values[key]})
		if err != nil {
			return fmt.Errorf("write %s as TOML: %w", key, err)
		}
		text = place(text, key, strings.TrimSpace(string(line)))
	}
	if _, err := parse(path, text); err != nil {
		return err
	}
	if err := renameio.WriteFile(path, []byte(text), 0o600, renameio.IgnoreUmask()); err != nil {
		return fmt.Errorf("save the config: %w", err)
	}
	return nil
}

// place puts line where key is set, or else after the last top-level key.
func place(text, key, line string) string {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	end := 0
	for parser.NextExpression() && parser.Expression().Kind == unstable.KeyValue {
		setting := parser.Expression()
		start := int(setting.Raw.Offset)
		end = start + int(setting.Raw.Length)
		if name := setting.Key(); name.Next() && strings.EqualFold(string(name.Node().Data), key) {
			return text[:start] + line + text[end:]
		}
	}
	if end == 0 {
		return line + "\n" + text
	}
	comment, rest, _ := strings.Cut(text[end:], "\n")
	return text[:end] + comment + "\n" + line + "\n" + rest
}
