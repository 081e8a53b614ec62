// Package cluster measures the machine that the server runs on.
package cluster

import (
	"context"
	"os"
	"sync"

	"github.com/shirou/gopsutil/v4/disk"
	"github.com/shirou/gopsutil/v4/load"
	"github.com/shirou/gopsutil/v4/mem"

	"wb/core"
)

// Sampler measures only when it is asked, and gives all who ask at about the same time one
// sample. It is safe for concurrent use.
type Sampler struct {
	name   string
	cpu    probe[cpuShare]
	load   probe[*load.AvgStat]
	memory probe[*mem.VirtualMemoryStat]
	mounts probe[[]disk.PartitionStat]
	statfs func(mount string) (*disk.UsageStat, error)

	mu    sync.Mutex
	disks map[string]*probe[*disk.UsageStat]
}

// New makes a Sampler. It measures nothing and starts nothing.
func New() *Sampler {
	name, err := os.Hostname()
	if err != nil {
		name = "localhost"
	}
	return &Sampler{
		name:   name,
		cpu:    probe[cpuShare]{read: (&cpuMeter{times: totalTimes}).read},
		load:   probe[*load.AvgStat]{read: load.Avg},
		memory: probe[*mem.VirtualMemoryStat]{read: mem.VirtualMemory},
		mounts: probe[[]disk.PartitionStat]{read: listMounts},
		statfs: disk.Usage,
		disks:  map[string]*probe[*disk.UsageStat]{},
	}
}

// Sample gives numbers at most a second old. Whatever does not answer in time, or before ctx
// ends, is unknown and says why.
func (s *Sampler) Sample(ctx context.Context) core.Cluster {
	machine := core.Machine{Name: s.name}
	var parts sync.WaitGroup
	parts.Go(func() {
		cpu := s.cpu.get(ctx)
		machine.Cores = cpu.reading(func(c cpuShare) float64 { return float64(c.cores) })
		machine.CPU = cpu.reading(func(c cpuShare) float64 { return c.percent })
	})
	parts.Go(func() {
		average := s.load.get(ctx)
		machine.Load1 = average.reading(func(l *load.AvgStat) float64 { return l.Load1 })
		machine.Load5 = average.reading(func(l *load.AvgStat) float64 { return l.Load5 })
		machine.Load15 = average.reading(func(l *load.AvgStat) float64 { return l.Load15 })
	})
	parts.Go(func() {
		memory := s.memory.get(ctx)
		machine.Memory.Used = memory.reading(func(m *mem.VirtualMemoryStat) float64 { return float64(m.Total - m.Available) })
		machine.Memory.Total = memory.reading(func(m *mem.VirtualMemoryStat) float64 { return float64(m.Total) })
	})
	parts.Go(func() { machine.Disks = s.sampleDisks(ctx) })
	parts.Wait()
	return core.Cluster{Machines: []core.Machine{machine}}
}
