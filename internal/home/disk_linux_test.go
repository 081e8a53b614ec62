package home

import (
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestTheKernelsFilesystemNumbersAreToldApart(t *testing.T) {
	for magic, want := range map[int64]Filesystem{
		unix.NFS_SUPER_MAGIC: {Name: "NFS", Shared: true}, unix.CIFS_SUPER_MAGIC: {Name: "CIFS", Shared: true},
		unix.CEPH_SUPER_MAGIC: {Name: "CephFS", Shared: true}, unix.AFS_FS_MAGIC: {Name: "AFS", Shared: true},
		unix.XFS_SUPER_MAGIC: {Name: "XFS"}, unix.TMPFS_MAGIC: {Name: "tmpfs", Volatile: true}, unix.PROC_SUPER_MAGIC: {},
	} {
		if got := classify(&syscall.Statfs_t{Type: magic}); got != want {
			t.Errorf("classify(%#x) = %+v, want %+v", magic, got, want)
		}
	}
}
