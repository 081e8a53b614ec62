// Package shell does things as the person's POSIX shell would: its words, its variables and its editor.
package shell

import (
	"cmp"
	"context"
	"os/exec"
	"slices"
	"strings"
)

// Quote writes words so that a shell reads them back as they are.
func Quote(words ...string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./:@%+,=-"
	quoted := slices.Clone(words)
	for i, word := range words {
		// zsh expands a word that starts with an equals sign.
		if word == "" || word[0] == '=' || strings.Trim(word, plain) != "" {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// Getenv gives a variable of env, a list of NAME=value in which the later of two wins.
func Getenv(env []string, name string) string {
	for _, variable := range slices.Backward(env) {
		if value, ok := strings.CutPrefix(variable, name+"="); ok {
			return value
		}
	}
	return ""
}

// Editor is the command that opens file in VISUAL, EDITOR or vi. The shell reads only that setting,
// which may hold arguments.
func Editor(ctx context.Context, getenv func(string) string, file string) *exec.Cmd {
	return exec.CommandContext(ctx, "/bin/sh", "-c", cmp.Or(getenv("VISUAL"), getenv("EDITOR"), "vi")+` "$0"`, file)
}
