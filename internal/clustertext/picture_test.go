package clustertext

import (
	"strings"
	"testing"
	"time"

	"wb/core"
	"wb/internal/i18n"
	"wb/internal/term"
)

func sample(now time.Time) core.Cluster {
	at := now.Add(-3 * time.Minute)
	known := func(value float64) core.Reading { return core.Reading{Value: &value, At: at} }
	hour := make([]*float64, 60)
	hour[50], hour[59] = new(100.0), new(10.0)
	return core.Cluster{
		JobsSource: core.Source{Name: "squeue", Status: core.SourceStale, Detail: "Unable to contact slurm controller", At: at},
		Jobs: []core.Job{
			{ID: "8812", Task: 14, Name: "训练\x1b[2J模型", Status: core.JobRunning, Seconds: new(int64(720)), LimitSeconds: new(int64(7200)), Nodes: "gpu01", GPUs: "2"},
			{ID: "8813", Name: "sweep", Status: core.JobPending, Reason: "Resources", Tally: map[core.JobStatus]int{core.JobPending: 18, core.JobCompleted: 2}},
			{ID: "8801", Name: "eval", Status: core.JobFailed, State: "FAILED", ExitCode: new(3), Seconds: new(int64(60))},
		},
		NodesSource: core.Source{Name: "sinfo", Status: core.SourceUnreachable, Detail: "connect failure"},
		Machines: []core.Machine{{
			Name: "login1", Source: core.Source{Name: "this machine", Status: core.SourceOK, At: at}, History: core.LoadHistory{CPU: hour},
			Cores: known(8), CPU: known(50), Load1: core.Reading{Reason: core.SourceNoPermission}, Received: known(2048), Sent: known(0),
			Memory: core.Space{Used: known(3 << 29), Total: known(6 << 30)},
			GPUs:   []core.GPU{{Index: "0", Name: "NVIDIA A100", Busy: core.Reading{Unknown: "N/A"}, Memory: core.Space{Used: known(1 << 30), Total: known(80 << 30)}}},
		}, {Name: "gpu02", Source: core.Source{Name: "ssh gpu02", Status: core.SourceTimedOut}}},
		Mounts: []core.Disk{{Mount: "/nfs", Filesystem: "nfs4", Space: core.Space{Used: core.Reading{Reason: core.SourceTimedOut, Unknown: "no answer for 9s", At: now}}}},
	}
}

func TestNothingUnknownIsDrawnAsZeroOrEmpty(t *testing.T) {
	now := time.Unix(1e9, 0)
	var got strings.Builder
	for _, line := range (Painter{Theme: term.New(term.Options{Plain: true}), Words: i18n.New(i18n.English), Now: now, Width: 76}).Lines(sample(now)) {
		got.WriteString("\n" + strings.TrimRight(line.Text, " ─"))
	}
	const want = `
My jobs squeue · 3m ago
▲ stale · Unable to contact slurm controller
8812  T-14  训练\x1b[2J模型  ◐ running  12m of 2h · gpu01 · GPU 2
8813        sweep            ○ pending  2 completed · 18 pending · Resources

Ended squeue · 3m ago
8801        eval             ! failed   exit 3 · 1m

Nodes sinfo
▲ unreachable · connect failure

login1 this machine · 3m ago
CPU       ━━━━─────  50%  8 cores                         ············█·▁ 1h
Memory    ━━───────  25%  1.5 GiB of 6.0 GiB
Network   in 2.0 KiB/s · out 0 B/s
Load      no permission
GPU 0     unknown · N/A · 1.0 GiB of 80.0 GiB · A100

gpu02 ssh gpu02
▲ timed out

Mounts statfs · just now
/nfs      timed out · no answer for 9s · nfs4`
	if got.String() != want {
		t.Errorf("got%s\nwant%s", got.String(), want)
	}
}

func TestNoLineOutgrowsItsWidth(t *testing.T) {
	now := time.Unix(1e9, 0)
	for width := 20; width < 170; width++ {
		p := Painter{Theme: term.New(term.Options{}), Words: i18n.New(i18n.Chinese), Now: now, Width: width}
		for _, line := range append(p.Lines(sample(now)), p.JobDetail(sample(now).Jobs[0])...) {
			if term.Width(line.Text) > width {
				t.Fatalf("at %d columns: %q", width, line.Text)
			}
		}
	}
}
