package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/sshtest"
)

// inNamespace is a machine with the same HOME whose wb sees its own mounts and host name. setUp is
// a shell script that arranges them, and then prints a line and stays.
func (m machine) inNamespace(setUp string) machine {
	t := m.t
	t.Helper()
	holder := exec.Command(agenttest.Require(t, "unshare"), "--map-root-user", "--mount", "--uts", "sh", "-ec", setUp)
	holder.Dir = m.Home
	var complaint strings.Builder
	holder.Stderr = &complaint
	stdout, err := holder.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	m.start(holder)
	if !bufio.NewScanner(stdout).Scan() {
		report := t.Skipf
		if os.Getenv("CI") == "true" {
			report = t.Fatalf
		}
		err := holder.Wait()
		report("this system cannot set up the namespace (%v): %s", err, complaint.String())
	}
	other := machine{agenttest.NewMachine(t), t}
	other.Install(t, "wb", other.save("wb", fmt.Sprintf("#!/bin/sh\nexec %s -t %d -U -m -u --preserve-credentials sh -c 'cd \"$0\" && exec \"$@\"' \"$PWD\" %s \"$@\"\n",
		agenttest.Require(t, "nsenter"), holder.Process.Pid, agenttest.Require(t, "wb"))))
	other.Home = m.Home
	t.Cleanup(func() { other.try("down") })
	return other
}

// withSharedHome keeps the workbenches on FUSE, which stands for a network filesystem, and has a /var/tmp of its own.
// It opens the device first, since the loop would wait for ever on a bindfs that could not.
func withSharedHome(t *testing.T) machine {
	t.Helper()
	agenttest.Require(t, "bindfs")
	return newMachine(t).inNamespace(`: </dev/fuse; mkdir -p disk local .local/state; mount --bind local /var/tmp
(until [ "$(stat -f -c %t .local/state)" = 65735546 ]; do kill -0 $$; sleep 0.05; done; echo ready) &
exec bindfs -f --no-allow-other disk .local/state`)
}

func TestASharedHomeIsRefusedWithTheCommandThatMendsIt(t *testing.T) {
	t.Parallel()
	m := withSharedHome(t)
	m.refuses(2, "is on FUSE", "init", "--port", "0")
	m.refuses(2, "is on FUSE", "serve")
	m.refuses(2, "is on FUSE", "init", "--data-dir", m.Home+"/.local/state/elsewhere")
	if got := m.try("doctor"); got.status != 4 || !strings.Contains(got.stdout, "fix: wb init --data-dir /var/tmp/") {
		t.Errorf("doctor = %+v, want a failure with the fix", got)
	}
	command := strings.Split(m.refuses(2, "is on FUSE", "up"), "`")[1]

	if out, err := m.Command(m.Home, "sh", "-c", command).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", command, err, out)
	}

	m.must("up", "--no-bridge")
	if path := m.must("backup"); !strings.HasPrefix(path, m.file("snapshots")) {
		t.Errorf("the backup is %s, want it in the home", path)
	}
	absent(t, m.Home+"/disk/wb/default/wb.db")
}

func TestTheFirstRunOnALoginNodeOffersALocalDiskAndPrintsTheConnectLine(t *testing.T) {
	t.Parallel()
	m := withSharedHome(t)
	terminal := m.onTerminal(m.command("tui"))
	readUntil(t, terminal, "[Y/n]")

	if _, err := io.WriteString(terminal, "\n"); err != nil {
		t.Fatal(err)
	}

	readUntil(t, terminal, "wb connect ssh://")
	if bridges := object[core.Status](m, "status").Bridges; len(bridges) != 0 {
		t.Errorf("bridges = %+v, want none where there is no agent program", bridges)
	}
	if _, err := os.Stat(m.Home + "/local/wb-0/default/wb.db"); err != nil {
		t.Errorf("the database is not on the local disk: %v", err)
	}
}

func TestAnotherLoginNodeFollowsTheServerAndStartsNoSecond(t *testing.T) {
	t.Parallel()
	first := newMachine(t)
	first.must("init", "--port", "0", "--data-dir", first.Home+"/local")
	first.must("up", "--no-bridge")
	first.must("task", "add", "On the first node")
	first.must("backup")
	name, _ := os.Hostname()
	second := first.inNamespace("hostname second-node; mkdir other; mount --bind other local; echo ready; exec sleep 3600")
	firstSSHD := sshtest.Start(t, first.Machine, sshtest.Options{})
	firstSSHD.Install(t, second.Machine)
	t.Cleanup(func() { second.try("down") })

	second.refuses(4, "runs on "+name, "serve")
	second.refuses(4, "runs on "+name, "bridge")
	second.refuses(4, "add --here", "restore")
	firstSSHD.AllowLogins(t, false)
	second.refuses(6, "runs on "+name, "up")
	firstSSHD.AllowLogins(t, true)
	if got := second.must("up") + second.must("task", "list"); !strings.Contains(got, "the server runs on "+name) || !strings.Contains(got, "On the first node") {
		t.Errorf("on the second node wb said %q, want where the server runs, and its task", got)
	}
	laptop := site{sshd: sshtest.Start(t, second.Machine, sshtest.Options{})}.newWorkstation(t)
	if status := object[statusWithLink](laptop, "connect", "ssh://second-node"); status.Link.Node != name || status.Tasks.Todo != 1 {
		t.Errorf("through the second node the status is %+v, want the first one's server", status)
	}
	absent(t, filepath.Join(first.Home, "other/wb.db"))

	laptop.must("down")
	first.must("down")
	second.must("restore", "--here")
	if status := object[statusWithLink](second, "up", "--no-bridge"); status.Link.URL != "" || status.Tasks.Todo != 1 {
		t.Errorf("after taking over the status is %+v, want a local server with the task", status)
	}
	first.refuses(4, "runs on second-node", "serve")
}
