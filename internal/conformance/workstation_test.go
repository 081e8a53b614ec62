package conformance

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/api"
	"wb/internal/fakemodel"
	"wb/internal/sshtest"
)

// newWorkstation is a desk whose server is on another machine, behind a real sshd.
func newWorkstation(t *testing.T, host string) *desk {
	node := agenttest.NewMachine(t)
	node.InstallWB(t)
	sshd := sshtest.Start(t, node, sshtest.Options{})
	t.Cleanup(func() {
		if out, err := node.Command(node.Home, "wb", "down").CombinedOutput(); err != nil {
			t.Errorf("wb down on the node: %v\n%s", err, out)
		}
	})
	return newDeskBy(t, host, func(d *desk) {
		sshd.Install(t, d.machine)
		d.wb("connect", "ssh://login1")
	})
}

func TestCodexWorksFromAWorkstationOverSSH(t *testing.T) {
	t.Parallel()
	d := newWorkstation(t, "codex")
	d.run("managed", func(d *desk) {
		d.play(fakemodel.Run("wb task add 'Rotate ghp_"+strings.Repeat("Q7Z9", 9)+" today'"), fakemodel.Say("Added."))

		if tasks := call(d, api.TaskList, core.TaskList{}).Items; len(tasks) != 1 || tasks[0].Title != "Rotate [masked by wb] today" {
			d.Errorf("the node has %+v, want the agent's task without its secret", tasks)
		}
	})
	d.run("attached", func(d *desk) {
		d.machine.ConfigureCodex(d, "[projects.%q]\ntrust_level = 'trusted'", d.project)
		d.machine.ConfigureCodex(d, "[shell_environment_policy.set]\nPATH = %q", d.machine.Bin) // A login shell would reset it.
		d.machine.StartCodexDaemon(d)
		d.openCodex(d.script(fakemodel.Run("wb session attach lead"), fakemodel.Say("I have joined.")))
		d.until("the attaching", func() bool { return try(d, api.SessionShow, core.Ref{ID: "lead"}) == nil })
		if s := d.show("lead"); s.Mode != core.ModeAttached || s.Bridge != d.show(d.session).Bridge {
			d.Fatalf("lead = %+v, want it attached through the workstation's bridge", s)
		}
		d.converse("lead")

		gate := fakemodel.NewGate()
		d.Cleanup(gate.Open)
		endless := d.send("lead", d.script(fakemodel.Hold(gate, "on ", "and on")))
		await(d, api.MessageShow, endless, "its turn", func(m core.Message) bool { return m.Status == core.MessageDelivered })
		d.wb("session", "stop", "lead")
		d.settled(endless, core.MessageCancelled)
		next := d.send("lead", d.script(fakemodel.Say("Going again.")))
		await(d, api.MessageShow, next, "the paused queue", func(m core.Message) bool { return m.Wait == core.WaitQueuePaused })
		d.wb("session", "restart", "lead")
		d.settled(next, core.MessageAnswered)
	})
}

// openCodex starts Codex's own terminal UI on a prompt, in a tmux server that only this test knows.
func (d *desk) openCodex(prompt string) {
	d.Helper()
	d.model.On("single-line task title", fakemodel.Say(`{"title":"Join"}`))
	path := agenttest.Require(d, "tmux")
	tmux := func(args ...string) *exec.Cmd {
		cmd := exec.Command(path, append([]string{"-u", "-f", "/dev/null", "-S", filepath.Join(d.machine.Home, "tmux")}, args...)...)
		cmd.Dir, cmd.Env = d.project, d.machine.Env()
		return cmd
	}
	d.must(tmux("new-session", "-d", "-x", "140", "-y", "50", "env", "codex", prompt).Run())
	d.Cleanup(func() {
		defer func() { _ = tmux("kill-server").Run() }()
		// Codex writes to the home as it ends.
		d.until("Codex to end", func() bool { return tmux("send-keys", "C-c").Run() != nil })
	})
}
