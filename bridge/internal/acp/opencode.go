package acp

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"wb/bridge/internal/host"
)

const inlineConfig = "OPENCODE_CONFIG_CONTENT="

func opencode() *dialect {
	return &dialect{
		name: "opencode", install: "npm install -g opencode-ai", args: []string{"acp"},
		prepare: prepareOpencode, compact: "/compact", forgetsAlways: true, countsLastCall: true, titledByName: true,
		reports: []host.Ability{host.AbilityModels, host.AbilityUsage},
	}
}

func prepareOpencode(spec host.Spec) (args, env []string, err error) {
	instructions := spec.Session.Instructions
	switch spec.Permission {
	case host.PermissionFull:
	case host.PermissionReadOnly:
		// opencode does not ask about a bare redirection such as `> file`, so the shell must go.
		// Later rules win, and the pattern with an underscore is for the tools of other MCP servers.
		instructions += "\nThis session has no shell: use the wb_ tools in place of the wb command."
		env = []string{`OPENCODE_PERMISSION={"bash":"deny","edit":"ask","webfetch":"ask","*_*":"ask","wb_*":"allow"}`}
	default:
		env = []string{`OPENCODE_PERMISSION={"bash":"ask","edit":"ask","webfetch":"ask"}`}
	}
	if instructions == "" {
		return nil, env, nil
	}
	path := filepath.Join(spec.StateDir, "instructions.md")
	if err := os.WriteFile(path, []byte(instructions), 0o600); err != nil {
		return nil, nil, err
	}
	config, err := withInstructions(spec.Env, path)
	return nil, append(env, inlineConfig+config), err
}

// withInstructions adds a file to the inline configuration that the person may have set.
func withInstructions(env []string, path string) (string, error) {
	config := map[string]any{}
	for _, variable := range env {
		inline, _ := strings.CutPrefix(variable, inlineConfig)
		if inline != variable && inline != "" && (json.Unmarshal([]byte(inline), &config) != nil || config == nil) {
			return "", errors.New("OPENCODE_CONFIG_CONTENT is not a plain JSON object; correct or unset it, then run `wb restart`")
		}
	}
	files, _ := config["instructions"].([]any)
	config["instructions"] = append(files, path)
	data, err := json.Marshal(config)
	return string(data), err
}
