package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/service"
)

// No test may change the real service manager, so systemctl and loginctl are scripts here. The
// units themselves go to the real systemd-analyze.
func TestTheUnitsPassSystemdsOwnCheck(t *testing.T) {
	t.Parallel()
	analyze := agenttest.Require(t, "systemd-analyze")
	m := newMachine(t)
	m.Install(t, "systemctl", m.save("systemctl", "#!/bin/sh\necho \"$*\" >>\"$HOME/calls\"; [ $2 != is-active ] || { echo inactive; exit 3; }\n"))
	m.Install(t, "loginctl", m.save("loginctl", "#!/bin/sh\necho Linger=no\n"))
	awkward := func(args ...string) string {
		cmd := m.command(args...)
		cmd.Env = append(cmd.Env, "WB_HOME="+m.Home+`/100% "my" $dir/论文`, "OPENAI_API_KEY=not-for-a-unit")
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("wb %v: %v: %s", args, err, out)
		}
		return string(out)
	}
	awkward("init")

	for _, process := range []string{serverProcess, bridgeProcess} {
		if said := awkward("service", "install", process); !strings.Contains(said, "ends at your last logout") {
			t.Errorf("install said %q, want it to warn of logout", said)
		}
		unit := m.Home + `/.config/systemd/user/wb-\xe8\xae\xba\xe6\x96\x87-` + process + ".service"
		verify := exec.Command(analyze, "--user", "verify", unit)
		verify.Env = []string{"HOME=" + m.Home, "XDG_RUNTIME_DIR=" + t.TempDir()}
		if out, err := verify.CombinedOutput(); err != nil || len(out) > 0 {
			t.Errorf("systemd-analyze verify: %v: %s", err, out)
		}
		if text, err := os.ReadFile(unit); err != nil || strings.Contains(string(text), "not-for-a-unit") || !strings.Contains(string(text), `/100%% \"my\" $$dir/`) {
			t.Errorf("the unit is %s, %v; want the home's path escaped, and no key", text, err)
		}
	}
	awkward("service", "uninstall")

	calls, _ := os.ReadFile(m.Home + "/calls")
	if text := string(calls); strings.Count(text, "--user enable") != 2 || strings.Count(text, "--user disable --now") != 2 || strings.Contains(text, "start") {
		t.Errorf("systemctl was called with:\n%swant both units enabled and disabled, and none started", text)
	}
	if left, _ := os.ReadDir(m.Home + "/.config/systemd/user"); len(left) > 0 {
		t.Errorf("%v is left after uninstall", left)
	}
}

func TestWithNoServiceManagerTheServerIsLeftRunning(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)

	m.refuses(4, "was written, but not enabled", "service", "install", "--start")

	m.must("status")
	state := object[core.List[service.State]](m, "service", "status", "server").Items[0]
	if !strings.HasPrefix(state.Running, "unknown") || state.OutlivesLogout != nil {
		t.Errorf("state = %+v, want it unknown", state)
	}
}
