package cluster

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/shirou/gopsutil/v4/disk"
	"github.com/shirou/gopsutil/v4/mem"

	"wb/core"
	"wb/internal/config"
)

func TestThisMachineIsMeasured(t *testing.T) {
	// In a bubble the clock stands still while the system is asked, so a busy machine makes no source late.
	var machine core.Machine
	synctest.Test(t, func(t *testing.T) { machine = New(config.Cluster{}).Sample(t.Context()).Machines[0] })
	if machine.Name == "" || len(machine.Disks) == 0 || machine.Disks[0].Mount != "/" {
		t.Fatalf("machine = %+v, want a name and the root disk first", machine)
	}
	for name, reading := range map[string]core.Reading{"load1": machine.Load1, "load5": machine.Load5, "load15": machine.Load15} {
		if reading.Value == nil || reading.At.IsZero() {
			t.Errorf("%s = %+v, want a value and its time", name, reading)
		}
	}
	for name, usage := range map[string]core.Space{"memory": machine.Memory, "root disk": machine.Disks[0].Space} {
		if usage.Used.Value == nil || *usage.Used.Value <= 0 || *usage.Used.Value > *usage.Total.Value {
			t.Errorf("%s = %+v, want some of it used", name, usage)
		}
	}
	if times, err := totalTimes(); err != nil || times.cores < 1 || times.busy <= 0 || times.busy > times.total {
		t.Errorf("CPU times = %+v, %v; want a core that has been partly busy", times, err)
	}
}

func TestCPUIsTheShareSinceARecentCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		counts := []cpuTimes{{2, 100, 1000}, {2, 101, 1004}, {2, 104, 1008}, {2, 900, 2000}, {2, 900, 2004}, {2, 900, 2004}}
		meter := cpuMeter{times: func() (cpuTimes, error) {
			next := counts[0]
			counts = counts[1:]
			return next, nil
		}}
		for _, step := range []struct {
			after time.Duration
			want  float64
		}{{0, 25}, {2 * time.Second, 75}, {time.Hour, 0}} {
			time.Sleep(step.after)
			if got, err := meter.read(); err != nil || got.percent != step.want {
				t.Errorf("after %s: CPU = %v, %v; want %v", step.after, got.percent, err, step.want)
			}
		}
		if got, err := meter.read(); err == nil {
			t.Errorf("CPU from counters that stand still = %v, want an error", got.percent)
		}
	})
}

func withMounts(statfs func(string) (*disk.UsageStat, error), paths ...string) *Sampler {
	s := New(config.Cluster{})
	s.statfs = statfs
	s.mounts.read = func() (mounts []disk.PartitionStat, _ error) {
		for _, path := range paths {
			mounts = append(mounts, disk.PartitionStat{Mountpoint: path})
		}
		return mounts, nil
	}
	return s
}

func TestViewersShareASampleAndNothingRunsBetween(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var calls atomic.Int32
		s := withMounts(func(string) (*disk.UsageStat, error) {
			calls.Add(1)
			return &disk.UsageStat{Used: 1, Free: 3}, nil
		}, "/")
		var viewers sync.WaitGroup
		for range 50 {
			viewers.Go(func() { s.Sample(t.Context()) })
		}
		viewers.Wait()
		time.Sleep(time.Hour)
		if calls.Load() != 1 {
			t.Errorf("50 viewers and an idle hour made %d calls, want 1", calls.Load())
		}
		if s.Sample(t.Context()); calls.Load() != 2 {
			t.Errorf("a later viewer brought the calls to %d, want 2", calls.Load())
		}
	})
}

func TestAHungMountStallsOnlyItsRowAndNeverPilesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		thaw := make(chan struct{})
		var calls atomic.Int32
		s := withMounts(func(path string) (*disk.UsageStat, error) {
			if path == "/nfs" {
				calls.Add(1)
				<-thaw
			}
			return &disk.UsageStat{Used: 1, Free: 3}, nil
		}, "/", "/nfs")
		s.cpu.read = func() (cpuShare, error) { return cpuShare{}, nil }

		for i := range 20 {
			start := time.Now()
			disks := s.Sample(t.Context()).Machines[0].Disks
			if waited := time.Since(start); waited > patience || i > 0 && waited > 0 {
				t.Errorf("sample %d waited %s for the hung mount", i, waited)
			}
			if disks[0].Total.Value == nil || disks[1].Total.Value != nil || !strings.HasPrefix(disks[1].Total.Unknown, "no answer for ") {
				t.Fatalf("sample %d = %+v, want / known and /nfs unknown with the reason", i, disks)
			}
			time.Sleep(2 * time.Second)
		}
		if calls.Load() != 1 {
			t.Errorf("the hung mount was asked %d times, want once", calls.Load())
		}

		close(thaw)
		synctest.Wait()
		if got := s.Sample(t.Context()).Machines[0].Disks[1].Total; got.Value == nil || *got.Value != 4 {
			t.Errorf("after the mount answers, its size = %+v, want 4", got)
		}
	})
}

func TestAMountThatDoesNotExistIsOnNoFilesystem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(config.Cluster{})
		s.settings.Mounts = []config.Mount{{Path: t.TempDir()}, {Path: t.TempDir() + "/absent"}}

		_, mounts := s.sampleDisks(t.Context())

		if there, absent := mounts[0], mounts[1]; there.Filesystem == "" || absent.Filesystem != "" || absent.Used.Value != nil {
			t.Errorf("mounts = %+v, want a filesystem and a size only for the one that exists", mounts)
		}
	})
}

func TestAMissingNumberIsUnknownWithAReason(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := withMounts(func(path string) (*disk.UsageStat, error) {
			if path == "/dead" {
				return nil, errors.New("transport endpoint is not connected")
			}
			return &disk.UsageStat{}, nil
		}, "/dead", "/sizeless")
		s.memory.read = func() (*mem.VirtualMemoryStat, error) { return nil, errors.New("permission denied") }
		machine := s.Sample(t.Context()).Machines[0]

		time.Sleep(2 * cpuMemory)
		s.mounts.read = func() ([]disk.PartitionStat, error) { return nil, errors.New("no table") }
		ctx, cancel := context.WithTimeout(t.Context(), cpuWindow/2)
		defer cancel()
		hurried := s.Sample(ctx).Machines[0]
		time.Sleep(cpuWindow)

		for want, got := range map[string]core.Reading{
			"permission denied":      machine.Memory.Used,
			"not connected":          machine.Disks[0].Used,
			"does not give its size": machine.Disks[1].Total,
			"no table":               hurried.Disks[0].Total,
			"not measured":           hurried.CPU,
		} {
			if got.Value != nil || !strings.Contains(got.Unknown, want) {
				t.Errorf("reading = %+v, want no value and a reason with %q", got, want)
			}
		}
	})
}

func TestOnlyFilesystemsThatStoreFilesAreListedOnceEach(t *testing.T) {
	var table []disk.PartitionStat
	for line := range strings.Lines(`proc /proc proc
		/dev/sda1 /srv/bound ext4
		/dev/sda1 / ext4
		tmpfs /run tmpfs
		cgroup2 /sys/fs/cgroup cgroup2
		/dev/loop3 /snap/core/1 squashfs
		auto.home /home autofs
		filer:/home /home nfs4
		auto.data /data autofs
		overlay /var/lib/docker/overlay2/a/merged overlay
		10.0.0.1@o2ib:/scratch /scratch lustre`) {
		fields := strings.Fields(line)
		table = append(table, disk.PartitionStat{Device: fields[0], Mountpoint: fields[1], Fstype: fields[2]})
	}
	var got []string
	for _, mount := range storageMounts(table) {
		got = append(got, mount.Mountpoint+" "+mount.Fstype)
	}
	if want := []string{"/ ext4", "/home nfs4", "/scratch lustre"}; !slices.Equal(got, want) {
		t.Errorf("mounts = %q, want %q", got, want)
	}
}
