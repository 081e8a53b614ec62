package acp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"wb/bridge/internal/host"
	"wb/bridge/internal/workspace"
)

func (c *conversation) permit(ctx context.Context, request sdk.RequestPermissionRequest, raw json.RawMessage) sdk.RequestPermissionOutcome {
	var wire struct{ ToolCall extras }
	_ = json.Unmarshal(raw, &wire) // Another agent may use the same names for other things.

	c.mu.Lock()
	t := c.turn
	if t == nil {
		c.mu.Unlock()
		return sdk.NewRequestPermissionOutcomeCancelled()
	}
	t.taken = true
	known := t.track(request.ToolCall, wire.ToolCall)
	asked := *known
	asked.paths = slices.Clone(asked.paths)
	c.signal()
	c.mu.Unlock()

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(t.waiting, cancel)()
	option := func(kind sdk.PermissionOptionKind) int {
		return slices.IndexFunc(request.Options, func(o sdk.PermissionOption) bool { return o.Kind == kind })
	}
	answer := c.answer(ctx, asked, c.forgetsAlways && option(sdk.PermissionOptionKindAllowAlways) >= 0)
	if answer.Allow {
		c.mu.Lock()
		known.allowed = asked.prompt().Operation
		c.mu.Unlock()
	}

	kind := sdk.PermissionOptionKindRejectOnce
	switch {
	case ctx.Err() != nil:
		return sdk.NewRequestPermissionOutcomeCancelled()
	case answer.Allow && answer.ForSession:
		kind = sdk.PermissionOptionKindAllowAlways
	case answer.Allow:
		kind = sdk.PermissionOptionKindAllowOnce
	default:
		c.mu.Lock()
		t.refusals = append(t.refusals, "Permission was refused for: "+asked.Title+". Reason: "+cmp.Or(answer.Reason, "none was given"))
		c.mu.Unlock()
	}
	if i := option(kind); i >= 0 {
		return sdk.NewRequestPermissionOutcomeSelected(request.Options[i].OptionId)
	}
	return sdk.NewRequestPermissionOutcomeCancelled()
}

// answer applies the session's permission mode, and asks the person about the rest.
func (c *conversation) answer(ctx context.Context, asked tool, forSession bool) host.Answer {
	prompt := asked.prompt()
	prompt.ForSession = forSession
	command, _ := asked.command()
	edits := asked.kind == sdk.ToolKindEdit || asked.kind == sdk.ToolKindDelete || asked.kind == sdk.ToolKindMove

	switch mode := cmp.Or(c.spec.Permission, host.PermissionEdit); {
	case mode == host.PermissionFull,
		onlyAgentVerbs(command),
		asked.allowed != "" && asked.allowed == prompt.Operation,
		strings.HasPrefix(asked.name, "mcp__wb__"),
		mode == host.PermissionEdit && edits && allInside(c.spec.Session.Directory, asked.paths):
		return host.Answer{Allow: true}
	case mode == host.PermissionReadOnly:
		return host.Answer{Reason: "this session may only read, and use wb's agent verbs"}
	}
	return c.spec.Ask(ctx, prompt)
}

// command returns the shell command that the tool runs, if any, and the agent's reason for it.
func (t *tool) command() (command, reason string) {
	var input struct{ Command, Description string }
	if t.kind == sdk.ToolKindExecute {
		_ = json.Unmarshal(t.input, &input) // Input of another shape is no shell command.
	}
	return input.Command, input.Description
}

func (t *tool) prompt() host.Prompt {
	command, reason := t.command()
	operation := cmp.Or(command, strings.TrimSpace(strings.Join(t.paths, "\n")+"\n"+string(t.input)), t.Title)
	return host.Prompt{Title: cmp.Or(t.Title, string(t.kind)), Operation: operation, Reason: reason}
}

// allInside reports whether there are paths, and each leads to a file in dir
// that does not say what an agent or Git runs.
func allInside(dir string, paths []string) bool {
	dir, err := filepath.EvalSymlinks(dir)
	return err == nil && len(paths) > 0 && !slices.ContainsFunc(paths, func(path string) bool {
		relative, err := filepath.Rel(dir, resolve(path))
		// Runs and pipelines keep their own files under .wb/scratch.
		names := strings.Split(strings.TrimPrefix(relative, ".wb/scratch/"), "/")
		return err != nil || !filepath.IsLocal(relative) || slices.ContainsFunc(names, grantsPower)
	})
}

func grantsPower(name string) bool {
	return slices.Contains(workspace.SealedNames(), strings.ToLower(name))
}

// resolve follows the links in a path whose end may not exist yet. It returns "" if it cannot tell.
func resolve(path string) string {
	if !filepath.IsAbs(path) || slices.Contains(strings.Split(path, "/"), "..") {
		return ""
	}
	for rest := ""; ; path, rest = filepath.Dir(path), filepath.Join(filepath.Base(path), rest) {
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		existing, err := filepath.EvalSymlinks(path)
		if err != nil {
			return ""
		}
		return filepath.Join(existing, rest)
	}
}
