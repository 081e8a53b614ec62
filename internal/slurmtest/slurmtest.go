// Package slurmtest starts a real, private Slurm on loopback for a test. It needs no root.
package slurmtest

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Two nodes run, with two stand-in GPUs each, and a third is configured and never answers.
const settings = `ClusterName=wbtest
SlurmctldHost=localhost
SlurmctldPort=%[3]d
SlurmUser=%[2]s
SlurmdUser=%[2]s
AuthInfo=socket=%[1]s/munge
StateSaveLocation=%[1]s/state
SlurmdSpoolDir=%[1]s/%%n
SlurmctldPidFile=%[1]s/controller.pid
SlurmdPidFile=%[1]s/%%n.pid
SlurmctldLogFile=%[1]s/controller.log
SlurmdLogFile=%[1]s/%%n.log
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
ReturnToService=2
KillWait=1
GresTypes=gpu
NodeName=gpu1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=%[4]d CPUs=8 RealMemory=8000 Gres=gpu:a100:2
NodeName=gpu2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=%[5]d CPUs=8 RealMemory=8000 Gres=gpu:a100:2
NodeName=gpu3 NodeHostname=localhost NodeAddr=127.0.0.1 Port=%[6]d CPUs=8 RealMemory=8000 Gres=gpu:a100:2 State=DOWN
PartitionName=main Nodes=gpu[1-2] Default=YES MaxTime=1-00:00:00
PartitionName=all Nodes=ALL
`

// Cluster is a running Slurm. It stops when its test ends.
type Cluster struct {
	// Conf is the value of SLURM_CONF. Jobs run in Dir, and write their logs there.
	Conf, Dir string
	// StopController ends slurmctld, and leaves the nodes running.
	StopController func()

	t testing.TB
}

// Start skips the test if Slurm is not installed, and under CI=true fails it.
func Start(t testing.TB) *Cluster {
	t.Helper()
	for _, name := range []string{"munged", "slurmctld", "slurmd", "sbatch"} {
		if find(name) == "" {
			report := map[bool]func(string, ...any){true: t.Fatalf, false: t.Skipf}[os.Getenv("CI") == "true"]
			report("%s is missing; install slurmctld, slurmd, slurm-client and munge", name)
		}
	}
	// The path must be short enough for a socket, and open to munge's own checks.
	dir, err := os.MkdirTemp("/tmp", "wb-slurm")
	c := &Cluster{Conf: filepath.Join(dir, "slurm.conf"), Dir: dir, t: t}
	c.must(err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	me, err := user.Current()
	c.must(err)
	c.must(os.Chmod(dir, 0o755))
	for name, content := range map[string]string{
		"slurm.conf": fmt.Sprintf(settings, dir, me.Username, c.freePort(), c.freePort(), c.freePort(), c.freePort()),
		"gres.conf":  "NodeName=gpu[1-3] Name=gpu Type=a100 File=/dev/null,/dev/zero\n",
		"munge.key":  rand.Text() + rand.Text(),
	} {
		c.must(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	c.daemon("munged", "-F", "--force", "--key-file="+dir+"/munge.key", "--socket="+dir+"/munge", "--pid-file="+dir+"/munge.pid", "--seed-file="+dir+"/munge.seed")
	c.Until("munge to listen", func() bool { _, err := os.Stat(dir + "/munge"); return err == nil })
	c.StopController = c.daemon("slurmctld", "-D")
	c.daemon("slurmd", "-D", "-N", "gpu1")
	c.daemon("slurmd", "-D", "-N", "gpu2")
	c.Until("the nodes to be idle", func() bool { out, _ := c.try("sinfo", "-h", "-p", "main", "-o", "%t"); return out == "idle" })
	t.Cleanup(c.drain)
	return c
}

// drain ends the jobs, whose processes would outlive the daemons.
func (c *Cluster) drain() {
	if _, err := os.Stat(filepath.Join(c.Dir, "controller.pid")); err == nil {
		_, _ = c.try("scancel", "--me")
		c.Until("the jobs to end", func() bool { out, _ := c.try("squeue", "-h"); return out == "" })
	}
}

// Run runs one of Slurm's commands, which must succeed.
func (c *Cluster) Run(name string, args ...string) string {
	c.t.Helper()
	out, err := c.try(name, args...)
	if err != nil {
		c.t.Fatalf("%s %q: %v", name, args, err)
	}
	return out
}

// Submit queues a shell command, and gives the job's id.
func (c *Cluster) Submit(script string, options ...string) string {
	c.t.Helper()
	return c.Run("sbatch", append([]string{"--parsable", "--wrap", script}, options...)...)
}

// Until waits for something that Slurm gives no signal of.
func (c *Cluster) Until(what string, holds func() bool) {
	c.t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			log, _ := os.ReadFile(filepath.Join(c.Dir, "controller.log"))
			c.t.Fatalf("gave up waiting for %s; the controller's log ends:\n%s", what, log[max(0, len(log)-2000):])
		}
	}
}

func (c *Cluster) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(context.Background(), find(name), args...)
	cmd.Dir, cmd.Env = c.Dir, []string{"SLURM_CONF=" + c.Conf, "PATH=/usr/bin:/bin"}
	return cmd
}

func (c *Cluster) try(name string, args ...string) (string, error) {
	out, err := c.command(name, args...).Output()
	return strings.TrimSpace(string(out)), err
}

func (c *Cluster) daemon(name string, args ...string) (stop func()) {
	cmd := c.command(name, args...)
	c.must(cmd.Start())
	stop = sync.OnceFunc(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
		if name == "slurmctld" {
			_ = os.Remove(filepath.Join(c.Dir, "controller.pid"))
		}
	})
	c.t.Cleanup(stop)
	return stop
}

func (c *Cluster) freePort() int {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	c.must(err)
	defer func() { _ = listener.Close() }()
	return listener.Addr().(*net.TCPAddr).Port
}

func (c *Cluster) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// find also looks in sbin, which an ordinary user's PATH leaves out.
func find(name string) string {
	for _, candidate := range []string{name, "/usr/sbin/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	return ""
}
