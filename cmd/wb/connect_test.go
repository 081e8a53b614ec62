package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"wb/core"
	"wb/internal/agenttest"
	"wb/internal/sshtest"
)

// site is a login node behind a real sshd, and a workstation that can log in to it.
type site struct {
	node, laptop machine
	sshd         *sshtest.Server
}

type statusWithLink struct {
	core.Status
	Link linkStatus `json:"link"`
}

func newSite(t *testing.T, options sshtest.Options) site {
	t.Helper()
	s := site{node: newMachine(t)}
	s.node.save(".bashrc", "printf 'Welcome to the cluster\\nquota: 91%%'; echo 'module: warning' >&2\n")
	s.sshd = sshtest.Start(t, s.node.Machine, options)
	s.laptop = s.newWorkstation(t)
	return s
}

func (s site) newWorkstation(t *testing.T) machine {
	t.Helper()
	m := newMachine(t)
	s.sshd.Install(t, m.Machine)
	t.Cleanup(func() { m.try("down") })
	return m
}

// save writes a file under HOME, and gives its path.
func (m machine) save(name, text string) string {
	m.t.Helper()
	path := filepath.Join(m.Home, name)
	// The shell writes it: a script that this process had open while it forked would be busy to run.
	write := exec.Command("/bin/sh", "-c", `mkdir -p "${0%/*}" && cat >"$0" && chmod 700 "$0"`, path)
	write.Stdin = strings.NewReader(text)
	if err := write.Run(); err != nil {
		m.t.Fatal(err)
	}
	return path
}

func (m machine) refuses(status int, want string, args ...string) string {
	m.t.Helper()
	got := m.try(args...)
	if got.status != status || !strings.Contains(got.stderr, want) {
		m.t.Fatalf("wb %s = %+v, want exit status %d and %q", strings.Join(args, " "), got, status, want)
	}
	return got.stderr
}

// until repeats a command until it prints want, on either stream.
func (m machine) until(want string, args ...string) {
	m.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		got := m.try(args...)
		if strings.Contains(got.stdout+got.stderr, want) {
			return
		}
		if time.Now().After(deadline) {
			m.t.Fatalf("wb %s = %+v, want %q; the logs:\n%s", strings.Join(args, " "), got, want, m.try("logs").stdout)
		}
	}
}

func (m machine) dropMaster(control string) {
	m.t.Helper()
	if out, err := m.Command(m.Home, "ssh", "-S", control, "-O", "exit", "login1").CombinedOutput(); err != nil {
		m.t.Fatalf("end the master connection: %v: %s", err, out)
	}
}

func absent(t *testing.T, path string) {
	t.Helper()
	if _, err := os.Stat(path); err == nil {
		t.Errorf("%s exists, want it not to", path)
	}
}

// shellHost makes sh the machine's agent program, so that a message is a script that an agent runs.
func (m machine) shellHost() (directory string) {
	m.t.Helper()
	directory = m.Project(m.t, "project")
	config, err := os.ReadFile(m.file("config.toml"))
	if err != nil {
		m.t.Fatal(err)
	}
	agent := m.save("agent", "#!/bin/sh\ngrep '^run: ' | while read -r _ line; do eval \"$line\"; done\n")
	m.save(".local/state/wb/default/config.toml", strings.Replace(string(config), "directories = []", fmt.Sprintf("directories = [%q]", directory), 1)+
		fmt.Sprintf("\n[hosts.shell]\nkind = 'command'\ncommand = %q\n", agent))
	return directory
}

func TestConnectThenBridgeIsTheWholeSetUp(t *testing.T) {
	t.Parallel()
	s := newSite(t, sshtest.Options{})

	s.laptop.must("connect", "ssh://login1")
	project := s.laptop.shellHost()
	s.laptop.must("bridge", "--background")

	s.laptop.must("session", "new", "coder", "--host", "shell", "--cwd", project)
	if reply := s.laptop.must("send", "coder", "run: wb task add 'From a managed agent'", "--wait"); !strings.Contains(reply, "T-1") {
		t.Errorf("the managed agent replied %q, want its task", reply)
	}
	attached := s.laptop.command("task", "accept", "1", "--evidence", "Mine")
	attached.Env = append(attached.Env, "CODEX_THREAD_ID=thread-1")
	if out, _ := attached.CombinedOutput(); attached.ProcessState.ExitCode() != 5 {
		t.Errorf("an agent that is not attached got %q, want it refused as it is locally", out)
	}
	// sshd allows ten sessions on a connection.
	var crowd sync.WaitGroup
	for i := range 14 {
		crowd.Go(func() { s.laptop.try("task", "add", fmt.Sprint("Crowd ", i)) })
	}
	crowd.Wait()
	terminal := s.laptop.onTerminal(s.laptop.command("tui"))
	readUntil(t, terminal, "Overview")
	if shown := readUntil(t, s.node.onTerminal(s.node.command("tui")), "Overview"); strings.Contains(shown, "wb connect") {
		t.Errorf("the node's cockpit asks for a workstation, though one is connected: %q", shown)
	}

	status := object[core.Status](s.node, "status")
	if status.Tasks.Todo != 15 || s.sshd.Connections(t) != 1 {
		t.Errorf("the node has %d tasks after %d logins, want 15 after one", status.Tasks.Todo, s.sshd.Connections(t))
	}
	s.laptop.refuses(4, "no server starts here", "serve")
	s.laptop.refuses(2, "rotate it on that machine", "token", "rotate", "owner")
	s.laptop.must("restart")
	absent(t, s.laptop.file("wb.db"))

	s.newWorkstation(t).must("connect", "login1/default")
	tokens := object[core.List[core.Token]](s.node, "token", "list").Items
	if bridges := slices.DeleteFunc(tokens, func(token core.Token) bool { return token.Kind != core.TokenBridge }); len(bridges) != 3 {
		t.Errorf("bridge tokens = %+v, want the node's and one for each workstation", bridges)
	}
	if logs := s.laptop.must("logs") + s.node.must("logs"); strings.Contains(logs, "wb_") {
		t.Errorf("a log holds a token:\n%s", logs)
	}
}

func TestTheLinkComesBackByItselfUntilTheLoginFails(t *testing.T) {
	t.Parallel()
	s := newSite(t, sshtest.Options{})
	s.sshd.AllowLogins(t, false)
	s.laptop.refuses(6, "login_needed", "connect", "ssh://login1")
	absent(t, s.laptop.file(""))
	s.sshd.AllowLogins(t, true)
	control := object[statusWithLink](s.laptop, "connect", "ssh://login1").Link.ControlPath
	s.laptop.must("up")
	s.laptop.must("session", "register", "nightly")
	s.laptop.must("task", "add", "Run the evals")
	s.laptop.must("task", "claim", "1", "--as", "nightly")

	s.laptop.dropMaster(control)
	s.laptop.until("retrying", "logs", "link")
	s.laptop.until(" is online", "status")

	s.node.killServer()
	s.laptop.until(" is online", "status")
	s.node.must("down")
	s.laptop.until("stopped with `wb down`", "status")
	s.laptop.must("up")

	s.sshd.AllowLogins(t, false)
	s.laptop.dropMaster(control)
	s.laptop.until("login_needed", "status")
	attempts := s.sshd.Connections(t)
	s.sshd.AllowLogins(t, true)
	for range 5 {
		s.laptop.refuses(6, "run `wb connect`", "task", "list")
	}
	if got := s.sshd.Connections(t); got != attempts {
		t.Errorf("%d logins were tried after one had failed, want none", got-attempts)
	}
	s.laptop.must("task", "progress", "1", "Written while the link was down, with hf_"+strings.Repeat("Q7Z9", 9), "--as", "nightly")
	s.laptop.refuses(6, "the outbox holds 1", "status")
	s.laptop.must("connect")
	s.node.until("Written while the link was down, with [masked by wb]", "task", "show", "1")
	s.laptop.until(" is online", "status")
}

func TestASecondFactorIsAskedOnceAndOnlyAtTheTerminal(t *testing.T) {
	t.Parallel()
	s := newSite(t, sshtest.Options{SecondFactor: true})
	terminal := s.laptop.onTerminal(s.laptop.command("connect", "ssh://login1"))
	readUntil(t, terminal, "passphrase")
	if _, err := io.WriteString(terminal, sshtest.Passphrase+"\n"); err != nil {
		t.Fatal(err)
	}
	readUntil(t, terminal, "wb bridge")
	_ = terminal.Close()

	status := object[statusWithLink](s.laptop, "restart")

	if got := s.sshd.Connections(t); got != 1 || status.Link.Status != "connected" {
		t.Errorf("after a restart the link is %+v with %d logins, want it connected on the first", status.Link, got)
	}
	s.laptop.dropMaster(status.Link.ControlPath)
	s.laptop.until("login_needed", "status")
}

func TestALoginThroughAJumpHostOutlivesItsTerminal(t *testing.T) {
	t.Parallel()
	s := newSite(t, sshtest.Options{JumpHost: true})
	s.sshd.Configure(t, "Host login1\nProxyJump gate\nHost *")
	connect := s.laptop.command("connect", "ssh://login1")
	terminal := s.laptop.onTerminal(connect)
	readUntil(t, terminal, "wb bridge")
	_, _ = connect.Wait(), terminal.Close()
	s.sshd.AllowLogins(t, false)

	s.laptop.must("restart")

	if got := s.sshd.Connections(t); got != 2 {
		t.Errorf("sshd saw %d logins, want the jump host's and the node's", got)
	}
}

func TestThePersonsOwnMasterConnectionIsUsed(t *testing.T) {
	t.Parallel()
	s := newSite(t, sshtest.Options{})
	control := filepath.Join(s.laptop.Home, "mine")
	s.sshd.Configure(t, "ControlMaster auto\nControlPersist yes\nControlPath "+control)
	if err := s.laptop.Command(s.laptop.Home, "ssh", "login1", "true").Run(); err != nil {
		t.Fatal(err)
	}
	s.sshd.AllowLogins(t, false)

	shared := strings.TrimSpace(s.laptop.must("connect", "ssh://login1", "--ssh-config"))
	s.laptop.must("down")

	if out, err := s.laptop.Command(s.laptop.Home, "ssh", "-F", shared, "wb", "true").CombinedOutput(); err != nil {
		t.Errorf("ssh with the shared config: %v: %s", err, out)
	}
	s.laptop.dropMaster(control) // It fails if wb has closed what was not its own.
}

func TestAnAgentCanSyncCodeOverTheSharedLogin(t *testing.T) {
	t.Parallel()
	s := newSite(t, sshtest.Options{})
	s.node.Install(t, "tar", agenttest.Require(t, "tar"))
	s.laptop.Install(t, "tar", agenttest.Require(t, "tar"))
	s.laptop.save("code/job.sh", "echo ran in $PWD\n")
	if got := object[statusWithLink](s.laptop, "connect", "ssh://login1").Link.SSHConfig; got != "" {
		t.Errorf("the login is shared in %s, though nobody asked", got)
	}
	s.laptop.must("connect", "--ssh-config")
	recipe := func() (string, error) {
		const script = `tar -cf - . | ssh -F "$0" wb 'mkdir -p run && tar -xf - -C run' && ssh -F "$0" wb 'cd run && sh job.sh'`
		out, err := s.laptop.Command(s.laptop.Home+"/code", "sh", "-c", script, s.laptop.file("ssh_config")).Output()
		return string(out), err
	}

	if out, err := recipe(); err != nil || !strings.Contains(out, "ran in "+s.node.Home+"/run") {
		t.Errorf("the recipe printed %q, %v; want the job run on the node", out, err)
	}
	s.laptop.must("down")
	if _, err := recipe(); err == nil || s.sshd.Connections(t) != 1 {
		t.Errorf("after `wb down` the recipe ended with %v and there were %d logins, want a failure and one", err, s.sshd.Connections(t))
	}
}

func TestARevokedTokenStopsTheLinkAndSaysSo(t *testing.T) {
	t.Parallel()
	s := newSite(t, sshtest.Options{})
	s.laptop.must("connect", "ssh://login1")
	name := object[core.Status](s.laptop, "up").Bridges[0].ID

	s.node.must("token", "revoke", name)

	s.laptop.until("turned this bridge away", "logs", "bridge")
	s.laptop.until("`wb connect` gets new ones", "status")
	s.laptop.until("msg=revoked", "logs", "link")
	s.laptop.refuses(5, "was revoked", "task", "list")
	s.laptop.must("connect")
	if bridges := object[core.Status](s.laptop, "up").Bridges; len(bridges) != 1 || bridges[0].ID != name || bridges[0].Status != core.BridgeOnline {
		t.Errorf("bridges = %+v, want %s back with its sessions", bridges, name)
	}
}

func TestTheFarWBIsFoundOrExplained(t *testing.T) {
	t.Parallel()
	s := newSite(t, sshtest.Options{})
	other := filepath.Join(s.node.Home, "it's $(touch ran) here", "wb")
	build := exec.Command(agenttest.Require(t, "go"), "build", "-ldflags", "-s -w -X main.version=v0.0.1", "-o", other, ".")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("build another version: %v\n%s", err, out)
	}
	if err := os.Remove(filepath.Join(s.node.Bin, "wb")); err != nil {
		t.Fatal(err)
	}
	s.laptop.refuses(3, "scp wb login1:.local/bin/wb", "connect", "ssh://login1", "--remote-wb", "~/nothing")
	s.node.save("go/bin/wb", "#!/bin/sh\n[ $1 = --version ] && echo wb v0.0.0 && exit\necho 'wb: \"far-end\" is not a command of `wb`' >&2; exit 2\n")
	s.laptop.refuses(4, "login1 has wb v0.0.0, and the two cannot talk", "connect", "ssh://login1")

	said := s.laptop.must("connect", "ssh://login1", "--remote-wb", other)

	if !strings.Contains(said, "the server's is v0.0.1") || !strings.Contains(said, "Install the same version") {
		t.Errorf("connect said %q, want the two versions and what to do", said)
	}
	s.laptop.refuses(3, "the workbenches are default", "connect", "ssh://login1/typo")
	s.laptop.must("task", "add", "Still connected")
}

func TestConnectingNeverHidesALocalDatabase(t *testing.T) {
	t.Parallel()
	newWorkbench(t).refuses(4, "has a database of its own", "connect", "ssh://login1")
}
