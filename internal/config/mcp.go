package config

type MCPServers map[string]struct{}

func (c *MCPServers) check() error { return nil }
