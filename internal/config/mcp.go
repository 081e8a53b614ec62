package config

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// MCPServers are the servers that an agent's or a crew's mcp.json may name.
type MCPServers map[string]MCPServer

// MCPServer is a program that speaks MCP on its standard streams, or else the URL of one that speaks it over HTTP.
type MCPServer struct {
	Command string            `toml:"command" json:"command,omitempty"`
	Args    []string          `toml:"args" json:"args,omitempty"`
	Env     map[string]string `toml:"env" json:"env,omitempty"`
	URL     string            `toml:"url" json:"url,omitempty"`
	Headers map[string]string `toml:"headers" json:"headers,omitempty"`
}

func (c *MCPServers) check() error {
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(*c)) {
		server := (*c)[name]
		server.Command = expandTilde(server.Command)
		if (*c)[name] = server; server.Check(name) != nil {
			faults = append(faults, fmt.Errorf("mcp_servers: %w", server.Check(name)))
		}
	}
	return errors.Join(faults...)
}

// Check says what keeps every host from running the server under that name.
func (s MCPServer) Check(name string) error {
	address, err := url.Parse(s.URL)
	switch {
	case !regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`).MatchString(name):
		return fmt.Errorf("%.70q cannot name a server; use letters, digits, _ and -", name)
	case strings.EqualFold(name, "wb") || strings.HasPrefix(strings.ToLower(name), "wb_"):
		return fmt.Errorf("the name %s is kept for wb's own tools, which every session has", name)
	case (strings.TrimSpace(s.Command) == "") == (s.URL == ""):
		return fmt.Errorf("%s needs either a command or a url", name)
	case s.URL != "" && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https"):
		return fmt.Errorf("the url of %s must start with http:// or https://", name)
	}
	return nil
}
