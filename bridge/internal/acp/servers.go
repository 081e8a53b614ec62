package acp

import (
	"fmt"
	"maps"
	"slices"

	sdk "github.com/coder/acp-go-sdk"

	"wb/bridge/internal/host"
)

// checkServers refuses a server that the agent would pass over without a word.
func (c *conversation) checkServers() error {
	for name, server := range c.spec.Servers {
		if server.URL != "" && !c.hello.AgentCapabilities.McpCapabilities.Http {
			return fmt.Errorf("%w: it declares no support for MCP over HTTP, which the server %s needs", host.ErrUnsupported, name)
		}
	}
	return nil
}

func (c *conversation) mcpServers() []sdk.McpServer {
	servers := []sdk.McpServer{}
	if len(c.spec.MCP) > 0 {
		servers = append(servers, stdioServer("wb", c.spec.MCP[0], c.spec.MCP[1:], c.spec.AgentEnv))
	}
	for _, name := range slices.Sorted(maps.Keys(c.spec.Servers)) {
		server := c.spec.Servers[name]
		if server.URL == "" {
			servers = append(servers, stdioServer(name, server.Command, server.Args, server.Env))
			continue
		}
		remote := &sdk.McpServerHttpInline{Type: "http", Name: name, Url: server.URL}
		for _, header := range slices.Sorted(maps.Keys(server.Headers)) {
			remote.Headers = append(remote.Headers, sdk.HttpHeader{Name: header, Value: server.Headers[header]})
		}
		servers = append(servers, sdk.McpServer{Http: remote})
	}
	return servers
}

func stdioServer(name, command string, args []string, env map[string]string) sdk.McpServer {
	server := &sdk.McpServerStdio{Name: name, Command: command, Args: append([]string{}, args...), Env: []sdk.EnvVariable{}}
	for _, variable := range slices.Sorted(maps.Keys(env)) {
		server.Env = append(server.Env, sdk.EnvVariable{Name: variable, Value: env[variable]})
	}
	return sdk.McpServer{Stdio: server}
}
