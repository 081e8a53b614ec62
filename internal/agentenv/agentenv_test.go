package agentenv

import (
	"slices"
	"testing"
)

func TestWhatGivesAnAgentAwayIsStripped(t *testing.T) {
	for _, variable := range hostVariables {
		found := Find(func(name string) string { return map[string]string{variable.name: "id"}[name] })
		if found.Host != variable.host || (found.NativeID == "id") != variable.holdsID {
			t.Errorf("with %s set, Find = %+v", variable.name, found)
		}
		if got := Strip([]string{variable.name + "=id", "CODEX_HOME=/codex", "WB_SESSION=lead"}); !slices.Equal(got, []string{"CODEX_HOME=/codex"}) {
			t.Errorf("with %s set, Strip = %q, want only the host's own setting kept", variable.name, got)
		}
	}
}
