package config

import (
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Show gives what the file at path sets, as values and as TOML, with the values of every env and header, and
// every webhook's credentials, hidden.
func Show(path string) (settings map[string]any, text string, err error) {
	if text, err = Read(path); err != nil {
		return nil, "", err
	}
	settings = map[string]any{}
	if err := toml.Unmarshal([]byte(text), &settings); err != nil {
		return nil, "", err
	}
	for _, secrets := range [][2]string{{"hosts", "env"}, {"mcp_servers", "env"}, {"mcp_servers", "headers"}} {
		entries := table(settings, secrets[0])
		for name := range entries {
			values := table(table(entries, name), secrets[1])
			for key := range values {
				values[key] = "(hidden)"
			}
		}
	}
	hideWebhooks(settings)
	shown, err := toml.Marshal(settings)
	return settings, strings.TrimSpace(string(shown)), err
}

// table finds a key in any letter case, as Load does.
func table(parent map[string]any, name string) map[string]any {
	found, exact := parent[name].(map[string]any)
	for key, value := range parent {
		if !exact && strings.EqualFold(key, name) {
			found, _ = value.(map[string]any)
		}
	}
	return found
}
