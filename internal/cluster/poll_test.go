package cluster

import (
	"context"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"wb/core"
	"wb/internal/config"
)

func TestAHungSourceIsShownAsSuchAndNeverPilesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var calls atomic.Int32
		thaw := make(chan struct{})
		p := newPoll("wedged", config.Pace{}, nil, func(context.Context) (int32, error) {
			if calls.Add(1) == 2 {
				<-thaw
			}
			return calls.Load(), nil
		})
		state := func() []any {
			synctest.Wait()
			value, source := p.latest()
			return []any{value, source.Status, source.Detail}
		}
		same(t, "before any read", state(), "[0 waiting ]")
		for range 3600 {
			p.refresh(1)
			time.Sleep(time.Second)
		}
		same(t, "after an hour of viewers", []any{calls.Load(), state()}, "[2 [1 stale timed out after 15s]]")
		close(thaw)
		synctest.Wait()
		p.refresh(1)
		same(t, "once it answers", state(), "[3 ok ]")
	})
}

func TestEachWayOfFailingHasItsOwnReason(t *testing.T) {
	t.Parallel()
	forbidden := filepath.Join(t.TempDir(), "forbidden")
	if err := os.WriteFile(forbidden, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s := New(config.Cluster{Collectors: []config.Collector{
		{Name: "ok", Command: []string{"echo", "answer 42; $(id)"}},
		{Name: "tool_missing", Command: []string{"wb-no-such-program"}},
		{Name: "no_permission", Command: []string{forbidden}},
		{Name: "timed_out", Command: []string{"sh", "-c", "sleep 600 & wait"}, Pace: config.Pace{Timeout: "1s"}},
		{Name: "failed", Command: []string{"sh", "-c", "echo used 0; echo broken >&2; exit 3"}},
	}})
	s.Sample(t.Context())
	for _, polled := range s.collectors {
		<-polled.flight
	}
	view := s.Sample(t.Context())
	for _, collector := range view.Collectors {
		if string(collector.Source.Status) != collector.Name || (collector.Values != nil) != (collector.Name == "ok") {
			t.Errorf("%s: %+v", collector.Name, collector)
		}
	}
	if view.JobsSource.Status != core.SourceNotConfigured || view.Jobs != nil {
		t.Errorf("with no Slurm, jobs = %v from %+v; want none, and not an empty queue", view.Jobs, view.JobsSource)
	}
}

func TestHistoryHasGapsWhereNothingWasMeasured(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var h history
		var m core.Machine
		for _, status := range []core.SourceStatus{core.SourceOK, core.SourceStale, core.SourceOK} {
			time.Sleep(time.Minute)
			m = core.Machine{CPU: core.Reading{Value: new(50.0)}, Source: core.Source{Status: status, At: time.Now()}}
			h.add(&m)
		}
		cpu := m.History.CPU
		same(t, "the hour", []any{len(cpu), cpu[56], *cpu[57], cpu[58], *cpu[59], m.History.GPU[59]}, "[60 <nil> 50 <nil> 50 <nil>]")
	})
}
