package home

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"wb/core"
	"wb/internal/shell"
)

// localRoot is local on nearly every machine and, unlike /tmp, is not emptied at boot.
const localRoot = "/var/tmp"

// Filesystem is what a directory lies on. Name is empty if that cannot be told.
type Filesystem struct {
	Name string
	// Shared is for a network filesystem, and for FUSE, which may be one. SQLite corrupts data there.
	Shared bool
	// Volatile is for one that is held in memory.
	Volatile bool
}

// FilesystemAt describes where dir is or, if it does not exist, would be made.
func FilesystemAt(dir string) Filesystem {
	for missing(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	var stat syscall.Statfs_t
	if syscall.Statfs(dir, &stat) != nil {
		return Filesystem{}
	}
	return classify(&stat)
}

// CheckDisk refuses a database on a shared filesystem.
func (h *Home) CheckDisk() error {
	if disk := FilesystemAt(h.DataDir()); disk.Shared {
		return h.refuseShared(h.DataDir(), disk)
	}
	return nil
}

func (h *Home) refuseShared(dir string, disk Filesystem) error {
	return core.Errorf(core.Invalid, "%s is on %s, where a database can be corrupted; keep it on a local disk, with config and snapshots still in the home: `%s`",
		dir, disk.Name, h.MoveCommand(h.LocalDataDir()))
}

// LocalDataDir is the data directory to suggest where the home is shared.
func (h *Home) LocalDataDir() string { return filepath.Join(userDir(localRoot), h.Name()) }

// HasDatabase reports whether this machine has the database's file.
func (h *Home) HasDatabase() bool { return !missing(h.Database()) }

// MoveCommand is the shell command that moves the data to dataDir.
func (h *Home) MoveCommand(dataDir string) string {
	dir := shell.Quote(dataDir)
	command := h.Command("init --data-dir " + dir)
	if !h.HasDatabase() {
		return command
	}
	return fmt.Sprintf("%s && (umask 077 && mkdir -p %s) && mv %s* %[2]s/ && %[4]s", h.Command("down"), dir, shell.Quote(h.Database()), command)
}

// Command is a wb command line that means this workbench, whichever directory it is typed in.
func (h *Home) Command(args string) string {
	if state, err := stateDir(); err == nil && state == filepath.Dir(h.Dir) {
		return "wb " + args + " -w " + shell.Quote(h.Name())
	}
	return "WB_HOME=" + shell.Quote(h.Dir) + " wb " + args
}

func userDir(root string) string { return filepath.Join(root, "wb-"+strconv.Itoa(os.Geteuid())) }

// makeUserDir makes a private directory where anyone could have made one of that name first.
func makeUserDir(dir string) error {
	err := os.Mkdir(dir, 0o700)
	info, statErr := os.Lstat(dir)
	if statErr != nil {
		return core.Errorf(core.Invalid, "a private directory cannot be made: %v", err)
	}
	if !info.IsDir() || owner(info) != os.Geteuid() || info.Mode().Perm()&0o077 != 0 {
		return core.Errorf(core.Forbidden, "%s must be a directory of yours with mode 700, and not a link; see `ls -ld %[1]s`", dir)
	}
	return nil
}

func owner(info os.FileInfo) int {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return int(stat.Uid)
	}
	return -1
}

// ours reports whether path is the caller's own, or the caller is root.
func ours(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (owner(info) == os.Geteuid() || os.Geteuid() == 0)
}
