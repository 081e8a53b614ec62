package agenttest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"wb/internal/fakemodel"
)

const codexConfig = `model = "fake-model"
model_provider = "fake"
check_for_update_on_startup = false

[analytics]
enabled = false

[feedback]
enabled = false

[otel]
metrics_exporter = "none"

[features]
plugins = false
apps = false

[model_providers.fake]
name = "fake"
base_url = "%s/v1"
wire_api = "responses"
env_key = "FAKE_KEY"
request_max_retries = 0
stream_max_retries = 0
`

// InstallCodex puts the pinned Codex on the machine's PATH, behind the same
// Node launcher that users have, and points it at model.
func (m *Machine) InstallCodex(t testing.TB, model *fakemodel.Server) {
	t.Helper()
	m.Install(t, "codex", pinned(t, "codex"))
	m.Install(t, "node", node(t))
	dir := filepath.Join(m.Home, ".codex")
	must(t, os.MkdirAll(dir, 0o700))
	must(t, os.WriteFile(filepath.Join(dir, "config.toml"), fmt.Appendf(nil, codexConfig, model.URL), 0o600))
	m.extra = append(m.extra, "FAKE_KEY=dummy")
}
