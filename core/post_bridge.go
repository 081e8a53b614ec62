package core

import (
	"cmp"
	"context"
	"encoding/json"
	"time"
)

const (
	bridgePostTimeout = 2 * time.Minute
	// With no bridge online a post looks again this often. It goes as soon as one connects.
	bridgePostWait = time.Minute
)

// postThroughBridge makes a try by an order. Waiting for a bridge uses up no try.
func (tx *tx) postThroughBridge(post *Post) error {
	if post.Order != "" {
		return cmp.Or(tx.Orders.Settle(post.Order, nil), tx.endPost(post, &PostError{Why: "the bridge did not answer in 2 minutes"}))
	}
	bridge, err := tx.postingBridge()
	if err != nil {
		return err
	}
	if bridge == "" {
		post.DueAt = tx.now.Add(bridgePostWait)
		return tx.Channels.UpdatePost(post)
	}
	if worthSending, err := tx.mergeNotices(post); !worthSending || err != nil {
		return err
	}
	order := tx.newBridgeOrder(OrderPost, bridge)
	order.Post = &PostOrder{Channel: post.Channel}
	post.Tries, post.Order, post.DueAt = post.Tries+1, order.ID, tx.now.Add(bridgePostTimeout)
	return cmp.Or(json.Unmarshal(post.Body, &order.Post.Digest), tx.Orders.Insert(order), tx.Channels.UpdatePost(post))
}

// postingBridge names a bridge that is online. The server's own comes last, since it has the server's network.
func (tx *tx) postingBridge() (chosen string, err error) {
	bridges, err := tx.Bridges.List()
	for _, bridge := range bridges {
		if bridge.Status == BridgeOnline && (chosen == "" || chosen == BridgeTokenName) {
			chosen = bridge.ID
		}
	}
	return chosen, err
}

func (tx *tx) learnOfPost(order *StoredOrder, result OrderResult) error {
	post, err := tx.Channels.PostOfOrder(order.ID)
	if err != nil || post == nil {
		return err
	}
	tx.afterCommit(tx.engine.due.raise)
	return tx.asSystem(func() error { return tx.endPost(post, result.postFailure()) })
}

func (r OrderResult) postFailure() *PostError {
	switch {
	case r.Outcome != OrderDone:
		return &PostError{Why: joinNonBlank("the bridge said "+string(r.Outcome), r.Why), Final: r.Outcome == OrderUnsupported}
	case r.Details.Post != nil:
		return r.Details.Post.Failure
	}
	return nil
}

// Webhook gives a bridge the webhook of an order that it has yet to carry out.
func (s ChannelService) Webhook(ctx context.Context, actor Actor, in Ref) (Webhook, error) {
	return read(ctx, s.engine, actor, mayBridge, "read a webhook's address", func(tx *tx) (Webhook, error) {
		order, err := tx.ownOrder(in.ID)
		if err != nil {
			return Webhook{}, err
		}
		if order.Post != nil && !order.Settled {
			if hook := s.engine.Channels.webhook(order.Post.Channel); hook.goesThroughBridge() {
				return *hook, nil
			}
		}
		return Webhook{}, Errorf(Conflict, "order %s has nothing left to send", order.ID)
	})
}
