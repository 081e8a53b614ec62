package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/outbox"
)

// smallDisk is a filesystem of the test's own, in memory, which only its machine's wb sees.
type smallDisk struct {
	machine
	dir, holder string
}

// onSmallDisk mounts it at a path in the machine's HOME.
func onSmallDisk(t *testing.T, dir string) smallDisk {
	t.Helper()
	m := newMachine(t).inNamespace("mkdir -p " + dir + "; mount -t tmpfs -o size=400m,mode=700 none " + dir + "; printf $$ >holder; echo ready; exec sleep 3600")
	pid, err := os.ReadFile(filepath.Join(m.Home, "holder"))
	if err != nil {
		t.Fatal(err)
	}
	return smallDisk{m, filepath.Join(m.Home, dir), string(pid)}
}

func (d smallDisk) run(argv ...string) {
	d.t.Helper()
	enter := []string{"-t", d.holder, "-U", "-m", "--preserve-credentials"}
	if out, err := exec.Command(agenttest.Require(d.t, "nsenter"), append(enter, argv...)...).CombinedOutput(); err != nil {
		d.t.Fatalf("%s: %v: %s", argv, err, out)
	}
}

func (d smallDisk) filler() string { return filepath.Join("/proc", d.holder, "root", d.dir, "filler") }

// fill takes all the room that is left.
func (d smallDisk) fill() {
	d.t.Helper()
	file, err := os.OpenFile(d.filler(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	var disk syscall.Statfs_t
	if err == nil {
		err = syscall.Fstatfs(int(file.Fd()), &disk)
	}
	if err != nil || disk.Blocks*uint64(disk.Bsize) > 400<<20 {
		d.t.Fatalf("%s is not on the test's own disk (%v)", d.filler(), err)
	}
	for block := make([]byte, 1<<20); err == nil; {
		_, err = file.Write(block)
	}
	if closed := file.Close(); !errors.Is(err, syscall.ENOSPC) || closed != nil {
		d.t.Fatal(err, closed)
	}
}

func (d smallDisk) makeRoom() { d.t.Helper(); d.run("rm", d.dir+"/filler") }

func TestAFullDiskRefusesWritesKeepsReportsAndRecoversByItself(t *testing.T) {
	t.Parallel()
	d := onSmallDisk(t, "local")
	d.must("init", "--port", "0", "--data-dir", d.dir)
	d.must("up", "--no-bridge")
	d.claimAs("ann")

	d.fill()

	d.refuses(1, "the disk is full, so nothing was saved", "task", "add", "Refused")
	stored := d.stores("task", "report", "1", "--summary", "Parsed", "--as", "ann")
	for range 6 {
		d.refuses(1, "the disk is full", "outbox", "retry", stored.ID)
	}
	d.wantOutbox(outbox.Stored)
	d.wantHistory("T-1", "added by owner", "claimed by ann")
	if err := syscall.Kill(object[core.Status](d.machine, "status").PID, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	d.must("down")
	d.must("up", "--no-bridge")

	d.makeRoom()

	d.comeBack("ann")
	d.wantHistory("T-1", "added by owner", "claimed by ann", "reported by ann: Parsed")
	d.wantOutbox()
	if task := object[core.Task](d.machine, "task", "add", "Taken"); task.ID != 2 {
		t.Errorf("the next task is %s, want T-2", task.ID)
	}
	d.until("wb.db is whole", "doctor")
}

func TestAHomeThatIsFullOrReadOnlyAcknowledgesNothingThatItCannotKeep(t *testing.T) {
	t.Parallel()
	d := onSmallDisk(t, ".local/state")
	d.must("init", "--port", "0")
	d.must("up", "--no-bridge")
	d.claimAs("ann")
	d.must("down")
	d.stores("task", "progress", "1", "Halfway", "--as", "ann")
	report := []string{"task", "report", "1", "--summary", "Parsed", "--as", "ann"}

	d.run("mount", "-o", "remount,ro,bind", d.dir)
	d.refuses(1, "read-only file system", "up")
	d.refuses(6, "neither delivered nor stored", report...)
	if got := d.try("doctor").stdout; !strings.Contains(got, "writable, and make room") || strings.Contains(got, "wb restore") {
		t.Errorf("doctor said:\n%swant it to blame the disk, and not the database", got)
	}

	d.run("mount", "-o", "remount,rw,bind", d.dir)
	d.fill()
	d.refuses(1, "has room", "up")
	d.run("rm", d.file("logs/server.log"))
	d.fill()
	d.refuses(1, "see whether that disk is full", "up")
	d.refuses(6, "no space left on device", report...)

	d.makeRoom()
	d.comeBack("ann")
	d.must(report...)
	d.wantHistory("T-1", "added by owner", "claimed by ann", "progress by ann: Halfway", "reported by ann: Parsed")
}

func TestAHomeThatTurnsReadOnlyUnderARunningBridgeSendsNoMessageThatItCannotJournal(t *testing.T) {
	t.Parallel()
	d := onSmallDisk(t, "local")
	d.must("init", "--port", "0", "--data-dir", d.dir)
	project := d.shellHost()
	d.must("up")
	d.must("session", "new", "coder", "--host", "shell", "--cwd", project)
	d.must("send", "coder", "run: echo first >>runs", "--wait")
	d.claimAs("ann")

	d.run("mount", "--bind", "-o", "ro", d.file(""), d.file(""))

	d.must("task", "report", "1", "--summary", "Parsed", "--as", "ann")
	d.refuses(1, "read-only file system", "backup")
	d.refuses(4, "read-only file system", "send", "coder", "run: echo second >>runs", "--wait")

	d.run("umount", "--lazy", d.file(""))

	d.must("send", "coder", "run: echo third >>runs", "--wait")
	d.wantHistory("T-1", "added by owner", "claimed by ann", "reported by ann: Parsed")
	if runs, err := os.ReadFile(filepath.Join(project, "runs")); err != nil || string(runs) != "first\nthird\n" {
		t.Errorf("the agent recorded %q, %v; want the first and the third", runs, err)
	}
}
