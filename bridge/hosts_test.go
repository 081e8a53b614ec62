package bridge

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/api"
	"wb/internal/config"
	"wb/internal/fakemodel"
)

func TestFindHostsLooksOnlyWhereItIsTold(t *testing.T) {
	t.Parallel()
	bare, equipped := agenttest.NewMachine(t), agenttest.NewMachine(t)
	equipped.InstallCodex(t, fakemodel.Start(t))
	withArguments := filepath.Join(equipped.Bin, "node") + " " + filepath.Join(equipped.Bin, "codex")

	for name, c := range map[string]struct {
		machine *agenttest.Machine
		command string
		reason  string
	}{
		"on PATH":           {equipped, "", ""},
		"named in config":   {bare, withArguments, ""},
		"not installed":     {bare, "", "npm install -g @openai/codex"},
		"misnamed":          {equipped, "codx", `"codx", which is not a program`},
		"installed, broken": {bare, filepath.Join(equipped.Bin, "codex"), "does not work"},
	} {
		got := FindHosts(t.Context(), config.Bridge{Hosts: map[string]config.Host{"codex": {Command: c.command}}}, c.machine.Env())[0]
		if usable := c.reason == ""; got.Available != usable || (got.Version != "") != usable || !strings.Contains(got.Why, c.reason) {
			t.Errorf("%s: host = %+v, want available %t with a version, or the reason %q", name, got, usable, c.reason)
		}
	}
	if got := FindHosts(t.Context(), config.Bridge{Hosts: map[string]config.Host{"other": {Command: "sh"}}}, bare.Env())[len(knownDrivers())]; got.Available || got.Name != "other" {
		t.Errorf("a host with no driver = %+v, want it listed as unavailable", got)
	}
}

func TestAHostThatHasGoneIsReportedAsMissing(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.runBridge()
	if err := os.Remove(filepath.Join(r.machine.Bin, "codex")); err != nil {
		t.Fatal(err)
	}
	r.newSession("lead")

	m := r.settled(r.send("lead", "anyone?"), core.MessageFailed)

	if s := r.session("lead"); s.Problem != core.ProblemHostMissing || s.NativeID != "" || !strings.Contains(m.Why, "npm install") {
		t.Errorf("session = %+v and why = %q; want host_missing, no thread and the fix", s, m.Why)
	}
}

func TestAHostThatCannotStartSaysWhy(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.wrapCodex(`[ -e "$HOME/broken" ] || exec codex "$@"; echo 'bad line in config' >&2; exit 1`)
	r.runBridge()
	r.machine.WriteFile(t, "broken", "")
	r.newSession("lead")

	await(r, api.MessageShow, r.send("lead", "anyone?"), "a retry with the host's words", func(m core.Message) bool {
		return m.Wait == core.WaitRetry && strings.Contains(m.Why, "bad line in config")
	})
}

func TestAllowedDirectoriesAreAskedAtEachUse(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	edit := r.runBridgeOnLiveSettings()
	other := r.machine.Project(t, "other")
	call(r, api.SessionNew, core.SessionNew{Name: "lead", Host: "codex", Directory: other})

	if m := r.settled(r.send("lead", "before it is allowed"), core.MessageFailed); !strings.Contains(m.Why, other) {
		t.Errorf("why = %q, want it to name the directory", m.Why)
	}
	edit(func(s *config.Bridge) { s.Directories = []string{other} })
	r.converse("lead", "while it is allowed")
	edit(func(s *config.Bridge) { s.Directories = []string{r.project} })
	r.settled(r.send("lead", "after it is allowed"), core.MessageFailed)

	if n := len(r.model.Requests()); n != 1 {
		t.Errorf("the model was called %d times, want only while the directory was allowed", n)
	}
}

func TestALineOfConfigAddsAnACPAgent(t *testing.T) {
	t.Parallel()
	r := newRigOn(t, "qwen")
	r.host = "mine"
	r.setup.Settings.Hosts["qwen"] = config.Host{Disabled: true}
	r.setup.Settings.Hosts[r.host] = config.Host{Kind: config.KindACP, Command: "qwen --acp"}
	edit := r.runBridgeOnLiveSettings()
	r.newSession("lead")

	r.converse("lead", "who is there?")

	edit(func(s *config.Bridge) { s.Permission = "read-only" })
	if m := r.settled(r.send("lead", "only look"), core.MessageFailed); !strings.Contains(m.Why, "mine does not support") {
		t.Errorf("why = %q, want read-only refused for an agent that wb cannot confine", m.Why)
	}
	r.wantSeen("only look", 0)
}
