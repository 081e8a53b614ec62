package bridge

import (
	"context"

	"wb/internal/outbox"
)

// drainOutbox sends what this machine's agents wrote while the server was away,
// on each connection and whenever it finds more.
func (b *bridge) drainOutbox(ctx context.Context) {
	for {
		reconnected := b.nextConnection()
		b.tokenFiles.Lock()
		left, _ := outbox.At(b.Home).Drain(ctx, b.Client) // What stays is tried in the next round.
		b.tokenFiles.Unlock()
		for _, entry := range left {
			b.Log.Info("outbox", "entry", entry.ID, "verb", entry.Verb, "status", entry.Status)
		}
		if !pause(ctx, b.recheck, reconnected) {
			return
		}
	}
}
