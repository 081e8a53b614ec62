package main

import (
	"slices"
	"testing"
	"time"

	"wb/internal/daemon"
)

func TestDownStopsAMirrorThatRunsApart(t *testing.T) {
	t.Parallel()
	m := newWorkbench(t)
	mirror := m.command("bridge", "--only", "mirror")
	if err := mirror.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = mirror.Process.Kill(), mirror.Wait() })
	held := func() bool {
		_, held, _ := daemon.Holder(m.file("mirror.lock"))
		return held
	}
	for deadline := time.Now().Add(2 * time.Minute); !held(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the mirror never took its lock")
		}
	}

	stopped := object[struct{ Stopped []string }](m, "down").Stopped

	if !slices.Equal(stopped, []string{"mirror", "server"}) || held() {
		t.Errorf("down stopped %q, want the mirror and then the server", stopped)
	}
}
