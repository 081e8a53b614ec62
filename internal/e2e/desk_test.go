package e2e

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/fakemodel"
)

// desk is a person's machine on the day they first try wb: the binary and an agent
// program on PATH, an empty git project, and no workbench yet.
type desk struct {
	t       *testing.T
	model   *fakemodel.Server
	machine *agenttest.Machine
	project string
}

// newDesk puts the agent programs named on PATH, or with none named Codex.
func newDesk(t *testing.T, hosts ...string) *desk {
	t.Helper()
	if len(hosts) == 0 {
		hosts = []string{"codex"}
	}
	d := &desk{t: t, model: fakemodel.Start(t), machine: agenttest.NewMachine(t)}
	d.machine.InstallHosts(t, d.model, hosts...)
	d.machine.Install(t, "wb", binary(t))
	d.project = d.machine.Project(t, "shop")
	t.Cleanup(func() {
		if t.Failed() {
			logs, _ := d.try("logs")
			t.Logf("wb logs:\n%s", logs)
			if requests := d.model.Requests(); len(requests) > 0 {
				t.Logf("the agent's last commands printed %q", requests[len(requests)-1].Outputs)
			}
		}
		if out, err := d.try("down"); err != nil {
			t.Errorf("wb down: %v\n%s", err, out)
		}
	})
	return d
}

// try runs wb in the project as the person. It returns stdout, and with an error stderr too.
func (d *desk) try(args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd := d.machine.Command(d.project, "wb", args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		return "", err
	}
	defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
	if err := cmd.Wait(); err != nil {
		return stdout.String() + stderr.String(), err
	}
	return stdout.String(), nil
}

// wb is try for a command that must succeed.
func (d *desk) wb(args ...string) string {
	d.t.Helper()
	out, err := d.try(args...)
	if err != nil {
		d.t.Fatalf("wb %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return out
}

// ask runs wb with --json and decodes what it prints.
func ask[T any](d *desk, args ...string) (value T) {
	d.t.Helper()
	if err := json.Unmarshal([]byte(d.wb(append(args, "--json")...)), &value); err != nil {
		d.t.Fatalf("decode the output of wb %s: %v", strings.Join(args, " "), err)
	}
	return value
}

// startUp makes the workbench without the cockpit, and lets agents' wb commands out of their sandbox.
func (d *desk) startUp() {
	d.t.Helper()
	d.wb("up")
	d.wb("skill", "install")
}

// waitUntil asks again and again until something holds.
func (d *desk) waitUntil(what string, holds func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("never saw %s; the log ends:\n%s", what, d.wb("events"))
		}
	}
}

// waitForRest waits until no message is on its way or being answered.
func (d *desk) waitForRest() {
	d.t.Helper()
	d.waitUntil("every turn end", func() bool {
		return ask[core.List[core.Message]](d, "message", "list", "--status", "queued,sending,delivered").Total == 0
	})
}

// shellPrompt is shown by the shell that openCockpit types into.
const shellPrompt = "person$"

// openCockpit types `wb` into a shell, which gives it job control as in real use.
func (d *desk) openCockpit(columns, rows uint16) *terminal {
	d.t.Helper()
	shell := d.machine.Command(d.project, "bash", "--norc", "--noprofile", "-i")
	shell.Env = append(shell.Env, "PS1="+shellPrompt+" ", "HISTFILE=")
	term := openTerminal(d.t, shell, columns, rows)
	term.waitFor(shellPrompt)
	term.press("wb", enter)
	return term
}

// setUp opens the cockpit and goes through the first run, which ends in Chat.
func (d *desk) setUp() *terminal {
	d.t.Helper()
	term := d.openCockpit(120, 36)
	term.waitFor("Welcome to wb")
	term.press(enter)
	term.waitFor("No sessions yet", "live")
	return term
}

// startSession starts a Codex session from Chat, and leaves the caret in its input.
func (term *terminal) startSession(name string) {
	term.t.Helper()
	term.press("n")
	term.waitFor("Start a session", "codex")
	term.press(name, enter)
	term.waitFor("Message " + name)
}

// leaveChatFor leaves Chat's input and presses a tab's number.
func (term *terminal) leaveChatFor(tab string) {
	term.t.Helper()
	term.press(escape, tab)
}
