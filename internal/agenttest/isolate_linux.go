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
	isolatedVariable = "AGENTTEST_ISOLATED"
	// exitNoLoopback is how the inner run says that it ran no test.
	exitNoLoopback = 111
)

// Isolate is a TestMain body: it runs the tests in a network namespace that
// has only loopback, and returns their exit code. Where the system allows no
// such namespace it says so and runs them in place.
func Isolate(m *testing.M) int {
	if os.Getenv(isolatedVariable) != "" {
		if raiseLoopback() != nil {
			return exitNoLoopback
		}
		return m.Run()
	}

	runtime.LockOSThread() // Pdeathsig follows the thread that started the child.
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
	cmd.Env = append(os.Environ(), isolatedVariable+"=1")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	if os.Geteuid() != 0 {
		cmd.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	return cmd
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
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
