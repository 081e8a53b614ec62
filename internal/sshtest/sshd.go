// Package sshtest runs a real sshd on loopback for tests, with keys and configs of its own.
package sshtest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"wb/internal/agenttest"
)

// Passphrase unlocks the second key that a server with SecondFactor asks for.
const Passphrase = "second factor"

// Options vary a Server.
type Options struct {
	// SecondFactor makes every login need a key that only a prompt can unlock.
	SecondFactor bool
	// JumpHost lets the server forward to its own port, and to no other.
	JumpHost bool
}

// Server is an sshd with forwarding off, whose sessions have a scratch machine's HOME and PATH.
type Server struct {
	dir string
}

// Start runs a server until the test ends.
func Start(t testing.TB, far *agenttest.Machine, options Options) *Server {
	t.Helper()
	sshd := "/usr/sbin/sshd"
	if _, err := os.Stat(sshd); err != nil {
		sshd = agenttest.Require(t, "sshd")
	}
	if os.Geteuid() == 0 {
		must(t, os.MkdirAll("/run/sshd", 0o755)) // As root, sshd will not start without it.
	}
	s := &Server{dir: t.TempDir()}
	for name, passphrase := range map[string]string{"host": "", "first": "", "second": Passphrase} {
		must(t, exec.Command(agenttest.Require(t, "ssh-keygen"), "-q", "-t", "ed25519", "-a", "1", "-C", "", "-N", passphrase, "-f", s.file(name)).Run())
	}
	s.AllowLogins(t, true)
	s.write(t, "known_hosts", "test "+s.read(t, "host.pub"))
	s.write(t, "banner", "Authorized use only.\n")
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	port := listener.Addr().(*net.TCPAddr).Port
	forwarding := "DisableForwarding yes\nAllowTcpForwarding no"
	if options.JumpHost {
		forwarding = fmt.Sprint("PermitOpen 127.0.0.1:", port)
	}
	methods := "publickey"
	if options.SecondFactor {
		methods = "publickey,publickey"
	}
	s.write(t, "sshd_config", fmt.Sprintf(`HostKey %[1]s/host
AuthorizedKeysFile %[1]s/authorized_keys
Banner %[1]s/banner
AuthenticationMethods %[2]s
SetEnv HOME=%[3]s PATH=%[4]s
ForceCommand cd "$HOME" && eval "$SSH_ORIGINAL_COMMAND"
%[5]s
PermitUserRC no
StrictModes no
UsePAM no
LogLevel VERBOSE
`, s.dir, methods, far.Home, far.Bin, forwarding))
	s.write(t, "log", "")

	account, err := user.Current()
	must(t, err)
	s.write(t, "ssh_config", fmt.Sprintf(`HostName 127.0.0.1
Port %[2]d
User %[3]s
HostKeyAlias test
UserKnownHostsFile %[1]s/known_hosts
GlobalKnownHostsFile /dev/null
StrictHostKeyChecking yes
IdentitiesOnly yes
IdentityAgent none
IdentityFile %[1]s/first
IdentityFile %[1]s/second
`, s.dir, port, account.Username))
	s.serve(t, sshd, listener)
	return s
}

// serve starts sshd for each connection, as inetd would, so that no other test can take the port first.
func (s *Server) serve(t testing.TB, sshd string, listener *net.TCPListener) {
	var started []*exec.Cmd
	done := make(chan struct{})
	go func() {
		defer close(done)
		for {
			conn, err := listener.AcceptTCP()
			if err != nil {
				return
			}
			socket, err := conn.File()
			cmd := exec.Command(sshd, "-i", "-f", s.file("sshd_config"), "-E", s.file("log"))
			cmd.Env, cmd.Stdin, cmd.Stdout, cmd.WaitDelay = []string{}, socket, socket, time.Second
			if err == nil && cmd.Start() == nil {
				started = append(started, cmd)
			}
			_, _ = socket.Close(), conn.Close()
		}
	}()
	t.Cleanup(func() {
		_ = listener.Close()
		<-done
		for _, cmd := range started {
			_, _ = cmd.Process.Kill(), cmd.Wait()
		}
		if t.Failed() {
			t.Logf("sshd's log:\n%s", s.read(t, "log"))
		}
	})
}

// Install puts an ssh on a machine's PATH that reads only this server's config, in which every
// host name means this server.
func (s *Server) Install(t testing.TB, near *agenttest.Machine) {
	t.Helper()
	script := fmt.Sprintf("#!/bin/sh\nexec '%s' -F '%s' \"$@\"\n", agenttest.Require(t, "ssh"), s.file("ssh_config"))
	// A child that is forked while this process has the file open would make it busy to run.
	write := exec.Command("/bin/sh", "-c", `cat >"$0" && chmod 700 "$0"`, filepath.Join(near.Bin, "ssh"))
	write.Stdin = strings.NewReader(script)
	must(t, write.Run())
}

// Configure adds lines to the client's config.
func (s *Server) Configure(t testing.TB, lines string) {
	t.Helper()
	s.write(t, "ssh_config", lines+"\n"+s.read(t, "ssh_config"))
}

// AllowLogins gives or takes away the keys' access. Connections that are open stay so.
func (s *Server) AllowLogins(t testing.TB, allow bool) {
	t.Helper()
	keys := ""
	if allow {
		keys = s.read(t, "first.pub") + s.read(t, "second.pub")
	}
	s.write(t, "authorized_keys", keys)
}

// Connections counts the attempts to log in so far.
func (s *Server) Connections(t testing.TB) int {
	t.Helper()
	return strings.Count(s.read(t, "log"), "Connection from 127.0.0.1")
}

func (s *Server) file(name string) string { return filepath.Join(s.dir, name) }

func (s *Server) read(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(s.file(name))
	must(t, err)
	return string(text)
}

func (s *Server) write(t testing.TB, name, text string) {
	t.Helper()
	must(t, os.WriteFile(s.file(name), []byte(text), 0o600))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
