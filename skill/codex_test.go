package skill

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"wb/internal/agenttest"
	"wb/internal/fakemodel"
)

func TestMain(m *testing.M) { os.Exit(agenttest.Isolate(m)) }

func TestCodexFindsTheSkill(t *testing.T) {
	machine := agenttest.NewMachine(t)
	machine.InstallCodex(t, fakemodel.Start(t))
	if _, err := Install(func(name string) string { return map[string]string{"HOME": machine.Home}[name] }); err != nil {
		t.Fatal(err)
	}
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
