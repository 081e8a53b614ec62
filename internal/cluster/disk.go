package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/shirou/gopsutil/v4/disk"

	"wb/core"
	"wb/internal/config"
)

// Mounts that hold nobody's work. Touching an autofs entry would mount it.
const (
	virtualFilesystems = "autofs devfs devtmpfs erofs fuse.gvfsd-fuse fuse.lxcfs fuse.portal iso9660 nsfs proc ramfs rootfs rpc_pipefs squashfs sysfs tmpfs"
	systemFolders      = "/proc/ /sys/ /dev/ /etc/ /run/user/ /snap/ /var/lib/docker/ /var/lib/containers/ /var/lib/kubelet/ /System/Volumes/"
)

// diskSet has a probe for each mount.
type diskSet struct {
	mu    sync.Mutex
	disks map[string]*probe[*disk.UsageStat]
}

// sampleDisks gives the machine's own disks, and the configured mounts. A filesystem is in one of the two.
func (s *Sampler) sampleDisks(ctx context.Context) (disks, mounts []core.Disk) {
	table := s.mounts.get(ctx)
	rows := slices.DeleteFunc(storageMounts(table.value), func(row disk.PartitionStat) bool {
		return slices.ContainsFunc(s.settings.Mounts, func(m config.Mount) bool { return m.Path == row.Mountpoint })
	})
	own := len(rows)
	for _, mount := range s.settings.Mounts {
		rows = append(rows, disk.PartitionStat{Mountpoint: mount.Path, Fstype: filesystemOf(mount.Path, table.value)})
	}
	all := make([]core.Disk, len(rows))
	var measuring sync.WaitGroup
	for i, usage := range s.diskProbes(rows) {
		measuring.Go(func() {
			got := usage.get(ctx)
			if got.err == nil && got.value.Used+got.value.Free == 0 {
				got.err = errors.New("the filesystem does not give its size")
			}
			all[i] = core.Disk{Mount: rows[i].Mountpoint, Filesystem: rows[i].Fstype, Limit: s.settings.DiskLimit}
			if errors.Is(got.err, fs.ErrNotExist) {
				all[i].Filesystem = "" // None holds a path that is not there.
			}
			if i >= own {
				all[i].Limit = cmp.Or(s.settings.Mounts[i-own].Limit, all[i].Limit)
			}
			all[i].Used = got.reading(func(u *disk.UsageStat) float64 { return float64(u.Used) })
			// Reserved blocks are left out, as in df's Use%, so that a disk which refuses writes reads as full.
			all[i].Total = got.reading(func(u *disk.UsageStat) float64 { return float64(u.Used + u.Free) })
		})
	}
	measuring.Wait()
	if table.err != nil {
		unknown := core.Reading{Reason: statusOf(table.err), Unknown: fmt.Sprintf("list the mounts: %v", table.err), At: table.at}
		return []core.Disk{{Mount: "/", Space: core.Space{Used: unknown, Total: unknown}}}, all[own:]
	}
	return all[:own:own], all[own:]
}

// filesystemOf names the filesystem that holds a path, and where that is mounted if elsewhere, so
// that a share which is not mounted does not pass for the disk beneath it.
func filesystemOf(path string, table []disk.PartitionStat) string {
	var holder disk.PartitionStat
	for _, row := range table {
		if strings.HasPrefix(path+"/", strings.TrimSuffix(row.Mountpoint, "/")+"/") && len(row.Mountpoint) >= len(holder.Mountpoint) {
			holder = row
		}
	}
	if holder.Mountpoint == path || holder.Mountpoint == "" {
		return holder.Fstype
	}
	return holder.Fstype + " at " + holder.Mountpoint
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
	return disk.Partitions(true)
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
