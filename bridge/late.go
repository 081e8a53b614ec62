package bridge

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"wb/bridge/internal/host"
	"wb/core"
)

// lateWatch is how long an attached conversation is watched for a message that it showed no trace of.
const lateWatch = 24 * time.Hour

// A lateMessage is unknown, and may yet run: a host can hold it out of sight until the person lets it in.
type lateMessage struct {
	Order core.Order `json:"order"`
	Until time.Time  `json:"until"`
}

func (b *bridge) lateDir() string { return filepath.Join(b.Home, "bridge", "late") }

// watchLate has an unknown message's reply posted if it comes after all, by this bridge or a later one.
func (b *bridge) watchLate(ctx context.Context, order core.Order) {
	order.Message = &core.OrderMessage{ID: order.Message.ID, UUID: order.Message.UUID}
	late, path := lateMessage{order, time.Now().Add(lateWatch)}, filepath.Join(b.lateDir(), url.PathEscape(order.ID))
	if err := writeJSON(path, late); err != nil {
		b.Log.Error("remember an unknown message", "order", order.ID, "error", err)
	}
	b.workers.Go(func() { b.awaitLate(ctx, late, path) })
}

func (b *bridge) resumeLateWatches(ctx context.Context) {
	files, _ := os.ReadDir(b.lateDir()) // It is made when first needed.
	for _, file := range files {
		var late lateMessage
		path := filepath.Join(b.lateDir(), file.Name())
		if readJSON(path, &late) && late.Order.Message != nil {
			b.workers.Go(func() { b.awaitLate(ctx, late, path) })
		}
	}
}

func (b *bridge) awaitLate(ctx context.Context, late lateMessage, path string) {
	v := &view{bridge: b, session: late.Order.Session}
	defer v.close()
	for pause(ctx, 10*b.poll, nil) && time.Now().Before(late.Until) {
		delivery, err := v.track(ctx, late.Order.Message.UUID)
		if lasting(err) {
			break
		}
		if err == nil && delivery.Stage == host.StageEnded {
			result := b.fit(withProgress(delivery.Result, shown(delivery.Progress, v.session)))
			result.ID = late.Order.ID
			_ = b.postResult(ctx, result) // The server refuses it only if it has no such order.
			break
		}
	}
	if ctx.Err() == nil {
		_ = os.Remove(path) // If it stays, the result is posted again, which changes nothing.
	}
}
