package cluster

import (
	"strings"
	"testing"
	"time"

	"wb/core"
	"wb/internal/i18n"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

func TestAMissingNumberIsUnknownWithItsReason(t *testing.T) {
	now := time.Unix(1e9, 0)
	known := func(value float64) core.Reading { return core.Reading{Value: &value, At: now.Add(-3 * time.Minute)} }
	env := &ui.Env{Theme: term.New(term.Options{Plain: true, ASCII: true}), Words: i18n.New(i18n.English), Now: func() time.Time { return now }}
	got := strings.Join((&tab{env: env}).machine(core.Machine{
		Name: "login1", Cores: known(8), CPU: known(50), Load1: core.Reading{Unknown: "no permission"},
		Memory: core.Usage{Used: known(3 << 29), Total: known(6 << 30)},
		Disks:  []core.Disk{{Mount: "/nfs", Usage: core.Usage{Used: core.Reading{Unknown: "timed out"}}}},
	}, 66), "\n")
	const want = ` login1 sampled 3m ago ------------------------------------------
   CPU         ####....  50%  8 cores
   Memory      ##......  25%  1.5 GiB of 6.0 GiB
   Load        unknown - no permission

 Disks ----------------------------------------------------------
   /nfs        unknown - timed out
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
