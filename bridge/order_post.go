package bridge

import (
	"errors"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
	"wb/internal/notify"
)

// operatePost makes one try at a webhook. The server decides whether there is another.
func (b *bridge) operatePost(j *job, result *core.OrderResult) error {
	hook, err := client.Call(j.ctx, b.Client, api.OrderWebhook, core.Ref{ID: j.ID})
	if err != nil {
		return err
	}
	failure, _ := errors.AsType[*core.PostError](notify.Deliver(j.ctx, hook, j.Post.Digest))
	result.Details = &core.OrderDetails{Post: &core.PostResult{Failure: failure}}
	return nil
}
