package cluster

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/config"
	"wb/internal/sshtest"
)

func TestAMachineIsReadOverARealSSH(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("a watched machine runs Linux")
	}
	near, far := agenttest.NewMachine(t), agenttest.NewMachine(t)
	for _, name := range []string{"timeout", "df", "xargs", "grep", "cat", "sleep", "sh"} {
		_ = os.Symlink(agenttest.Require(t, name), filepath.Join(far.Bin, name))
	}
	server := sshtest.Start(t, far, sshtest.Options{})
	server.Install(t, near)
	t.Setenv("PATH", near.Bin)
	if err := os.WriteFile(filepath.Join(far.Home, ".bashrc"), []byte("printf 'Welcome, with no line end'\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	settings := config.Cluster{Machines: []config.Machine{{Host: "gpu01", Pace: config.Pace{Timeout: "2m"}}}}
	read := func() core.Machine {
		s := New(settings)
		s.machines[0].refresh(1)
		<-s.machines[0].flight
		return s.Sample(t.Context()).Machines[1]
	}

	m, local := read(), New(config.Cluster{}).Sample(t.Context()).Machines[0]

	same(t, "the machine", []any{m.Name, m.Source.Status, m.Source.Detail, m.GPUSource.Status}, "[gpu01 ok  tool_missing]")
	same(t, "its cores and memory", shown(m.Cores)+" "+shown(m.Memory.Total), shown(local.Cores)+" "+shown(local.Memory.Total))
	if m.CPU.Value == nil || m.Load15.Value == nil || m.Received.Value == nil || len(m.Disks) == 0 || m.Disks[0].Used.Value == nil {
		t.Errorf("some of it is unknown: %+v", m)
	}

	server.AllowLogins(t, false)
	m = read()
	same(t, "with a failing login", []any{m.Source.Status, m.CPU.Value, m.CPU.Reason}, "[no_permission <nil> no_permission]")
}
