package home

import (
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

func classify(stat *syscall.Statfs_t) Filesystem {
	var name []byte
	for _, c := range stat.Fstypename {
		if c != 0 {
			name = append(name, byte(c))
		}
	}
	return Filesystem{Name: string(name), Shared: stat.Flags&unix.MNT_LOCAL == 0 || strings.Contains(string(name), "fuse")}
}
