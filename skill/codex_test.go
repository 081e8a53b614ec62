package skill

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wb/internal/agenttest"
	"wb/internal/fakemodel"
)

func TestMain(m *testing.M) { os.Exit(agenttest.Isolate(m)) }

// codexWithSkill is a machine with the pinned Codex and the installed skill.
func codexWithSkill(t *testing.T) *agenttest.Machine {
	t.Helper()
	machine := agenttest.NewMachine(t)
	machine.InstallCodex(t, fakemodel.Start(t))
	if _, err := Install(func(name string) string { return map[string]string{"HOME": machine.Home}[name] }); err != nil {
		t.Fatal(err)
	}
	return machine
}

// leavesSandbox asks Codex whether the installed rule lets a command out.
func leavesSandbox(t *testing.T, machine *agenttest.Machine, argv []string) bool {
	t.Helper()
	args := append([]string{"execpolicy", "check", "--rules", filepath.Join(machine.Home, ".codex/rules/wb.rules"), "--"}, argv...)
	out, err := machine.Command(machine.Home, "codex", args...).Output()
	var verdict struct{ Decision string }
	if err != nil || json.Unmarshal(out, &verdict) != nil {
		t.Fatalf("codex execpolicy check %q = %s, %v", argv, out, err)
	}
	return verdict.Decision == "allow"
}

func TestCodexFindsTheSkill(t *testing.T) {
	machine := codexWithSkill(t)
	server := machine.Command(machine.Project(t, "app"), "codex", "app-server")
	requests, _ := server.StdinPipe()
	replies, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = requests.Close(), server.Wait() }()

	decoder := json.NewDecoder(replies)
	var reply struct {
		ID     int
		Result struct {
			Data []struct {
				Skills []struct {
					Name, Description string
					Enabled           bool
				}
			}
		}
	}
	for i, request := range []string{
		`{"id":1,"method":"initialize","params":{"clientInfo":{"name":"test","version":"1"}}}`,
		`{"method":"initialized"}` + "\n" + `{"id":2,"method":"skills/list","params":{}}`,
	} {
		fmt.Fprintln(requests, request)
		for reply.ID != i+1 {
			if err := decoder.Decode(&reply); err != nil {
				t.Fatalf("no answer to %s: %v", request, err)
			}
		}
	}
	for _, folder := range reply.Result.Data {
		for _, found := range folder.Skills {
			if found.Name == Name && found.Enabled && strings.Contains(found.Description, "wb workbench") {
				return
			}
		}
	}
	t.Errorf("skills/list = %+v, want %s enabled", reply.Result, Name)
}

func TestTheRuleKeepsEverythingElseInTheSandbox(t *testing.T) {
	machine := codexWithSkill(t)
	for _, command := range []string{
		"wb", "wb up", "wb serve", "wb bridge", "wb demo", "wb skill install", "wb token create x", "wb session new x",
		"wb task", "wb task start T-1", "wb task verify T-1", "wb version land v1", "wb message resolve M-1",
	} {
		if leavesSandbox(t, machine, strings.Fields(command)) {
			t.Errorf("the rule lets `%s` out of the sandbox", command)
		}
	}
}
