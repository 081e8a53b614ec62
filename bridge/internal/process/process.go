// Package process runs a host program so that it, and all that it starts, ends
// with the bridge, however the bridge ends.
package process

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	gopsutil "github.com/shirou/gopsutil/v4/process"
)

// grace is how long a host has to save its history and end its commands once
// its input is closed.
const grace = 3 * time.Second

// Process is a running program in a process group of its own.
type Process struct {
	// Stdin and Stdout are the program's. Stdout ends when the program does.
	Stdin  io.WriteCloser
	Stdout io.ReadCloser

	cmd      *exec.Cmd
	watchdog *exec.Cmd
	stderr   tail
	exited   chan struct{}
	exit     error // Set before exited is closed.
	end      sync.Once
	kill     sync.Once
}

// Start runs argv, whose first word is a path, in dir with exactly env.
func Start(argv []string, dir string, env []string) (*Process, error) {
	watchdog, err := startWatchdog()
	if err != nil {
		return nil, fmt.Errorf("start a watchdog: %w", err)
	}
	p := &Process{cmd: exec.Command(argv[0], argv[1:]...), watchdog: watchdog, exited: make(chan struct{})}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stderr = dir, append([]string{}, env...), &p.stderr
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: watchdog.Process.Pid}
	p.cmd.WaitDelay = grace
	if err := p.start(); err != nil {
		p.killGroup()
		return nil, err
	}
	go func() {
		if p.exit = p.cmd.Wait(); errors.Is(p.exit, exec.ErrWaitDelay) {
			p.exit = nil // It ended well, and a child still holds its standard error.
		}
		close(p.exited)
	}()
	return p, nil
}

// startWatchdog starts the group's leader: a shell that waits for its input to
// close, as the kernel sees to when the bridge is killed, and then ends the
// group. It asks first, because a host that ignores its input's end still ends
// its commands on SIGTERM. Until it is reaped, the group's id cannot pass to
// another process.
func startWatchdog() (*exec.Cmd, error) {
	script := fmt.Sprintf("trap '' TERM; read -r _; command -p sleep %.0f; kill -s TERM 0; command -p sleep 1; kill -s KILL 0", grace.Seconds()-1)
	cmd := exec.Command("/bin/sh", "-c", script)
	cmd.Dir, cmd.Env = "/", []string{}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := cmd.StdinPipe(); err != nil {
		return nil, err
	}
	return cmd, cmd.Start()
}

func (p *Process) start() error {
	// Wait would close a StdoutPipe with the program's last lines still unread.
	stdout, programsEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = programsEnd.Close() }()
	p.Stdout, p.cmd.Stdout = stdout, programsEnd
	if p.Stdin, err = p.cmd.StdinPipe(); err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return errors.Join(err, stdout.Close())
	}
	return nil
}

// End closes the program's input, gives it a moment to finish, and kills what
// is left. It returns when the program is gone, and may be called again.
func (p *Process) End() {
	p.end.Do(func() {
		_ = p.Stdin.Close()
		select {
		case <-p.exited:
		case <-time.After(grace):
		}
		p.Kill()
		_ = p.Stdout.Close()
	})
}

// Kill ends the program and all that it started, at once. Call End all the same.
func (p *Process) Kill() {
	p.kill.Do(func() {
		select {
		case <-p.exited:
		default:
			// Hosts run commands in groups of their own, which a hung host will not end.
			// The program goes first, or it would take a command's end as its cue to carry on.
			started := descendants(p.cmd.Process.Pid)
			_ = p.cmd.Process.Kill()
			for _, pid := range started {
				_ = syscall.Kill(pid, syscall.SIGKILL)
			}
		}
		p.killGroup()
		<-p.exited
	})
}

// Wait returns how the program ended, once it has, and ends what it left
// running, so that Stdout ends too.
func (p *Process) Wait() error {
	<-p.exited
	p.Kill()
	return p.exit
}

// LastWords is the last line that the program wrote to its standard error.
func (p *Process) LastWords() string {
	p.stderr.mu.Lock()
	defer p.stderr.mu.Unlock()
	text := strings.TrimSpace(string(p.stderr.kept))
	return strings.ToValidUTF8(text[strings.LastIndexByte(text, '\n')+1:], "")
}

func (p *Process) killGroup() {
	_ = syscall.Kill(-p.watchdog.Process.Pid, syscall.SIGKILL)
	_ = p.watchdog.Wait()
}

func descendants(root int) []int {
	pids, _ := gopsutil.Pids()
	children := map[int][]int{}
	for _, pid := range pids {
		if parent, err := (&gopsutil.Process{Pid: pid}).Ppid(); err == nil {
			children[int(parent)] = append(children[int(parent)], int(pid))
		}
	}
	found := children[root]
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i]]...)
	}
	return found
}

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	kept []byte
}

func (t *tail) Write(data []byte) (int, error) {
	const limit = 1024
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, data...)
	t.kept = t.kept[max(0, len(t.kept)-limit):]
	return len(data), nil
}
