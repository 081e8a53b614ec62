package config

import (
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Show gives what the file at path sets, as values and as TOML, with every env's values and every webhook's credentials hidden.
func Show(path string) (settings map[string]any, text string, err error) {
	if text, err = Read(path); err != nil {
		return nil, "", err
	}
	settings = map[string]any{}
	if err := toml.Unmarshal([]byte(text), &settings); err != nil {
		return nil, "", err
	}
	hosts := table(settings, "hosts")
	for name := range hosts {
		env := table(table(hosts, name), "env")
		for variable := range env {
			env[variable] = "(hidden)"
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
