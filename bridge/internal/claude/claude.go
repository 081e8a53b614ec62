// Package claude drives Claude Code: a managed session through a process of its
// own that speaks stream-json, and an attached one through its inbox and transcript.
package claude

import (
	"slices"

	"wb/bridge/internal/host"
)

type object = map[string]any

// Driver returns the Claude Code host.
func Driver() host.Driver {
	return host.Driver{
		Name: "claude", Install: "npm install -g @anthropic-ai/claude-code",
		Open: open, Attach: attach, Probe: probe, Models: models,
		Discover: discover, Locate: locate, Delete: remove,
		LoginFile: func(spec host.Spec) string {
			dir, _ := findHome(spec) // With no home there is no login either.
			return dir.path(".credentials.json")
		},
		OpenCommand: func(spec host.Spec) []string {
			return append(slices.Clone(spec.Command), "--resume", spec.Session.NativeID)
		},
	}
}
