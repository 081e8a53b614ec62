package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/slurmtest"
	"wb/internal/sshtest"
)

// watchSlurm gives a machine Slurm's commands, and in dir a workbench that watches it.
func watchSlurm(t *testing.T, machine *agenttest.Machine, dir string, slurm *slurmtest.Cluster) {
	t.Helper()
	for _, name := range []string{"squeue", "sinfo", "sacct", "sbatch", "scancel"} {
		// A login over ssh carries no variable but HOME and PATH. The shell writes the script, which
		// would be busy to run if this process had it open while it forked.
		write := machine.Command(machine.Bin, "sh", "-c", `cat >"$0" && /bin/chmod 700 "$0"`, name)
		write.Stdin = strings.NewReader(fmt.Sprintf("#!/bin/sh\nSLURM_CONF=%s exec %s \"$@\"\n", slurm.Conf, agenttest.Require(t, name)))
		if err := write.Run(); err != nil {
			t.Fatal(err)
		}
	}
	token, err := machine.Command(dir, "wb", "init").Output()
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(filepath.Dir(strings.TrimSpace(string(token))), "config.toml")
	settings, _ := os.ReadFile(path)
	if err := os.WriteFile(path, append(settings, "\n[cluster.slurm]\nenabled = true\nallow_cancel = true\ninterval = '1s'\n"...), 0o600); err != nil {
		t.Fatal(err)
	}
}

// startLoginNode puts a machine with wb and Slurm behind a workstation's ssh.
func startLoginNode(t *testing.T, workstation *agenttest.Machine) {
	t.Helper()
	node := agenttest.NewMachine(t)
	node.Install(t, "wb", binary(t))
	node.Install(t, "tar", agenttest.Require(t, "tar"))
	workstation.Install(t, "tar", agenttest.Require(t, "tar"))
	watchSlurm(t, node, node.Home, slurmtest.Start(t))
	sshtest.Start(t, node, sshtest.Options{}).Install(t, workstation)
	t.Cleanup(func() {
		_ = workstation.Command(workstation.Home, "wb", "down").Run()
		_ = node.Command(node.Home, "wb", "down").Run()
	})
}

func TestARealJobsEndWakesARealAgentOnce(t *testing.T) {
	t.Parallel()
	slurm, d := slurmtest.Start(t), newDesk(t)
	watchSlurm(t, d.machine, d.project, slurm)
	d.startUp()
	job := slurm.Submit("until [ -e go ]; do sleep 0.1; done; echo 损失 0.31; exit 3", "--job-name", "训练 a|b")
	d.on("Train it", "wb task add Train", "wb task claim", "wb job link T-1 "+job)
	d.wb("session", "new", "lead", "--host", "codex")
	d.wb("request", "Train it")
	d.waitForRest()
	d.waitUntil("the job on its task's row", func() bool { return strings.Contains(d.wb("task", "graph"), "job "+job+" running") })

	d.wb("down")
	if err := os.WriteFile(filepath.Join(slurm.Dir, "go"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	d.wb("up")
	d.waitUntil("the wake-up", func() bool { return d.model.Seen("exit code 3") > 0 })
	d.waitForRest()
	d.wb("restart")
	term := d.openCockpit(80, 24)
	term.waitFor("Overview")
	term.press("3")
	term.waitForRow(job, "T-1", "训练 a|b", "failed", "exit 3")

	d.checkWakeUps(map[string]int{"lead": 1})
	if wakeUp := ask[core.Message](d, "message", "show", "M-2").Text; !strings.Contains(wakeUp, "损失 0.31") || !strings.Contains(wakeUp, ", ran ") {
		t.Errorf("the wake-up lacks the run time or the log's end:\n%s", wakeUp)
	}
	term.press("j", "j", "\r")
	term.waitFor("损失 0.31", "slurm-"+job+".out")
}
