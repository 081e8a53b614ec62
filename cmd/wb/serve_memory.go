package main

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// The server is at rest if it allocates less than restingBytes in a restPeriod.
	restPeriod   = 3 * time.Second
	restingBytes = 1 << 20
	// worthReturning is how much must have been allocated before memory is given back again.
	worthReturning = 16 << 20
)

// returnMemoryAtRest gives the system back what a burst of work left unused. By itself Go keeps up
// to twice what is live, and a server on a shared login node is at rest for most of its life.
func returnMemoryAtRest(ctx context.Context) {
	allocated := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	var atLastLook, atLastReturn uint64
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(restPeriod):
		}
		metrics.Read(allocated)
		now := allocated[0].Value.Uint64()
		if now-atLastLook < restingBytes && now-atLastReturn > worthReturning {
			debug.FreeOSMemory()
			atLastReturn = now
		}
		atLastLook = now
	}
}
