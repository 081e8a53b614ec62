package agenttest

import (
	"fmt"
	"testing"

	"wb/internal/fakemodel"
)

// Neither configuration says what the agent may do: that is wb's to set.
const (
	opencodeConfig = `{
  "autoupdate": false, "share": "disabled", "model": "fake/m", "enabled_providers": ["fake"],
  "provider": {"fake": {
    "npm": "@ai-sdk/openai-compatible",
    "options": {"baseURL": "%s/v1", "apiKey": "dummy"},
    "models": {"m": {"limit": {"context": 200000, "output": 8000}}, "other": {}}
  }}
}`
	qwenSettings = `{
  "general": {"enableAutoUpdate": false}, "privacy": {"usageStatisticsEnabled": false}, "telemetry": {"enabled": false},
  "memory": {"enableManagedAutoMemory": false, "enableManagedAutoDream": false},
  "model": {"generationConfig": {"maxRetries": 0}},
  "security": {"auth": {"selectedType": "openai"}}
}`
)

// installOpencode puts the pinned opencode on the machine's PATH and points it at model.
func (m *Machine) installOpencode(t testing.TB, model *fakemodel.Server) {
	t.Helper()
	m.Install(t, "opencode", native(t, "opencode", "bin/opencode"))
	m.WriteFile(t, ".config/opencode/opencode.json", fmt.Sprintf(opencodeConfig, model.URL))
	m.Setenv("OPENCODE_PURE", "1")
	m.Setenv("npm_config_offline", "true")
	for _, feature := range []string{"AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"} {
		m.Setenv("OPENCODE_DISABLE_"+feature, "1")
	}
}

// installQwen puts the pinned Qwen Code, and Node, on the machine's PATH and points it at model.
func (m *Machine) installQwen(t testing.TB, model *fakemodel.Server) {
	t.Helper()
	m.Install(t, "qwen", pinned(t, "qwen"))
	m.Install(t, "node", node(t))
	m.WriteFile(t, ".qwen/settings.json", qwenSettings)
	m.Setenv("OPENAI_API_KEY", "dummy")
	m.Setenv("OPENAI_BASE_URL", model.URL+"/v1")
	m.Setenv("OPENAI_MODEL", "m")
}
