// Package codex drives Codex through its app-server protocol: a managed thread
// in a server of its own, and an attached one from outside, through Codex's queue.
package codex

import (
	"cmp"
	"path/filepath"
	"slices"

	"wb/bridge/internal/host"
	"wb/internal/shell"
)

// Driver returns the Codex host.
func Driver() host.Driver {
	return host.Driver{
		Name: "codex", Install: "npm install -g @openai/codex",
		Open: open, Attach: attach, Probe: probe, LoginFile: loginFile, Models: models,
		Discover: discover, Locate: locate, Archive: archive, Delete: remove,
		OpenCommand: func(spec host.Spec) []string {
			return append(slices.Clone(spec.Command), "resume", spec.Session.NativeID)
		},
	}
}

func loginFile(spec host.Spec) string {
	return filepath.Join(cmp.Or(shell.Getenv(spec.Env, "CODEX_HOME"), filepath.Join(shell.Getenv(spec.Env, "HOME"), ".codex")), "auth.json")
}
