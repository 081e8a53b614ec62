package claude

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"wb/bridge/internal/host"
	"wb/skill"
)

// permissionArgs always names a mode, so that a default in the person's settings cannot widen it.
func permissionArgs(spec host.Spec, granted grants) []string {
	allowed := []string{"mcp__wb", "Skill(" + skill.Name + ")"}
	for _, verb := range skill.AgentVerbs() {
		allowed = append(allowed, "Bash(wb "+verb+" *)")
	}
	// A rule's path is absolute if it starts with two slashes.
	if spec.StateDir != "" {
		allowed = append(allowed, "Read(/"+spec.StateDir+"/**)")
	}
	if h, err := findHome(spec); err == nil {
		allowed = append(allowed, "Read(/"+filepath.Join(string(h), "skills", skill.Name)+"/**)")
	}
	if spec.Permission == host.PermissionReadOnly {
		return slices.Concat([]string{"--allowedTools"}, allowed,
			[]string{"--permission-mode=dontAsk", "--tools=Bash,Read,Glob,Grep,Skill", "--strict-mcp-config"})
	}
	mode := "acceptEdits"
	if spec.Permission == host.PermissionAsk && !granted.Edits {
		mode = "manual"
	}
	args := slices.Concat([]string{"--allowedTools"}, allowed, granted.Rules,
		[]string{"--permission-mode=" + mode, "--permission-prompt-tool=stdio"})
	for _, dir := range granted.Directories {
		args = append(args, "--add-dir="+dir)
	}
	return args
}

// revokeAllowances denies a read-only agent the commands that the person's settings allow
// their other sessions. No mode does that, but a deny rule outranks an allow rule.
func (c *conversation) revokeAllowances(ctx context.Context) error {
	var settings struct {
		Effective struct{ Permissions struct{ Allow []string } }
	}
	if err := c.stream.call(ctx, object{"subtype": "get_settings"}, &settings); err != nil {
		return fmt.Errorf("make Claude Code read-only: %w", err)
	}
	deny := []string{"Edit"}
	for _, rule := range settings.Effective.Permissions.Allow {
		if strings.HasPrefix(rule, "Bash") && !strings.HasPrefix(rule, "Bash(wb ") && rule != "Bash(wb:*)" {
			deny = append(deny, rule)
		}
	}
	narrowed := object{"permissions": object{"deny": deny}, "sandbox": object{"autoAllowBashIfSandboxed": false}}
	if err := c.stream.call(ctx, object{"subtype": "apply_flag_settings", "settings": narrowed}, nil); err != nil {
		return fmt.Errorf("make Claude Code read-only: %w", err)
	}
	return nil
}

// answer settles one of Claude Code's requests. ctx ends when it stops waiting.
func (c *conversation) answer(ctx context.Context, id string, request permissionRequest) {
	reply := object{"request_id": id, "subtype": "error", "error": "wb does not support " + request.Subtype}
	if request.Subtype == "can_use_tool" {
		reply = object{"request_id": id, "subtype": "success", "response": c.decide(ctx, request)}
	}
	if ctx.Err() == nil {
		_ = c.stream.send(object{"type": "control_response", "response": reply}) // Run learns of the process's end.
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if cancel := c.asking[id]; cancel != nil {
		cancel()
		delete(c.asking, id)
	}
}

func (c *conversation) decide(ctx context.Context, request permissionRequest) object {
	var answer host.Answer
	switch c.spec.Permission {
	case host.PermissionReadOnly:
		answer.Reason = "This session is read-only."
	case host.PermissionFull:
		// Claude Code's own mode for this refuses to run as root.
		answer.Allow = true
	default:
		answer = c.spec.Ask(ctx, request.prompt())
	}
	if !answer.Allow || ctx.Err() != nil {
		return object{"behavior": "deny", "message": cmp.Or(answer.Reason, "The person did not allow this.")}
	}
	allow := object{"behavior": "allow", "updatedInput": request.Input}
	if answer.ForSession {
		offered := request.offered()
		allow["updatedPermissions"] = offered
		c.mu.Lock()
		defer c.mu.Unlock()
		// If this cannot be stored, the next process asks again.
		_ = c.grants.add(offered)
	}
	return allow
}

func (c *conversation) withdrawPrompts() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, cancel := range c.asking {
		cancel()
	}
}
