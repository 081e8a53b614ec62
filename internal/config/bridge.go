package config

import (
	"fmt"
	"strings"
)

// Bridge is the part of the config that says what may run on this machine. No server can change it.
type Bridge struct {
	// Directories are where the bridge may run agents.
	Directories []string        `toml:"directories"`
	Hosts       map[string]Host `toml:"hosts"`
}

// Host names an agent program that is not on PATH under its usual name.
type Host struct {
	// Command is the program, then any arguments that go before wb's own.
	Command string `toml:"command"`
}

// Commands maps each host that the config names to its command.
func (c *Bridge) Commands() map[string]string {
	commands := map[string]string{}
	for name, host := range c.Hosts {
		commands[name] = host.Command
	}
	return commands
}

func (c *Bridge) check() error {
	for name, host := range c.Hosts {
		if strings.TrimSpace(host.Command) == "" {
			return fmt.Errorf(`hosts.%s needs a command, such as command = "/opt/bin/%[1]s"`, name)
		}
	}
	return nil
}

func (c *Bridge) expandPaths(expand func(key string, path *string)) {
	for i := range c.Directories {
		expand("directories", &c.Directories[i])
	}
	for name, host := range c.Hosts {
		c.Hosts[name] = Host{Command: expandTilde(host.Command)}
	}
}
