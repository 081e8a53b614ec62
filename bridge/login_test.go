package bridge

import (
	"slices"
	"testing"

	"wb/core"
	"wb/internal/api"
)

func TestLoggingInShowsWithoutARestart(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.machine.WriteFile(t, ".codex/config.toml", "model_provider = 'fake'\n[features]\nplugins = false\napps = false\n"+
		"[model_providers.fake]\nname = 'fake'\nrequires_openai_auth = true\nbase_url = '"+r.model.URL+"/v1'\n")
	shows := func(what string, want bool) {
		t.Helper()
		await(r, api.Status, core.None{}, what, func(s core.Status) bool {
			return slices.ContainsFunc(s.Bridges[0].Hosts, func(h core.Host) bool { return h.Name == r.host && h.LoggedIn != nil && *h.LoggedIn == want })
		})
	}
	r.runBridgeOnLiveSettings()
	shows("Codex logged out", false)

	r.machine.WriteFile(t, ".codex/auth.json", `{"OPENAI_API_KEY": "dummy"}`)

	shows("Codex logged in", true)
}
