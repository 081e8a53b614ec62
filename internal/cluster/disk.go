package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/shirou/gopsutil/v4/disk"

	"wb/core"
)

// Mounts that hold nobody's work. Touching an autofs entry would mount it.
const (
	virtualFilesystems = "autofs devfs devtmpfs erofs fuse.gvfsd-fuse fuse.lxcfs fuse.portal iso9660 nsfs proc ramfs rootfs rpc_pipefs squashfs sysfs tmpfs"
	systemFolders      = "/proc/ /sys/ /dev/ /etc/ /run/user/ /snap/ /var/lib/docker/ /var/lib/containers/ /var/lib/kubelet/ /System/Volumes/"
)

func (s *Sampler) sampleDisks(ctx context.Context) []core.Disk {
	mounts := s.mounts.get(ctx)
	if mounts.err != nil {
		unknown := core.Reading{Unknown: fmt.Sprintf("list the mounts: %v", mounts.err), At: mounts.at}
		return []core.Disk{{Mount: "/", Usage: core.Usage{Used: unknown, Total: unknown}}}
	}
	disks := make([]core.Disk, len(mounts.value))
	var rows sync.WaitGroup
	for i, usage := range s.diskProbes(mounts.value) {
		rows.Go(func() {
			got := usage.get(ctx)
			if got.err == nil && got.value.Used+got.value.Free == 0 {
				got.err = errors.New("the filesystem does not give its size")
			}
			disks[i] = core.Disk{Mount: mounts.value[i].Mountpoint, Filesystem: mounts.value[i].Fstype}
			disks[i].Used = got.reading(func(u *disk.UsageStat) float64 { return float64(u.Used) })
			// Reserved blocks are left out, as in df's Use%, so that a disk which refuses writes reads as full.
			disks[i].Total = got.reading(func(u *disk.UsageStat) float64 { return float64(u.Used + u.Free) })
		})
	}
	rows.Wait()
	return disks
}

// diskProbes gives each mount its probe, and forgets those of other mounts once they have answered.
func (s *Sampler) diskProbes(mounts []disk.PartitionStat) []*probe[*disk.UsageStat] {
	s.mu.Lock()
	defer s.mu.Unlock()
	known := maps.Clone(s.disks)
	maps.DeleteFunc(s.disks, func(_ string, p *probe[*disk.UsageStat]) bool { return !p.busy() })
	probes := make([]*probe[*disk.UsageStat], len(mounts))
	for i, mount := range mounts {
		path := mount.Mountpoint
		if probes[i] = known[path]; probes[i] == nil {
			probes[i] = &probe[*disk.UsageStat]{read: func() (*disk.UsageStat, error) { return s.statfs(path) }}
		}
		s.disks[path] = probes[i]
	}
	return probes
}

// listMounts reads the kernel's table, which answers even when a mount in it does not. It asks for
// all of it, since gopsutil's short list leaves out network filesystems.
func listMounts() ([]disk.PartitionStat, error) {
	table, err := disk.Partitions(true)
	return storageMounts(table), err
}

// storageMounts keeps one mount of each filesystem that stores files, sorted by path.
func storageMounts(table []disk.PartitionStat) []disk.PartitionStat {
	onTop := map[string]disk.PartitionStat{}
	for _, mount := range table {
		onTop[mount.Mountpoint] = mount
	}
	mounts := slices.SortedFunc(maps.Values(onTop), func(a, b disk.PartitionStat) int { return cmp.Compare(a.Mountpoint, b.Mountpoint) })
	seen := map[string]bool{}
	return slices.DeleteFunc(mounts, func(mount disk.PartitionStat) bool {
		if mount.Mountpoint != "/" && !storesFiles(mount) {
			return true
		}
		// A source with no slash, such as "overlay", names a driver and not one filesystem.
		repeat := seen[mount.Device] && strings.Contains(mount.Device, "/")
		seen[mount.Device] = true
		return repeat
	})
}

func storesFiles(mount disk.PartitionStat) bool {
	inside := func(folder string) bool { return strings.HasPrefix(mount.Mountpoint+"/", folder) }
	return !slices.Contains(strings.Fields(virtualFilesystems), mount.Fstype) && !slices.ContainsFunc(strings.Fields(systemFolders), inside)
}
