package soak

import (
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"wb/internal/agenttest"
)

const (
	clients   = 32
	followers = 4
	// patience bounds every wait. Work that makes no progress for this long has stalled.
	patience = 3 * time.Minute
)

var (
	killsFlag = flag.Int("kills", 6, "how often to kill the server or the bridge")
	seedFlag  = flag.Uint64("seed", 1, "the seed of the faults and the load; 0 draws one")
	hostsFlag = flag.String("hosts", "codex,claude", "the agent programs, each of which runs one session")
)

func TestMain(m *testing.M) { os.Exit(agenttest.IsolateWithWB(m)) }

func TestSoak(t *testing.T) {
	seed := *seedFlag
	if seed == 0 {
		seed = rand.Uint64N(1_000_000) + 1
	}
	t.Logf("seed %d", seed)
	random := func(stream int) *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(stream))) }
	hosts := strings.Split(*hostsFlag, ",")
	s := newSite(t, hosts)

	// At quit the load finishes what it has begun. ctx ends only if the test does.
	ctx, abandon := context.WithCancel(t.Context())
	quit := make(chan struct{})
	var load, following sync.WaitGroup
	defer func() { abandon(); load.Wait(); following.Wait() }()
	streams := make([]follower, followers)
	for i := range streams {
		following.Go(func() { streams[i].follow(ctx, s.client("")) })
	}
	for i := range clients {
		w := worker{site: s, name: clientName(i), random: random(1 + i), quit: quit}
		load.Go(func() { w.workOnTasks(ctx) })
	}
	for i, host := range hosts {
		w := worker{site: s, name: host, random: random(1 + clients + i), quit: quit}
		load.Go(func() { w.talk(ctx) })
	}

	inflicted := s.inflict(planFaults(random(0), *killsFlag))
	close(quit)
	defer time.AfterFunc(patience, abandon).Stop()
	if load.Wait(); ctx.Err() != nil {
		t.Fatal("the load did not finish once the faults had ended")
	}
	last := s.comeToRest()
	for i := range streams {
		s.await("every follower at the last event", func() bool { return streams[i].reached.Load() >= last })
	}
	abandon()
	following.Wait()

	e := s.evidence(streams)
	t.Logf("%s\n%s", inflicted, e.summary(t))
	for _, finding := range e.check(t) {
		t.Error(finding)
	}
	if !t.Failed() {
		t.Run("each check can fail", func(t *testing.T) { testEachCheckCanFail(t, e) })
	}
}
