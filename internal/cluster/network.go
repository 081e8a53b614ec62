package cluster

import (
	"slices"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/net"
)

// traffic is bytes, or bytes a second.
type traffic struct{ received, sent float64 }

// networkMeter turns the system's running counts into rates. Its probe calls read one at a time.
type networkMeter struct {
	last   traffic
	lastAt time.Time
}

func (m *networkMeter) read() (rate traffic, err error) {
	if time.Since(m.lastAt) > cpuMemory {
		if m.last, err = totalTraffic(); err != nil {
			return rate, err
		}
		m.lastAt = time.Now()
		time.Sleep(cpuWindow)
	}
	now, err := totalTraffic()
	if err != nil {
		return rate, err
	}
	elapsed := time.Since(m.lastAt).Seconds()
	rate = traffic{max(now.received-m.last.received, 0) / elapsed, max(now.sent-m.last.sent, 0) / elapsed}
	m.last, m.lastAt = now, time.Now()
	return rate, nil
}

func totalTraffic() (total traffic, err error) {
	interfaces, err := net.IOCounters(true)
	for _, i := range interfaces {
		if carriesTraffic(i.Name) {
			total = traffic{total.received + float64(i.BytesRecv), total.sent + float64(i.BytesSent)}
		}
	}
	return total, err
}

// carriesTraffic leaves out loopback, and the interfaces whose bytes another one counts too.
func carriesTraffic(name string) bool {
	return !slices.ContainsFunc([]string{"lo", "veth", "docker", "br-", "virbr", "bond", "tun", "tap"}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
