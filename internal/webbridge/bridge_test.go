package webbridge

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"wb/internal/agenttest"
	"wb/internal/fakemodel"
)

func TestMain(m *testing.M) { os.Exit(agenttest.Isolate(m)) }

// The check unit waits while the project has a file .git/hold, so that a test can look at work in between.
const settings = `
[files]
access = "edit"

[repos.shop.checks]
unit = "while [ -e '%s/.git/hold' ]; do sleep 0.1; done; grep '^price [0-9]' price.txt || { echo the price is no number; exit 3; }"
`

// TestBridge serves the workbench in WEBBRIDGE_HOME with the program WEBBRIDGE_BINARY until its input
// ends, and must then stop cleanly. Any line of input lets the held story go on. It prints its project's path.
func TestBridge(t *testing.T) {
	home, binary := os.Getenv("WEBBRIDGE_HOME"), os.Getenv("WEBBRIDGE_BINARY")
	if home == "" {
		t.Skip("the dashboard's browser tests start this")
	}
	model, story := fakemodel.Start(t), fakemodel.NewGate()
	model.On("tell a story", fakemodel.Hold(story, "Once upon a **time**\n\n", "```go\nfunc main() {}\n```\n\nThe end."))
	model.On("never finish", fakemodel.Hold(fakemodel.NewGate(), "Still thinking", " and done"))
	model.On("leave a mark", fakemodel.Escalate("touch mark.txt"), fakemodel.Say("Marked."))
	model.On("tabs or spaces", fakemodel.Say("Tabs."))
	model.On("change the card", fakemodel.Run("wb decision revise D-1 --option SQLite --option DuckDB"), fakemodel.Say("I revised it."))

	machine := agenttest.NewMachine(t)
	machine.InstallCodex(t, model)
	machine.Install(t, "wb", binary)
	machine.Setenv("WB_HOME", home)
	project := machine.Project(t, "shop")
	for _, args := range [][]string{{"init"}, {"skill", "install"}} {
		if out, err := machine.Command(project, "wb", args...).CombinedOutput(); err != nil {
			t.Fatalf("wb %v: %v\n%s", args, err, out)
		}
	}
	config := filepath.Join(home, "config.toml")
	written, err := os.ReadFile(config)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(config, fmt.Appendf(written, settings, project), 0o600); err != nil {
		t.Fatal(err)
	}
	fmt.Fprintln(os.Stdout, "project:", project)
	bridge := machine.Command(project, "wb", "bridge")
	bridge.Stderr = os.Stderr
	if err := bridge.Start(); err != nil {
		t.Fatal(err)
	}

	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		story.Open()
	}
	if err := bridge.Process.Signal(syscall.SIGTERM); err != nil {
		t.Errorf("stop the bridge: %v", err)
	}
	if err := bridge.Wait(); err != nil {
		t.Errorf("the bridge ended with %v", err)
	}
}
