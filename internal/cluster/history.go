package cluster

import (
	"sync"
	"time"

	"wb/core"
)

const historyPoints = 60

// history keeps the last hour of each machine, in memory.
type history struct {
	mu sync.Mutex
	// points is by machine, then by minute since 1970.
	points map[string]map[int64]point
}

type point struct{ cpu, memory, network, gpu *float64 }

// add records a machine's sample in the minute in which it was taken, and gives it its history.
func (h *history) add(m *core.Machine) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.points == nil {
		h.points = map[string]map[int64]point{}
	}
	now := time.Now().Unix() / 60
	points := map[int64]point{}
	for minute, p := range h.points[m.Source.Name] {
		if minute > now-historyPoints {
			points[minute] = p
		}
	}
	if h.points[m.Source.Name] = points; m.Source.Status == core.SourceOK {
		points[m.Source.At.Unix()/60] = pointOf(m)
	}
	m.History = core.LoadHistory{At: time.Unix(now*60, 0).UTC()}
	for minute := now - historyPoints + 1; minute <= now; minute++ {
		p, past := points[minute], &m.History
		past.CPU, past.Memory, past.Network, past.GPU = append(past.CPU, p.cpu), append(past.Memory, p.memory), append(past.Network, p.network), append(past.GPU, p.gpu)
	}
}

func pointOf(m *core.Machine) point {
	p := point{cpu: m.CPU.Value}
	if used, total := m.Memory.Used.Value, m.Memory.Total.Value; used != nil && total != nil && *total > 0 {
		p.memory = new(100 * *used / *total)
	}
	if m.Received.Value != nil && m.Sent.Value != nil {
		p.network = new(*m.Received.Value + *m.Sent.Value)
	}
	var sum, known float64
	for _, gpu := range m.GPUs {
		if gpu.Busy.Value != nil && m.GPUSource.Status == core.SourceOK {
			sum, known = sum+*gpu.Busy.Value, known+1
			p.gpu = new(sum / known)
		}
	}
	return p
}
