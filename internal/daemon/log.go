package daemon

import (
	"io"
	"os"
	"strconv"
	"sync"

	"golang.org/x/sys/unix"
)

// LogVariable names the file that a background process's output was sent to.
const LogVariable = "WB_LOG_FILE"

const (
	maxLogBytes = 8 << 20
	keptLogs    = 3
)

// Log writes to stderr. If that is the file in LogVariable, a full one becomes FILE.1, and so on.
// It moves the descriptors themselves, so that a crash's trace also goes to the newest file.
func Log() io.Writer { return &rotatingLog{path: os.Getenv(LogVariable)} }

type rotatingLog struct {
	mu   sync.Mutex
	path string
}

func (l *rotatingLog) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if open, err := os.Stderr.Stat(); err == nil && open.Size() >= maxLogBytes {
		if named, err := os.Stat(l.path); err == nil && os.SameFile(open, named) {
			l.rotate()
		}
	}
	return os.Stderr.Write(line)
}

// rotate loses no line if it fails: the process goes on writing where it did.
func (l *rotatingLog) rotate() {
	for n := keptLogs; n > 1; n-- {
		_ = os.Rename(l.path+"."+strconv.Itoa(n-1), l.path+"."+strconv.Itoa(n))
	}
	if os.Rename(l.path, l.path+".1") != nil {
		return
	}
	file, err := os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return
	}
	_, _, _ = unix.Dup2(int(file.Fd()), unix.Stdout), unix.Dup2(int(file.Fd()), unix.Stderr), file.Close()
}
