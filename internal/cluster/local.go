package cluster

import (
	"context"
	"sync"
	"time"

	"github.com/shirou/gopsutil/v4/load"
	"github.com/shirou/gopsutil/v4/mem"

	"wb/core"
)

// sampleLocal gives numbers at most a second old. Whatever does not answer in time, or before ctx
// ends, is unknown and says why.
func (s *Sampler) sampleLocal(ctx context.Context) (machine core.Machine, mounts []core.Disk) {
	machine = core.Machine{Name: s.name, Source: core.Source{Name: "this machine", Status: core.SourceOK, At: time.Now()}}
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
	parts.Go(func() {
		rate := s.network.get(ctx)
		machine.Received = rate.reading(func(t traffic) float64 { return t.received })
		machine.Sent = rate.reading(func(t traffic) float64 { return t.sent })
	})
	parts.Go(func() { machine.Disks, mounts = s.sampleDisks(ctx) })
	parts.Wait()
	return machine, mounts
}
