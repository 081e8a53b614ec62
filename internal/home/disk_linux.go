package home

import "syscall"

func classify(stat *syscall.Statfs_t) Filesystem {
	magic := uint32(stat.Type)
	shared := map[uint32]string{
		0x6969: "NFS", 0x0BD00BD0: "Lustre", 0x47504653: "GPFS", 0x00C36400: "CephFS", 0x19830326: "BeeGFS",
		0xFF534D42: "CIFS", 0xFE534D42: "SMB", 0x517B: "SMB", 0xAAD7AAEA: "PanFS", 0x5346414F: "AFS", 0x6B414653: "AFS",
		0x01021997: "9p", 0x65735546: "FUSE",
	}
	if name, ok := shared[magic]; ok {
		return Filesystem{Name: name, Shared: true}
	}
	name := map[uint32]string{0xEF53: "ext4", 0x58465342: "XFS", 0x9123683E: "Btrfs", 0x2FC12FC1: "ZFS", 0x794C7630: "overlay", 0x01021994: "tmpfs"}[magic]
	return Filesystem{Name: name, Volatile: name == "tmpfs"}
}
