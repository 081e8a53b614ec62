package agenttest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

const (
	stageVariable = "AGENTTEST_NAMESPACE"
	// exitNoLoopback is how the inner run says that it ran no test.
	exitNoLoopback = 111
)

// Isolate is a TestMain body: it runs the tests in a network namespace that
// has only loopback, and returns their exit code. Where the system allows no
// such namespace it says so and runs them in place.
func Isolate(m *testing.M) int {
	runtime.LockOSThread() // Capabilities and the parent's death signal belong to a thread.
	switch os.Getenv(stageVariable) {
	case "ready":
		return m.Run()
	case "prepare":
		fmt.Fprintln(os.Stderr, "agenttest: prepare the namespace:", prepare())
		return exitNoLoopback
	}

	err := inNamespace().Run()
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() != exitNoLoopback {
		return max(exit.ExitCode(), 1)
	}
	fmt.Fprintf(os.Stderr, "agenttest: no network namespace here (%v); running on the host's network\n", err)
	return m.Run()
}

func inNamespace() *exec.Cmd {
	cmd := exec.Command("/proc/self/exe", os.Args[1:]...)
	cmd.Args[0] = os.Args[0]
	cmd.Env = append(os.Environ(), stageVariable+"=prepare")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	if os.Geteuid() != 0 {
		cmd.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{ContainerID: os.Geteuid(), HostID: os.Geteuid(), Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{ContainerID: os.Getegid(), HostID: os.Getegid(), Size: 1}}
		cmd.SysProcAttr.AmbientCaps = []uintptr{unix.CAP_NET_ADMIN}
	}
	return cmd
}

// prepare raises loopback, and then starts the test binary afresh without the
// capability for that, which Codex's sandbox refuses to inherit. It returns only if it fails.
func prepare() error {
	err := errors.Join(
		raiseLoopback(),
		unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0),
		unix.Prctl(unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL), 0, 0, 0),
		os.Setenv(stageVariable, "ready"),
	)
	if err != nil {
		return err
	}
	return syscall.Exec("/proc/self/exe", os.Args, os.Environ())
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(socket) }()
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	if err := unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request); err != nil {
		return err
	}
	// With 127.0.0.1 alone the C library takes IPv4 to be absent, and Slurm resolves no name.
	if request, err = unix.NewIfreq("lo:1"); err != nil {
		return err
	}
	if err := request.SetInet4Addr([]byte{127, 0, 0, 2}); err != nil {
		return err
	}
	return unix.IoctlIfreq(socket, unix.SIOCSIFADDR, request)
}
