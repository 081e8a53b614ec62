package cluster

import (
	"errors"
	"time"

	"github.com/shirou/gopsutil/v4/cpu"
)

const (
	// cpuWindow is how long the CPU is watched when there is no recent count to compare with.
	cpuWindow = 200 * time.Millisecond
	// cpuMemory is the age up to which a count still says something about now.
	cpuMemory = 90 * time.Second
)

type cpuShare struct {
	cores   int
	percent float64
}

// cpuTimes are seconds since boot, summed over all cores.
type cpuTimes struct {
	cores       int
	busy, total float64
}

// cpuMeter turns the system's running counts into a share. Its probe calls read one at a time.
type cpuMeter struct {
	times  func() (cpuTimes, error)
	last   cpuTimes
	lastAt time.Time
}

func (m *cpuMeter) read() (cpuShare, error) {
	before := m.last
	if time.Since(m.lastAt) > cpuMemory {
		var err error
		if before, err = m.times(); err != nil {
			return cpuShare{}, err
		}
		time.Sleep(cpuWindow)
	}
	now, err := m.times()
	if err != nil {
		return cpuShare{}, err
	}
	m.last, m.lastAt = now, time.Now()
	if now.total <= before.total {
		return cpuShare{}, errors.New("the system's CPU counters do not advance")
	}
	return cpuShare{cores: now.cores, percent: now.percentSince(before)}, nil
}

func (t cpuTimes) percentSince(before cpuTimes) float64 {
	return 100 * min(max((t.busy-before.busy)/(t.total-before.total), 0), 1)
}

func totalTimes() (cpuTimes, error) {
	cores, err := cpu.Times(true)
	if err != nil {
		return cpuTimes{}, err
	}
	if len(cores) == 0 { // gopsutil's answer when it cannot read the counters.
		return cpuTimes{}, errors.New("the system gives no CPU counters")
	}
	sum := cpuTimes{cores: len(cores)}
	for _, t := range cores {
		busy := t.User + t.Nice + t.System + t.Irq + t.Softirq + t.Steal
		sum.busy += busy
		sum.total += busy + t.Idle + t.Iowait
	}
	return sum, nil
}
