package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"wb/core"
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

// Set gives keys, which may be dotted, new values, and keeps the rest of the file, comments
// included, as it is. It creates a missing file, and writes nothing unless the result is valid.
func Set(path string, values map[string]any) error {
	text, err := with(path, values)
	if err != nil {
		return err
	}
	return Save(path, text)
}

// with gives the config's text with new values, if that is valid.
func with(path string, values map[string]any) (string, error) {
	text, err := Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		text, err = template, nil
	}
	if err != nil {
		return "", err
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		var line strings.Builder
		if err := toml.NewEncoder(&line).SetTablesInline(true).Encode(map[string]any{"v": values[key]}); err != nil {
			return "", fmt.Errorf("write %s as TOML: %w", key, err)
		}
		text = place(text, key, strings.TrimSpace(strings.TrimPrefix(line.String(), "v = ")))
	}
	_, err = Parse(path, text)
	return text, err
}

// WithTyped gives the config's text with a value as a person types it: TOML if the key takes
// that, and else plain text.
func WithTyped(path, key, typed string) (string, error) {
	if !regexp.MustCompile(`^[\w-]+(\.[\w-]+)*$`).MatchString(key) {
		return "", core.Errorf(core.Invalid, "%q is not a key; write one such as port or patience.person", key)
	}
	readings := []any{typed}
	var parsed map[string]any
	if toml.Unmarshal([]byte("v = "+typed), &parsed) == nil && len(parsed) == 1 {
		if readings = []any{parsed["v"], typed}; reflect.TypeOf(parsed["v"]).Kind() == reflect.String {
			readings = readings[:1]
		}
	}
	var first error
	for _, value := range readings {
		text, err := with(path, map[string]any{key: value})
		if err == nil {
			return text, nil
		}
		first = cmp.Or(first, err)
	}
	return "", fmt.Errorf("%w. Nothing was saved; `wb config edit` can make any change", first)
}

// Save replaces the config with text, if that is valid. A link to the file stays a link.
func Save(path, text string) error {
	if _, err := Parse(path, text); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := renameio.WriteFile(path, []byte(text), 0o600, renameio.IgnoreUmask()); err != nil {
		return fmt.Errorf("save the config: %w", err)
	}
	return nil
}

// place sets key where it is set already, or else at the end of its table, which it adds if need be.
func place(text, key, value string) string {
	parent, leaf := "", key
	if i := strings.LastIndex(key, "."); i >= 0 {
		parent, leaf = key[:i+1], key[i+1:]
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	table, after, afterTable := "", -1, ""
	for parser.NextExpression() {
		node := parser.Expression()
		name, nameEnd := dottedName(node)
		if node.Kind != unstable.KeyValue {
			if table = name + "."; strings.EqualFold(table, parent) {
				after, afterTable = nameEnd, table
			}
			continue
		}
		start, end := int(node.Raw.Offset), int(node.Raw.Offset+node.Raw.Length)
		if strings.EqualFold(table+name, key) {
			return text[:start] + name + " = " + value + text[end:]
		}
		if strings.EqualFold(table, parent) || len(table) < len(parent) && strings.HasPrefix(table+name, parent) {
			after, afterTable = end, table
		}
	}
	switch {
	case after >= 0:
		comment, rest, _ := strings.Cut(text[after:], "\n")
		return text[:after] + comment + "\n" + key[len(afterTable):] + " = " + value + "\n" + rest
	case parent == "":
		return key + " = " + value + "\n" + text
	}
	return strings.TrimRight(text, "\n") + "\n\n[" + strings.TrimSuffix(parent, ".") + "]\n" + leaf + " = " + value + "\n"
}

// dottedName gives the key of a setting or a table, and the offset at which it ends.
func dottedName(node *unstable.Node) (name string, end int) {
	var parts []string
	for key := node.Key(); key.Next(); {
		parts = append(parts, string(key.Node().Data))
		end = int(key.Node().Raw.Offset + key.Node().Raw.Length)
	}
	return strings.Join(parts, "."), end
}
