package codex

import (
	"regexp"
	"time"

	"wb/bridge/internal/host"
)

type tokens struct{ InputTokens, OutputTokens, TotalTokens int64 }

// tokenUsage is a thread's running total, and what its latest model call added to it.
type tokenUsage struct {
	Total, Last        tokens
	ModelContextWindow *int64
}

// meter turns the running totals of a thread and its subagents into one turn's use.
type meter struct {
	totals map[string]tokens
	usage  host.Usage
	// calls counts the thread's own calls of its model.
	calls int
}

// add takes a report, which Codex may repeat. One that is not live is about an earlier process's turn.
func (m *meter) add(threadID string, report tokenUsage, own, live bool) {
	before := m.totals[threadID]
	m.totals[threadID] = report.Total
	if own {
		m.usage.ContextUsed, m.usage.ContextWindow = &report.Last.TotalTokens, report.ModelContextWindow
	}
	if live && report.Total != before {
		m.usage.InputTokens = plus(m.usage.InputTokens, report.Last.InputTokens)
		m.usage.OutputTokens = plus(m.usage.OutputTokens, report.Last.OutputTokens)
		if own {
			m.calls++
		}
	}
}

func plus(sum *int64, n int64) *int64 {
	if sum != nil {
		n += *sum
	}
	return &n
}

type rateLimits struct {
	Primary, Secondary struct {
		UsedPercent float64
		ResetsAt    int64
	}
}

// resetsAt is when every window that is used up has reset, or zero if none is.
func (r rateLimits) resetsAt() time.Time {
	var last int64
	if r.Primary.UsedPercent >= 100 {
		last = r.Primary.ResetsAt
	}
	if r.Secondary.UsedPercent >= 100 {
		last = max(last, r.Secondary.ResetsAt)
	}
	return host.Time(1000 * last)
}

// resetIn reads the time in a usage limit's message, which is all that history keeps.
// Codex writes local time, leaves out today's date and drops the seconds.
func resetIn(message string, written time.Time) time.Time {
	match := regexp.MustCompile(`again at (?:(\w{3} \d+)\w\w(, \d{4}) )?(\d+:\d\d [AP]M)`).FindStringSubmatch(message)
	if match == nil {
		return time.Time{}
	}
	day := match[1] + match[2]
	if day == "" {
		day = written.Format("Jan 2, 2006")
	}
	at, err := time.ParseInLocation("Jan 2, 2006 3:04 PM", day+" "+match[3], written.Location())
	if err != nil {
		return time.Time{}
	}
	return at.Add(time.Minute)
}
