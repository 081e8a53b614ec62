package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// Bridge is the part of the config that says what may run on this machine. No server can change it.
type Bridge struct {
	// Directories are where the bridge may run agents.
	Directories []string `toml:"directories"`
	// Permission is read-only, ask, edit or full.
	Permission string `toml:"permission"`
	// MaxTurns caps the turns that run at once; 0 lifts the cap.
	MaxTurns    *int      `toml:"max_turns"`
	TurnTimeout TimeLimit `toml:"turn_timeout"`
	// IdleRelease is how long an idle session keeps its host's processes.
	IdleRelease TimeLimit       `toml:"idle_release"`
	Hosts       map[string]Host `toml:"hosts"`
	Repos       Repos           `toml:"repos"`
	Files       Files           `toml:"files"`
	MCPServers  MCPServers      `toml:"mcp_servers"`
	// TrustProjectMCP lets an mcp.json in a project, where agents can write, define servers of its own.
	TrustProjectMCP bool `toml:"trust_project_mcp"`
}

// Host adds an agent program, or changes how one is run.
type Host struct {
	// Kind is empty for a host that wb knows by name.
	Kind string `toml:"kind"`
	// Command is the program, then any arguments that go before wb's own.
	Command string `toml:"command"`
	// Args follow Command, and may hold spaces.
	Args []string `toml:"args"`
	// Env is added to the program's environment.
	Env      map[string]string `toml:"env"`
	Disabled bool              `toml:"disabled"`
	// Permission and TurnTimeout replace the bridge's own.
	Permission  string    `toml:"permission"`
	TurnTimeout TimeLimit `toml:"turn_timeout"`
}

// The kinds of host that the config can add.
const (
	KindACP     = "acp"
	KindCommand = "command"
)

// PermissionOn is the permission mode of a host's managed sessions.
func (c *Bridge) PermissionOn(host string) string {
	return cmp.Or(c.Hosts[host].Permission, c.Permission, "edit")
}

// TurnTimeoutOn is how long a host's turn may work; 0 is for ever.
func (c *Bridge) TurnTimeoutOn(host string) time.Duration {
	return cmp.Or(c.Hosts[host].TurnTimeout, c.TurnTimeout).or(2 * time.Hour)
}

// IdleLimit is IdleRelease; 0 is for ever.
func (c *Bridge) IdleLimit() time.Duration { return c.IdleRelease.or(15 * time.Minute) }

// TurnCap is MaxTurns; 0 is no cap.
func (c *Bridge) TurnCap() int {
	if c.MaxTurns == nil {
		return 8
	}
	return *c.MaxTurns
}

func (c *Bridge) check() error {
	faults := []error{checkPermission("permission", c.Permission), c.TurnTimeout.check("turn_timeout"), c.IdleRelease.check("idle_release")}
	if c.TurnCap() < 0 {
		faults = append(faults, fmt.Errorf("max_turns is %d; use 1 or more, or 0 for no cap", c.TurnCap()))
	}
	for _, name := range slices.Sorted(maps.Keys(c.Hosts)) {
		faults = append(faults, c.Hosts[name].check(name))
	}
	return errors.Join(append(faults, c.Repos.check(), c.Files.check(), c.MCPServers.check())...)
}

func (h Host) check(name string) error {
	key := "hosts." + name
	changesNothingElse := len(h.Args) == 0 && len(h.Env) == 0 && !h.Disabled && h.Permission == "" && h.TurnTimeout == ""
	switch {
	case h.Kind != "" && h.Kind != KindACP && h.Kind != KindCommand:
		return fmt.Errorf(`%s.kind is %q; use "acp" or "command", or leave it out for a host that wb knows`, key, h.Kind)
	case strings.TrimSpace(h.Command) == "" && (h.Kind != "" || changesNothingElse):
		return fmt.Errorf(`%s needs a command, such as command = "/opt/bin/%s"`, key, name)
	}
	return errors.Join(checkPermission(key+".permission", h.Permission), h.TurnTimeout.check(key+".turn_timeout"))
}

func checkPermission(key, mode string) error {
	if !slices.Contains([]string{"", "read-only", "ask", "edit", "full"}, mode) {
		return fmt.Errorf("%s is %q; use read-only, ask, edit or full", key, mode)
	}
	return nil
}

func (c *Bridge) expandPaths(expand func(key string, path *string)) {
	for i := range c.Directories {
		expand("directories", &c.Directories[i])
	}
	c.Repos.expandPaths(expand)
	for name, host := range c.Hosts {
		host.Command = expandTilde(host.Command)
		c.Hosts[name] = host
	}
}
