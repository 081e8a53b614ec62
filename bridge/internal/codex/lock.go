package codex

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// lock is the state of the file that a process locks while it has a thread loaded.
// The protocol reveals it only by refusing a resume, which wb must not try.
type lock struct {
	// With neither held nor free, this Codex keeps no such files, or they cannot be read.
	held, free bool
	// since is a time before which no running turn can have begun. It is zero if unknown.
	since time.Time
}

func readLock(home, threadID string) lock {
	free := lock{free: true, since: time.Now()}
	dir := filepath.Join(home, "thread-writer-locks")
	file, err := os.Open(filepath.Join(dir, filepath.Base(threadID)+".lock"))
	if err != nil {
		if _, noLocks := os.Stat(dir); noLocks == nil && errors.Is(err, fs.ErrNotExist) {
			return free
		}
		return lock{}
	}
	defer func() { _ = file.Close() }()
	// Codex removes the file as it lets go, so this succeeds only after a crash, and for an instant.
	err = syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB)
	if err == nil {
		_ = syscall.Flock(int(file.Fd()), syscall.LOCK_UN)
		return free
	}
	info, unreadable := file.Stat()
	if !errors.Is(err, syscall.EWOULDBLOCK) || unreadable != nil {
		return lock{}
	}
	return lock{held: true, since: info.ModTime()}
}
