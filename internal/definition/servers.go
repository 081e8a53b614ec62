package definition

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"wb/core"
	"wb/internal/config"
)

const serversShape = `write {"mcpServers": {"NAME": {}}}`

// readServers reads an mcp.json, in which an empty entry names a server of the config's. It reports
// whether the file may hold more than names. No problem quotes it, since it may hold secrets.
func (l Library) readServers(d *Parsed, file, text string) (private bool) {
	fault := func(offset int, format string, args ...any) {
		line := 1 + strings.Count(text[:min(max(offset, 0), len(text))], "\n")
		d.Problems = append(d.Problems, core.FileProblem{File: d.at(file), Line: line, Message: fmt.Sprintf(format, args...)})
	}
	if strings.TrimSpace(text) == "" {
		return false
	}
	var whole map[string]json.RawMessage
	var entries map[string]map[string]json.RawMessage
	err := json.Unmarshal([]byte(text), &whole)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		fault(int(syntax.Offset)-1, "it is not JSON: %v", syntax)
		return true
	}
	for _, key := range slices.Sorted(maps.Keys(whole)) {
		if plainKey(key) != "mcpservers" {
			fault(strings.Index(text, strconv.Quote(key)), "unknown key %.40q; %s", key, serversShape)
			return true
		}
		err = cmp.Or(err, json.Unmarshal(whole[key], &entries))
	}
	if err != nil {
		fault(0, "it has another shape than wb reads; %s", serversShape)
		return true
	}
	d.servers, d.MCPServers = config.MCPServers{}, slices.Sorted(maps.Keys(entries))
	for _, name := range d.MCPServers {
		private = private || len(entries[name]) > 0
		if d.servers[name], err = l.server(d.Scope, name, entries[name]); err != nil {
			fault(strings.Index(text, strconv.Quote(name)), "%v", err)
		}
	}
	return private
}

func (l Library) server(scope core.DefinitionScope, name string, entry map[string]json.RawMessage) (config.MCPServer, error) {
	if len(entry) == 0 {
		server, listed := l.Servers[name]
		if !listed {
			return server, fmt.Errorf("the bridge's config.toml lists no [mcp_servers.%.64s]; it lists %s", name, cmp.Or(strings.Join(slices.Sorted(maps.Keys(l.Servers)), ", "), "none"))
		}
		return server, nil
	}
	var own struct {
		config.MCPServer
		Type string
	}
	text, _ := json.Marshal(entry) // It came from JSON.
	decoder := json.NewDecoder(strings.NewReader(string(text)))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(&own); {
	case err != nil || strings.EqualFold(own.Type, "sse"):
		return own.MCPServer, fmt.Errorf("%.64s takes a command with args and env, or the url of a streamable HTTP server with headers", name)
	case scope == core.ScopeProject && !l.TrustProject:
		return own.MCPServer, fmt.Errorf("%.64s is defined in the project, where agents can write; list it under [mcp_servers] in config.toml and "+
			"leave {} here, or run `wb config set trust_project_mcp true`", name)
	}
	return own.MCPServer, own.Check(name)
}
