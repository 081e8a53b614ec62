package soak

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"wb/internal/agenttest"
)

// process is a wb command in the foreground, which is started again after each kill.
type process struct {
	t       *testing.T
	machine *agenttest.Machine
	command string
	log     *os.File
	cmd     *exec.Cmd
}

func newProcess(t *testing.T, machine *agenttest.Machine, command string) *process {
	log, err := os.Create(filepath.Join(machine.Home, command+".log"))
	must(t, err)
	p := &process{t: t, machine: machine, command: command, log: log}
	p.start()
	t.Cleanup(func() {
		_, _, _ = p.cmd.Process.Signal(syscall.SIGTERM), p.cmd.Wait(), log.Close()
		if text, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("the log of wb %s ends:\n%s", command, text[max(0, len(text)-6000):])
		}
	})
	return p
}

func (p *process) start() {
	p.cmd = p.machine.Command(p.machine.Home, "wb", p.command)
	p.cmd.Stdout, p.cmd.Stderr = p.log, p.log
	must(p.t, p.cmd.Start())
}

// kill fails the test if the process had ended by itself.
func (p *process) kill() {
	_, _ = p.cmd.Process.Kill(), p.cmd.Wait()
	if status, _ := p.cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGKILL {
		p.t.Fatalf("wb %s ended by itself: %v", p.command, p.cmd.ProcessState)
	}
}
