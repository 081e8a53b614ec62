// Package daemon starts, finds and stops background processes by the locks that they hold.
//
// The locks are POSIX record locks, because the kernel says which process holds one. No pid is
// stored, so none can be stale; looking does not take the lock; and a child does not inherit it.
package daemon

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// ErrRunning says that another process holds the lock.
var ErrRunning = errors.New("already running")

// Hold takes the lock at path until release is called or the process ends. While it holds the
// lock, the process must not call Holder on it: closing any descriptor of the file would free it.
func Hold(path string) (release func(), err error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("open the lock: %w", err)
	}
	release = func() { _ = file.Close() }
	err = syscall.FcntlFlock(file.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_WRLCK})
	if err == nil {
		return release, nil
	}
	release()
	if errors.Is(err, syscall.EAGAIN) || errors.Is(err, syscall.EACCES) {
		return nil, ErrRunning
	}
	return nil, fmt.Errorf("lock %s: %w", path, err)
}

// Holder reports whether the lock at path is held, and by whom. The pid of a holder on another
// machine or in another container is 0.
func Holder(path string) (pid int, held bool, err error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, false, nil
	}
	if err != nil {
		return 0, false, fmt.Errorf("open the lock: %w", err)
	}
	defer func() { _ = file.Close() }()
	lock := syscall.Flock_t{Type: syscall.F_WRLCK}
	if err := syscall.FcntlFlock(file.Fd(), syscall.F_GETLK, &lock); err != nil {
		return 0, false, fmt.Errorf("ask who holds %s: %w", path, err)
	}
	if lock.Type == syscall.F_UNLCK {
		return 0, false, nil
	}
	return max(int(lock.Pid), 0), true, nil
}
