package httpserver_test

import (
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"testing"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/testbench"
)

var errEnough = errors.New("enough")

func addTasks(t *testing.T, b *testbench.Bench, count int, title string) {
	t.Helper()
	plan := core.Plan{}
	for range count {
		plan.Tasks = append(plan.Tasks, core.PlanTask{Key: core.NewSecret(), TaskAdd: core.TaskAdd{Title: title}})
	}
	if _, err := b.Workbench.Tasks.Apply(t.Context(), core.Owner(), plan); err != nil {
		t.Error(err)
	}
}

func TestReadersThatKeepResumingGetEveryEventOnce(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	const last = 1500 + 8*25
	addTasks(t, b, 1500, "history")
	var running sync.WaitGroup
	for reader := range 8 {
		running.Go(func() {
			for range 25 {
				addTasks(t, b, 1, "live")
			}
		})
		running.Go(func() {
			at := core.Position{Seq: int64(reader) * 200}
			for at.Seq < last {
				err := b.Owner.Events(t.Context(), &at, func(frame client.Frame) error {
					if frame.Event == nil {
						return nil
					}
					if frame.Event.Seq != at.Seq+1 {
						return fmt.Errorf("event %d follows %d", frame.Event.Seq, at.Seq)
					}
					if at = frame.Position; at.Seq%97 == 0 || at.Seq == last {
						return errEnough
					}
					return nil
				})
				if !errors.Is(err, errEnough) {
					t.Error(err)
					return
				}
			}
		})
	}
	running.Wait()
}

func TestAnotherEpochGetsAReset(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	addTasks(t, b, 3, "task")
	now := testbench.Call(t, b.Owner, api.Status, core.None{}).Position
	for _, from := range []core.Position{{Epoch: "another", Seq: 1}, {Epoch: now.Epoch, Seq: 99}} {
		var frames []client.Frame
		err := b.Owner.Events(t.Context(), &from, func(frame client.Frame) error {
			if frames = append(frames, frame); len(frames) == 2 {
				return errEnough
			}
			return nil
		})
		if !errors.Is(err, errEnough) || !frames[1].Reset || frames[1].Position != now {
			t.Errorf("from %v: %+v (%v), want a reset to %v", from, frames, err, now)
		}
	}
}

func TestRevokingATokenEndsItsStream(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	viewer := b.Client(testbench.Call(t, b.Owner, api.TokenCreate, core.TokenCreate{Name: "wall"}).Secret, "")
	revoke := sync.OnceFunc(func() { testbench.Call(t, b.Owner, api.TokenRevoke, core.Ref{ID: "wall"}) })

	err := viewer.Events(t.Context(), nil, func(client.Frame) error { revoke(); return nil })

	if core.CodeOf(err) != core.Unauthenticated {
		t.Errorf("the stream ended with %v, want unauthenticated", err)
	}
}

func TestAStalledReaderHoldsUpNeitherWritersNorOtherReaders(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	stalled, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(b.URL, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = stalled.Close() }()
	if _, err := fmt.Fprintf(stalled, "GET /api/v1/events/stream?after=0 HTTP/1.1\r\nHost: wb\r\nAuthorization: Bearer %s\r\n\r\n", b.OwnerSecret); err != nil {
		t.Fatal(err)
	}
	// Each < is six bytes of JSON, so these events far outgrow the sockets' buffers.
	const count = 8000
	addTasks(t, b, count, strings.Repeat("<", 200))
	addTasks(t, b, 1, "one more")

	err = b.Owner.Events(t.Context(), &core.Position{Seq: count}, func(frame client.Frame) error {
		if frame.Event != nil && frame.Event.Summary == "one more" {
			return errEnough
		}
		return nil
	})
	if !errors.Is(err, errEnough) {
		t.Error(err)
	}
}
