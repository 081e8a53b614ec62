// Package sshlink reaches a workbench on another machine through the person's own ssh program.
//
// It runs `wb far-end` there as an ordinary remote command and speaks HTTP/2 on its input and output.
// So it needs no open port and no forwarding, and all callers share one of sshd's few sessions.
package sshlink

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"wb/core"
)

// ErrLoginNeeded marks a failure that only the person can mend. Trying again could lock their account.
var ErrLoginNeeded = errors.New("login_needed")

// Target is a machine that ssh can reach.
type Target struct {
	// Address has passed config.ParseRemote.
	Address *url.URL
	// WB is the far machine's wb. If it is empty, wb is looked for.
	WB string
	// Control is the socket of wb's own master connection. If it is empty, none is kept.
	Control string
}

// Destination is the machine as ssh's command line names it.
func (t Target) Destination() string {
	if t.Address.User != nil {
		return t.Address.User.Username() + "@" + t.Address.Hostname()
	}
	return t.Address.Hostname()
}

// command is ssh with no terminal, so that not even a jump host, which BatchMode misses, can prompt.
func (t Target) command(ctx context.Context, options []string, remote ...string) *exec.Cmd {
	if port := t.Address.Port(); port != "" {
		options = append(options, "-p", port)
	}
	cmd := exec.CommandContext(ctx, "ssh", append(append(options, "--", t.Destination()), remote...)...)
	cmd.Env = append(os.Environ(), "SSH_ASKPASS_REQUIRE=never")
	cmd.SysProcAttr, cmd.WaitDelay = &syscall.SysProcAttr{Setsid: true}, time.Second
	return cmd
}

// connectOptions override only what would break the link or hide why it broke.
func connectOptions(batch bool) []string {
	options := []string{"-T", "-x"}
	for _, option := range []string{
		"ServerAliveInterval=15", "ServerAliveCountMax=3", "ClearAllForwardings=yes", "RemoteCommand=none", "LogLevel=ERROR",
	} {
		options = append(options, "-o", option)
	}
	if batch {
		options = append(options, "-o", "BatchMode=yes", "-o", "ConnectTimeout=30")
	}
	return options
}

func (t Target) ownSocket() []string { return []string{"-S", strings.ReplaceAll(t.Control, "%", "%%")} }

func (t Target) masterAnswers(ctx context.Context, socket []string) bool {
	return t.command(ctx, append(socket, "-O", "check")).Run() == nil
}

// Login opens the master connection at the terminal, where ssh may ask for a password or a second
// factor, unless it is open. The connection outlives the caller.
func (t Target) Login(ctx context.Context) error {
	if t.masterAnswers(ctx, t.ownSocket()) {
		return nil
	}
	cmd := t.masterCommand(ctx, false)
	if cmd.Err != nil {
		return t.explain(cmd.Err, "")
	}
	// The ssh that reaches a jump host stays in this terminal's process group, and must outlive its closing.
	cmd = exec.CommandContext(ctx, "/bin/sh", append([]string{"-c", `trap '' HUP; exec "$0" "$@"`, cmd.Path}, cmd.Args[1:]...)...)
	cmd.Stdin, cmd.Stderr = os.Stdin, os.Stderr
	err := cmd.Run()
	if _, ran := errors.AsType[*exec.ExitError](err); ran {
		return core.Errorf(core.Unreachable, "ssh could not log in to %s, for the reason above; once `ssh %[1]s` works, run this again", t.Destination())
	}
	return t.explain(err, "")
}

// Logout closes wb's own master connection, if it is open.
func (t Target) Logout(ctx context.Context) {
	_ = t.command(ctx, append(t.ownSocket(), "-O", "exit")).Run()
}

// SharedConfig is an ssh config in which the host wb is a session on the link's master connection.
// With that connection closed, ssh fails at once and tries no login of its own.
func (t Target) SharedConfig(ctx context.Context) string {
	control := t.Control
	if !t.masterAnswers(ctx, t.ownSocket()) {
		settings, _ := t.command(ctx, []string{"-G"}).Output()
		for line := range strings.Lines(string(settings)) {
			if theirs, ok := strings.CutPrefix(line, "controlpath "); ok {
				control = strings.TrimSpace(theirs)
			}
		}
	}
	quoted := strings.NewReplacer("%", "%%", `\`, `\\`, `"`, `\"`).Replace(control)
	return "Host wb\n  ControlPath \"" + quoted + "\"\n  ControlMaster no\n  BatchMode yes\n  ProxyCommand false\n"
}

func (t Target) masterCommand(ctx context.Context, batch bool) *exec.Cmd {
	_ = os.Remove(t.Control) // Beside a dead master's socket, ssh would log in and keep no master.
	return t.command(ctx, append(append(connectOptions(batch), t.ownSocket()...), "-f", "-N", "-o", "ControlMaster=yes", "-o", "ControlPersist=yes"))
}

// master gives the options that put a session on a connection that has logged in: wb's own, else
// one that the person's config keeps open, else a new one of wb's own, made without a prompt.
func (t Target) master(ctx context.Context) ([]string, error) {
	switch {
	case t.Control != "" && t.masterAnswers(ctx, t.ownSocket()):
		return t.ownSocket(), nil
	case t.Control == "" || t.masterAnswers(ctx, nil):
		return nil, nil
	}
	said, err := newTranscript()
	if err != nil {
		return nil, err
	}
	defer said.close()
	cmd := t.masterCommand(ctx, true)
	cmd.Stderr = said.file
	err = cmd.Run()
	return t.ownSocket(), t.explain(err, said.tail())
}

// explain reads ssh's words, since its exit status is 255 for every failure to connect.
func (t Target) explain(err error, said string) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, exec.ErrNotFound) {
		return core.Errorf(core.Unreachable, "ssh is not on PATH; install OpenSSH's client")
	}
	for _, sign := range []string{"Permission denied (", "Permission denied, ", "Host key verification failed", "Too many authentication failures", "Authentication failed", "No more authentication methods"} {
		if strings.Contains(said, sign) {
			return fmt.Errorf("%w: %w", ErrLoginNeeded, core.Errorf(core.Unreachable,
				"%s wants a login (ssh said: %s); run `wb connect` at a terminal", t.Destination(), said))
		}
	}
	return core.Errorf(core.Unreachable, "ssh to %s ended: %s", t.Destination(), cmp.Or(said, err.Error()))
}

// A transcript holds ssh's stderr in a file: a master keeps a pipe open long after its command ends.
type transcript struct{ file *os.File }

func newTranscript() (transcript, error) {
	file, err := os.CreateTemp("", "wb-ssh")
	if err != nil {
		return transcript{}, fmt.Errorf("make a file for ssh's messages: %w", err)
	}
	_ = os.Remove(file.Name())
	return transcript{file}, nil
}

func (t transcript) close() { _ = t.file.Close() }

func (t transcript) tail() string {
	const most = 600
	info, err := t.file.Stat()
	if err != nil {
		return ""
	}
	text, _ := io.ReadAll(io.NewSectionReader(t.file, max(info.Size()-most, 0), most))
	return strings.Join(strings.Fields(strings.ToValidUTF8(string(text), "")), " ")
}
